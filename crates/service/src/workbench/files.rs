//! The page's files, which are inside the program.

use axum::Router;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY};
use axum::response::IntoResponse;
use axum::routing::get;

use crate::api::App;

/// Only our own files and our own API, and nothing inline.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

/// No name may begin with `api` or `metrics`: such paths need the token, which a browser cannot yet send.
const FILES: &[(&str, &str)] = embedded! {
    "index.html" "examples.room" "icon.svg" "base.css" "layout.css" "maps.css" "panels.css"
    "audit.js" "board.js" "client.js" "desk.js" "dom.js" "draft.js" "editor.js" "elements.js" "files.js"
    "gallery.js" "game.js" "gestures.js" "hand.js" "hold.js" "job.js" "jobs.js" "keypad.js" "links.js"
    "main.js" "maps.js" "notes.js" "pages.js" "paint.js" "palette.js" "playback.js" "progress.js" "proof.js"
    "prospects.js" "questions.js" "room.js" "saving.js" "screen.js" "settings.js" "share.js" "shelf.js"
    "solve.js" "stage.js" "survey.js" "svg.js" "tools.js" "trunk.js" "types.js" "writing.js"
};

pub(super) fn router() -> Router<App> {
    let tiles =
        Router::new().route("/tiles.svg", get(async || file("tiles.svg", tarstuff_draw::shared_defs())));
    FILES.iter().fold(tiles, |router, &(name, text)| {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router.route(&path, get(async move || file(name, text)))
    })
}

fn file(name: &'static str, body: impl IntoResponse) -> impl IntoResponse {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    ([(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, POLICY), (REFERRER_POLICY, "no-referrer")], body)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web")).unwrap();
        let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let on_disk: BTreeSet<String> = names.filter(|name| !name.starts_with('.')).collect();
        assert_eq!(on_disk, FILES.iter().map(|(name, _)| name.to_string()).collect());
    }

    #[test]
    fn every_example_can_be_read() {
        let (_, text) = FILES.iter().find(|(name, _)| *name == "examples.room").unwrap();
        for entry in tarstuff_puzzle::read_puzzles(text, &Default::default()) {
            assert!(entry.puzzle.is_ok() && !entry.name.is_empty(), "{entry:?}");
        }
    }
}
