//! The proof log: what has been proven, and how it becomes the steps of a certificate.

mod inequality;
mod ledger;
mod lemma;
mod packing;
mod proof_log;
mod row;
mod transcript;

pub(crate) use inequality::Inequality;
pub(crate) use lemma::Justification;
pub(crate) use packing::{PackedLemma, PackedRow, PackedWhy, Packer, Unpacker, is_sane};
pub(crate) use proof_log::{ProofLog, runs};
pub(crate) use row::Row;
pub(crate) use transcript::transcribe;
