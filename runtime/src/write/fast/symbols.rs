//! A file's symbols as they stand in a staged row.

use crate::plan::Plan;
use flatfile_dialect::Encoding;
use std::borrow::Cow;

/// The longest delimiter, which with a quote on each side fills one store.
const LONGEST_DELIMITER: usize = 14;

#[derive(Default)]
pub(super) struct StagedSymbols {
    /// Empty in a fixed-width file.
    pub delimiter: Vec<u8>,
    pub quote: Option<u8>,
    /// What is written before a quote inside quotes.
    pub quote_escape: Option<u8>,
    pub escape: Option<u8>,
    /// The line ends that are ASCII. `Page` refuses to encode the others.
    pub line_ends: Vec<u8>,
}

/// The UTF-8 that is encoded as exactly these bytes.
pub(super) fn as_utf8<'b>(encoding: &Encoding, bytes: &'b [u8]) -> Option<Cow<'b, str>> {
    if encoding.is_utf8() || (encoding.extends_ascii() && bytes.is_ascii()) {
        return str::from_utf8(bytes).ok().map(Cow::Borrowed);
    }
    encoding.text(bytes).filter(|text| encoding.spell(text) == bytes).map(Cow::Owned)
}

impl StagedSymbols {
    /// Gives nothing if the symbols are too involved, or could be part of a number or a tag.
    pub fn new(plan: &Plan) -> Option<StagedSymbols> {
        let Plan { symbols, lines, encoding, .. } = plan;
        let ascii = |symbol: &[u8]| match as_utf8(encoding, symbol)?.as_bytes() {
            [byte] => Some(*byte),
            _ => None,
        };
        let optional = |symbol: &Option<Vec<u8>>| match symbol {
            Some(symbol) => ascii(symbol).map(Some),
            None => Some(None),
        };
        let delimiter = match &symbols.delimiters[..] {
            [] if plan.dialect.fixed => Vec::new(),
            [delimiter] => as_utf8(encoding, delimiter)?.as_bytes().to_vec(),
            _ => return None,
        };
        let mut line_ends = Vec::new();
        // The first of the usual ends is the pair of CR and LF.
        for end in &lines.ends[usize::from(lines.are_usual())..] {
            match ascii(end) {
                Some(byte) => line_ends.push(byte),
                None if end.len() == 1 && lines.first_bytes.is_some() => {}
                None => return None,
            }
        }
        let staged = StagedSymbols {
            quote: optional(&symbols.quote)?,
            quote_escape: optional(&symbols.written_quote_escape)?,
            escape: optional(&symbols.escape)?,
            delimiter,
            line_ends,
        };
        let has_plain_escapes = symbols.escape_escape == symbols.escape
            && [&symbols.quote, &symbols.escape, &None].contains(&&symbols.quote_escape);
        let is_in_values = |byte: u8| {
            byte.is_ascii_alphanumeric()
                || b"-+.".contains(&byte)
                || (plan.dialect.fixed && b" {}".contains(&byte))
        };
        let first_bytes = [staged.delimiter.first().copied(), staged.quote, staged.escape];
        let is_usable = has_plain_escapes
            && staged.delimiter.len() <= LONGEST_DELIMITER
            && !first_bytes.into_iter().any(|byte| byte.is_some_and(is_in_values))
            && !staged.line_ends.iter().any(|&byte| is_in_values(byte));
        is_usable.then_some(staged)
    }
}
