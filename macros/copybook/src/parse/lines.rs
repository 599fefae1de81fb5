//! From a file's bytes to its lines, each of which is code or a comment.

use crate::error::{Place, SourceLine};
use std::rc::Rc;

/// The index of column 7, which says what kind of line it is.
const INDICATOR: usize = 6;
const RIGHT_MARGIN: usize = 72;
const TAB_STOP: usize = 8;

/// Which ends of a line hold sequence numbers and the like.
#[derive(Clone, Copy, PartialEq)]
pub enum Margins {
    None,
    Left,
    Both,
}

pub enum Line {
    Comment(String),
    Code(Code),
    /// A line that cannot be of this form.
    Misfit(Place, &'static str),
}

pub struct Code {
    source: Rc<SourceLine>,
    /// The characters before `text`.
    indent: usize,
    pub text: Vec<char>,
    pub is_continuation: bool,
}

impl Code {
    pub fn place(&self, index: usize) -> Place {
        Place { line: self.source.clone(), column: self.indent + index + 1 }
    }

    /// The blanks that an editor has stripped from a literal that is continued.
    pub fn missing_blanks(&self) -> usize {
        RIGHT_MARGIN.saturating_sub(self.indent + self.text.len())
    }
}

pub fn split(file: &str, bytes: &[u8], margins: Margins) -> Vec<Line> {
    // What is not UTF-8 is taken for Latin-1.
    let text = str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), String::from);
    let text =
        text.trim_start_matches('\u{FEFF}').trim_end_matches(['\x1A', '\r', '\n', ' ', '\0']);
    let file: Rc<str> = file.into();
    let line = |(index, text)| {
        let source = SourceLine { file: file.clone(), number: index + 1, text: without_tabs(text) };
        classify(Rc::new(source), margins)
    };
    text.replace("\r\n", "\n").split(['\n', '\r']).enumerate().filter_map(line).collect()
}

fn without_tabs(line: &str) -> String {
    let mut expanded = Vec::new();
    for letter in line.chars() {
        match letter {
            '\t' => expanded.resize((expanded.len() + 1).next_multiple_of(TAB_STOP), ' '),
            _ => expanded.push(letter),
        }
    }
    expanded.into_iter().collect()
}

/// Gives nothing for a line that says nothing.
fn classify(source: Rc<SourceLine>, margins: Margins) -> Option<Line> {
    let mut text: Vec<char> = source.text.chars().collect();
    let (mut indent, mut is_continuation) = (0, false);
    if margins != Margins::None {
        if margins == Margins::Both {
            text.truncate(RIGHT_MARGIN);
        }
        let (sequence, rest) = text.split_at(INDICATOR.min(text.len()));
        let (sequence, rest): (String, String) = (sequence.iter().collect(), rest.iter().collect());
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let has_level = rest.starts_with(' ')
            && rest
                .split_whitespace()
                .next()
                .is_some_and(|word| word.len() <= 2 && is_number(word));
        let misfit =
            |message| Some(Line::Misfit(Place { line: source.clone(), column: 1 }, message));
        indent = match rest.chars().next() {
            // Before an entry, a star in the margin may be the mark of a change.
            _ if sequence.trim_start().starts_with('*') && !has_level => 0,
            _ if sequence.trim_start().starts_with("01 ") && sequence.trim_end().ends_with('.') => {
                return misfit("this entry stands in the columns of the sequence number");
            }
            None => return None,
            Some('D' | 'd') if rest[1..].starts_with(' ') => return None,
            Some(' ' | '-') => INDICATOR + 1,
            Some('*' | '/') => INDICATOR,
            _ if sequence.trim().is_empty() || is_number(&sequence) => INDICATOR,
            _ => return misfit("column 7 of a line in fixed form is blank, `*`, `/`, `-` or `D`"),
        };
        is_continuation = indent > INDICATOR && rest.starts_with('-');
        text.drain(..indent);
    }
    let code: String = text.iter().collect();
    let words = code.trim().trim_end_matches('.').to_ascii_uppercase();
    if let Some(comment) = code.trim_start().strip_prefix(['*', '/']) {
        return Some(Line::Comment(comment.trim_start_matches('>').into()));
    }
    let is_for_listing = ["EJECT", "SKIP1", "SKIP2", "SKIP3"].contains(&words.as_str());
    let is_idle = is_for_listing || code.trim().is_empty() || words.starts_with(">>SOURCE");
    (!is_idle).then_some(Line::Code(Code { source, indent, text, is_continuation }))
}
