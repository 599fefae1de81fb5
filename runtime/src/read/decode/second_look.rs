//! The fast path's second look at a column, out of line: quotes, blanks, pads, nulls, other
//! encodings and short rows. It allocates nothing, and leaves every doubt to the general path.

use crate::Field;
use crate::column::fixed::{repeats_null, storage};
use crate::layout::{Kind, ResolvedField};
use crate::raw::Padded;
use crate::read::view::may_be_refused;
use crate::read::{Block, Row, RowView};
use crate::value::{FastCell, Scaled};
use flatfile_dialect::{Align, Missing, Picture, SignPlace, Symbol, Usage};

/// What a column holds, once all that surrounds its value is gone.
pub(super) enum Found<'r> {
    /// Text that stands in the input as it is.
    Cell(FastCell<'r>),
    /// Text that has been decoded or unescaped.
    Text(&'r str),
    Number(Scaled),
    Null,
}

impl<'r> Found<'r> {
    /// `any` is any bytes of the input, for the text that has none of its own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value<T: Field<'r>>(self, field: &ResolvedField, any: Padded<'r>) -> Option<T> {
        match self {
            Found::Null => T::__null(),
            Found::Number(number) => T::__from_scaled(number, field),
            Found::Cell(cell) if T::KIND.is_textual() => T::__parse_fast(cell, field),
            Found::Text(text) if T::KIND.is_textual() => {
                T::__parse_fast(FastCell { bytes: any, text }, field)
            }
            Found::Cell(FastCell { text, .. }) | Found::Text(text) => T::__parse_word(text, field),
        }
    }
}

/// The value in a delimited cell that needs no unescaping or decoding.
#[inline(never)]
pub(super) fn cell_value<'r, T: Field<'r>>(
    block: &Block,
    bytes: Padded<'r>,
    text: &'r str,
    is_quoted: bool,
    field: &ResolvedField,
) -> Option<T> {
    cell(block, FastCell { bytes, text }, is_quoted, field)?.value(field, bytes)
}

/// The value in a fixed-width row or past a row's end, and failing that the general path's answer.
/// A second call at each field would cost the inlined attempts their registers.
#[cold]
#[inline(never)]
pub(super) fn or_general<'r, T: Field<'r>>(
    view: RowView<'r>,
    field: &'static ResolvedField,
    at: usize,
) -> Option<T> {
    if field.fast.has_second_look
        && let Some(found) = in_row(view.block, view.row, field, at)
        && let Some(value) = found.value(field, view.block.buffer.padded().take(0))
    {
        return Some(value);
    }
    super::general::value(view, field, at)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn cell<'r>(
    block: &Block,
    whole: FastCell<'r>,
    is_quoted: bool,
    field: &ResolvedField,
) -> Option<Found<'r>> {
    let is_verbatim = field.kind.is_verbatim();
    let mut cell = whole;
    if may_be_refused(&block.plan, whole.text, field) {
        return None;
    } else if field.ignores_blanks() && !(is_verbatim && is_quoted) && has_blank_edge(whole.text) {
        cell = narrowed(whole, whole.text.trim_matches(' '));
        // A space is no blank where the dialect has a use for it, and alone it may be a character.
        let blanks = &block.plan.symbols.blanks;
        let is_doubtful = !(blanks.len() == 2 || matches!(&blanks[..], [blank] if blank == b" "))
            || (matches!(field.kind, Kind::Char) && cell.text.is_empty());
        if is_doubtful || has_blank_edge(cell.text) || field.is_null_word(whole.text.as_bytes()) {
            return None;
        }
    }
    let may_be_null = !is_quoted || matches!(field.options.quoted_null, Some(true));
    match cell.text.as_bytes() {
        [] if field.is_nullable() && field.is_empty_null && (may_be_null || !is_verbatim) => {
            Some(Found::Null)
        }
        [] if !is_verbatim => None,
        [b'\'', ..] if field.escapes_formulas => None,
        [b'=', ..] if field.wraps_text => None,
        bytes if may_be_null && field.is_null_word(bytes) => Some(Found::Null),
        _ => Some(Found::Cell(cell)),
    }
}

