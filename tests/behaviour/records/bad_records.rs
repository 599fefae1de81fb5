//! What a bad record does to the totals around it.

use super::{Payment, errors, report};
use crate::support::{assert_mentions, assert_warns};
use flatfile::ErrorKind::{Row, Totals, Value};
use flatfile::FlatFile;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(order = "(E A*)* T")]
enum Counted {
    #[flatfile(tag = "E")]
    E { id: u8 },
    #[flatfile(tag = "A")]
    A { note: String },
    #[flatfile(tag = "T", totals(n = count(E)))]
    T { n: u8 },
}

#[test]
fn a_diverted_record_of_legible_type_counts_and_its_child_is_pointed_out() {
    let input = "E,1\nE,x\nA,note\nT,99\n";
    let (records, errors, warnings) =
        report::<Counted>(|options| options.rejects(std::io::sink()), input);
    assert_eq!((records.len(), errors.len(), warnings.len()), (3, 0, 3));
    assert_warns(&warnings[1..2], &["line 3", "A follows a diverted record"]);
    assert_warns(&warnings[2..], &["line 4", "says 99", "number 2"]);
}

#[test]
fn a_count_across_a_bad_record_is_quiet_if_right_and_an_error_under_strict_if_wrong() {
    let (_, errors, warnings) = report::<Counted>(|options| options, "E,1\nE,x\nT,2\n");
    assert_eq!((errors.len(), warnings.len()), (1, 0));
    let (_, errors, _) = report::<Counted>(|options| options.strict(true), "E,1\nE,x\nT,1\n");
    assert_eq!(errors.iter().map(|error| error.kind()).collect::<Vec<_>>(), [Value, Totals]);
    assert_mentions(&errors[1], &["says 1", "number 2"]);
}

#[derive(FlatFile, Debug)]
enum Numbered {
    #[flatfile(tag = "H")]
    Head { lot: u8 },
    #[flatfile(tag = "I", totals(lot = Head.lot, number = count(Item since Head)))]
    Item { lot: u8, number: u8 },
    #[flatfile(tag = "L", totals(line = count(* since start)))]
    Line { line: u8 },
}

#[test]
fn a_count_with_since_stays_exact_across_a_bad_record_of_legible_type() {
    assert_eq!(errors::<Numbered>("H,1\nI,x,1\nI,1,2\nI,1\nI,1,4\nL,6\n"), [(Value, 2), (Row, 4)]);
    assert_eq!(errors::<Numbered>("H,1\nI,x,1\nI,1,1\n"), [(Value, 2), (Totals, 3)]);
    assert_eq!(errors::<Numbered>("H,1\nI,1,9\nI,1,2\nL,4\n"), [(Totals, 2)]);
}

#[test]
fn after_a_bad_header_its_field_is_unchecked_until_the_next_but_counts_restart() {
    let input = "H,1\nI,1,1\nH,x\nI,5,1\nH,3\nI,5,1\n";
    assert_eq!(errors::<Numbered>(input), [(Value, 3), (Totals, 6)]);
    let (_, _, warnings) = report::<Numbered>(|options| options, input);
    assert_warns(&warnings, &["line 4", "`Head.lot` is left unchecked"]);
}

#[test]
fn an_illegible_record_takes_a_line_and_may_have_been_a_header() {
    let (_, errors, warnings) = report::<Numbered>(|options| options, "H,1\n?,2\nL,3\nI,2,1\n");
    assert_eq!(errors.len(), 1);
    let is_doubt = |warning: &String| warning.contains("line 4") && warning.contains("unchecked");
    assert!(!warnings.is_empty() && warnings.iter().all(is_doubt), "{warnings:?}");
}

#[test]
fn a_sum_that_is_left_unchecked_is_an_error_under_strict() {
    let input = "H\nD|x\nT|1|5\n";
    let (_, errors, warnings) = report::<Payment>(|options| options, input);
    assert_eq!(errors.len(), 1);
    assert_warns(&warnings, &["line 3", "unchecked"]);

    let (_, errors, _) = report::<Payment>(|options| options.strict(true), input);
    assert_eq!(errors.iter().map(|error| error.kind()).collect::<Vec<_>>(), [Value, Totals]);
    assert_mentions(&errors[1], &["line 3", "unchecked"]);
}
