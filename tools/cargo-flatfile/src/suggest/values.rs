//! Tells values from mere words, which is how data stands out from titles and headers.

use super::dates::Dates;
use super::numbers::Numbers;
use super::rows::null_tokens;
use flatfile::__sample::Parser;
use flatfile_dialect::ValueOptions;
use std::collections::HashMap;

/// No number or date is longer.
pub const LONGEST_VALUE: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Null,
    Value,
    Text,
}

/// The parsers that all columns share.
pub struct Values {
    pub numbers: Numbers,
    pub dates: Dates,
    pub bools: Parser,
    /// By the text with its digits made alike, since the search for a pattern is slow.
    is_date: HashMap<String, bool>,
}

impl Default for Values {
    fn default() -> Values {
        Values {
            numbers: Numbers::default(),
            dates: Dates::default(),
            bools: Parser::of::<bool>(ValueOptions::DEFAULT),
            is_date: HashMap::new(),
        }
    }
}

impl Values {
    pub fn sort(&mut self, word: &str) -> Sort {
        if null_tokens().contains(&word) {
            return Sort::Null;
        }
        let is_value = self.numbers.judge(word).is_numeric
            || (word.len() > 3 && self.bools.accepts(word))
            || self.is_date(word);
        if is_value { Sort::Value } else { Sort::Text }
    }

    fn is_date(&mut self, word: &str) -> bool {
        let is_digit = |character: char| character.is_ascii_digit();
        if word.len() > LONGEST_VALUE || word.matches(is_digit).count() < 3 {
            return false;
        }
        let known = self.is_date.entry(word.replace(is_digit, "9"));
        *known.or_insert_with(|| !self.dates.formats_for(word).is_empty())
    }
}