#[inline(always)]
pub(super) fn has_blank_edge(text: &str) -> bool {
    matches!(text.as_bytes(), [b' ' | b'\t', ..] | [.., b' ' | b'\t'])
}

/// The text of a formula such as `="007"`, if it has no quotes of its own.
#[inline(always)]
pub(super) fn unwrapped(cell: FastCell<'_>) -> Option<FastCell<'_>> {
    let text = cell.text.strip_prefix("=\"")?.strip_suffix('"')?;
    (!text.bytes().any(|byte| byte == b'"')).then(|| narrowed(cell, text))
}

/// The part of the cell that `text`, a part of its text, takes.
#[inline(always)]
fn narrowed<'r>(cell: FastCell<'r>, text: &'r str) -> FastCell<'r> {
    let start = text.as_ptr().addr() - cell.text.as_ptr().addr();
    FastCell { bytes: cell.bytes.skip(start).take(text.len()), text }
}

pub(super) fn in_row<'r>(
    block: &'r Block,
    row: &Row,
    field: &ResolvedField,
    at: usize,
) -> Option<Found<'r>> {
    let plan = &*block.plan;
    if plan.is_general_only {
        return None;
    } else if !field.is_fixed {
        let has_cell = matches!(plan.column(at), Some(column) if column < row.cells.len as usize);
        return if has_cell { None } else { absent(block, field) };
    }
    let (start, len) = (row.fast.start as usize, row.fast.len as usize);
    // A narrowed copy has a byte for each position, but only its ASCII is what the file holds.
    let is_narrowed = row.fast.range() != row.data.range();
    if len == 0 || (is_narrowed && field.options.null_char.is_some()) {
        return None;
    } else if at >= len {
        return absent(block, field);
    }
    let (input, is_ebcdic) = (block.buffer.padded(), plan.fast.reads_translated);
    let raw = input.part(start, len)?.skip(at).take(field.place.width);
    let ascii =
        if is_ebcdic { input.part(block.buffer.to_shadow(start + at), raw.len())? } else { raw };
    let may_be_cut = field.picture().is_none()
        && !field.kind.is_temporal()
        && matches!(field.align, Align::Left);
    if raw.len() < field.place.width && !may_be_cut {
        return None;
    } else if has_null_char(field, raw.bytes(), ascii.bytes()) {
        return field.is_nullable().then_some(Found::Null);
    } else if let Some(picture) = &field.picture() {
        return stored(picture, field, raw, ascii, is_ebcdic);
    }
    let padded = match ascii.ascii(0..ascii.len()) {
        Some(text) => text,
        None => wide_text(block, row, at, raw.len(), raw.len())?,
    };
    if may_be_refused(plan, padded, field) { None } else { column(padded, field) }
}

/// The text of the first `len` positions of a fixed-width column that is not all ASCII.
#[inline(never)]
pub(super) fn wide_text<'r>(
    block: &'r Block,
    row: &Row,
    at: usize,
    width: usize,
    len: usize,
) -> Option<&'r str> {
    let (encoding, whole) = (
        &block.plan.encoding,
        block.buffer.padded().part(row.fast.start as usize, row.fast.len as usize)?,
    );
    let kept = whole.part(at, width).filter(|_| len > 0)?.take(len);
    match row.fast.start == row.data.start {
        true if encoding.is_utf8() => str::from_utf8(kept.bytes()).ok(),
        true if encoding.is_single_byte() => {
            block.plan.page()?.decode(kept.bytes(), &block.rewritten)
        }
        false if encoding.is_utf8() => {
            let start = row.data.start as usize + whole.take(at).widened_len();
            block.buffer.utf8(start..start + kept.widened_len())
        }
        _ => None,
    }
}

