//! All that a verdict rests on in this crate, and nothing else. It uses nothing from the rest of the crate.

pub mod blobs;
pub(crate) mod certificate;
pub(crate) mod check;
pub(crate) mod clean_text;
pub(crate) mod exhaustive;
pub mod format;
pub(crate) mod json;
pub(crate) mod refusal;
pub(crate) mod replay;
pub(crate) mod rules;
