//! A delimited cell's content: blanks, nulls, escapes and the encoding.

use super::split::Cell;
use crate::Input;
use crate::column::{Arena, Content};
use crate::layout::{Kind, ResolvedField};
use crate::plan::{Plan, begins_with};
use flatfile_dialect::{Cause, Shift, Undecodable};

/// What follows the escape in `escape_sequences`, and what it spells.
pub(crate) const SEQUENCES: [(&str, &str); 8] = [
    ("n", "\n"),
    ("r", "\r"),
    ("t", "\t"),
    ("b", "\x08"),
    ("f", "\x0C"),
    ("v", "\x0B"),
    ("0", "\0"),
    ("Z", "\x1A"),
];

pub(crate) fn content<'r>(
    plan: &Plan,
    arena: &'r Arena,
    source: &'r [u8],
    cell: Cell,
    field: &'r ResolvedField,
) -> Content<'r> {
    let whole = &source[cell.range()];
    let decode = |bytes| {
        let mut shift = cell.shift;
        let text = arena.decode(bytes, &mut shift, &plan.encoding)?;
        if shift.shows_symbols() {
            Ok(text)
        } else {
            Err(Undecodable { at: 0, len: bytes.len(), cause: Cause::UnbalancedShift })
        }
    };
    let keeps_blanks = match field.kind {
        // A tab behind the formula mark is the character itself.
        Kind::Char if field.escapes_formulas && whole.ends_with(&plan.encoding.spell("'\t")) => {
            true
        }
        Kind::Char => whole.len() == plan.encoding.unit_len(),
        kind => !field.ignores_blanks() || (kind.is_verbatim() && cell.is_quoted),
    };
    let written = if keeps_blanks { whole } else { plan.symbols.trim(whole) };
    let is_word = |bytes: &'r [u8]| match plan.encoding.is_utf8() {
        true => field.is_null_word(bytes),
        false => {
            field.has_null_word
                && decode(bytes).is_ok_and(|text| field.is_null_word(text.as_bytes()))
        }
    };
    let may_be_null = !cell.is_quoted || field.options.quoted_null == Some(true);
    let is_null_word =
        may_be_null && (is_word(written) || (written.len() < whole.len() && is_word(whole)));
    let is_empty_null =
        written.is_empty() && field.is_empty_null && (may_be_null || !field.kind.is_verbatim());

    let bytes = match plan.symbols.broad_escape().and_then(|escape| written.strip_prefix(escape)) {
        _ if !cell.may_have_escapes || plan.dialect.keep_escapes || is_null_word => written,
        Some(word)
            if is_word(word) && plan.symbols.escape_lens(written, false, &plan.lines).is_none() =>
        {
            word
        }
        _ => arena.bytes(|bytes| unescape(plan, written, cell, bytes)),
    };
    let text = if field.kind == Kind::Bytes { Ok("") } else { decode(bytes) };
    let (text, fault) = (text.ok().filter(|_| field.kind != Kind::Bytes), text.err());
    let text = text.map(|text| {
        if let Some(inside) =
            inside_text_formula(text).filter(|_| field.wraps_text && !is_null_word)
        {
            return arena.text(|value| *value += &inside.replace("\"\"", "\""));
        }
        text.strip_prefix('\'')
            .filter(|_| field.escapes_formulas && is_formula(text))
            .unwrap_or(text)
    });
    Content {
        input: Input { text, bytes, is_null: is_null_word || is_empty_null, field },
        is_null_word,
        fault,
    }
}

/// What stands in a formula such as `="007"`, with its quotes still doubled.
pub(crate) fn inside_text_formula(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("=\"")?.strip_suffix('"')?;
    inside.split("\"\"").all(|piece| !piece.contains('"')).then_some(inside)
}

/// Whether a spreadsheet would act on the text, once any apostrophes before it are gone.
#[inline]
pub(crate) fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').bytes().next().is_some_and(may_begin_formula)
}

/// Whether text that begins so may need the formula mark, or may have it.
#[inline(always)]
pub(crate) fn may_begin_formula(first: u8) -> bool {
    matches!(first, b'\'' | b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r')
}

fn unescape(plan: &Plan, written: &[u8], cell: Cell, value: &mut Vec<u8>) {
    let Plan { symbols, lines, encoding, dialect, .. } = plan;
    let mut shift: Shift = cell.shift;
    let mut at = 0;
    loop {
        let candidate = symbols.next_candidate(written, at, &mut shift);
        value.extend_from_slice(&written[at..candidate]);
        let rest = &written[candidate..];
        if rest.is_empty() {
            return;
        }
        let after_escape = symbols.broad_escape().and_then(|escape| rest.strip_prefix(escape));
        let sequence = |after: &[u8]| {
            SEQUENCES.iter().find(|(letter, _)| begins_with(after, &encoding.spell(letter)))
        };
        let (dropped, kept) = match (symbols.escape_lens(rest, cell.is_quoted, lines), after_escape)
        {
            (Some(lens), _) => lens,
            (_, Some(after)) if candidate == 0 && symbols.begins_comment(after) => {
                (rest.len() - after.len(), 0)
            }
            (_, Some(after)) if dialect.escape_sequences => match sequence(after) {
                Some((_, spelt)) => {
                    value.extend(encoding.spell(spelt));
                    (rest.len() - after.len() + encoding.unit_len(), 0)
                }
                None => (0, rest.len() - after.len()),
            },
            _ => (0, encoding.step(rest, &mut shift)),
        };
        value.extend_from_slice(&rest[dropped..dropped + kept]);
        at = candidate + dropped + kept;
    }
}
