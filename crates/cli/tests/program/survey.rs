//! `tarstuff survey`, on holds with a planted fault and with that fault repaired.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use flate2::write::GzEncoder;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::batch::stored;
use super::{Run, program, root, run, run_with, text, unzipped, wait_until};

/// The orb opens the door to the roach, and the tar is in the way of the stairs.
pub(super) const SOUND: &str = "\
name: Keep
goal: win
starts: 1,2 N
monsters: roach 4,1
orbs: 1,4 open 3,2
map:
##########
#..#.#TT##
#..Y..TT>#
#..#.#TT##
#O########
";

/// Seconds for each room. All of them are settled long before.
const AMPLE: &str = "512";

/// A folder for holds, and for their survey.
pub(super) struct Desk(TempDir);

impl Desk {
    pub(super) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(super) fn hold(&self, name: &str, rooms: &str) -> PathBuf {
        let path = self.path(name);
        let exported = run_with("export - --out", &[text(&path)], rooms);
        assert_eq!(exported.code, 0, "{}", exported.err);
        path
    }

    fn survey(&self, rooms: &str, flags: &str) -> Run {
        self.hold("new.hold", rooms);
        self.survey_again(flags)
    }

    fn survey_again(&self, flags: &str) -> Run {
        let words = format!("survey --threads 1 --time-limit {AMPLE} {flags}");
        run_with(&words, &[text(&self.path("new.hold")), "--out", text(&self.path("out"))], "")
    }

    /// Fails unless the demo is a victory in so many moves.
    fn assert_wins(&self, win: &Value) {
        let demo = win["demo"].as_str().expect("a win has a demo");
        let verified =
            run_with("verify --json --hold", &[text(&self.path("new.hold")), demo], "").only_line();
        assert_eq!((&verified["victory"], &verified["turns"]), (&json!(true), &win["value"]));
    }
}

