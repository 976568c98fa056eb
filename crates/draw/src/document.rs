//! A picture as a file of its own, with a title, a legend and a caption.

use textwrap::{Options, WordSplitter};

use crate::path::SIDE;
use crate::patterns::{Pattern, defs};
use crate::picture::{FONT, Picture, Sequel};
use crate::text::{escape, put};

// In pixels.
const MARGIN: i32 = 16;
const LEAST_WIDTH: i32 = 480;
const LINE: i32 = 20;
/// Fonts differ, so this errs on the wide side.
const LETTER: i32 = 8;
const TITLE_LETTER: i32 = 12;
const MAX_TITLE_CHARS: usize = 200;

/// A page that is filled from the top down.
struct Page {
    svg: String,
    width: i32,
    y: i32,
}

impl Picture {
    /// A whole SVG file. The title and the paragraphs may be any text.
    pub fn document(&self, title: &str, paragraphs: &[String]) -> String {
        self.document_below(None, title, paragraphs)
    }

    /// The same below another picture, which has its own legend and paragraphs.
    pub fn document_below(
        &self,
        above: Option<(&Self, &[String])>,
        title: &str,
        paragraphs: &[String],
    ) -> String {
        let figures = Vec::from_iter(above.into_iter().chain([(self, paragraphs)]));
        let title: String = title.chars().take(MAX_TITLE_CHARS).collect();
        let sequels = self.sequels.iter().map(|sequel| &sequel.picture);
        let pictures = Vec::from_iter(figures.iter().map(|(picture, _)| *picture).chain(sequels));
        let width = pictures.iter().map(|picture| picture.zoomed_width()).fold(LEAST_WIDTH, i32::max);

        let mut page = Page { svg: String::new(), width, y: 0 };
        page.write(&title, TITLE_LETTER, r#" font-size="17" font-weight="bold""#);
        for (picture, paragraphs) in &figures {
            page.figure(picture, paragraphs);
        }
        for Sequel { title, picture, paragraphs } in &self.sequels {
            page.y += LINE / 2;
            page.write(title, TITLE_LETTER, r#" font-weight="bold""#);
            page.figure(picture, paragraphs);
        }

        let width = page.width + 2 * MARGIN;
        let height = page.y + 2 * MARGIN;
        let legends = pictures.iter().flat_map(|picture| picture.legend());
        let defs = defs(legends.map(|(pattern, _)| pattern).chain([Pattern::known("floor")]));
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{}</title>
{defs}
<rect width="{width}" height="{height}" fill="#fff"/>
<g transform="translate({MARGIN} {MARGIN})" {FONT} font-size="14" fill="#1d2230" color="#1d2230">{}</g>
</svg>
"##,
            escape(&title),
            page.svg
        )
    }

    fn zoom(&self) -> i32 {
        let (_, _, width, height) = self.bounds();
        (900 / width.max(height)).clamp(1, 4)
    }

    fn zoomed_width(&self) -> i32 {
        let (_, _, width, _) = self.bounds();
        self.zoom() * width
    }
}

impl Page {
    fn figure(&mut self, picture: &Picture, paragraphs: &[String]) {
        let (left, top, _, height) = picture.bounds();
        let zoom = picture.zoom();
        let x = -zoom * left;
        let y = self.y - zoom * top;
        put!(self.svg, r#"<g transform="translate({x} {y}) scale({zoom})">{}</g>"#, picture.with_rulers());
        self.y += zoom * height + LINE / 2;
        self.legend(picture);
        for paragraph in paragraphs.iter().chain(&picture.notes) {
            self.write(paragraph, LETTER, "");
        }
    }

    fn write(&mut self, text: &str, letter: i32, attributes: &str) {
        let options = Options::new((self.width / letter) as usize).word_splitter(WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, options).iter().filter(|line| !line.is_empty()) {
            self.y += LINE;
            put!(self.svg, r#"<text y="{}"{attributes}>{}</text>"#, self.y - 5, escape(line));
        }
        self.y += LINE / 2;
    }

    fn legend(&mut self, picture: &Picture) {
        let mut x = 0;
        for (Pattern { name, .. }, meaning) in picture.legend() {
            let width = 2 * LINE + LETTER * meaning.chars().count() as i32;
            if x > 0 && x + width > self.width {
                x = 0;
                self.y += LINE + 6;
            }
            let y = self.y;
            let swatch = format!(r#"d="M0 0h{SIDE}v{SIDE}H0z""#);
            put!(
                self.svg,
                r#"<g transform="translate({x} {y}) scale(2)"><path fill="url(#ts-floor)" {swatch}/>"#
            );
            put!(self.svg, r#"<path fill="url(#ts-{name})" {swatch}/></g>"#);
            put!(self.svg, r#"<text x="{}" y="{}">{}</text>"#, x + LINE + 6, y + LINE - 5, escape(meaning));
            x += width;
        }
        self.y += LINE + LINE / 2;
    }
}
