//! What a user may ask of the solver. Each field here is both a flag and a field of an HTTP request.
//!
//! A field's `help` is for `--help`, and its doc comment is for the OpenAPI document. Its type checks its range.

mod choices;
mod count;
mod scope;
mod search;
mod seconds;
mod size;
mod word;

pub use choices::{Choices, TURNS};
pub use count::{Count, Solutions};
pub use scope::Scope;
pub use search::{Defaults, Limits, Method, Search};
pub use seconds::Seconds;
pub use size::Size;
