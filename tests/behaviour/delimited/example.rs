//! The orders example, run as a program.

use crate::support::run_example;

#[test]
fn the_sample_is_summed_and_written_as_fixed_width() {
    let output = run_example("orders", &[]);
    let orders = [
        (1001, "Ada Lovelace", 3, 19.99, "(none)"),
        (1002, "Smith|Jones Ltd", 12, 4.5, "leave at the back door"),
        (1003, "Conan O'Brien", 1, 250.0, "*"),
        (1004, "Müller GmbH", 40, 0.75, "dock 4|gate B"),
        (1005, "東京商事", 2, 1200.0, "(none)"),
    ];
    let lines = orders.map(|(id, customer, quantity, price, note)| {
        format!("{id:08} {customer:24} {quantity:5} {price:10.2} {note:29}\n")
    });
    assert!(output.status.success(), "{output:?}");
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        lines.concat() + "5 orders, worth 2793.97\n"
    );
}

#[test]
fn a_bad_order_is_reported_and_leaves_no_output_file() {
    let folder = tempfile::tempdir().unwrap();
    let [input, target] = ["in.txt", "out.txt"].map(|name| folder.path().join(name));
    std::fs::write(&input, "1|a|2|3|*\n2|b|4x|3|*\n").unwrap();
    let output = run_example("orders", &[input.to_str().unwrap(), target.to_str().unwrap()]);
    assert!(!output.status.success() && !target.exists());
    assert!(String::from_utf8_lossy(&output.stderr).contains("in.txt:2: field `quantity`: \"4x\""));
}
