//! The examples of bank files. Their samples were laid out by the formats' rules, not by them.

use crate::files::Folder;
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

#[test]
fn a_changed_amount_fails_the_example_with_both_figures() {
    let text = String::from_utf8(sample("nacha.ach")).unwrap().replace("0000038950", "0000038951");
    let folder = Folder::new();
    let output = run_example("nacha", &["read", folder.file("a.ach", text).to_str().unwrap()]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert!(message.contains("says 171075") && message.contains("sum to 171076"), "{message}");
}
