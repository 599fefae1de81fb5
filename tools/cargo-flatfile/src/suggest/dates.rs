//! The patterns of dates and times that a column may have.

use flatfile::__sample::{Parser, date_patterns};
use flatfile_dialect::{Pattern, ValueOptions};
use jiff::civil;
use std::collections::HashMap;
use std::rc::Rc;

pub struct Format {
    pub pattern: Pattern,
    pub type_name: &'static str,
    pub parser: Parser,
}

impl Format {
    /// The order of day, month and year, in which two readings of one text differ.
    pub fn order(&self) -> String {
        self.pattern.text.replace('Y', "y").matches(['d', 'm', 'y']).collect()
    }

    fn new(text: &str) -> Option<Format> {
        let parts = Pattern::parse(text).ok()?.leak();
        let patterns = vec![Pattern { text: text.to_owned().leak(), parts }].leak();
        let options = ValueOptions { format: Some(patterns), ..ValueOptions::DEFAULT };
        let pattern = Pattern { text: patterns[0].text, parts };
        let (type_name, parser) =
            match (pattern.has_date(), pattern.has_time(), pattern.has_offset()) {
                (true, true, true) => ("jiff::Timestamp", Parser::of::<jiff::Timestamp>(options)),
                (true, true, false) => {
                    ("jiff::civil::DateTime", Parser::of::<civil::DateTime>(options))
                }
                (true, false, false) => ("jiff::civil::Date", Parser::of::<civil::Date>(options)),
                (false, true, false) => ("jiff::civil::Time", Parser::of::<civil::Time>(options)),
                _ => return None,
            };
        Some(Format { pattern, type_name, parser })
    }
}

/// Makes each pattern's parser once.
#[derive(Default)]
pub struct Dates(HashMap<String, Option<Rc<Format>>>);

impl Dates {
    /// The formats that read a column's first value.
    pub fn formats_for(&mut self, word: &str) -> Vec<Rc<Format>> {
        let mut texts = Vec::new();
        for text in date_patterns(word).into_iter().filter(|text| is_telling(text, word)) {
            // Later values may have a fraction where this one has none.
            let finer = text.replace("%S%.f", "%S").replace(":%S", ":%S%.f");
            for text in [text, finer] {
                if !texts.contains(&text) {
                    texts.push(text);
                }
            }
        }
        let format = |text: String| {
            self.0.entry(text).or_insert_with_key(|text| Format::new(text).map(Rc::new)).clone()
        };
        texts.into_iter().filter_map(format).collect()
    }
}

/// Most numbers match some pattern of bare digits, `1.2.10` is rather a version, and a month is no day.
fn is_telling(pattern: &str, word: &str) -> bool {
    let is_bare = word.bytes().all(|byte| byte.is_ascii_digit());
    let is_version = pattern.contains('.') && pattern.contains("%y") && word.len() < 8;
    let lacks_day = pattern.contains(['Y', 'y']) && !pattern.contains("%d");
    let has_bare_time = pattern.starts_with("%H%M");
    if is_bare {
        pattern.starts_with("%Y%m%d")
    } else {
        !is_version && !lacks_day && !has_bare_time
    }
}
