//! A picture's file as PNG, for the forums that take no SVG.

use std::io;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

/// The smallest numbers are then still legible.
const SCALE: u32 = 2;
/// Far more than the largest room with its caption.
const MAX_PIXELS: u64 = 100_000_000;

/// Draws a [`document`](crate::Picture::document). Its font is built in, so every machine gives the same file.
pub fn png(document: &str) -> io::Result<Vec<u8>> {
    let mut options = Options::default();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        options.fontdb_mut().load_font_data(font.to_vec());
    }
    let tree = Tree::from_str(document, &options).map_err(io::Error::other)?;

    let size = tree.size().to_int_size();
    let width = size.width().saturating_mul(SCALE);
    let height = size.height().saturating_mul(SCALE);
    let too_large = || io::Error::other(format!("it would have {width}x{height} pixels; write it as .svg"));
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(too_large());
    }
    let mut pixels = Pixmap::new(width, height).ok_or_else(too_large)?;
    resvg::render(&tree, Transform::from_scale(SCALE as f32, SCALE as f32), &mut pixels.as_mut());
    pixels.encode_png().map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Picture;

    fn drawn(title: &str, caption: &str) -> Pixmap {
        let document = Picture::of(&"TT\nTT".parse().unwrap()).document(title, &[caption.to_owned()]);
        Pixmap::decode_png(&png(&document).unwrap()).unwrap()
    }

    #[test]
    fn tiles_and_text_are_drawn() {
        let picture = drawn("A", "a");
        assert!(picture.pixels().iter().any(|pixel| pixel.blue() > pixel.red().saturating_add(60)));
        assert!(picture != drawn("B", "a"));
        assert!(picture != drawn("A", "b"));
    }

    #[test]
    fn a_picture_that_would_fill_the_memory_is_refused() {
        let error =
            png(r#"<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900000"/>"#).unwrap_err();
        assert!(error.to_string().contains("write it as .svg"));
    }
}
