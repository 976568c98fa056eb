//! `serve --open`, and a hold given without a command. A script stands in for the browser.

use std::fs;
use std::process::{Child, Command, Stdio};

use tempfile::{TempDir, tempdir};

use crate::{eventually, program, root, run, text};

const HOLD: &str = "data/holds/tar-and-mud.hold";
const DEMO: &str = "data/holds/tar-and-mud.demo";

/// A server that has started a browser.
struct Opened {
    server: Child,
    home: TempDir,
    url: String,
}

impl Opened {
    fn by(mut command: Command, home: TempDir) -> Self {
        let browser = home.path().join("browser.sh");
        let notes = home.path().join("browsed");
        fs::write(&browser, format!("echo \"$1\" >{}", text(&notes))).unwrap();
        command.env("BROWSER", format!("sh {} %s", text(&browser))).env("XDG_DATA_HOME", home.path());
        command.env_remove("TARSTUFF_DATABASE").env_remove("TARSTUFF_TOKEN");
        let server = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut opened = Self { server, home, url: String::new() };
        opened.url = eventually(|| {
            assert_eq!(opened.server.try_wait().unwrap(), None, "it ended without starting a browser");
            fs::read_to_string(&notes).ok()?.strip_suffix('\n').map(str::to_owned)
        });
        opened
    }

    fn by_serve(flags: &[&str]) -> Self {
        let home = tempdir().unwrap();
        let database = format!("sqlite://{}/jobs.sqlite", text(home.path()));
        let mut command = program();
        command.args(["serve", "--listen", "127.0.0.1:0", "--database", &database]).args(flags);
        Self::by(command, home)
    }

    fn by_dropping(files: &[&str]) -> Self {
        let mut command = program();
        command.args(files);
        Self::by(command, tempdir().unwrap())
    }

    /// The body, or else the status.
    fn get(&self, path: &str) -> Result<Vec<u8>, u16> {
        let agent = ureq::config::Config::builder().proxy(None).build().new_agent();
        match agent.get(format!("{}{path}", self.url.trim_end_matches("#given"))).call() {
            Ok(mut response) => Ok(response.body_mut().read_to_vec().unwrap()),
            Err(ureq::Error::StatusCode(status)) => Err(status),
            Err(error) => panic!("{error}"),
        }
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

#[test]
fn the_browser_gets_the_address_of_the_page() {
    let opened = Opened::by_serve(&["--open"]);
    assert!(opened.url.starts_with("http://127.0.0.1:") && opened.url.ends_with('/'), "{}", opened.url);
    assert!(String::from_utf8(opened.get("").unwrap()).unwrap().contains("<title>tarstuff"));
    assert_eq!(opened.get("api/v1/given").unwrap(), br#"{"names":[]}"#);
}

#[test]
fn the_page_can_fetch_the_given_files_and_no_others() {
    let opened = Opened::by_serve(&["--open", HOLD, DEMO]);
    assert!(opened.url.ends_with("/#given"), "{}", opened.url);
    assert_eq!(opened.get("api/v1/given").unwrap(), br#"{"names":["tar-and-mud.hold","tar-and-mud.demo"]}"#);
    assert_eq!(opened.get("api/v1/given/1").unwrap(), fs::read(root().join(DEMO)).unwrap());
    assert_eq!(opened.get("api/v1/given/2"), Err(404));
}

#[test]
fn given_files_need_the_token() {
    let opened = Opened::by_serve(&["--token", "sesame", "--open", HOLD]);
    assert_eq!(opened.get("api/v1/given"), Err(401));
    assert_eq!(opened.get("api/v1/given/0"), Err(401));
}

#[test]
fn a_file_that_is_missing_or_too_large_is_refused_by_name() {
    let missing = run("serve --open lost.hold", "");
    assert!(missing.code == 2 && missing.err.contains("lost.hold: cannot open it"), "{}", missing.err);
    let large = run("serve --max-body 1M --open /dev/zero", "");
    assert!(large.code == 2 && large.err.contains("a larger --max-body"), "{}", large.err);
}

#[test]
fn a_hold_without_a_command_opens_on_a_free_port_and_keeps_jobs_with_the_users_data() {
    let first = Opened::by_dropping(&[HOLD]);
    let second = Opened::by_dropping(&[DEMO, HOLD]);
    assert_ne!(first.url, second.url);
    assert_eq!(first.get("api/v1/given/0").unwrap(), fs::read(root().join(HOLD)).unwrap());
    assert_eq!(second.get("api/v1/given/1"), first.get("api/v1/given/0"));
    assert!(first.home.path().join("tarstuff/tarstuff.sqlite").is_file());
}

#[test]
fn anything_else_without_a_command_gets_the_usage() {
    for words in ["", "lost.hold", "data/rooms/cavern.room", &format!("{HOLD} --json")] {
        let refused = run(words, "");
        assert!(refused.code == 2 && refused.err.contains("Usage: tarstuff"), "{words}: {}", refused.err);
    }
}
