//! Whether a certificate is valid.

use std::io::Read;

use serde::Serialize;
use tarstuff_proof::{Certificate, Explanation};
use tarstuff_puzzle::AnyPuzzle;

use crate::words;

#[derive(Serialize)]
pub struct CheckLine {
    pub file: String,
    pub valid: bool,
    pub reason: String,
    #[serde(rename = "explanation", skip_serializing_if = "Option::is_none")]
    paragraphs: Option<Vec<String>>,
    /// The certificate's puzzle and argument, if it is valid and they were asked for.
    #[serde(skip)]
    pub explained: Option<(AnyPuzzle, Explanation)>,
}

impl CheckLine {
    /// With `subjects`, a name and its puzzles, the certificate must be about one of those.
    pub fn of(file: &str, reader: impl Read, subjects: Option<(&str, &[AnyPuzzle])>, explain: bool) -> Self {
        let certificate = match judge(reader, subjects) {
            Ok(certificate) => certificate,
            Err(reason) => return Self::refused(file, reason),
        };
        let claim = &certificate.claim;
        let why = explain.then(|| tarstuff_solver::explain(&certificate));
        Self {
            file: file.to_owned(),
            valid: true,
            reason: format!("{}: {}", claim.status, words::claim(&certificate.puzzle, claim)),
            paragraphs: why.as_ref().map(paragraphs),
            explained: why.map(|why| (certificate.puzzle, why)),
        }
    }

    pub fn refused(file: &str, reason: String) -> Self {
        Self { file: file.to_owned(), valid: false, reason, paragraphs: None, explained: None }
    }
}

fn paragraphs(why: &Explanation) -> Vec<String> {
    let mut all = vec![why.summary.clone()];
    all.extend_from_slice(&why.paragraphs);
    all.extend(why.figures.iter().flat_map(|figure| paragraphs(&figure.told)));
    all
}

fn judge(reader: impl Read, subjects: Option<(&str, &[AnyPuzzle])>) -> Result<Certificate, String> {
    let certificate = Certificate::read(reader).map_err(|refusal| refusal.to_string())?;
    if let Some((name, puzzles)) = subjects
        && !puzzles.iter().any(|puzzle| certificate.is_about(puzzle))
    {
        let differ = match certificate.puzzle {
            AnyPuzzle::Blobs(_) => "the blobs",
            _ => "the room, the goal, the targets or the starts",
        };
        return Err(format!("it is about no puzzle in {name}: {differ} differ"));
    }
    certificate.check().map_err(|refusal| refusal.to_string())?;
    Ok(certificate)
}
