//! A survey as HTML: the worries, the maps, and then each room with its route and its findings.

use std::io;
use std::path::Path;

use tarstuff_draw::{Picture, escape};
use tarstuff_jobs::input::Input;
use tarstuff_jobs::lines::{Finding, Furthest, Line, SurveyLine, Verdict, Way, Win};
use tarstuff_jobs::survey::Atlas;
use tarstuff_jobs::words;

use super::demos::DEMOS;
use super::maps::maps;
use super::{Entry, Overview};
use crate::folder::{CERTIFICATES, Folder};
use crate::reports::pages::{Layout, Pages, file_name};
use crate::roster::Roster;

const PER_PAGE: usize = 60;

pub(super) fn link_to(entry: usize) -> String {
    let page = entry / PER_PAGE;
    // The links are all on the first page.
    format!("{}#room-{}", if page == 0 { String::new() } else { file_name(page) }, entry + 1)
}

pub(super) fn write(
    folder: &Folder,
    roster: &Roster,
    entries: &[Entry],
    atlas: &Atlas,
    overview: &Overview,
) -> io::Result<()> {
    let rooms = words::count(entries.len() as u32, "room", "rooms");
    let layout = Layout {
        title: if atlas.name.is_empty() { "Survey".to_owned() } else { format!("Survey of {}", atlas.name) },
        style: include_str!("survey.css"),
        on_every_page: format!("<p>{rooms}: {}.</p>", overview.counts()),
        on_first_page: worries(overview) + &changes(overview) + &maps(entries, atlas) + "<h2>Rooms</h2>",
        articles: entries.len(),
        per_page: PER_PAGE,
    };
    let mut pages = Pages::new(&folder.path, layout);
    for (number, (entry, listed)) in (1..).zip(entries.iter().zip(&roster.entries)) {
        let (class, content) = match (&entry.line, roster.spool.input(listed.span)?) {
            (Line::Survey(room), Ok(input)) => (room.verdict.to_string(), article(room, &input)),
            (Line::Error(error), _) => (
                "unbeatable".to_owned(),
                format!("<div><h3>{}</h3><p>{}</div>", escape(&error.name), escape(&error.error)),
            ),
            _ => unreachable!("a survey orders nothing else"),
        };
        pages.add(
            format!("<article id=\"room-{number}\" class=\"{class}\">{content}</article>\n").as_bytes(),
        )?;
    }
    pages.finish()
}

fn worries(overview: &Overview) -> String {
    let mut html = String::from("<h2>What to worry about</h2>");
    if overview.worries.is_empty() {
        html += &format!("<p>{}</p>", overview.all_clear());
    } else {
        html += r#"<ol class="worries">"#;
        for worry in &overview.worries {
            let room = escape(&worry.room);
            html += &format!(r#"<li><a href="{}">{room}</a>. {}"#, link_to(worry.entry), escape(&worry.text));
        }
        html += "</ol>";
    }
    html + &String::from_iter(
        overview.doubts().iter().map(|doubt| format!(r#"<p class="caveat">{}</p>"#, escape(doubt))),
    )
}

fn changes(overview: &Overview) -> String {
    if overview.changes.is_empty() {
        return String::new();
    }
    format!("<h2>What has changed</h2>{}", list(overview.changes.iter().map(|change| escape(change))))
}

fn article(room: &SurveyLine, input: &Input) -> String {
    let mut html = format!("{}<div><h3>{}</h3>", figure(room, input), escape(&room.name));
    html += &format!("<p><b>{}.</b> {}{}", room.verdict, escape(&room.reason), demo(&room.win));
    if let Some(caveat) = room.caveat() {
        html += &format!(r#"<p class="caveat">{}"#, escape(&caveat));
    }
    if !room.changes.is_empty() {
        html += &format!("<p>Edited: {}.", escape(&room.changes.join("; ")));
    }
    html += &list(room.findings.iter().map(finding));
    // One that is impossible is among the findings.
    let dependencies = room.dependencies.iter().filter(|need| need.possible != Some(false));
    html += &list(dependencies.map(|need| escape(&need.text)));
    if room.ways_in.len() > 1 || room.ways_in.iter().any(|way_in| way_in.ways_out.len() > 1) {
        html += &format!("<h4>Ways in</h4>{}", list(room.ways_in.iter().map(|way_in| way("From", way_in))));
    }
    if let (Some(route), Some(keys)) = (room.win.route(), &room.win.solution) {
        html +=
            &format!("<details><summary>Keys</summary>From {}: <code>{keys}</code></details>", route.start);
    }
    html + "</div>"
}

fn figure(room: &SurveyLine, input: &Input) -> String {
    let designed = input.puzzle.as_turns();
    let once_complete = input.dossier.as_ref().and_then(|it| it.once_complete.as_ref()?.as_turns());
    let puzzle = once_complete.filter(|_| room.win.needs_level_complete).or(designed);
    let win =
        room.win.route().map(|route| (route, "The line is the shortest win found. Its cuts are numbered."));
    let attempt = room
        .furthest
        .as_ref()
        .and_then(Furthest::route)
        .map(|route| (route, "The line is the furthest attempt."));
    let (picture, caption) = match (puzzle, win.or(attempt)) {
        (Some(puzzle), Some((route, caption))) => (Picture::of_route(puzzle, &route), caption.to_owned()),
        _ => (Picture::of(&input.puzzle), words::not_drawn(&room.elements).unwrap_or_default()),
    };
    format!("<figure>{}<figcaption>{}</figcaption></figure>", picture.inline(), escape(&caption))
}

fn finding(finding: &Finding) -> String {
    let mark = if finding.worry { "<strong>Worry:</strong> " } else { "" };
    let certificate = link(CERTIFICATES, finding.certificate.as_deref(), "certificate");
    format!("{mark}{}{}{certificate}", escape(&finding.text), demo(&finding.win))
}

fn way(preposition: &str, Way { squares, verdict, win, ways_out }: &Way) -> String {
    let place = format!("{preposition} {}", words::way(squares));
    if !ways_out.is_empty() {
        return place + &list(ways_out.iter().map(|way_out| way("out at", way_out)));
    }
    let outcome = match verdict {
        Verdict::Beaten => words::moves(win.value.unwrap_or(0)),
        Verdict::Unbeatable => "not possible".to_owned(),
        Verdict::Open => "not decided in the time".to_owned(),
        Verdict::Unsupported => "cannot be judged".to_owned(),
    };
    let when = if win.needs_level_complete { ", once the level is complete" } else { "" };
    format!("{place}: {outcome}{when}.{}", demo(win))
}

fn demo(win: &Win) -> String {
    link(DEMOS, win.demo.as_deref(), "demo")
}

fn link(folder: &str, path: Option<&str>, text: &str) -> String {
    let name = path.and_then(|path| Path::new(path).file_name());
    name.map(|name| format!(r#" <a href="{folder}/{}">{text}</a>"#, escape(&name.to_string_lossy())))
        .unwrap_or_default()
}

/// The items are HTML.
fn list(items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("<li>{item}</li>")).collect();
    if items.is_empty() { items } else { format!("<ul>{items}</ul>") }
}
