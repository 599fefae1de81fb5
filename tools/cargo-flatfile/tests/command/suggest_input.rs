//! Where `suggest` takes its sample from, and which it refuses.

use crate::suggest_support::suggest;
use crate::support::{assert_has, printed, refusal};
use flatfile::FlatFile;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

#[derive(FlatFile)]
#[flatfile(header)]
struct Order {
    id: u32,
    price: f64,
}

fn write_orders(path: &Path) {
    let mut writer = Order::create(path).unwrap();
    (0..500).for_each(|id| writer.write(&Order { id, price: f64::from(id) / 4.0 }).unwrap());
    writer.finish().unwrap();
}

#[test]
fn archives_and_standard_input_give_the_same_declaration() {
    let expected = "\
// Line 1 is taken for a header. If it is data, give `--first-line 1`.
#[derive(Debug, Clone, PartialEq, flatfile::FlatFile)]
#[flatfile(delimiter = ',', header)]
pub struct Order {
    pub id: i64,
    pub price: rust_decimal::Decimal,
}
";
    let folder = tempfile::tempdir().unwrap();
    for (name, features) in [("a.csv", ""), ("a.csv.gz", ", gzip"), ("a.zip", ", zip")] {
        let path = folder.path().join(name);
        write_orders(&path);
        assert_eq!(suggest(&path), expected.replace("Order", "Record"));

        let piped = Command::new(env!("CARGO_BIN_EXE_cargo-flatfile"))
            .args(["suggest", "-", "--name", "Order"])
            .stdin(File::open(&path).unwrap())
            .output()
            .unwrap();
        assert_eq!(String::from_utf8(piped.stdout).unwrap(), expected);
        let needs = format!("needs: rust_decimal{features}. Other crates: rust_decimal.");
        assert!(String::from_utf8(piped.stderr).unwrap().contains(&needs));
    }
}

#[test]
fn a_given_encoding_replaces_detection() {
    let declaration = printed(
        &[("dos.csv", b"Gr\x94\xE1e;n\n1;2\n")],
        &["suggest", "dos.csv", "--encoding", "ibm850"],
    );
    assert_has(&declaration, &["encoding = \"ibm850\"", "\"Größe\""]);
}

#[test]
fn bad_input_gets_one_line_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let halved = |name: &str| {
        write_orders(&folder.path().join(name));
        let bytes = fs::read(folder.path().join(name)).unwrap();
        bytes[..bytes.len() / 2].to_vec()
    };
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..4000).map(|_| random.u8(..)).collect();
    let cases: [(&str, &[u8], &str); 14] = [
        ("empty", b"", "empty"),
        ("mark", b"\xEF\xBB\xBF", "empty"),
        ("blank", b"\n  \n", "empty"),
        ("noise", &noise, "binary"),
        ("wide", b"a\0,\0b\0\n\0", "--encoding"),
        ("xml", b"<?xml version=\"1.0\"?>\n<a/>\n", "XML"),
        ("json", b"[\n  {\"a\": 1}\n]\n", "JSON"),
        ("pdf", b"%PDF-1.7\n", "PDF"),
        ("half.gz", &halved("half.gz"), "cut short"),
        ("half.zip", &halved("half.zip"), "zip"),
        ("quote", b"id,note\n1,\"a\"\n2,\"b", "cut short"),
        ("row", b"id,a,b\n1,2,3\n4,5,6\n7,8", "cut short"),
        ("letter", b"id,note\n1,caf\xC3\xA9\n2,caf\xC3", "cut short"),
        ("line", b"ab   12\ncd  345\nef    6\ngh   78\nij   90\nkl  1", "cut short"),
    ];
    for (name, bytes, cause) in cases {
        let message = refusal(&[(name, bytes)], &["suggest", name]);
        let said = message.strip_prefix(&format!("error: {name}: "));
        assert!(
            said.is_some_and(|said| said.contains(cause) && said.lines().count() == 1),
            "{message}"
        );
    }
}

#[test]
fn an_endless_line_or_a_million_columns_are_refused() {
    for (file, cause) in [
        ("x".repeat(17 << 20), "too long to be a row"),
        ("1,".repeat(999_999) + "1\n", "more than 5000 columns"),
        (("1;".repeat(5000) + "1\n").repeat(2), "more than 5000 columns"),
    ] {
        assert_has(&refusal(&[("a", file.as_bytes())], &["suggest", "a"]), &[cause]);
    }
}

#[test]
fn the_commas_of_one_long_cell_are_not_counted_as_columns() {
    let points = "1 2,".repeat(6000);
    for row in [format!("7,\"{points}\"\n"), format!("7\t{points}\n")] {
        assert_has(&printed(&[("a", row.repeat(2).as_bytes())], &["suggest", "a"]), &[": i64"]);
    }
}

#[test]
fn the_manual_shows_what_is_printed() {
    let manual = include_str!("../../../../docs/command.md");
    let section = manual.split_once("## From a sample").unwrap().1;
    let block = |opening| section.split_once(opening).unwrap().1.split_once("```").unwrap().0;
    let files = [("orders.csv", block("```text\n").as_bytes())];
    assert_eq!(printed(&files, &["suggest", "orders.csv", "--name", "Order"]), block("```rust\n"));
}
