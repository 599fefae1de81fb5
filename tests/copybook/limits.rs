//! A huge or deeply nested copybook is declared, or else refused at a limit.

use crate::support::{BACK_TO_BACK, assert_refused, compile, compile_files, fields, layout};

const FREE: &str = r#"form = "free""#;

#[test]
fn the_source_and_its_names_have_limits() {
    let sized = |len: usize| format!("05 A PIC X.{}", " ".repeat(len - 11));
    assert_refused(compile(&sized((4 << 20) + 1), "", ""), &["at most 4 MiB"]);
    let named = |len: usize| compile(&format!("05 {} PIC X.", "N".repeat(len)), FREE, "");
    assert!(named(100).is_ok());
    assert_refused(named(101), &["A.cpy:1:4"]);
}

#[test]
fn items_have_a_limit_and_may_all_have_one_name() {
    let namesakes = |count: usize| compile(&"05 A PIC X.\n".repeat(count), FREE, "");
    assert_eq!(fields(&namesakes(20_000).unwrap()).last().unwrap().ident, "a_20000");
    assert_refused(namesakes(20_001), &["A.cpy:20001:1", "at most 20000 items"]);
}

#[test]
fn groups_nest_through_every_level_unless_their_tables_outgrow_a_record() {
    let nested = |clause: &str| {
        let groups: String =
            (2..49).map(|level| format!("{level:02} G{level}{clause}.\n")).collect();
        compile(&format!("{groups}49 A PIC X."), FREE, "")
    };
    assert!(layout(nested("")).ends_with("g48@0+1 a@0+1"));
    assert_refused(nested(" OCCURS 99"), &["longer than 536870912 bytes"]);
}

#[test]
fn replacing_adds_only_so_much() {
    let arguments = format!("replacing = (\"W\", {:?})", "N".repeat(100_000));
    assert_refused(compile(&"W\n".repeat(50), &arguments, ""), &["REPLACING adds at most 4 MiB"]);
}

#[test]
fn copy_has_limits() {
    let module = format!("{BACK_TO_BACK} mod a {{}}");
    let chain = |length: usize, copies: usize| {
        let text = |n| {
            if n == length {
                "05 A PIC X.".into()
            } else {
                format!("COPY F{}.\n", n + 1).repeat(copies)
            }
        };
        let files: Vec<(String, String)> =
            (0..=length).map(|n| (format!("F{n}"), text(n))).collect();
        let files: Vec<_> =
            files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
        compile_files(&files, "", &module)
    };
    assert_eq!(layout(chain(16, 1)), "a@0+1");
    assert_refused(chain(17, 1), &["F16:1:1", "at most 16 deep"]);
    assert_refused(chain(16, 9), &["at most 1000 COPY"]);
    assert_refused(
        compile_files(&[("A", b"COPY B."), ("B", b"\n\nCOPY A.")], "", &module),
        &["B:3:1: COPY A makes a loop"],
    );
    assert_refused(compile("COPY '../B'.", "", ""), &["inside a directory"]);
}
