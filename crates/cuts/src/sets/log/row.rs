//! Inequalities that have been proven.

use super::inequality::Inequality;
use super::lemma::Justification;

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) says: Inequality,
    pub(crate) why: Justification,
}