/// What a field is when the row ends before it.
fn absent<'r>(block: &Block, field: &ResolvedField) -> Option<Found<'r>> {
    let dialect = &block.plan.dialect;
    let is_text = matches!(field.kind, Kind::Text) && field.picture().is_none();
    match dialect.missing_columns {
        Some(Missing::Pad) if !dialect.line_sequential => None,
        _ if field.is_optional => Some(Found::Null),
        _ if dialect.line_sequential && is_text && !field.is_nullable() => Some(Found::Text("")),
        _ => None,
    }
}

fn has_null_char(field: &ResolvedField, raw: &[u8], ascii: &[u8]) -> bool {
    field.options.null_chars().iter().any(|&null| {
        let (null, bytes) = match null {
            Symbol::Byte(null) => (null, raw),
            Symbol::Text(null) => (null.as_bytes()[0], ascii),
        };
        match repeats_null(field) {
            true => bytes.len() == field.place.width && bytes.iter().all(|&byte| byte == null),
            false => bytes.first() == Some(&null),
        }
    })
}

fn stored<'r>(
    picture: &Picture,
    field: &ResolvedField,
    raw: Padded<'_>,
    ascii: Padded<'_>,
    is_ebcdic: bool,
) -> Option<Found<'r>> {
    let blanks = if picture.is_binary() { 0 } else { ascii.leading(b' ') };
    if blanks == ascii.len() && field.reads_blanks_as_zero() {
        let scale = picture.scale.try_into().ok()?;
        return Some(Found::Number(Scaled { is_negative: false, digits: 0, scale }));
    } else if blanks == ascii.len() {
        return (field.is_nullable() && field.is_empty_null).then_some(Found::Null);
    }
    let blanks = if matches!(picture.usage, Usage::Zoned) { blanks } else { 0 };
    // Blanks may stand for leading zeros, but not for a sign.
    let has_room_for_digits = match picture.sign {
        Some(SignPlace { leading: true, separate: true }) => blanks == 0,
        Some(SignPlace { separate: true, .. }) => blanks + 1 < ascii.len(),
        _ => true,
    };
    if field.has_null_word || !has_room_for_digits {
        return None;
    }
    storage::fast(picture, raw.skip(blanks), ascii.skip(blanks), is_ebcdic).map(Found::Number)
}

fn column<'r>(padded: &'r str, field: &ResolvedField) -> Option<Found<'r>> {
    let bare = without_padding(padded, field)?;
    let is_verbatim = field.kind.is_verbatim();
    if field.has_null_word {
        for token in field.options.null_tokens() {
            let word = without_padding(token, field)?.trim_end_matches(' ');
            if !token.is_empty() && word == bare.trim_end_matches(' ') {
                return field.is_nullable().then_some(Found::Null);
            }
        }
    }
    // Zeros that were taken for pads are the number 0.
    if bare.is_empty() && field.kind.is_number() && padded.contains('0') {
        None
    } else if field.is_nullable()
        && field.is_empty_null
        && (bare.is_empty() || padded.bytes().all(|byte| byte == b' '))
    {
        Some(Found::Null)
    } else if is_verbatim {
        Some(Found::Text(if field.options.trim == Some(false) { padded } else { bare }))
    } else {
        (!bare.is_empty() && !has_blank_edge(bare)).then_some(Found::Text(bare))
    }
}

/// Zeros that fill a number stay, as they do not change its value.
#[inline(always)]
fn without_padding<'t>(padded: &'t str, field: &ResolvedField) -> Option<&'t str> {
    let (bytes, mut kept) = (padded.as_bytes(), 0..padded.len());
    let blanks = u128::from(field.ignores_blanks()) << b' ';
    let (before, after) = match field.align {
        Align::Left => (blanks, blanks | field.fast.pads),
        Align::Right => (blanks | field.fast.pads, blanks),
    };
    let is_in = |set: u128, byte: u8| byte.is_ascii() && set >> byte & 1 != 0;
    while kept.start < kept.end && is_in(after, bytes[kept.end - 1]) {
        kept.end -= 1;
    }
    while kept.start < kept.end && is_in(before, bytes[kept.start]) {
        kept.start += 1;
    }
    padded.get(kept)
}
