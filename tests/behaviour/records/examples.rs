//! The examples of bank files. Their samples were laid out by the formats' rules, not by them.

use crate::support::run_example;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/examples/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_example_reads_its_sample() {
    for (example, last_line) in
        [("nacha", "debits $1050.00, credits $1710.75"), ("zengin", "3 transfers, ¥242150")]
    {
        let output = run_example(example, &[]);
        assert!(output.status.success(), "{output:?}");
        assert_eq!(String::from_utf8(output.stdout).unwrap().lines().last(), Some(last_line));
    }
}

#[test]
fn each_example_makes_its_sample_from_the_list_of_payments() {
    for (example, file) in [("nacha", "nacha.ach"), ("zengin", "zengin.txt")] {
        let output = run_example(example, &["write"]);
        assert!(output.status.success(), "{output:?}");
        assert_eq!(
            output.stdout.escape_ascii().to_string(),
            sample(file).escape_ascii().to_string()
        );
    }
}

/// What the NACHA example says when it refuses this input.
fn refusal(command: &str, input: impl AsRef<[u8]>) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let output = run_example("nacha", &[command, file.path().to_str().unwrap()]);
    assert!(!output.status.success(), "{output:?}");
    assert!(command == "read" || output.stdout.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_nacha_example_refuses_each_wrong_field_with_its_cause() {
    for (line, column, text, cause) in [
        (5, 39, "1", "says 171075, but the records sum to 171076"),
        (13, 13, "3", "says 3, but `div_ceil(count(* since start), 10)` is 2"),
        (7, 94, "2", "says 2, but `BatchHeader.number` is 1"),
        (7, 54, "2", "`BatchHeader.company_id`"),
        (7, 4, "5", "says 205, but `BatchHeader.service` is 200"),
        (8, 94, "1", "says 1, but `BatchHeader.number + 1` is 2"),
        (4, 87, "2", "says 2, but the records number 1"),
        (4, 94, "4", "says 4, but `Entry.trace % 10000000` is 2"),
        (3, 12, "3", "the check digit must be 2"),
        (3, 30, " ", "`cents`"),
        (3, 55, "É", "`name`"),
    ] {
        let (mut file, at) = (sample("nacha.ach"), (line - 1) * 95 + column - 1);
        file[at..at + text.len()].copy_from_slice(text.as_bytes());
        let message = refusal("read", file);
        assert!(message.contains(cause), "{cause}: {message}");
    }
    let message = refusal("read", &sample("nacha.ach")[..19 * 95]);
    assert!(message.contains("19 records"), "{message}");
}

#[test]
fn the_nacha_example_writes_nothing_of_a_list_with_a_bad_payment() {
    let list = String::from_utf8(sample("nacha-payments.csv")).unwrap();
    for (good, bad, cause) in [("STUDIO", "CAFÉ", "`name`"), ("554433220", "554433221", "digit")] {
        let message = refusal("write", list.replace(good, bad));
        assert!(message.contains(cause), "{message}");
    }
}
