//! Types that `macro_rules` writes, whose tokens come from several scopes and in invisible groups.

use crate::support::{assert_both_ways, assert_mentions, read_error};
use flatfile::{Field, FlatFile};

#[test]
fn names_types_and_attributes_may_be_fragments() {
    macro_rules! record {
        ($(#[$options:meta])* $name:ident { $($(#[$own:meta])* $field:ident: $type:ty,)* }) => {
            #[derive(FlatFile, Debug, PartialEq)]
            $(#[$options])*
            struct $name { $($(#[$own])* $field: $type,)* }
        };
    }

    record! {
        #[flatfile(header, delimiter = ';')]
        Stock {
            #[flatfile(rename = "Item")] item: String,
            #[flatfile(with = flatfile::via_str)] count: Option<u8>,
        }
    }

    assert_both_ways(&[Stock { item: "tea".into(), count: None }], "Item;count\ntea;\n");
}

#[test]
fn values_of_options_may_be_fragments() {
    macro_rules! record {
        ($width:expr, $pad:literal, $nulls:expr, $end:expr, $with:path, $check:path, $default:expr) => {
            #[derive(FlatFile, Debug, PartialEq)]
            #[flatfile(fixed, terminator = $end, null = $nulls)]
            struct Row {
                #[flatfile(width = $width, pad = $pad, with = $with, validate = $check)]
                id: u8,
                #[flatfile(width = $width, default = $default)]
                name: String,
            }
        };
    }

    fn is_odd(id: &u8) -> Result<(), &'static str> {
        if id % 2 == 1 { Ok(()) } else { Err("is even") }
    }

    record!(3, '_', ["?", "-"], byte("&h1E"), flatfile::via_str, is_odd, "nobody");

    assert_both_ways(&[Row { id: 7, name: "Al".into() }], "7__Al \x1E");
    assert_eq!(flatfile::from_slice::<Row>("7__-  \x1E").unwrap()[0].name, "nobody");
    assert_mentions(&read_error::<Row>("8__Al \x1E"), &["is even"]);
}

#[test]
fn the_derive_and_its_type_may_come_from_different_scopes() {
    macro_rules! derived {
        ($derive:path, $item:item) => {
            #[derive($derive, Debug, PartialEq)]
            $item
        };
    }

    derived!(Field, struct Cents(u8););
    derived! {
        FlatFile,
        enum Line<'a> {
            #[flatfile(tag = "D")]
            Detail { name: &'a str, cents: Cents },
            #[flatfile(tag = "T", totals(cents = sum(Detail.cents)))]
            Trailer { cents: Cents },
        }
    }

    let lines = [Line::Detail { name: "a", cents: Cents(3) }, Line::Trailer { cents: Cents(3) }];
    assert_eq!(flatfile::to_vec(&lines).unwrap(), b"D,a,3\nT,3\n");
}

#[test]
fn a_type_may_be_a_macro_call_and_a_field_configured_away() {
    macro_rules! text {
        ($lifetime:lifetime) => { &$lifetime str };
    }

    #[derive(FlatFile)]
    struct Row<'a> {
        #[cfg(false)]
        absent: u8,
        #[cfg_attr(test, flatfile(trim))]
        name: text!('a),
    }

    assert_eq!(Row::reader(&b" a \n"[..]).read().unwrap().unwrap().name, "a");
}
