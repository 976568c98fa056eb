//! What people see.

use crate::{EVEN_SQUARE, STRIP, run, run_with};

#[test]
fn a_room_is_drawn_before_and_after_with_its_cuts_numbered() {
    let room = "name: hall\nmap:\n#TTTTT_\n@TTTTT.\n.......\nfloor:\n#...x._\n.......\n.......";
    let expected = "\
hall (<stdin>:1, goal clear)

Before               After
    0 1 2 3 4 5 6        0 1 2 3 4 5 6
  0## T T TxT T _      0## . . .x. . _
  1 @ T 1 T 2 T .      1 @ . . . . . .
  2 . . . . . . .      2 . . . . . . .

T tar   x target   _ pit   @ player
Legal: the solution clears the room in 2 cuts.

";
    assert_eq!(run_with("verify - --solution", &["2,1 4,1"], room).out, expected);
    let babies = run("verify - --goal most-babies --solution 2,1", room).out;
    assert!(babies.contains("  1 @ ^ . T T T .\n"), "{babies}");
}

#[test]
fn hundreds_of_cuts_are_each_drawn_once_within_the_page() {
    let shown = run("solve -", format!("{}\n", "T".repeat(38)).repeat(31)).out;
    let (pictures, words) = shown.split_once("Solution: ").unwrap();
    assert!(words.contains("Optimal: the best solution clears the room in 555 cuts"), "{words}");
    assert!(pictures.lines().all(|line| line.len() <= 120));

    let mut cuts = words.lines().next().unwrap().split(' ').zip(1..).peekable();
    let stages = pictures.split("\n\n").filter(|it| it.starts_with("Before") || it.starts_with("Steps"));
    for (hundred, stage) in stages.enumerate() {
        let rows: Vec<&str> = stage.lines().skip(2).collect();
        while let Some((cut, number)) = cuts.next_if(|(_, number)| number / 100 == hundred) {
            let (x, y) = cut.split_once(',').unwrap();
            let label = &rows[y.parse::<usize>().unwrap()][3 + 3 * x.parse::<usize>().unwrap()..][..3];
            assert_eq!(label.trim().parse(), Ok(number % 100));
        }
    }
    assert_eq!(cuts.next(), None);
}

#[test]
fn many_puzzles_end_with_a_table() {
    let one = run("solve -", EVEN_SQUARE).out;
    assert!(one.contains("Impossible: no cuts can clear the room (") && !one.contains("status"), "{one}");

    let many = run("solve -", format!("name: strip\n{STRIP}---\n{EVEN_SQUARE}---\nT")).out;
    let table: Vec<&str> = many.lines().skip_while(|line| !line.starts_with("puzzle")).collect();
    assert_eq!(table[0], "puzzle      goal   status      value  bound  seconds");
    assert!(table[1].starts_with("strip       clear  optimal         1      1  "), "{many}");
    assert!(table[2].starts_with("<stdin>:5   clear  impossible      -      -  "), "{many}");
    assert_eq!(table[3], "<stdin>:10  -      error");
    assert!(table[5].ends_with(" s: 1 optimal, 1 impossible, 1 with an error"), "{many}");
}

#[test]
fn completions_and_man_pages_know_the_commands() {
    let bash = run("completions bash", "").out;
    let page = run("man", "").out;
    assert!(bash.contains("--total-time") && !bash.contains("take-orders"));
    assert!(page.contains(".TH tarstuff 1") && page.contains("tarstuff\\-audit(1)"), "{page}");

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(crate::run_with("man --out", &[crate::text(folder.path())], "").code, 0);
    assert!(folder.path().join("tarstuff-solve.1").is_file());
}
