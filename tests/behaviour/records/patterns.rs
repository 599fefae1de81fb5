//! `order` against a regular-expression library.

use crate::support::outcomes;
use fastrand::Rng;
use flatfile::__private::dialect::StateTable;
use flatfile::{ErrorKind, FlatFile, Owned};
use regex_lite::Regex;
use std::fmt::Debug;

const NAMES: [&str; 3] = ["A", "B", "C"];

/// With names of one letter, a pattern without its blanks is a regular expression.
fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("^({})$", pattern.replace(' ', ""))).unwrap()
}

fn random_pattern(random: &mut Rng, depth: usize) -> String {
    let item = |random: &mut Rng| {
        let core = match depth > 0 && random.bool() {
            true => format!("( {} )", random_pattern(random, depth - 1)),
            false => NAMES[random.usize(..3)].into(),
        };
        core + ["", "", "?", "*", "+"][random.usize(..5)]
    };
    let sequence = |random: &mut Rng| {
        (0..random.usize(1..4)).map(|_| item(random)).collect::<Vec<_>>().join(" ")
    };
    (0..random.usize(1..3)).map(|_| sequence(random)).collect::<Vec<_>>().join(" | ")
}

fn random_sequence(random: &mut Rng) -> Vec<usize> {
    (0..random.usize(..8)).map(|_| random.usize(..3)).collect()
}

fn spelled(sequence: &[usize], end: &str) -> String {
    sequence.iter().flat_map(|&name| [NAMES[name], end]).collect()
}

#[test]
fn the_state_table_accepts_what_a_regular_expression_does() {
    let (mut random, mut accepted) = (Rng::with_seed(7), 0);
    for _ in 0..300 {
        let pattern = random_pattern(&mut random, 2);
        let table = StateTable::compile(&pattern, &NAMES.map(String::from)).unwrap();
        let oracle = regex(&pattern);
        for _ in 0..60 {
            let sequence = random_sequence(&mut random);
            let end = sequence.iter().try_fold(0, |state, &name| table.next[state][name]);
            let accepts = end.is_some_and(|state| table.may_end[state]);
            assert_eq!(
                accepts,
                oracle.is_match(&spelled(&sequence, "")),
                "{pattern}: {sequence:?}"
            );
            accepted += usize::from(accepts);
        }
    }
    assert!((2000..16_000).contains(&accepted), "{accepted} of 18000 say little");
}

fn assert_agrees<T: Owned + Clone + Debug>(pattern: &str, variants: [T; 3]) {
    let (mut random, oracle, mut accepted) = (Rng::with_seed(8), regex(pattern), 0);
    for _ in 0..300 {
        let sequence = random_sequence(&mut random);
        let (text, is_match) = (spelled(&sequence, "\n"), oracle.is_match(&spelled(&sequence, "")));
        let first_error = outcomes::<T>(&text).into_iter().find_map(Result::err);
        let expected = (!is_match).then_some(ErrorKind::Order);
        assert_eq!(first_error.map(|error| error.kind()), expected, "{pattern}: {text:?}");

        let records: Vec<_> = sequence.iter().map(|&name| variants[name].clone()).collect();
        let written = flatfile::to_vec(&records).map_err(|error| error.kind());
        assert_eq!(written, expected.map_or(Ok(text.into_bytes()), Err), "{pattern}");
        accepted += usize::from(is_match);
    }
    assert!(accepted > 5, "{pattern} was hardly ever matched");
}

macro_rules! assert_derived_order {
    ($pattern:literal $(, $kind:ident)?) => {{
        #[derive(FlatFile, Clone, Debug)]
        #[flatfile(order = $pattern $(, $kind)?)]
        enum File {
            #[flatfile(tag = "A")]
            A,
            #[flatfile(tag = "B")]
            B,
            #[flatfile(tag = "C")]
            C,
        }

        assert_agrees($pattern, [File::A, File::B, File::C]);
    }};
}

#[test]
fn derived_enums_read_and_write_what_a_regular_expression_matches() {
    assert_derived_order!("(A B* C?)*");
    assert_derived_order!("(A | B | C)* A (B | C)", fixed);
    assert_derived_order!("A? (B+ | C A)+ | C");
}
