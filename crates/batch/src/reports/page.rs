//! The results as HTML, with a picture of each room.

use std::io::{self, Write};
use std::path::Path;

use tarstuff_draw::{escape, thumbnail};
use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::Line;
use tarstuff_jobs::words;

use super::cells::Cells;
use super::pages::{Layout, Pages};
use crate::folder::{CERTIFICATES, Folder};
use crate::totals::Totals;

/// A longer solution is only in the JSON.
const MOST_SHOWN: usize = 4000;
const PER_PAGE: usize = 500;

pub(super) struct Page {
    pages: Pages,
    /// Whether the certificates are where a link from the page finds them.
    has_links: bool,
}

impl Page {
    pub(super) fn new(folder: &Folder, totals: &Totals) -> Self {
        let choice = |(status, count)| {
            format!(
                r#"<label class="{status}"><input type="checkbox" id="{status}" checked> {count} {status}</label>"#
            )
        };
        let layout = Layout {
            title: format!("Batch of {}", words::puzzles(totals.puzzles())),
            style: include_str!("batch.css"),
            on_every_page: format!("<nav>{}</nav>", String::from_iter(totals.by_status().map(choice))),
            on_first_page: String::new(),
            articles: totals.puzzles(),
            per_page: PER_PAGE,
        };
        Self {
            pages: Pages::new(&folder.path, layout),
            has_links: folder.certificates == folder.path.join(CERTIFICATES),
        }
    }

    pub(super) fn article(&self, input: Option<&Input>, line: &Line, cells: &Cells) -> io::Result<Vec<u8>> {
        let claim = match line {
            Line::Result(result) => Some(&result.claim),
            Line::Audit(_) | Line::Survey(_) | Line::Error(_) => None,
        };
        let solution = claim.and_then(|claim| claim.solution.as_ref());
        let picture = input.map(|input| thumbnail(&input.puzzle, solution)).unwrap_or_default();
        let status = &cells.status;
        let title = escape(if cells.name.is_empty() { &cells.source } else { &cells.name });

        let mut html = Vec::new();
        write!(html, r#"<article class="{status}"><figure>{picture}</figure>"#)?;
        write!(html, "<h2>{title}</h2><p><b>{status}</b> ")?;
        if let (Some(input), Some(claim)) = (input, claim) {
            write!(html, "{} ({})", escape(&words::claim(&input.puzzle, claim)), escape(&cells.reason))?;
        } else {
            write!(html, "{}", escape(&cells.error))?;
        }
        if !cells.caveat.is_empty() {
            write!(html, r#"<p class="caveat">{}"#, escape(&cells.caveat))?;
        }
        if let Line::Result(result) = line {
            for remark in result.remarks() {
                write!(html, "<p>{}", escape(&remark))?;
            }
            if result.is_no_fault() {
                write!(
                    html,
                    "<p>That need not be a fault. <code>tarstuff survey</code> asks whether it can be won."
                )?;
            }
        }
        if let Some(assumptions) = input.and_then(|input| input.assumptions.as_ref()) {
            details(&mut html, "Assumptions", &words::assumptions(assumptions).join(" "))?;
        }
        if let Some(room) = input.and_then(|input| input.game_room.as_ref()) {
            let picture = thumbnail(&room.puzzle, None);
            let note = escape(&words::not_drawn(&room.omitted).unwrap_or_default());
            write!(
                html,
                "<details><summary>In the game</summary><figure>{picture}</figure>{note}</details>"
            )?;
        }
        if let Some(solution) = solution {
            details(&mut html, "Solution", &solution.to_string())?;
        }
        write!(html, "<footer>{}", escape(&cells.source))?;
        if claim.is_some() {
            write!(html, " · {} · {} s", cells.goal, cells.seconds)?;
        }
        if self.has_links
            && let Some(name) = Path::new(&cells.certificate).file_name()
        {
            let name = escape(&name.to_string_lossy());
            write!(html, r#" · <a href="{CERTIFICATES}/{name}">certificate</a>"#)?;
        }
        writeln!(html, "</footer></article>")?;
        Ok(html)
    }

    pub(super) fn add(&mut self, article: &[u8]) -> io::Result<()> {
        self.pages.add(article)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.pages.finish()
    }
}

fn details(html: &mut Vec<u8>, title: &str, text: &str) -> io::Result<()> {
    let body = escape(text);
    if (1..=MOST_SHOWN).contains(&body.len()) {
        write!(html, "<details><summary>{title}</summary>{body}</details>")?;
    }
    Ok(())
}
