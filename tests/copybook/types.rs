//! The names, types and initial values of fields.

use crate::support::{compile, compile_files, fields, layout};
use flatfile::{FlatFile, from_slice, to_vec};
use rust_decimal::Decimal;

#[flatfile::copybook("tests/copybook/books/TYPES.cpy", strip_prefix = ["AC", "ACCT-"])]
#[flatfile(encoding = "latin1", terminator = "")]
#[derive(PartialOrd, Clone)]
#[deny(warnings, missing_docs)]
pub mod all {
    //! The module keeps its docs.

    /// So does an item of the user's.
    #[derive(Debug)]
    pub struct Own {
        /// Nothing in the copybook has this name.
        pub number: u8,
    }

    impl Record {
        pub(crate) fn own(&self) -> Own {
            Own { number: self._2nd_line }
        }
    }
}

#[test]
fn names_types_and_values_follow_the_copybook() {
    let expected = all::Record {
        r#type: String::from("AB"),
        _2nd_line: 7_u8,
        signed: -12_i16,
        word: 0_u16,
        huge: 0_i128,
        rate: Decimal::new(15, 1),
        exact: String::from("0.0"),
        short_float: 0.5_f32,
        long_float: 0.0_f64,
        wide: String::new(),
        home: all::Home { place: all::Place { self_: "**".into() } },
        work: all::Work { place: all::WorkPlace { city: "XY".into(), city_2: 12_u8 } },
        inside: 0_u16,
        signs: all::Signs { plus: 0_i8, plain: 0_u8 },
    };
    assert_eq!(all::Record::default(), expected);
    assert!(expected.home <= expected.home.clone() && expected.own().number == 7);
    let written = to_vec(&[expected]).unwrap();
    assert_eq!((written.len(), all::Record::LAYOUT.record_length()), (82, Some(82)));
    assert_eq!(written[65..], *b"\0 \0   **XY12\x00\x0F+00");
    assert_eq!(to_vec(&from_slice::<all::Record>(&written).unwrap()).unwrap(), written);
}

#[flatfile::copybook(
    "tests/copybook/books/SMALL.cpy",
    borrow,
    keep_fillers,
    decimal_point_is_comma
)]
#[flatfile(encoding = "latin1", terminator = "")]
mod exact {}

#[flatfile::copybook("tests/copybook/books/SMALL.cpy", nullable = [0x20, 0x00], decimal_point_is_comma)]
#[flatfile(encoding = "latin1", terminator = "")]
mod nullable {
    #[derive(Debug, Clone, PartialEq, flatfile::Field)]
    pub enum Name {
        Ann,
    }
    struct Record {
        name: Option<Name>,
        shown: omit,
    }
}

#[test]
fn borrowed_text_and_kept_fillers_rewrite_a_record_exactly() {
    let file = b"Ann\xFF\x0042\x12\x3F2,5";
    let mut reader = exact::Record::reader(&file[..]);
    let record = reader.read().unwrap().unwrap();
    assert_eq!(
        (record.name, &record.filler[..], record.shown),
        ("Ann", &b"\xFF\0"[..], Decimal::new(25, 1))
    );
    assert_eq!(to_vec(&[record]).unwrap(), file);
    assert_eq!(to_vec(&[exact::Record::default()]).unwrap(), b"   ::00\x00\x0F1,5");
}

#[test]
fn nullable_numbers_are_options_and_a_blank_record_counts() {
    let records = from_slice::<nullable::Record>(b"Ann..\0\0\x12\x3F???            ").unwrap();
    let first =
        nullable::Record { name: Some(nullable::Name::Ann), zoned: None, packed: Some(123) };
    assert_eq!(records, [first, nullable::Record::default()]);
}

#[test]
fn an_error_has_the_cobol_name() {
    let error = from_slice::<nullable::Record>(b"Ann..4x\x12\x3F???").unwrap_err();
    assert!(error.to_string().contains("ZONED"), "{error}");
}

#[test]
fn comments_are_docs_in_which_markdown_finds_nothing() {
    let declarations =
        compile("* ```\n* a <b> [c] `d`\n* 1.      e\n01 R. *> \"f\"\n05 A PIC X.", "", "")
            .unwrap();
    let docs = r#"# [doc = " a \\<b\\> \\[c\\] \\`d\\`"] # [doc = " 1\\. e"] # [doc = " \"f\""] # [doc = ""] # [doc = " `R`"]"#;
    let attributes = declarations.types[0].attributes.to_string();
    assert!(attributes.starts_with(docs), "{attributes}");
}

#[test]
fn each_record_is_a_type_unless_one_is_asked_for() {
    let source = "01 A. 05 X PIC X. 66 ALIAS RENAMES X.\n01 B REDEFINES A PIC X(4).";
    assert_eq!(layout(compile(source, "", "")), "x@0+1 b@0+4");
    assert_eq!(layout(compile(source, "record = \"b\"", "")), "b@0+4");
}

#[test]
fn sync_has_ibm_s_slack() {
    // IBM's manual has slack before a group that begins with such an item, and after a table's item.
    let source =
        "01 R. 05 A PIC X.\n05 T OCCURS 2. 10 B PIC S9(9) COMP SYNC. 10 C PIC X.\n05 D PIC X.";
    assert_eq!(layout(compile(source, "", "")), "a@0+1 t@4+16 d@20+1 b@4+4 c@8+1");
    let source = "01 R SYNC. 05 A PIC X. 05 B PIC S9(18) COMP.";
    assert_eq!(layout(compile(source, "sync = 4", "")), "a@0+1 b@4+8");
    assert_eq!(layout(compile(source, "sync = 8", "")), "a@0+1 b@8+8");
    assert_eq!(layout(compile(&source.replace("PIC X", "PIC X(7)"), "", "")), "a@0+7 b@8+8");
}

#[test]
fn micro_focus_has_no_slack() {
    let source = b"05 A PIC X. 05 B PIC S9(9) COMP SYNC.";
    let module = r#"#[flatfile(encoding = "ascii", rdw, compiler = "microfocus")] mod a {}"#;
    assert_eq!(layout(compile_files(&[("A.cpy", source)], "", module)), "a@0+1 b@1+4");
}

#[test]
fn a_longer_redefinition_widens_the_area() {
    let source = "05 A PIC X. 05 B REDEFINES A PIC 9(5) COMP-3. 05 C PIC X.";
    assert_eq!(layout(compile(source, "", "struct Record { b: omit }")), "a@0+1 c@3+1");
}

#[test]
fn a_duplicate_does_not_take_the_name_of_a_later_item() {
    let source = "05 A PIC X. 05 A PIC X. 05 A-2 PIC X.";
    assert_eq!(layout(compile(source, "", "")), "a@0+1 a_3@1+1 a_2@2+1");
    let source = "05 FILLER PIC X. 05 FILLER PIC X. 05 FILLER-2 PIC X.";
    assert_eq!(layout(compile(source, "keep_fillers", "")), "filler@0+1 filler_3@1+1 filler_2@2+1");
}

#[test]
fn names_that_clash_only_in_rust_keep_their_headers() {
    let declarations =
        compile("05 ID PIC X. 05 EXP-ID PIC X.", "strip_prefix = \"EXP-\"", "").unwrap();
    let second = fields(&declarations).last().unwrap();
    assert_eq!(second.ident, "id_2");
    assert!(second.attributes.to_string().contains("rename = \"EXP-ID\""), "{}", second.attributes);
}
