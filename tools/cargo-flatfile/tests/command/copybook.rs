//! `cargo flatfile copybook`.

use crate::runner::run_text;
use crate::support::{assert_has, output, printed, refusal};

const BOOK: &str = "\
      * An account. \u{1}*/ ]
       01  ACCT-RECORD.
           05  ACCT-KIND     PIC X.
               88  ACCT-SAVINGS VALUE 'S'.
           05  ACCT-BALANCE  PIC S9(3)V99 COMP-3.
           05  ACCT-PAIR     REDEFINES ACCT-BALANCE PIC X(2).
           05  ACCT-COUNT    PIC 9.
           05  ACCT-CODE     PIC X OCCURS 0 TO 3 DEPENDING ON ACCT-COUNT.
";

fn arguments<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["copybook", "A.cpy", "--encoding", "ibm037", "--framing"], more].concat()
}

#[test]
fn what_is_printed_reads_the_data() {
    let files = [("A.cpy", BOOK.as_bytes())];
    let options = [
        "rdw",
        "--redefines",
        "views",
        "--strip-prefix",
        "ACCT-",
        "--form",
        "free",
        "--name",
        "Account",
    ];
    let rust = printed(&files, &arguments(&options));
    assert_has(&rust, &["pub struct Account {", "    // offset 4, length 1\n", "/// An account."]);
    assert_eq!(rust, printed(&files, &arguments(&options)));
    let main = r#"fn main() {
        let record = b"\x00\x0B\x00\x00\xE2\x12\x34\x5D\xF2\xC1\xC2";
        let [account] = &flatfile::from_slice::<printed::Account>(record).unwrap()[..] else { panic!() };
        print!("{} {:?} {:?}", account.is_savings(), account.balance, account.code);
    }"#;
    assert_eq!(
        run_text(&format!("mod printed {{\n{rust}}}\n{main}")),
        r#"true Some(-123.45) ["A", "B"]"#
    );
}

#[test]
fn what_the_copybook_leaves_open_is_asked_for_as_a_flag() {
    let refused = |more| refusal(&[("A.cpy", BOOK.as_bytes())], &arguments(more));
    assert_has(&refused(&["rdw", "--form", "free"]), &["A.cpy:6:", "--redefines views"]);
    assert_has(
        &refused(&["none", "--form", "free", "--redefines", "views"]),
        &["A.cpy:8:", "--occurs"],
    );
}

#[test]
fn a_file_that_is_no_copybook_is_refused() {
    for (bytes, cause) in [
        (&b""[..], "no item"),
        (b"\0\x01\xFF\xFE", "binary"),
        (b"id,name\n1,Ann\n", "level"),
        (b"01 A. 05 B PIC", "picture"),
    ] {
        let message = refusal(&[("A.cpy", bytes)], &arguments(&["none"]));
        assert_has(&message, &["A.cpy", cause]);
        assert_eq!(message.lines().count(), 1, "{message}");
    }
    assert_has(&refusal(&[], &arguments(&["none"])), &["A.cpy"]);
}

#[test]
fn the_help_has_examples() {
    assert_has(&printed(&[], &["--help"]), &["Examples:", "cargo flatfile copybook ACCOUNT.cpy"]);
    assert_eq!(output(&[], &arguments(&["none", "--name", "two words"])).status.code(), Some(2));
}

#[test]
fn only_the_record_is_renamed() {
    let files = [("A.cpy", &b"       01 FLAT-FILE.\n          05 A PIC X.\n"[..])];
    for name in ["Row", "r#type"] {
        let rust = printed(&files, &arguments(&["none", "--name", name]));
        let (own, default) =
            (format!("pub struct {name} {{"), format!("impl Default for {name} {{"));
        assert_has(&rust, &["::flatfile::FlatFile)]", &own, &default]);
    }
}
