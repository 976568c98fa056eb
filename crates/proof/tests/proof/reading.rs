//! Files that are malformed, cut off, deep or too long.

use tarstuff_proof::{Certificate, Refusal};

const FIELDS: [&str; 8] = [
    r#""format":1"#,
    r#""puzzle":"goal: clear\nmap:\nTTT\nTTT\n""#,
    r#""goal":"clear""#,
    r#""status":"optimal""#,
    r#""value":1"#,
    r#""bound":1"#,
    r#""solution":"1,0""#,
    r#""proof":{"steps":[{"settle":[-2]}]}"#,
];

fn good() -> String {
    format!("{{{}}}", FIELDS.join(","))
}

fn fault(json: &str) -> String {
    match Certificate::read(json.as_bytes()) {
        Err(Refusal::Malformed(cause)) => cause,
        other => panic!("{other:?}"),
    }
}

#[test]
fn what_is_read_is_written_back_the_same() {
    let noted = good().replacen('{', r#"{"note": [{"bound": 2}],"#, 1);
    for json in [good(), format!("\u{feff}{}\r\n", good()), noted] {
        let certificate = Certificate::read(json.as_bytes()).unwrap();
        let mut written = Vec::new();
        assert_eq!(certificate.check(), Ok(()));
        certificate.write(&mut written).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), good() + "\n");
    }
}

/// Format 1 takes any text that its first reader took, and reads it as that reader did.
#[test]
fn text_that_is_not_clean_keeps_its_meaning() {
    let clean = Certificate::read(good().as_bytes()).unwrap();
    for text in [r"ttt\nTTT", r"A strip\n  TTT\r\n  TTT\n; a note", r"TTT\n   \nTTT", r"[code]TTT\nTTT\nTTT"]
    {
        let json = good().replace(r"goal: clear\nmap:\nTTT\nTTT\n", text);
        let certificate = Certificate::read(json.as_bytes()).unwrap();
        assert!(certificate.is_about(&clean.puzzle), "{text}");
        assert_eq!(certificate.check(), Ok(()));
    }
}

#[test]
fn a_full_disk_is_an_error() {
    assert!(Certificate::read(good().as_bytes()).unwrap().write(&mut [0; 10][..]).is_err());
}

#[test]
fn every_field_stands_exactly_once() {
    for field in FIELDS {
        let name = field.split('"').nth(1).unwrap();
        let others: Vec<_> = FIELDS.into_iter().filter(|&other| other != field).collect();
        assert!(fault(&format!("{{{}}}", others.join(","))).starts_with(&format!("missing field `{name}`")));
        let twice = good().replace(field, &format!("{field},{field}"));
        assert!(fault(&twice).starts_with(&format!("duplicate field `{name}`")));
    }
}

#[test]
fn a_file_cut_off_anywhere_is_malformed() {
    let good = good();
    for end in 0..good.len() {
        assert!(fault(&good[..end]).contains("EOF"), "{end}");
    }
}

#[test]
fn each_fault_is_named() {
    for (from, to, cause) in [
        (r#""format":1"#, r#""format":2"#, "it has format 2, but its proof has format 1"),
        (r#""format":1"#, r#""format":0"#, "it has format 0; this version reads formats 1 to 2"),
        (r#""format":1"#, r#""format":3,"goal":[]"#, "it has format 3; this version reads formats 1 to 2"),
        (r#""bound":1"#, r#""bound":-1"#, "invalid value"),
        (r#""bound":1"#, r#""bound":4294967297"#, "invalid value"),
        (r#""bound":1"#, r#""bound":1.0"#, "invalid type"),
        ("[-2]", "[-4294967298]", "invalid value"),
        ("settle", "trust", "unknown variant `trust`"),
        (r#"{"steps""#, r#"{"claim":0,"steps""#, "unknown field `claim`"),
        (r#"{"settle":[-2]}"#, r#"{"first":{"among":[],"but":[]}}"#, "unknown field `but`"),
        ("]}]}}", "]}]}}{}", "trailing characters"),
        (r"TTT\nTTT", r"TTT\nTT.", "in its puzzle, line 3, column 3: the tar at 2,0 is unstable"),
        (r"TTT\nTTT", r"TTT\nTTT\n---\nTT\nTT", "in its puzzle, line 6: a second puzzle"),
        ("1,0", "1;0", "in its solution, \"1;0\" is not a square"),
    ] {
        let found = fault(&good().replace(from, to));
        assert!(found.starts_with(cause), "{found}");
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let deep = "[".repeat(100_000);
    assert!(fault(&good().replace("[-2]", &deep)).starts_with("invalid type"));
    assert!(fault(&format!(r#"{{"note":{deep}"#)).contains("EOF"));
}

#[test]
fn the_puzzle_and_the_solution_have_a_length_limit() {
    let padded = |len: usize| good().replace("1,0", &format!("1,0{}", " ".repeat(len - 3)));
    assert!(Certificate::read(padded(524_288).as_bytes()).is_ok());
    assert_eq!(fault(&padded(524_289)), "its solution is longer than 524288 bytes");
    let long = good().replace("map:", &" ".repeat(524_288));
    assert_eq!(fault(&long), "its puzzle is longer than 524288 bytes");
}

#[test]
fn a_refusal_is_short_and_cannot_steer_a_terminal() {
    let cause = fault(&good().replace("settle", &format!(r"\u001b[2J{}", "x".repeat(5000))));
    assert!(cause.len() < 400 && cause.contains(r"\u{1b}[2J"), "{cause}");
}
