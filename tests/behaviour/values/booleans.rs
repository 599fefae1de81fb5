//! The spellings of true and false.

use super::{Plain, assert_bad, assert_reads, assert_spelled};
use crate::support::assert_refused;

columns! {
    Flag(true_value = "J", false_value = "N");
    Tick(true_value = "X", false_value = "");
    Contrary(true_value = "false");
    Four(fixed) in 4;
    Five(fixed) in 5;
}

#[test]
fn the_usual_words_read_in_any_case() {
    assert_reads(
        &["true", "TRUE", "t", "T", "Yes", "y", "Y", "1", " yes ", "\"True\""],
        Plain(true),
    );
    assert_reads(&["false", "False", "f", "F", "NO", "n", "N", "0", "\t0", "\"no\""], Plain(false));
    for text in ["2", "on", "tru", "-1", "01"] {
        assert_bad::<Plain<bool>>(text, &[text, "`true_value`"]);
    }
}

#[test]
fn words_are_written_where_they_fit_and_digits_elsewhere() {
    assert_spelled(Plain(true), "true");
    assert_spelled(Plain(false), "false");
    assert_spelled(Five(true), "true ");
    assert_spelled(Four(true), "1   ");
    assert_spelled(Four(false), "0   ");
}

#[test]
fn declared_words_are_written_and_enforced() {
    assert_spelled(Flag(true), "J");
    assert_spelled(Flag(false), "N");
    assert_reads(&[" J ", "\"J\""], Flag(true));
    for text in ["Y", "true", "0", "j"] {
        assert_bad::<Flag<bool>>(text, &[text, "neither \"J\" nor \"N\""]);
    }
}

#[test]
fn an_empty_field_can_mean_false() {
    assert_spelled(Tick([true, false, true]), "X,,X");
    assert_refused(Tick([Some(true), None]), Tick([Some(true), Some(false)]), &["null"]);
}

#[test]
fn a_word_that_would_read_as_its_opposite_is_refused() {
    assert_refused(Contrary(true), Contrary(false), &["opposite", "`false_value`"]);
}
