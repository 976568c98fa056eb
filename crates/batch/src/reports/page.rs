//! The results as one HTML file, with a picture of each room. It has no script, and loads nothing.

use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;
use tarstuff_draw::{escape, shared_defs, thumbnail};
use tarstuff_jobs::input::Input;
use tarstuff_jobs::words;
use tarstuff_puzzle::Claim;

use super::{Totals, text};
use crate::folder::{CERTIFICATES, Draft, Folder};
use crate::record::Line;

/// A longer solution is only in the JSON.
const MOST_SHOWN: usize = 4000;

pub(super) struct Page {
    file: Draft,
    /// Whether the certificates are where a link from the page finds them.
    has_links: bool,
}

impl Page {
    pub(super) fn new(mut file: Draft, folder: &Folder, totals: &Totals) -> io::Result<Self> {
        let total: usize = totals.by_status().map(|(_, count)| count).sum();
        write!(
            file,
            "{}{}<h1>Batch of {}</h1><nav>",
            include_str!("head.html"),
            shared_defs(),
            words::puzzles(total)
        )?;
        for (status, count) in totals.by_status() {
            write!(
                file,
                r#"<label class="{status}"><input type="checkbox" id="{status}" checked> {count} {status}</label>"#
            )?;
        }
        writeln!(file, "</nav><main>")?;
        Ok(Self { file, has_links: folder.certificates == folder.path.join(CERTIFICATES) })
    }

    pub(super) fn article(&self, input: Option<&Input>, line: &Line) -> io::Result<Vec<u8>> {
        let (mut html, field) = (Vec::new(), |name| escape(&text(line, name)));
        let claim = Claim::deserialize(line).ok();
        let picture = input
            .map(|input| thumbnail(&input.puzzle, claim.as_ref().and_then(|claim| claim.solution.as_ref())));
        let (status, name, source) = (field("status"), field("name"), field("source"));
        let title = if name.is_empty() { &source } else { &name };
        write!(
            html,
            r#"<article class="{status}"><figure>{}</figure><h2>{title}</h2><p><b>{status}</b> "#,
            picture.unwrap_or_default()
        )?;
        match input.zip(claim) {
            Some((input, claim)) => {
                write!(html, "{} ({})", escape(&words::claim(&input.puzzle, &claim)), field("reason"))?
            }
            None => write!(html, "{}{}", field("error"), field("reason"))?,
        }
        let assumptions = input.iter().flat_map(|input| &input.assumptions).flat_map(words::assumptions);
        for (title, body) in [
            ("Assumptions", escape(&assumptions.collect::<Vec<_>>().join(" "))),
            ("Solution", field("solution")),
        ] {
            if (1..=MOST_SHOWN).contains(&body.len()) {
                write!(html, "<details><summary>{title}</summary>{body}</details>")?;
            }
        }
        write!(html, "<footer>{source}")?;
        if input.is_some() && status != "error" {
            write!(html, " · {} · {} s", field("goal"), field("seconds"))?;
        }
        if let Some(name) = Path::new(&text(line, "certificate")).file_name().filter(|_| self.has_links) {
            write!(
                html,
                r#" · <a href="{CERTIFICATES}/{}">certificate</a>"#,
                escape(&name.to_string_lossy())
            )?;
        }
        writeln!(html, "</footer></article>").map(|()| html)
    }

    pub(super) fn add(&mut self, article: &[u8]) -> io::Result<()> {
        self.file.write_all(article)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        writeln!(self.file, "</main>")?;
        self.file.finish()
    }
}
