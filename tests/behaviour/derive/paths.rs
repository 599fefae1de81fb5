//! The paths and expressions that options take.

use crate::support::{assert_both_ways, assert_mentions, read, read_error, write_error};
use flatfile::FlatFile;

mod facade {
    pub use flatfile as files;
}

#[test]
fn crate_names_a_reexport() {
    use facade::files as renamed;

    #[derive(renamed::Field, Debug, PartialEq)]
    #[flatfile(crate = renamed)]
    struct Id(u8);

    #[derive(renamed::FlatFile, Debug, PartialEq)]
    #[flatfile(crate = self::facade::files)]
    struct Row(Id, char);

    assert_both_ways(&[Row(Id(1), 'a')], "1,a\n");
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(validate = Self::is_ordered)]
struct Range {
    #[flatfile(with = Self, validate = Self::is_small)]
    low: u8,
    #[flatfile(default = Self::HIGHEST)]
    high: u8,
    spare: [Option<u8>; Self::SPARES],
}

impl Range {
    const HIGHEST: u8 = 99;
    const SPARES: usize = 1;

    fn is_ordered(&self) -> Result<(), &'static str> {
        if self.low <= self.high { Ok(()) } else { Err("runs backwards") }
    }

    fn is_small(low: &u8) -> Result<(), String> {
        if *low < 50 { Ok(()) } else { Err("is too large".into()) }
    }

    fn parse(text: &str) -> Result<u8, std::num::ParseIntError> {
        u8::from_str_radix(text, 16)
    }

    fn write(low: &u8, text: &mut String) {
        *text += &format!("{low:x}");
    }
}

#[test]
fn paths_may_begin_with_self() {
    assert_both_ways(&[Range { low: 26, high: 30, spare: [None] }], "1a,30,\n");
    assert_eq!(read::<Range>("1,,2\n"), [Range { low: 1, high: 99, spare: [Some(2)] }]);
    assert_mentions(&read_error::<Range>("ff,1,\n"), &["low", "is too large"]);
    assert_mentions(&write_error(Range { low: 2, high: 1, spare: [None] }), &["runs backwards"]);
}

#[test]
fn commas_within_a_value_do_not_end_it() {
    fn is_within<const LOW: u8, const HIGH: u8>(value: &u8) -> Result<(), &'static str> {
        if (LOW..=HIGH).contains(value) { Ok(()) } else { Err("is out of range") }
    }

    #[derive(FlatFile, Debug, PartialEq)]
    struct Row {
        #[flatfile(validate = is_within::<1, 5>, default = u8::max(1, 2), null = "-",)]
        stars: u8,
        #[flatfile(default = 1 << 4, null = "-")]
        mask: u8,
        #[flatfile(default = <Result<u8, ()>>::unwrap_or(Err(()), 3), null = "-")]
        level: u8,
    }

    assert_eq!(read::<Row>("-,-,-\n"), [Row { stars: 2, mask: 16, level: 3 }]);
    assert_mentions(&read_error::<Row>("6,1,1\n"), &["is out of range"]);
}

#[test]
fn hooks_may_take_what_a_field_dereferences_to() {
    mod upper {
        pub fn parse(text: &str) -> Result<String, std::convert::Infallible> {
            Ok(text.to_lowercase())
        }

        pub fn write(value: &str, text: &mut String) {
            *text += &value.to_uppercase();
        }
    }

    fn is_filled(text: &str) -> Result<(), &'static str> {
        if text.is_empty() { Err("is empty") } else { Ok(()) }
    }

    #[derive(FlatFile, Debug, PartialEq)]
    struct Row(u8, #[flatfile(with = upper, validate = is_filled)] String);

    assert_both_ways(&[Row(1, "ab".into())], "1,AB\n");
    assert_mentions(&read_error::<Row>("1,\n"), &["is empty"]);
}
