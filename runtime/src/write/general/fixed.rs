//! Rendering a fixed-width row.

use super::draft::{Draft, DraftValue, encode};
use super::order::RowOrder;
use crate::column::fixed::storage;
use crate::column::fixed::{
    WIDE_BLANK, fill_bytes, put_national, repeats_null, uniform_text, with_insertions,
};
use crate::layout::{ResolvedField, Role, Segment, Storage};
use crate::plan::{Plan, RecordPlan};
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::{Align, Picture, ShiftState, Symbol};

const BLANK: Symbol = Symbol::Text(" ");
const WIDE_PAD: Symbol = Symbol::Text("\u{3000}");
const ZERO: Symbol = Symbol::Text("0");

/// Fails with a column's index and its error. Without a draft, the columns are left blank.
pub(in crate::write) fn render(
    plan: &Plan,
    record: &RecordPlan,
    segments: &[Segment],
    draft: Option<&Draft>,
    order: &mut RowOrder,
    row: &mut Vec<u8>,
) -> Result<(), (usize, Error)> {
    let mut position = 0;
    for &(segment, index) in order.of(segments) {
        let segment = &segments[segment];
        fill(
            plan,
            segment.filler,
            &ResolvedField::ROOT,
            segment.start.saturating_sub(position),
            row,
        );
        position = position.max(segment.start);
        match (segment.role, draft.and_then(|draft| draft.column(index))) {
            (Role::Column(_), Some(piece)) => {
                put(plan, piece, row).map_err(|error| (index, piece.blame(error)))?
            }
            (Role::Constant(index), _) => row.extend(&record.constants[index]),
            (Role::Unused, _) => {
                fill(plan, segment.filler, &ResolvedField::ROOT, segment.width, row)
            }
            _ => {
                fill(plan, BLANK, &ResolvedField::ROOT, segment.end().saturating_sub(position), row)
            }
        }
        position = position.max(segment.end());
    }
    Ok(())
}

/// The header: each name at its column, cut to fit.
pub(in crate::write) fn render_names(
    plan: &Plan,
    record: &RecordPlan,
    row: &mut Vec<u8>,
) -> Result<()> {
    let mut columns: Vec<_> = record.columns(&record.segments).collect();
    columns.sort_by_key(|(segment, _)| segment.start);
    let mut position = 0;
    for (segment, field) in columns {
        let mut plain = ResolvedField {
            is_fixed: true,
            align: field.align,
            place: field.place,
            ..ResolvedField::ROOT
        };
        plain.options.truncate = Some(true);
        fill(plan, BLANK, &plain, segment.start - position, row);
        let piece = DraftValue { field: &plain, text: segment.name(), bytes: &[], is_null: false };
        put(plan, piece, row).map_err(|error| piece.blame(error))?;
        position = segment.end();
    }
    fill(plan, BLANK, &ResolvedField::ROOT, record.length - position, row);
    Ok(())
}

/// Writes the symbol as often as it fits, and then blanks.
fn fill(plan: &Plan, symbol: Symbol, field: &ResolvedField, width: usize, row: &mut Vec<u8>) {
    if width == 0 {
        return;
    }
    let start = row.len();
    fill_bytes(symbol, field, &plan.encoding, row);
    let (len, unit) = (row.len() - start, plan.width(&row[start..]).max(1));
    if let [byte] = row[start..] {
        return row.resize(start + width, byte);
    }
    (1..width / unit).for_each(|_| row.extend_from_within(start..start + len));
    row.truncate(start + width / unit * len);
    fill(plan, BLANK, field, width % unit, row);
}

fn blank(field: &ResolvedField) -> Symbol<'static> {
    if field.shift_state == Some(ShiftState::Out) { WIDE_PAD } else { BLANK }
}

pub(super) fn put(plan: &Plan, piece: DraftValue<'_>, row: &mut Vec<u8>) -> Result<()> {
    let (field, start) = (piece.field, row.len());
    let text = if piece.is_null { field.options.null_tokens()[0] } else { piece.text };
    match &field.picture() {
        _ if piece.is_null => put_null(plan, text, field, row)?,
        Some(picture) => storage::write(plan, picture, field, text, row)?,
        None if piece.is_raw() => put_raw(piece.bytes, field, row)?,
        None => put_text(plan, kept_text(plan, text, field), field, row)?,
    }
    if field.is_open_area() {
        return Ok(());
    }
    let (len, width) = (plan.width(&row[start..]), field.place.width);
    let Some(slack) = width.checked_sub(len) else {
        return Err(too_wide(plan, piece, len));
    };
    let first_digit = text.find(|c: char| c.is_ascii_digit());
    let pad = match field.options.pad.map_or(blank(field), |pads| pads[0]) {
        // Zeros would make a number of a blank null, and nonsense of a word.
        ZERO if first_digit.is_none() && (piece.is_null || field.kind.is_number()) => BLANK,
        pad => pad,
    };
    let value_end = row.len();
    fill(plan, pad, field, slack, row);
    if field.align == Align::Right && slack > 0 {
        let sign_end = first_digit.filter(|_| pad == ZERO && field.is_zero_filled());
        let sign_len = sign_end
            .filter(|&end| end > 0)
            .map_or(0, |end| plan.encoding.spell(&text[..end]).len());
        let pad_len = row.len() - value_end;
        row[start + sign_len..].rotate_right(pad_len);
    }
    Ok(())
}

