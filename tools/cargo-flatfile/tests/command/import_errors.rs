//! What `import` refuses, and how it lists the items of an export.

use crate::import_cases::{import, import_file, listed};
use crate::import_exports::{SCHEMA, boomi, dsx, pentaho, powercenter, step};
use std::process::Output;

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{message}");
    assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
}

#[test]
fn bad_input_gets_one_line() {
    for (export, cause) in [
        ("", "empty"),
        ("\u{FEFF}\n", "empty"),
        ("PK\x03\x04\0\0", "binary"),
        ("record,name\n1,Ann\n", "no export of"),
        ("<html/>", "<html>"),
        (&powercenter("<SOURCE DATABASETYPE='XML'><FLATFILE/></SOURCE>"), "no step"),
        (&pentaho("type=CsvInput|name=a\nb", &[]), "no columns"),
        (&pentaho("type=CSVInput|schemaDefinition=Orders", &[]), "\"Orders\""),
        (&pentaho("type=FixedInput", &["name=a|width=-1"]), "\"a\" has no width"),
        (&pentaho("type=FixedInput", &["name=a|width=2000000000"]), "ends beyond"),
        (&boomi("", "", &[("R", &[])]), "no columns"),
        ("record (a:subrec(b:int8;);)", "subrec"),
    ] {
        assert_refused(import(export, None), cause);
    }
    assert_refused(import(b"<a>\xFF</a>", None), "not in UTF-8");
}

#[test]
fn an_export_that_is_cut_short_is_refused() {
    for export in [pentaho("type=CsvInput", &["name=a"]), powercenter(""), dsx(), SCHEMA.into()] {
        for eighths in 1..8 {
            assert_refused(import(&export[..export.len() * eighths / 8], None), "cut short");
        }
    }
}

#[test]
fn a_huge_or_deep_export_is_refused() {
    let pipeline = |inside: String| format!("<pipeline>{inside}</pipeline>");
    let attributes: String = (0..10_001).map(|number| format!(" a{number}=''")).collect();
    for (export, cause) in [
        (pipeline("<a>".repeat(50_000) + &"</a>".repeat(50_000)), "no step"),
        (pipeline("<a/>".repeat(4_000_000)), "more than 4000000 tags"),
        (pipeline(format!("<a{attributes}/>")), "more than 10000 `=`"),
        ("BEGIN A\n".repeat(100), "line 17 nests blocks over 16 deep"),
        (format!("record ({})", "a:int8;".repeat(2001)), "more than 2000 columns"),
        (format!("record {{a={}", "{".repeat(50_000)), "cut short"),
        (pentaho("type=CsvInput", &["name=a"; 2001]), "the limit is 2000"),
    ] {
        assert_refused(import(export, None), cause);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((128 << 20) + 1).unwrap();
    assert_refused(import_file(file.path(), None), "larger than 128 MiB");
}

#[test]
fn no_entity_is_resolved() {
    let outside = tempfile::NamedTempFile::new().unwrap();
    let (path, export) = (outside.path().display(), pentaho("type=CsvInput", &["name=&e;"]));
    std::fs::write(outside.path(), "<!ENTITY e 'outside'>").unwrap();
    for (doctype, cause) in [
        (format!("[<!ENTITY e SYSTEM 'file://{path}'>]"), "declares an entity"),
        ("[<!ENTITY a 'ha'><!ENTITY e '&a;&a;&a;'>]".into(), "declares an entity"),
        (format!("SYSTEM 'file://{path}'"), "unknown entity"),
    ] {
        assert_refused(import(format!("<!DOCTYPE transformation {doctype}>{export}"), None), cause);
    }
}

#[test]
fn the_declared_encoding_is_followed() {
    let export = pentaho("type=CsvInput", &["name=Größe"]);
    let declared = format!("<?xml version='1.0' encoding='ISO-8859-1'?>{export}");
    let latin: Vec<u8> = declared.chars().map(|letter| letter as u8).collect();
    let wide = format!("\u{FEFF}{export}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [latin, wide] {
        let printed = String::from_utf8(import(bytes, None).stdout).unwrap();
        assert!(printed.contains("rename = \"Größe\""), "{printed}");
    }
}

#[test]
fn several_items_are_listed_and_each_can_be_chosen() {
    assert_eq!(listed(&import(dsx(), None)), ["In", "Out", "Server", "Table"]);
    let names = ["A", "A", "B\n\u{9B}"].iter().zip(1..);
    let steps = names
        .map(|(name, n)| step(&format!("type=CsvInput|name={name}"), &[&format!("name=c{n}")]));
    let export = format!("<pipeline>{}</pipeline>", steps.collect::<String>());
    let labels = ["step/A", "step/A#2", "B\\n\\u{9b}"];
    for unfit in [None, Some("A"), Some("C")] {
        let output = import(&export, unfit);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert_eq!(listed(&output), labels);
    }
    for (label, n) in labels.into_iter().zip(1..) {
        let printed = String::from_utf8(import(&export, Some(label)).stdout).unwrap();
        assert!(printed.contains(&format!("pub c{n}:")), "{printed}");
    }
}
