//! Level 88.

use flags::{Flags, Period};
use rust_decimal::Decimal;

#[flatfile::copybook("tests/copybook/books/FLAGS.cpy")]
#[flatfile(encoding = "ibm037", terminator = "")]
mod flags {
    struct Flags {
        price: Option<_>,
    }
}

#[test]
fn text_is_compared_in_the_order_of_the_encoding() {
    let kinds = ["S", "S2", "", "\0\0", "a", "A", "9", "91"];
    let passing = |test: fn(&Flags) -> bool| {
        kinds
            .into_iter()
            .filter(|&kind| test(&Flags { kind: kind.into(), ..Flags::default() }))
            .collect::<Vec<_>>()
    };
    assert_eq!(passing(Flags::is_sale), ["S", "S2"]);
    assert_eq!(passing(Flags::is_blank), [""]);
    assert_eq!(passing(Flags::is_low), ["\0\0"]);
    // In EBCDIC, small letters come before capitals, and digits last.
    assert_eq!(passing(Flags::is_up_to_nine), ["S", "S2", "A", "9"]);
}

#[test]
fn numbers_are_compared_by_value() {
    let young = [-1, 0, 3, 17, 18].map(|age| Flags { age, ..Flags::default() }.is_young());
    assert_eq!(young, [true, false, true, true, false]);
    let priced = |tenths: Option<i64>| Flags {
        price: tenths.map(|it| Decimal::new(it, 1)),
        ..Flags::default()
    };
    let answers =
        [Some(15), Some(16), None].map(priced).map(|it| (it.is_cheap(), it.is_unpriced()));
    assert_eq!(answers, [(true, false), (false, false), (false, true)]);
}

#[test]
fn tables_take_an_index_and_groups_compare_their_text() {
    let mut flags = Flags { mark: ["N".into(), "Y".into()], ..Flags::default() };
    assert_eq!(
        (flags.is_ticked(0), flags.is_ticked(1), flags.is_first_period()),
        (false, true, false)
    );
    flags.period = Period { unit: "Q".into(), num: 1 };
    assert!(flags.is_first_period());
}