fn too_wide(plan: &Plan, piece: DraftValue<'_>, len: usize) -> Error {
    let width = piece.field.place.width;
    let is_in_bytes = !plan.counts_chars && len != piece.text.chars().count();
    let unit = if is_in_bytes { "bytes wide" } else { "wide" };
    // What `with` writes may be a number, which cutting would change.
    let is_text = piece.field.kind.is_verbatim() && !piece.field.decl.has_with() && !piece.is_null;
    let remedy = is_text.then_some("to cut it, declare `truncate` on the field");
    Error::value(format_args!("is {len} {unit}, and its column only {width}")).maybe_remedy(remedy)
}

fn put_null(plan: &Plan, token: &str, field: &ResolvedField, row: &mut Vec<u8>) -> Result<()> {
    let (start, width) = (row.len(), field.place.width);
    match (field.options.null_chars().first().copied(), field.picture().filter(Picture::is_binary))
    {
        (Some(null), _) if repeats_null(field) => fill(plan, null, field, width, row),
        (Some(null), _) => {
            fill_bytes(null, field, &plan.encoding, row);
            fill(plan, blank(field), field, width.saturating_sub(plan.width(&row[start..])), row);
        }
        (None, Some(picture)) if field.has_null_word => {
            storage::write(plan, &picture, field, token, row)?
        }
        (None, Some(_)) => {
            return Err(Error::value("cannot be stored in a binary or packed field")
                .remedy("declare a `null_char`, or on the field a number as its `null`"));
        }
        (None, None) => put_text(plan, token, field, row)?,
    }
    Ok(())
}

fn put_raw(bytes: &[u8], field: &ResolvedField, row: &mut Vec<u8>) -> Result<()> {
    let (len, width) = (bytes.len(), field.place.width);
    if len < width && field.options.pad.is_none() {
        return Err(Error::value(format_args!("is {len} bytes, and would read back as {width}"))
            .remedy(if field.decl.is_area() {
                "give all the bytes of the choice"
            } else {
                "fill the column, or declare a `pad`"
            }));
    }
    row.extend(if field.options.truncate == Some(true) { &bytes[..len.min(width)] } else { bytes });
    Ok(())
}

fn put_text(plan: &Plan, text: &str, field: &ResolvedField, row: &mut Vec<u8>) -> Result<()> {
    let (encoding, start) = (&plan.encoding, row.len());
    match &field.storage {
        Storage::National => put_national(text, field, row),
        Storage::EditedText(mask) => encode(&with_insertions(text, mask, field), encoding, row)?,
        _ => encode(text, encoding, row)?,
    }
    let Some(state) = field.shift_state else { return Ok(()) };
    let bytes = row.split_off(start);
    let inner = encoding.without_shifts(&bytes);
    let is_uniform = match state {
        _ if text.is_empty() => true,
        ShiftState::In => bytes.len() == text.chars().count(),
        ShiftState::Out if encoding.has_shifts() => {
            inner.len() < bytes.len() && !inner.iter().any(|&byte| encoding.begins_shift(byte))
        }
        ShiftState::Out => bytes.len() == 2 * text.chars().count(),
    };
    if !is_uniform {
        let error = Error::value(format_args!("is not {}", uniform_text(field)));
        return Err(error.of_kind(ErrorKind::Encoding));
    }
    row.extend(inner);
    Ok(())
}

/// What `truncate` leaves of the text.
pub(in crate::write) fn kept_text<'t>(
    plan: &Plan,
    text: &'t str,
    field: &ResolvedField,
) -> &'t str {
    // What `with` writes may well be a number, so only the field itself can ask to have it cut.
    let options = if field.decl.has_with() { field.decl.options } else { &field.options };
    if options.truncate != Some(true) || !field.kind.is_verbatim() {
        return text;
    }
    let width = field.place.width;
    let is_plain = field.shift_state.is_none()
        && !matches!(field.storage, Storage::National | Storage::EditedText(_));
    if text.is_ascii() && plan.encoding.extends_ascii() && is_plain {
        return &text[..text.len().min(width)];
    }
    let width_to = |end: usize| {
        let mut bytes = Vec::new();
        put_text(plan, &text[..end], field, &mut bytes).ok().map(|()| plan.width(&bytes))
    };
    let fits = |&end: &usize| width_to(end).is_some_and(|len| len <= width);
    if fits(&text.len()) {
        return text;
    }
    let ends = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let ends: Vec<_> = ends.take(width + 2).collect();
    let first_misfit = ends.partition_point(fits).clamp(1, ends.len() - 1);
    let end = ends[first_misfit - 1];
    // A character that cannot be written is an error, and no place to cut.
    let is_unwritable = width_to(ends[first_misfit]).is_none() && width_to(end) < Some(width);
    if is_unwritable { text } else { &text[..end] }
}

/// The text without the blanks that its column may add or take.
pub(in crate::write) fn without_blanks<'t>(text: &'t str, field: &ResolvedField) -> &'t str {
    let is_double_byte = field.shift_state == Some(ShiftState::Out);
    let has_wide_pad = is_double_byte || field.options.pads().contains(&WIDE_PAD);
    text.trim_matches(|c| c == ' ' || (c == WIDE_BLANK && has_wide_pad))
}