fn kinds(room: &Value) -> Vec<&str> {
    room["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

/// The only finding of a room that is beaten all the same.
fn finding_in(rooms: &str) -> (Desk, Value) {
    let desk = Desk::new();
    let surveyed = desk.survey(rooms, "--json");
    let room = surveyed.only_line();
    assert_eq!((surveyed.code, &room["verdict"], kinds(&room).len()), (0, &json!("beaten"), 1), "{room}");
    (desk, room["findings"][0].clone())
}

#[test]
fn a_sound_room_is_beaten_and_has_no_finding() {
    let desk = Desk::new();
    let surveyed = desk.survey(SOUND, "--json");
    let room = surveyed.only_line();
    assert_eq!((surveyed.code, &room["task"], &room["verdict"]), (0, &json!("conquer"), &json!("beaten")));
    assert_eq!((&room["findings"], &room["limit"]), (&json!([]), &json!(null)));
    assert_eq!(room["ways_in"][0]["squares"], json!(["1,2"]));
    desk.assert_wins(&room);
    let page = desk.survey_again("").out;
    assert!(
        page.contains("(1 from an earlier run): 1 beaten") && page.contains("Nothing was found"),
        "{page}"
    );
}

#[test]
fn a_door_that_never_opens_or_a_plug_of_gel_makes_a_room_unbeatable() {
    let faults = [
        (SOUND.replace("open 3,2", "close 3,2"), "the yellow door at 3,2 stays shut"),
        (SOUND.replace('T', "G"), "no cuts can get the player to a way out"),
    ];
    for (rooms, cause) in faults {
        let desk = Desk::new();
        let surveyed = desk.survey(&rooms, "");
        let said = surveyed.out.replace('\n', " ");
        assert_eq!(surveyed.code, 1);
        assert!(said.contains("1 unbeatable") && said.contains(cause), "{said}");
        let page = fs::read_to_string(desk.path("out/report.html")).unwrap();
        assert!(page.find(cause) < page.find("<h2>Levels"), "{page}");
    }
}

#[test]
fn each_trick_that_a_win_does_without_has_a_demo() {
    let faults = [
        (SOUND.replace("#..#.#TT##\n#O", "#....#TT##\n#O"), "never strikes the orb at 1,4"),
        (SOUND.replace("#..#.#TT##\n#..Y", "#.*#.#TT##\n#..Y"), "never sets off the bomb at 2,1"),
        (SOUND.replace("#..#.#TT##\n#..Y", "#1.#.#TT##\n#..Y"), "never uses the tar-mud switcher at 1,1"),
        (SOUND.replace("map:", "potions: 1,1 speed\nmap:"), "never drinks the speed potion at 1,1"),
        (SOUND.replace("#.#TT##\n#O########", "#..TT.#\n#O###...##\n##########"), "never cuts any tarstuff"),
    ];
    for (rooms, what) in faults {
        let (desk, finding) = finding_in(&rooms);
        assert_eq!((&finding["kind"], &finding["worry"]), (&json!("needless"), &json!(true)));
        assert!(finding["text"].as_str().unwrap().contains(what), "{finding}");
        desk.assert_wins(&finding);
    }
}

#[test]
fn a_way_in_that_leads_nowhere_is_found() {
    let rooms = SOUND.replace("starts: 1,2 N", "starts: 1,2 N 8,5 N") + "########.#\n##########\n";
    let (_, finding) = finding_in(&rooms);
    assert_eq!((&finding["kind"], &finding["squares"]), (&json!("dead-way-in"), &json!(["8,5"])));
    assert_eq!(finding["worry"], true);
}

#[test]
fn stairs_that_no_win_gets_to_are_found() {
    let (_, finding) = finding_in(&format!("{SOUND}#>########\n##########\n"));
    assert_eq!((&finding["kind"], &finding["squares"]), (&json!("dead-way-out"), &json!(["1,5"])));
}

#[test]
fn a_plate_under_tar_that_must_stay_is_found_whatever_its_type() {
    for plate in ["once", "multi"] {
        let rooms = format!(
            "goal: win\nstarts: 1,1 S\nplates: 2,1 {plate} open 4,2\nmap:\n#####\n#.TT#\n#>TTY\n#####\n\
             floor:\n#####\n#.p.#\n#>..Y\n#####\n"
        );
        let room = Desk::new().survey(&rooms, "--json").only_line();
        assert!(kinds(&room).contains(&"gate-never-opens"), "{room}");
    }
}

#[test]
fn a_way_behind_a_green_gate_and_an_orb_for_another_way_out_are_no_findings() {
    let behind_gate =
        SOUND.replace("starts: 1,2 N", "starts: 1,2 N 2,5 N").replace("#O########", "#OV#######\n##.#######");
    let for_stairs = SOUND
        .replace("open 3,2", "open 2,4")
        .replace("..Y..", ".....")
        .replace("#O########", "#OY#######\n##>#######");
    for rooms in [behind_gate, for_stairs] {
        let room = Desk::new().survey(&rooms, "--json").only_line();
        assert!(room["verdict"] == "beaten" && !room["findings"].to_string().contains("orb"), "{room}");
        assert!(!kinds(&room).contains(&"dead-way-in"), "{room}");
    }
}

#[test]
fn a_black_gate_before_tar_that_must_stay_has_a_certificate() {
    let gated = SOUND.replace("#O########", "#O##B#####\n##########");
    let desk = Desk::new();
    let room = desk.survey(&gated, "--json").only_line();
    assert_eq!((&room["findings"], &room["dependencies"][0]["possible"]), (&json!([]), &json!(true)));

    let (_desk, finding) = finding_in(&format!("{gated}######TT##\n######TT##\n##########\n"));
    assert_eq!((&finding["kind"], &finding["squares"]), (&json!("gate-never-opens"), &json!(["4,4"])));
    assert_eq!(run_with("check", &[finding["certificate"].as_str().unwrap()], "").code, 0);
}

#[test]
fn a_room_without_monsters_is_crossed_to_each_other_way_out() {
    let rooms =
        "name: Hall\ngoal: win\nstarts: 1,1 E\nmap:\n########\n>..TT.>#\n###TT###\n###TT#>#\n########\n";
    let room = Desk::new().survey(rooms, "--json").only_line();
    assert_eq!(
        (&room["task"], &room["verdict"], kinds(&room)),
        (&json!("cross"), &json!("beaten"), vec!["dead-way-out"])
    );
    let ways_out = room["ways_in"][0]["ways_out"].as_array().unwrap();
    let verdicts =
        Vec::from_iter(ways_out.iter().map(|way| (way["squares"][0].as_str(), way["verdict"].as_str())));
    assert!(verdicts.contains(&(Some("0,1"), Some("beaten"))), "{verdicts:?}");
    assert!(verdicts.contains(&(Some("6,3"), Some("unbeatable"))), "{verdicts:?}");
}

/// The sound room with a demo that waits first, and so can be beaten.
fn with_slow_demo() -> String {
    let best = run("solve - --json", SOUND).only_line();
    SOUND.replace("map:", &format!("solution: 555{}\nmap:", best["solution"].as_str().unwrap()))
}

#[test]
fn a_slow_demo_is_beaten() {
    let (desk, finding) = finding_in(&with_slow_demo());
    assert_eq!((&finding["kind"], &finding["worry"]), (&json!("demo-beaten"), &json!(false)));
    desk.assert_wins(&finding);
}

#[test]
fn a_demo_that_an_edit_has_spoilt_is_broken() {
    let desk = Desk::new();
    let path = desk.hold("new.hold", &with_slow_demo());
    let xml = unzipped(&path);
    let mut file = GzEncoder::new(fs::File::create(&path).unwrap(), Default::default());
    file.write_all(xml.replace("<OrbAgents Type='2'", "<OrbAgents Type='3'").as_bytes()).unwrap();
    file.finish().unwrap();
    let surveyed = desk.survey_again("--json");
    assert_eq!((surveyed.code, kinds(&surveyed.only_line())), (1, vec!["demo-broken"]));
}

#[test]
fn against_an_earlier_hold_it_says_what_changed_and_what_broke() {
    let desk = Desk::new();
    let annex = SOUND.replace("Keep", "Annex");
    let before = format!("{}---\n{annex}---\n{}", with_slow_demo(), SOUND.replace("Keep", "Cellar"));
    let against = format!("--against {}", text(&desk.hold("old.hold", &before)));
    assert_eq!(desk.survey(&before, "").code, 0);

    let moved = SOUND.replace("orbs: 1,4", "orbs: 2,0").replace("#O####", "######").replacen("###", "##O", 1);
    let after = format!("{moved}---\n{annex}---\n{}", SOUND.replace("Keep", "Tower"));
    let surveyed = desk.survey(&after, &format!("--json {against}"));
    assert_eq!((surveyed.code, surveyed.column("change")), (1, json!(["edited", "same", "new"])));
    let edited = &surveyed.lines()[0];
    assert_eq!((&edited["verdict"], kinds(edited)), (&json!("beaten"), vec!["demo-broken", "win-broken"]));
    assert!(edited["changes"][0].as_str().unwrap().starts_with("tiles at 2,0 1,4"), "{edited}");
    assert_eq!(edited["changes"][1], "orbs or plates at 2,0 1,4");
    assert!(desk.survey_again(&against).out.contains("Cellar Entrance is gone."));
}

#[test]
fn a_room_with_what_the_model_lacks_is_unsupported_and_typed_rooms_are_refused() {
    let out = tempfile::tempdir().unwrap();
    let survey = |input: &str| {
        run_with(&format!("survey --json --time-limit 0.2 {input} --out"), &[text(out.path())], SOUND)
    };
    let surveyed = survey("data/faults/spear-elsewhere.hold --all-rooms");
    let lines = surveyed.lines();
    let room = lines.iter().find(|room| room["verdict"] == "unsupported").expect(&surveyed.out);
    assert!(room["elements"][0].as_str().unwrap().contains("weapon"), "{room}");
    for input in ["-", "data/holds"] {
        assert_eq!(survey(input).code, 2);
    }
}

#[test]
fn a_survey_that_judges_no_room_says_so_and_why() {
    let out = tempfile::tempdir().unwrap();
    let said = run_with("survey data/faults/script-sets-weapon.hold --out", &[text(out.path())], "").out;
    let page = std::fs::read_to_string(out.path().join("report.html")).unwrap();
    for told in [said, page] {
        assert!(told.contains("The survey cannot judge 1 room. The turn model lacks "), "{told}");
        assert!(told.contains("No room was judged.") && !told.contains("Nothing was found"), "{told}");
    }
}

#[test]
fn names_stay_text_and_many_rooms_come_in_pages() {
    let desk = Desk::new();
    let room = |number| format!("name: =<script>{number}\ngoal: win\nstarts: 1,0 E\nmap:\n#.>#TT\n####TT\n");
    assert_eq!(desk.survey(&Vec::from_iter((0..61).map(room)).join("---\n"), "").code, 0);
    let read = |name: &str| fs::read_to_string(desk.path("out").join(name)).unwrap();
    assert!(
        !read("report.html").contains("<script") && read("report.html").contains("report-2.html#room-61")
    );
    assert_eq!(read("report-2.html").matches("<article").count(), 1);
    assert!(read("results.csv").contains("\n1,'=<script>0 Entrance,cross,beaten,1,"));
    desk.survey(&room(0), "");
    assert!(!desk.path("out/report-2.html").exists());
}

#[test]
fn killed_midway_it_resumes() {
    let desk = Desk::new();
    let rooms = (0..12).map(|number| SOUND.replace("Keep", &format!("Keep {number}")));
    let hold = desk.hold("new.hold", &Vec::from_iter(rooms).join("---\n"));
    let out = desk.path("out");
    let mut command = program();
    command.args(["survey", "--threads", "1", "--time-limit", AMPLE, text(&hold), "--out", text(&out)]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| !stored(&out).is_empty());
    child.kill().unwrap();
    child.wait().unwrap();
    let before = stored(&out);

    let resumed = desk.survey_again("--json");
    assert_eq!((resumed.code, resumed.column("verdict")), (0, json!(vec!["beaten"; 12])));
    for room in before {
        let is_kept = |line: &Value| line["name"] == room["name"] && line["seconds"] == room["seconds"];
        assert!(resumed.lines().iter().any(is_kept), "{room}");
    }
}

#[test]
fn a_folder_of_format_1_is_taken_up() {
    let desk = Desk::new();
    let frozen = root().join("data/frozen/survey-1");
    fs::create_dir_all(desk.path("out/checkpoints")).unwrap();
    fs::copy(frozen.join("keep.hold"), desk.path("new.hold")).unwrap();
    for notebook in fs::read_dir(frozen.join("checkpoints")).unwrap().map(Result::unwrap) {
        fs::copy(notebook.path(), desk.path("out/checkpoints").join(notebook.file_name())).unwrap();
    }
    // With next to no time, only the notebook can have the win.
    let words = "survey --json --time-limit 0.000001";
    let noted = run_with(words, &[text(&desk.path("new.hold")), "--out", text(&desk.path("out"))], "");
    assert_eq!((noted.err.as_str(), &noted.only_line()["verdict"]), ("", &json!("beaten")));

    fs::copy(frozen.join("results.jsonl"), desk.path("out/results.jsonl")).unwrap();
    assert_eq!(desk.survey_again("--json").column("seconds")[0], stored(&frozen)[0]["seconds"]);
}
