//! A report in pages, since a browser crawls on thousands of pictures. They have no script, and load nothing.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tarstuff_draw::{escape, shared_defs};
use tarstuff_jobs::draft::Draft;

use crate::folder::REPORT;

pub(crate) struct Pages {
    folder: PathBuf,
    layout: Layout,
    file: Option<Draft>,
    written: usize,
}

/// What the pages of one report look like. All text is HTML, but the title.
pub(crate) struct Layout {
    pub(crate) title: String,
    pub(crate) style: &'static str,
    pub(crate) on_every_page: String,
    pub(crate) on_first_page: String,
    pub(crate) articles: usize,
    pub(crate) per_page: usize,
}

/// The file of a page, counted from 0.
pub(crate) fn file_name(page: usize) -> String {
    if page == 0 { REPORT.to_owned() } else { format!("report-{}.html", page + 1) }
}

impl Pages {
    pub(crate) fn new(folder: &Path, layout: Layout) -> Self {
        Self { folder: folder.to_owned(), layout, file: None, written: 0 }
    }

    pub(crate) fn add(&mut self, article: &[u8]) -> io::Result<()> {
        let mut file = match self.file.take() {
            Some(file) => file,
            None => self.open(self.written / self.layout.per_page)?,
        };
        file.write_all(article)?;
        self.written += 1;
        if self.written.is_multiple_of(self.layout.per_page) {
            return self.close(file);
        }
        self.file = Some(file);
        Ok(())
    }

    /// Also removes the further pages of an earlier report that was longer.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        match self.file.take() {
            Some(file) => self.close(file)?,
            None if self.written == 0 => self.close(self.open(0)?)?,
            None => {}
        }
        for page in self.count().. {
            if fs::remove_file(self.folder.join(file_name(page))).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn count(&self) -> usize {
        self.layout.articles.div_ceil(self.layout.per_page).max(1)
    }

    fn open(&self, page: usize) -> io::Result<Draft> {
        let Layout { title, style, on_every_page, on_first_page, .. } = &self.layout;
        let title = escape(title);
        let mut file = Draft::new(self.folder.join(file_name(page)))?;
        write!(
            file,
            "{}<title>{title}</title>\n<style>\n{style}</style>\n<body>",
            include_str!("head.html")
        )?;
        write!(file, "{}<h1>{title}</h1>{on_every_page}", shared_defs())?;
        if page == 0 {
            file.write_all(on_first_page.as_bytes())?;
        }
        writeln!(file, "{}<main>", self.links(page))?;
        Ok(file)
    }

    fn close(&self, mut file: Draft) -> io::Result<()> {
        let page = self.written.saturating_sub(1) / self.layout.per_page;
        writeln!(file, "</main>{}", self.links(page))?;
        file.finish()
    }

    fn links(&self, here: usize) -> String {
        if self.count() == 1 {
            return String::new();
        }
        let link = |page| {
            if page == here {
                format!("<b>{}</b>", page + 1)
            } else {
                format!(r#"<a href="{}">{}</a>"#, file_name(page), page + 1)
            }
        };
        format!(
            r#"<nav aria-label="Pages">Page {}</nav>"#,
            Vec::from_iter((0..self.count()).map(link)).join(" ")
        )
    }
}
