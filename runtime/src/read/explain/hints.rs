//! Remedies for the usual slips, found by looking at the whole row.

use crate::error::{Change, Remedy};
use crate::layout::ResolvedField;
use crate::plan::{USUAL_DELIMITERS, are_alike};
use crate::read::view::{KeptRow, count_characters};
use flatfile_dialect::{Encoding, HeaderMode};
use std::ops::RangeInclusive;

const DROP_TOTALS: Remedy = Remedy::note("if this line holds totals, drop it with `footer_rows`");

fn declare(condition: &'static str, option: &'static str) -> Remedy {
    Remedy::declare(condition, Change::Named(option))
}

fn skip_title() -> Remedy {
    declare("if it is a title,", "skip_rows")
}

fn declare_header() -> Remedy {
    declare("if this line names the columns,", "header")
}

fn drop_surplus() -> Remedy {
    declare("to drop the surplus,", "extra_columns")
}

fn accept_short() -> Remedy {
    declare("to accept short rows,", "missing_columns")
}

fn delimited_by(delimiter: &'static str) -> Remedy {
    Remedy::declare("", Change::Delimiter(delimiter))
}

/// What the hints need to know of the field whose value is bad.
pub(super) struct BadField {
    name: &'static str,
    position: usize,
    is_fixed: bool,
    is_textual: bool,
    may_be_overpunched: bool,
}

impl BadField {
    pub fn new(field: &ResolvedField, position: usize) -> BadField {
        BadField {
            name: field.decl.name,
            position,
            is_fixed: field.is_fixed,
            is_textual: field.kind.is_textual(),
            may_be_overpunched: field.is_fixed
                && field.kind.is_number()
                && field.picture().is_none(),
        }
    }
}

/// Where a field's text fails because of the row that it stands in, says so. `own` is the remedy
/// that the text suggests by itself.
pub(super) fn for_value(
    row: &KeptRow,
    field: &BadField,
    text: &str,
    own: Option<Remedy>,
) -> Option<Remedy> {
    let plan = &*row.plan;
    let name_above = plan.column(field.position).and_then(|column| plan.names.get(column));
    let may_be_heading = opens_file(row) && plan.dialect.header == HeaderMode::Absent;
    if !field.is_fixed && !text.is_empty() && name_above.is_some_and(|name| name == text) {
        Some(Remedy::note("if this line repeats the header, read the joined files with `open_all`"))
    } else if may_be_heading && !text.is_empty() && are_alike(text, field.name) {
        Some(declare_header())
    } else if let Some(delimiter) = other_delimiter(row)
        && text.contains(delimiter)
    {
        Some(delimited_by(delimiter))
    } else if is_total(row) {
        Some(DROP_TOTALS)
    } else if field.may_be_overpunched && is_overpunched(text) {
        Some(Remedy::note("if the sign is overpunched, declare a `pic` such as \"S9(3)\""))
    } else if field.is_textual {
        own
    } else if may_be_heading && own.is_none() {
        for_heading(row)
    } else if may_give_units(row) {
        let skip = declare("if this line gives units,", "skip_after_header");
        Some(match own {
            Some(own) => own.or(skip),
            None => skip,
        })
    } else {
        own
    }
}

/// Whether it is the first row, with no header to vouch for the dialect.
fn opens_file(row: &KeptRow) -> bool {
    row.is_first && row.plan.columns.is_none()
}

