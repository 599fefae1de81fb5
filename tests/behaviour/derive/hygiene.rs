//! Names in the user's scope do not change what generated code means.

use crate::support::assert_both_ways;
use flatfile::{Field, FlatFile};

/// Types that use every part of the generated code, and a test of them. It stands in modules that
/// are hostile in different ways, so it names all it needs in full.
macro_rules! every_feature {
    () => {
        /// A newtype.
        #[derive(::flatfile::Field, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        pub struct Cents(i64);

        /// An enum of codes.
        #[derive(::flatfile::Field, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        pub enum Side {
            /// A known code.
            #[flatfile(rename = "C", alias = "CR")]
            Credit,
            /// Any other.
            #[flatfile(other)]
            Other(::std::string::String),
        }

        /// A generic struct.
        #[derive(::flatfile::FlatFile, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[flatfile(fixed, tag = "D", validate = accept)]
        pub struct Detail<T> {
            #[flatfile(pic = "S9(3)", validate = accept)]
            cents: Cents,
            #[flatfile(width = 2, null = "-")]
            side: ::core::option::Option<Side>,
            #[flatfile(width = 1, with = ::flatfile::via_str, default = 9)]
            parsed: u8,
            #[flatfile(width = 8, format = "%Y%m%d")]
            day: ::jiff::civil::Date,
            #[flatfile(width = 1)]
            len: u8,
            #[flatfile(width = 1, count = len, max = 2, reserve)]
            items: ::std::vec::Vec<T>,
            #[flatfile(skip)]
            skipped: u8,
            #[flatfile(row_number)]
            row: u8,
        }

        /// An enum of records.
        #[derive(::flatfile::FlatFile, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[flatfile(fixed, missing_columns = "default", order = "Detail* Trailer End")]
        pub enum Line {
            /// A newtype variant.
            Detail(Detail<char>),
            /// A variant with fields.
            #[flatfile(tag = "T", record_length = 5)]
            #[flatfile(totals(rows = count(Detail), cents = sum(Detail.cents)))]
            Trailer {
                /// A count.
                #[flatfile(width = 1)]
                rows: u8,
                /// A sum.
                #[flatfile(width = 3)]
                cents: Cents,
            },
            /// A variant with none.
            #[flatfile(tag = b"E")]
            End,
        }

        fn accept<T>(_: &T) -> ::core::result::Result<(), char> {
            ::core::result::Result::Ok(())
        }

        #[test]
        fn every_feature_reads_and_writes() {
            let detail = Detail {
                cents: Cents(121),
                side: ::core::option::Option::Some(Side::Credit),
                parsed: 4,
                day: ::jiff::civil::date(2024, 2, 29),
                len: 1,
                items: ::std::vec!['x'],
                skipped: 0,
                row: 1,
            };
            let trailer = Line::Trailer { rows: 1, cents: Cents(121) };
            let lines = [Line::Detail(detail), trailer, Line::End];
            $crate::support::assert_both_ways(&lines, "D12AC 4202402291x \nT1121\nE\n");
        }
    };
}
pub(super) use every_feature;

#[allow(dead_code, unused_macros, non_camel_case_types, non_upper_case_globals)]
mod shadowed {
    macro_rules! shadow {
        (types: $($type:ident)*; macros: $($macro:ident)*) => {
            $(struct $type;)*
            $(macro_rules! $macro { () => {}; })*
        };
    }

    shadow! {
        types: Option Some None Result Ok Err Default From Into AsRef Vec String Box Sized Copy
            Field FlatFile Layout Kind usize str bool u64 i32 value cursor sink record spec;
        macros: panic assert unreachable matches format write vec concat stringify compile_error
    }

    mod core {}
    mod std {}
    mod flatfile {}

    every_feature!();
}

#[no_implicit_prelude]
mod without_a_prelude {
    every_feature!();
}

#[test]
fn raw_identifiers_lose_their_prefix() {
    #[derive(Field, Debug, PartialEq)]
    #[allow(non_camel_case_types)]
    enum r#enum {
        r#if,
    }

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(header)]
    #[allow(non_camel_case_types)]
    struct r#struct {
        r#type: r#enum,
        r#in: u8,
        #[flatfile(count = r#in, max = 1)]
        r#for: Vec<char>,
        größe: u8,
    }

    let record = r#struct { r#type: r#enum::r#if, r#in: 1, r#for: vec!['x'], größe: 2 };
    assert_both_ways(&[record], "type,in,for_1,größe\nif,1,x,2\n");
}

#[test]
fn raw_identifiers_serve_in_order_and_totals() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(order = "loop* break")]
    #[allow(non_camel_case_types)]
    enum Line {
        #[flatfile(tag = "L")]
        r#loop { r#in: u8 },
        #[flatfile(tag = "B", totals(r#as = sum(r#loop.r#in)))]
        r#break { r#as: u8 },
    }

    assert_both_ways(&[Line::r#loop { r#in: 2 }, Line::r#break { r#as: 2 }], "L,2\nB,2\n");
}

#[test]
fn fields_may_be_named_like_generated_locals() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Row {
        __value1: u8,
        __value0: u8,
        __spec0: u8,
        __cursor: u8,
        __sink: u8,
    }

    let row = Row { __value1: 1, __value0: 2, __spec0: 3, __cursor: 4, __sink: 5 };
    assert_both_ways(&[row], "1,2,3,4,5\n");
}

#[test]
fn variants_may_be_named_like_associated_items() {
    #[derive(Field, Debug, PartialEq)]
    #[allow(clippy::upper_case_acronyms)]
    enum Code {
        KIND,
        None,
    }

    #[derive(FlatFile, Debug, PartialEq)]
    #[allow(clippy::upper_case_acronyms)]
    enum Line {
        #[flatfile(tag = "R")]
        Record { code: Code },
        #[flatfile(tag = "L")]
        LAYOUT,
    }

    let lines =
        [Line::Record { code: Code::KIND }, Line::Record { code: Code::None }, Line::LAYOUT];
    assert_both_ways(&lines, "R,KIND\nR,None\nL\n");
}
