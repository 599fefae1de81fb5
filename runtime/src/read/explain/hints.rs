//! Remedies for the usual slips, found by looking at the whole row.

use super::fit::BadField;
use crate::column::delimited::split::loose_length;
use crate::error::{Change, Remedy};
use crate::plan::{ColumnMap, Plan, USUAL_DELIMITERS, are_alike};
use crate::read::view::{KeptRow, count_characters};
use flatfile_dialect::{Align, Choice, Encoding, FileOptions, HeaderMode, Symbol};
use std::ops::RangeInclusive;

const DROP_TOTALS: Remedy =
    Remedy::note("if this line holds totals and ends the file, drop it with `footer_rows`");

fn declare(condition: &'static str, option: &'static str) -> Remedy {
    Remedy::declare(condition, Change::Named(option))
}

/// Whether the declared file options still agree with each other after a change.
fn allows(plan: &Plan, change: impl FnOnce(&mut FileOptions<'static>)) -> bool {
    let mut options = *plan.layout.dialect;
    change(&mut options);
    options.problems().is_empty()
}

fn skip_title(plan: &Plan) -> Remedy {
    match plan.dialect.skip_rows {
        0 => declare("if it is a title,", "skip_rows"),
        _ => Remedy::note("if it is a title, raise `skip_rows`"),
    }
}

/// A plain `header` serves only if the line's names are those of the fields.
fn declare_header(row: &KeptRow) -> Remedy {
    const CONDITION: &str = "if this line names the columns,";
    let names = Vec::from_iter(row.cells().iter().map(|cell| row.text(cell)));
    match row.plan.layout.possible_header() {
        Ok(HeaderMode::Names) => match ColumnMap::find(row.record(), &names, false) {
            Ok(_) => declare(CONDITION, "header"),
            Err(mismatch) if mismatch.matches > 0 => declare(
                "if this line names the columns, `rename` the fields to match and",
                "header",
            ),
            Err(_) => declare(CONDITION, "header = \"ignore\""),
        },
        Ok(_) => declare(CONDITION, "header = \"ignore\""),
        Err(_) => Remedy::note("if this line names the columns, drop it with `skip_rows`"),
    }
}

fn drop_surplus() -> Remedy {
    declare("if the surplus is at the row's end, and is to be dropped,", "extra_columns")
}

fn accept_short() -> Remedy {
    declare("to accept short rows,", "missing_columns")
}

fn delimited_by(delimiter: &'static str) -> Remedy {
    Remedy::declare("", Change::Delimiter(delimiter))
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
    let own = own.and_then(|own| field.fit(own, row));
    let name_above = plan.column(field.position).and_then(|column| plan.names.get(column));
    let may_be_heading = opens_file(row) && plan.dialect.header == HeaderMode::Absent;
    if !field.is_fixed && !text.is_empty() && name_above.is_some_and(|name| name == text) {
        Some(Remedy::note("if this line repeats the header, read the joined files with `open_all`"))
    } else if may_be_heading
        && text.contains(char::is_alphabetic)
        && are_alike(text, field.decl.name)
    {
        Some(declare_header(row))
    } else if let Some(delimiter) = other_delimiter(row)
        && text.contains(delimiter)
        && field.decl.separator != Some(delimiter)
    {
        Some(delimited_by(delimiter))
    } else if is_total(row) {
        Some(DROP_TOTALS)
    } else if let Some(picture) = field.for_overpunch(text) {
        Some(picture)
    } else if field.kind().is_textual() {
        own
    } else if may_be_heading && own.is_none() {
        for_heading(row)
    } else if may_give_units(row) {
        let skip = match plan.dialect.skip_after_header {
            0 => declare("if this line gives units,", "skip_after_header"),
            _ => Remedy::note("if this line gives units, raise `skip_after_header`"),
        };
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
    Some(if are_empty { skip_title(&row.plan) } else { declare_header(row) })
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

pub(super) fn for_unclosed_quote(plan: &Plan) -> Option<Remedy> {
    allows(plan, |options| options.quote = Choice::Off)
        .then(|| declare("if quotes are data,", "quote = false"))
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
    let (plan, rule) =
        (&*row.plan, Remedy::note("a quote inside quotes is doubled, or follows the `escape`"));
    let may_loosen = !plan.dialect.strict && !plan.dialect.loose_quotes;
    if may_loosen && loose_length(plan, row.data()) == Some(plan.wanted_length(row.record())) {
        return rule.or(declare("if this file leaves such quotes bare,", "loose_quotes"));
    }
    rule
}

/// For a line end that is not the terminator, if it could be part of a value.
pub(super) fn for_line_end(row: &KeptRow, found: &[u8]) -> Option<Remedy> {
    let plan = &*row.plan;
    // Half of a CRLF would still end the row, and leave the other half in a value.
    if plan.encoding.contains(found, &plan.lines.written) {
        return None;
    }
    let as_text = declare("if it is part of a value,", "other_line_ends = \"text\"");
    let wanted = plan.wanted_length(row.record());
    let length = if plan.dialect.fixed { plan.width(row.data()) } else { row.cell_count };
    if length < wanted && !plan.tolerates(row.variant(), length, wanted) {
        return Some(as_text);
    }
    let any_end = "if it ends the row, `write_terminator` in its place reads any line end";
    Some(Remedy::note(any_end).or(as_text))
}

/// Whether single blanks delimit the file, and runs of them would give the row its columns.
fn is_aligned(row: &KeptRow, wanted: usize) -> bool {
    let plan = &*row.plan;
    let has_blank_delimiter = plan.symbols.delimiters.contains(&plan.encoding.spell(" "));
    let filled = row.cells().iter().filter(|cell| cell.is_quoted || !cell.range().is_empty());
    has_blank_delimiter && !plan.dialect.trailing_delimiter && filled.count() == wanted
}

pub(super) fn for_length(row: &KeptRow, wanted: usize) -> Option<Remedy> {
    let plan = &*row.plan;
    for field in &row.record().tree.fields {
        if field.is_compact && field.decl.count.is_some() {
            let name = field.decl.name;
            let words = format!("its length follows from the `count` of `{name}`, so check that");
            return Some(Remedy::Note(words.into()));
        } else if field.place.varies && !field.decl.by.is_empty() {
            let name = field.decl.name;
            let words = format!(
                "its length follows from the variant of `{name}`; if all take the same room, declare `reserve`"
            );
            return Some(Remedy::Note(words.into()));
        }
    }
    if plan.encoding.is_ebcdic()
        && !plan.is_binary
        && row.data().contains(&0x0A)
        && allows(plan, |options| options.terminator = Some(Symbol::Byte(0x0A)))
    {
        Some(declare("0A ends no line in EBCDIC, so check `encoding`, or", "terminator = 0x0A"))
    } else if plan.dialect.fixed {
        for_width(row, wanted)
    } else {
        Some(for_columns(row, wanted))
    }
}

fn for_width(row: &KeptRow, wanted: usize) -> Option<Remedy> {
    let (plan, data) = (&*row.plan, row.data());
    // The options for uneven rows go by line ends, which a binary field may hold as data.
    let may_be_uneven = plan.dialect.rdw.is_some() || (plan.lines.exist() && !plan.is_binary);
    if plan.width(data) < wanted {
        may_be_uneven.then(|| unless_title(row, for_short_record(row)))
    } else if !plan.counts_chars && plan.encoding.characters(data).count() <= wanted {
        count_characters(plan, data, wanted)
    } else if data.len().is_multiple_of(wanted.max(1)) && may_lack_line_ends(row) {
        Some(Remedy::declare("if records have no line ends,", Change::NoTerminator))
    } else {
        may_be_uneven.then(drop_surplus)
    }
}

/// Whether no line has ended before this row, and no option needs lines.
fn may_lack_line_ends(row: &KeptRow) -> bool {
    let plan = &*row.plan;
    let has_lines_above = plan.dialect.skip_rows > 0 || plan.dialect.header != HeaderMode::Absent;
    plan.lines.exist()
        && row.is_first
        && !has_lines_above
        && allows(plan, |options| options.terminator = Some(Symbol::Text("")))
}

/// `line_sequential` reads a short line only if what is lost could have been blanks.
fn for_short_record(row: &KeptRow) -> Remedy {
    let (record, width) = (row.record(), row.plan.width(row.data()));
    let mut condition = "if lines may end early,";
    for (segment, field) in record.columns(&record.segments) {
        let is_text = field.kind.is_verbatim() && field.picture().is_none();
        let ends_in_value = field.align == Align::Right || field.picture().is_some();
        if segment.start < width && width < segment.end() && ends_in_value {
            let words = format!("it ends inside `{}`, so check the widths", segment.name());
            return Remedy::Note(words.into());
        } else if segment.start >= width && !is_text && !field.is_nullable() {
            condition = "if lines may end early, make the fields that they lack `Option`s and";
        }
    }
    match row.plan.dialect.rdw {
        Some(_) => accept_short(),
        None => declare(condition, "line_sequential"),
    }
}

fn for_columns(row: &KeptRow, wanted: usize) -> Remedy {
    if let Some(delimiter) = other_delimiter(row) {
        return delimited_by(delimiter);
    } else if is_total(row) {
        return DROP_TOTALS;
    } else if is_aligned(row, wanted) {
        return Remedy::note(match row.plan.dialect.merge_delimiters {
            true => {
                "for an aligned table, declare `delimiter = blanks` in place of `merge_delimiters`"
            }
            false => "for an aligned table, declare `delimiter = blanks`",
        });
    } else if row.cell_count < wanted {
        return unless_title(row, accept_short());
    }
    let (dialect, has_one_more) = (&row.plan.dialect, row.cell_count == wanted + 1);
    let ends_in_delimiter =
        row.cells().last().is_some_and(|last| last.range().is_empty() && !last.is_quoted);
    let remedy = if has_one_more && ends_in_delimiter && !dialect.trailing_delimiter {
        declare("if rows end in a delimiter,", "trailing_delimiter")
    } else {
        Remedy::note("a value that holds the delimiter must be quoted").or(drop_surplus())
    };
    // R writes its row names so, and dropping the last column would shift all the others.
    match dialect.header {
        HeaderMode::Names if has_one_more => declare(
            "if rows have a leading column with no name, give every column a field, in order, and",
            "header = \"ignore\"",
        )
        .or(remedy),
        HeaderMode::Ignore if has_one_more => {
            Remedy::note("if rows have a leading column with no name, give it a field").or(remedy)
        }
        _ => remedy,
    }
}

fn unless_title(row: &KeptRow, remedy: Remedy) -> Remedy {
    if opens_file(row) { skip_title(&row.plan).or(remedy) } else { remedy }
}

/// Another delimiter, if the declared one is in doubt and that one would give the row its columns.
fn other_delimiter(row: &KeptRow) -> Option<&'static str> {
    let (plan, is_unsplit) = (&*row.plan, row.cell_count == 1);
    let wanted = plan.wanted_length(row.record());
    // Only a comma is common enough in values to split a row by chance.
    let is_comma = plan.symbols.delimiters.iter().all(|own| *own == plan.encoding.spell(","));
    if plan.dialect.fixed || wanted < 2 || !(is_unsplit || (is_comma && opens_file(row))) {
        return None;
    }
    let mut taken = plan.symbols.delimiters.clone();
    for field in row.record().tree.columns() {
        for mark in [field.options.decimal, field.options.thousands].into_iter().flatten() {
            taken.push(plan.encoding.spell(mark.encode_utf8(&mut [0; 4])));
        }
    }
    // Quoted values may hold some more of them.
    let most = if is_unsplit { usize::MAX } else { wanted };
    delimiter_for(row.data(), &plan.encoding, wanted..=most, &taken)
}

/// The first of the usual delimiters that gives a line so many columns and is not `taken`.
fn delimiter_for(
    line: &[u8],
    encoding: &Encoding,
    columns: RangeInclusive<usize>,
    taken: &[Vec<u8>],
) -> Option<&'static str> {
    for delimiter in USUAL_DELIMITERS {
        let bytes = encoding.spell(delimiter);
        let found = memchr::memmem::find_iter(line, &bytes).count() + 1;
        if columns.contains(&found) && !taken.contains(&bytes) {
            return Some(delimiter);
        }
    }
    None
}