fn is_overpunched(text: &str) -> bool {
    match text.as_bytes() {
        [digits @ .., b'{' | b'}' | b'A'..=b'R'] => {
            !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

/// Whether the first cell that is not blank names a total.
fn is_total(row: &KeptRow) -> bool {
    if row.is_first {
        return false;
    }
    for cell in row.cells() {
        let label = row.text(cell).to_lowercase();
        for word in label.split(|c: char| !c.is_alphabetic()) {
            if !matches!(word, "" | "grand") {
                return matches!(word, "total" | "totals" | "subtotal" | "sum");
            }
        }
        if !label.trim().is_empty() {
            break;
        }
    }
    false
}

/// Whether it stands right under the header, and has no field that begins like a number.
fn may_give_units(row: &KeptRow) -> bool {
    if !row.is_first || row.plan.dialect.header == HeaderMode::Absent || row.cell_count < 2 {
        return false;
    }
    for cell in row.cells() {
        let text = row.text(cell);
        if text.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(char::is_numeric) {
            return false;
        }
    }
    true
}

/// For a delimited row of words: one and then empty fields is a title, and all are a header.
fn for_heading(row: &KeptRow) -> Option<Remedy> {
    let is_word = |text: &str| {
        let mut characters = text.trim().chars();
        characters.next().is_some_and(char::is_alphabetic)
            && characters.next().is_some_and(char::is_alphabetic)
    };
    let (first, others) = row.cells().split_first()?;
    if others.is_empty() || !is_word(&row.text(first)) {
        return None;
    }
    let (mut are_empty, mut are_words) = (true, true);
    for cell in others {
        let text = row.text(cell);
        are_empty &= text.is_empty();
        are_words &= is_word(&text);
        if !are_empty && !are_words {
            return None;
        }
    }
    Some(if are_empty { skip_title() } else { declare_header() })
}

/// For a row that is no text in its encoding.
pub(super) fn for_encoding(data: &[u8], encoding: &Encoding) -> Remedy {
    if !encoding.is_utf8() {
        return Remedy::note("check the file's `encoding`");
    }
    let (mut ebcdic_text, mut has_blank_or_digit, mut has_ascii) = (0, false, false);
    for byte in data {
        ebcdic_text += usize::from(matches!(byte, 0x40 | 0x81..=0xA9 | 0xC1..=0xE9 | 0xF0..=0xF9));
        has_blank_or_digit |= matches!(byte, 0x40 | 0xF0..=0xF9);
        // Other encodings with such bytes have ASCII's blanks and digits among them.
        has_ascii |= matches!(byte, b' '..=b'9');
    }
    Remedy::note(if ebcdic_text * 4 > data.len() * 3 && has_blank_or_digit && !has_ascii {
        "declare the file's `encoding`, such as \"ibm037\" for EBCDIC"
    } else {
        "declare the file's `encoding`, such as \"windows-1252\""
    })
}

/// For the text after a closing quote.
pub(super) fn for_quote(row: &KeptRow, text: &[u8]) -> Remedy {
    if row.cell_count == 1 || opens_file(row) {
        for delimiter in USUAL_DELIMITERS {
            if text.starts_with(&row.plan.encoding.spell(delimiter)) {
                return delimited_by(delimiter);
            }
        }
    }
    Remedy::note("a quote inside quotes is doubled, or follows the `escape`")
}

pub(super) fn for_length(row: &KeptRow, wanted: usize) -> Remedy {
    let plan = &*row.plan;
    for field in &row.record().tree.fields {
        if field.is_compact && field.decl.count.is_some() {
            let name = field.decl.name;
            let words = format!("its length follows from the `count` of `{name}`, so check that");
            return Remedy::Note(words.into());
        }
    }
    if plan.encoding.is_ebcdic() && !plan.is_binary && row.data().contains(&0x0A) {
        Remedy::note(
            "0A ends no line in EBCDIC, so check `encoding`, or declare `terminator = 0x0A`",
        )
    } else if plan.dialect.fixed {
        for_width(row, wanted)
    } else {
        for_columns(row, wanted)
    }
}

fn for_width(row: &KeptRow, wanted: usize) -> Remedy {
    let (plan, data) = (&*row.plan, row.data());
    if plan.width(data) < wanted {
        let end_early = || declare("if lines may end early,", "line_sequential");
        unless_title(row, if plan.dialect.rdw.is_none() { end_early() } else { accept_short() })
    } else if !plan.counts_chars && plan.encoding.characters(data).count() <= wanted {
        count_characters()
    } else if plan.lines.exist() && data.len().is_multiple_of(wanted.max(1)) {
        Remedy::declare("if records have no line ends,", Change::NoTerminator)
    } else {
        drop_surplus()
    }
}

fn for_columns(row: &KeptRow, wanted: usize) -> Remedy {
    if let Some(delimiter) = other_delimiter(row) {
        delimited_by(delimiter)
    } else if is_total(row) {
        DROP_TOTALS
    } else if row.cell_count < wanted {
        unless_title(row, accept_short())
    } else if row.cell_count == wanted + 1
        && row.cells().last().is_some_and(|last| last.range().is_empty())
        && !row.plan.dialect.trailing_delimiter
    {
        declare("if rows end in a delimiter,", "trailing_delimiter")
    } else {
        Remedy::note("a value that holds the delimiter must be quoted").or(drop_surplus())
    }
}

fn unless_title(row: &KeptRow, remedy: Remedy) -> Remedy {
    if opens_file(row) { skip_title().or(remedy) } else { remedy }
}

/// Another delimiter, if the declared one is in doubt and that one would give the row its columns.
fn other_delimiter(row: &KeptRow) -> Option<&'static str> {
    let (plan, is_unsplit) = (&*row.plan, row.cell_count == 1);
    let wanted = plan.wanted_length(row.record());
    if plan.dialect.fixed || wanted < 2 || !(is_unsplit || opens_file(row)) {
        return None;
    }
    // Quoted values may hold some more of them.
    let most = if is_unsplit { usize::MAX } else { wanted };
    delimiter_for(row.data(), &plan.encoding, wanted..=most, &plan.symbols.delimiters)
}

/// The first of the usual delimiters that gives a line so many columns and has not been `tried`.
fn delimiter_for(
    line: &[u8],
    encoding: &Encoding,
    columns: RangeInclusive<usize>,
    tried: &[Vec<u8>],
) -> Option<&'static str> {
    for delimiter in USUAL_DELIMITERS {
        let bytes = encoding.spell(delimiter);
        let found = memchr::memmem::find_iter(line, &bytes).count() + 1;
        if columns.contains(&found) && !tried.contains(&bytes) {
            return Some(delimiter);
        }
    }
    None
}
