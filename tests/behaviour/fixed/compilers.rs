//! The storage of other compilers. The bytes are those of `cobc`, plain and with `-std=mf`.

use super::{assert_unreadable, hex};
use crate::support::{assert_refused, assert_row};
use flatfile::FlatFile;

macro_rules! numbers {
    ($name:ident, $compiler:literal) => {
        #[derive(Debug, PartialEq, FlatFile)]
        #[flatfile(fixed, terminator = "", compiler = $compiler)]
        struct $name(
            #[flatfile(pic = "S9(3)")] i16,
            #[flatfile(pic = "S9(2) COMP")] i8,
            #[flatfile(pic = "S9(5) COMP")] i32,
            #[flatfile(pic = "S9(5) COMP-5")] i32,
            #[flatfile(pic = "9(5) COMP-X")] u32,
            #[flatfile(pic = "9(3) COMP-6")] u16,
            #[flatfile(pic = "Z9-")] i8,
        );
    };
}
numbers!(Ibm, "ibm");
numbers!(Gnu, "gnucobol");
numbers!(Focus, "microfocus");

#[test]
fn each_compiler_has_its_signs_sizes_and_byte_order() {
    assert_row(
        Ibm(-3, -3, -3, -3, 3, 3, -3),
        hex("30304C FFFD FFFFFFFD FFFFFFFD 000003 0003 20332D"),
    );
    assert_row(
        Gnu(-3, -3, -3, -3, 3, 3, -3),
        hex("303073 FD FFFFFFFD FDFFFFFF 000003 0003 20332D"),
    );
    assert_row(Focus(3, -3, -3, 1, 3, 123, 3), hex("303033 FD FFFFFD 010000 000003 0123 203320"));
}

#[test]
fn stored_and_edited_numbers_take_no_detour() {
    let mut writer = Focus::writer(Vec::new());
    let record = Focus(-3, -3, -3, -3, 3, 123, -3);
    writer.write(&record).unwrap();
    let detours = writer.__detours();
    writer.write(&record).unwrap();
    assert_eq!(writer.__detours(), detours);
    let bytes = writer.finish().unwrap();
    let mut reader = Focus::reader(&bytes[..]);
    assert_eq!(reader.by_ref().flatten().count(), 2);
    assert_eq!(reader.__detours(), 0);
}

#[test]
fn floats_on_x86_are_little_endian_ieee() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "", compiler = "gnucobol")]
    struct Floats(#[flatfile(pic = "COMP-1")] f32, #[flatfile(pic = "COMP-2")] f64);
    assert_row(Floats(1.0, 1.0), hex("0000803F 000000000000F03F"));
}

#[test]
fn comp_x_may_count_bytes_and_comp_6_has_only_digits() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Small(#[flatfile(pic = "X(3) COMP-X")] u32, #[flatfile(pic = "9(3) COMP-6")] i16);
    assert_row(Small(0xFF_FFFE, 999), hex("FFFFFE 0999"));
    assert_refused(Small(0, 0), Small(0x100_0000, 0), &["does not fit"]);
    assert_refused(Small(0, 0), Small(0, -1), &["does not fit"]);
    assert_unreadable::<Small>(hex("000000 123C"), &["12 3C", "offset 3"]);
    assert_unreadable::<Small>(hex("000000 1000"), &["10 00", "offset 3"]);
}

#[test]
fn a_variant_takes_the_enum_s_compiler_or_its_own() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, compiler = "gnucobol")]
    struct Inner(#[flatfile(pic = "S9")] i8);
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, compiler = "gnucobol")]
    enum Line {
        #[flatfile(tag = "A")]
        Nested {
            #[flatfile(flatten, start = 2)]
            inner: Inner,
        },
        #[flatfile(tag = "B", compiler = "ibm")]
        Own {
            #[flatfile(pic = "S9", start = 2)]
            number: i8,
        },
    }
    assert_row(Line::Nested { inner: Inner(-1) }, "Aq\n");
    assert_row(Line::Own { number: -1 }, "BJ\n");
    #[derive(FlatFile)]
    struct AsCsv(#[flatfile(flatten)] Inner);
    assert_eq!(flatfile::to_vec(&[AsCsv(Inner(-1))]).unwrap(), b"-1\n");
}
