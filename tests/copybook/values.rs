//! What VALUE clauses mean, as `Default` and as conditions.

use crate::support::compile;
use flatfile::{from_slice, to_vec};

#[flatfile::copybook(
    "tests/copybook/books/VALUES.cpy",
    keep_fillers,
    redefines = "views",
    occurs = "shift"
)]
#[flatfile(encoding = "ibm037", terminator = "")]
mod kept {}

#[flatfile::copybook("tests/copybook/books/VALUES.cpy", redefines = "views", occurs = "shift")]
#[flatfile(encoding = "latin1", terminator = "")]
mod plain {}

#[test]
fn all_repeats_its_whole_literal_and_justified_does_not_move_a_value() {
    assert_eq!(to_vec(&[plain::Texts::default()]).unwrap(), b"* * *999 AB ");
}

#[test]
fn conditions_are_about_the_characters_as_they_stand() {
    let records = from_slice::<plain::Texts>(b"* * *999  AB*****009AB  ").unwrap();
    let answers =
        |it: &plain::Texts| [it.is_dotted(), it.is_at_limit(), it.is_at_right(), it.is_at_left()];
    assert_eq!(answers(&records[0]), [true, true, true, false]);
    assert_eq!(answers(&records[1]), [false, false, false, true]);
}

#[test]
fn national_text_has_the_order_of_utf_16_in_any_file() {
    let answers = ["5", "A", "a"].map(|it| kept::Wide { letter: it.into() }.is_in_range());
    assert_eq!(answers, [true, true, false]);
    assert_eq!(to_vec(&[kept::Wide::default()]).unwrap(), [0xFF, 0xFF]);
}

#[test]
fn a_table_starts_with_as_many_items_as_its_counter_says() {
    assert_eq!(to_vec(&[plain::Counted::default()]).unwrap(), b"2F0F0");
}

#[test]
fn a_condition_on_a_group_that_repeats_takes_an_index() {
    let record = &from_slice::<plain::Counted>(b"2F1F0").unwrap()[0];
    assert_eq!([0, 1].map(|index| record.is_free_slot(index)), [false, true]);
}

#[test]
fn kept_fillers_hold_their_values_as_their_pictures_store_them() {
    let bytes = b"\xF0\xF0\xF5\x01\x2D\x00\x0F\xFF\xFE\xC1\x40\xC1\x40";
    assert_eq!(to_vec(&[kept::Fillers::default()]).unwrap(), bytes);
}

#[test]
fn the_bytes_under_views_hold_the_values_above_and_below_their_item() {
    assert_eq!(to_vec(&[plain::Viewed::default()]).unwrap(), b"ABCD");
}

#[test]
fn a_group_of_nothing_but_filler_takes_its_room() {
    let records = from_slice::<plain::Spare>(b"..X").unwrap();
    assert_eq!(records[0].tail, "X");
    assert_eq!(to_vec(&records).unwrap(), b"  X");
}

#[test]
fn what_the_fields_cannot_tell_is_left_out() {
    let has = |source: &str, patches, part| {
        compile(source, "", patches).unwrap().types[0].implementations.to_string().contains(part)
    };
    let area = |value| format!("05 A PIC X(2) VALUE {value}.\n05 B REDEFINES A PIC 99.");
    let omitted = "struct Record { a: omit }";
    assert!(!has(&area("'12'"), omitted, "Default") && has(&area("ZERO"), omitted, "Default"));
    let number = |usage| format!("05 A PIC 9(4) {usage}.\n88 UNSET VALUE 1 LOW-VALUES.");
    assert!(!has(&number("COMP"), "", "is_unset") && has(&number("COMP-3"), "", "is_unset"));
}
