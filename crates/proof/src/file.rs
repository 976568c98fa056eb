//! The certificate file. Writing it is not trusted, and nor is the reader for a puzzle whose text is not clean.

#[cfg(test)]
mod tests;

use std::io::{self, Read, Write};

use tarstuff_puzzle::{Claim, Solution, read_as_in_certificates};

use crate::trusted::json::{self, Fields};
use crate::{Certificate, Refusal};

impl Certificate {
    /// Reads the JSON form, of at most 1 GiB, without checking the claim.
    pub fn read(reader: impl Read) -> Result<Self, Refusal> {
        json::read(reader, read_as_in_certificates)
    }

    /// Writes the JSON form.
    pub fn write(&self, writer: impl Write) -> io::Result<()> {
        let Claim { goal, status, value, bound, ref solution, tie_break } = self.claim;
        let puzzle = self.puzzle.to_string();
        let solution = solution.as_ref().map(Solution::to_string);
        let fields = Fields {
            format: self.proof.format(),
            puzzle,
            goal,
            status,
            value,
            bound,
            solution,
            tie_break,
            caveat: self.caveat.clone(),
            proof: &self.proof,
        };
        let mut writer = io::BufWriter::new(writer);
        serde_json::to_writer(&mut writer, &fields)?;
        writeln!(writer)?;
        writer.flush()
    }
}
