//! Rendering a fixed-width row.

use super::draft::{Draft, Piece, encode};
use crate::fields::column::{WIDE_BLANK, fill_bytes, repeats_null, uniform_text};
use crate::fields::storage;
use crate::layout::{Role, Slot, Spec};
use crate::plan::{Plan, RecordPlan};
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::{Align, ShiftState, Symbol};

const BLANK: Symbol = Symbol::Text(" ");
const ZERO: Symbol = Symbol::Text("0");

/// Fails with a column's index and its error. Without a draft, the columns are left blank.
pub(super) fn render(
    plan: &Plan,
    record: &RecordPlan,
    slots: &[Slot],
    draft: Option<&Draft>,
    row: &mut Vec<u8>,
) -> Result<(), (usize, Error)> {
    let mut pieces = draft.into_iter().flat_map(Draft::columns).enumerate();
    let mut piece_of = |slot: &Slot| match slot.role {
        Role::Column(_) => pieces.next(),
        _ => None,
    };
    let mut slots: Vec<_> = slots.iter().map(|slot| (slot, piece_of(slot))).collect();
    slots.sort_by_key(|(slot, _)| (slot.start, slot.width));
    let mut position = 0;
    for (slot, piece) in slots {
        fill(plan, slot.filler, &Spec::ROOT, slot.start.saturating_sub(position), row);
        position = position.max(slot.start);
        match (slot.role, piece) {
            (_, Some((index, piece))) => {
                put(plan, piece, row).map_err(|error| (index, piece.blame(error)))?
            }
            (Role::Constant(index), _) => row.extend(&record.constants[index]),
            (Role::Unused, _) => fill(plan, slot.filler, &Spec::ROOT, slot.width, row),
            _ => fill(plan, BLANK, &Spec::ROOT, slot.end().saturating_sub(position), row),
        }
        position = position.max(slot.end());
    }
    Ok(())
}

/// The header: each name at its column, cut to fit.
pub(super) fn render_names(plan: &Plan, record: &RecordPlan, row: &mut Vec<u8>) -> Result<()> {
    let mut columns: Vec<_> = record.columns(&record.slots).collect();
    columns.sort_by_key(|(slot, _)| slot.start);
    let mut position = 0;
    for (slot, spec) in columns {
        let mut plain = Spec { is_fixed: true, align: spec.align, place: spec.place, ..Spec::ROOT };
        plain.style.truncate = Some(true);
        fill(plan, BLANK, &plain, slot.start - position, row);
        let piece = Piece { spec: &plain, text: slot.name(), bytes: &[], is_null: false };
        put(plan, piece, row).map_err(|error| piece.blame(error))?;
        position = slot.end();
    }
    fill(plan, BLANK, &Spec::ROOT, record.length - position, row);
    Ok(())
}

/// Writes the symbol as often as it fits, and then blanks.
fn fill(plan: &Plan, symbol: Symbol, spec: &Spec, width: usize, row: &mut Vec<u8>) {
    if width == 0 {
        return;
    }
    let start = row.len();
    fill_bytes(symbol, spec, &plan.encoding, row);
    let (len, unit) = (row.len() - start, plan.width(&row[start..]).max(1));
    (1..width / unit).for_each(|_| row.extend_from_within(start..start + len));
    row.truncate(start + width / unit * len);
    fill(plan, BLANK, spec, width % unit, row);
}

fn blank(spec: &Spec) -> Symbol<'static> {
    if spec.shift_state == Some(ShiftState::Out) { Symbol::Text("\u{3000}") } else { BLANK }
}

fn put(plan: &Plan, piece: Piece<'_>, row: &mut Vec<u8>) -> Result<()> {
    let (spec, start) = (piece.spec, row.len());
    let text = if piece.is_null { spec.style.null_tokens()[0] } else { piece.text };
    match &spec.storage {
        _ if piece.is_null => put_null(plan, text, spec, row)?,
        Some(picture) => storage::write(plan, picture, spec, text, row)?,
        None if piece.is_raw() => put_raw(piece.bytes, spec, row)?,
        None => put_text(plan, kept_text(plan, text, spec), spec, row)?,
    }
    let (len, width) = (plan.width(&row[start..]), spec.place.width);
    let Some(slack) = width.checked_sub(len) else {
        return Err(too_wide(plan, piece, len));
    };
    let first_digit = text.find(|c: char| c.is_ascii_digit());
    let pad = match spec.style.pad.map_or(blank(spec), |pads| pads[0]) {
        // Zeros would make a number of a blank null, and nonsense of a word.
        ZERO if first_digit.is_none() && (piece.is_null || spec.kind.is_number()) => BLANK,
        pad => pad,
    };
    let value_end = row.len();
    fill(plan, pad, spec, slack, row);
    if spec.align == Align::Right && slack > 0 {
        let sign_end = first_digit.filter(|_| pad == ZERO && spec.is_zero_filled());
        let sign_len = sign_end.map_or(0, |end| plan.encoding.spell(&text[..end]).len());
        let pad_len = row.len() - value_end;
        row[start + sign_len..].rotate_right(pad_len);
    }
    Ok(())
}

fn too_wide(plan: &Plan, piece: Piece<'_>, len: usize) -> Error {
    let width = piece.spec.place.width;
    let is_in_bytes = !plan.counts_chars && len != piece.text.chars().count();
    let unit = if is_in_bytes { "bytes wide" } else { "wide" };
    let is_text = piece.spec.kind.is_verbatim();
    let remedy = is_text.then_some("to cut it, declare `truncate` on the field");
    Error::value(format_args!("is {len} {unit}, and its column only {width}")).maybe_remedy(remedy)
}

fn put_null(plan: &Plan, token: &str, spec: &Spec, row: &mut Vec<u8>) -> Result<()> {
    let (start, width) = (row.len(), spec.place.width);
    match spec.style.null_char {
        Some(null) if repeats_null(spec) => fill(plan, null, spec, width, row),
        Some(null) => {
            fill_bytes(null, spec, &plan.encoding, row);
            fill(plan, blank(spec), spec, width.saturating_sub(plan.width(&row[start..])), row);
        }
        None if spec.storage.is_some_and(|picture| picture.is_binary()) => {
            return Err(Error::value("cannot be stored in a binary or packed field")
                .remedy("declare a `null_char`"));
        }
        None => put_text(plan, token, spec, row)?,
    }
    Ok(())
}

fn put_raw(bytes: &[u8], spec: &Spec, row: &mut Vec<u8>) -> Result<()> {
    let (len, width) = (bytes.len(), spec.place.width);
    if len < width && spec.style.pad.is_none() {
        return Err(Error::value(format_args!("is {len} bytes, and would read back as {width}"))
            .remedy("fill the column, or declare a `pad`"));
    }
    row.extend(if spec.style.truncate == Some(true) { &bytes[..len.min(width)] } else { bytes });
    Ok(())
}

fn put_text(plan: &Plan, text: &str, spec: &Spec, row: &mut Vec<u8>) -> Result<()> {
    let (encoding, start) = (&plan.encoding, row.len());
    encode(text, encoding, row)?;
    let Some(state) = spec.shift_state else { return Ok(()) };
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
        let error = Error::value(format_args!("is not {}", uniform_text(state)));
        return Err(error.of_kind(ErrorKind::Encoding));
    }
    row.extend(inner);
    Ok(())
}

/// What `truncate` leaves of the text.
pub(super) fn kept_text<'t>(plan: &Plan, text: &'t str, spec: &Spec) -> &'t str {
    // What `with` writes may well be a number, so only the field itself can ask to have it cut.
    let style = if spec.member.has_with { spec.member.style } else { &spec.style };
    if style.truncate != Some(true) || !spec.kind.is_verbatim() {
        return text;
    }
    let width = spec.place.width;
    let width_to = |end: usize| {
        let mut bytes = Vec::new();
        put_text(plan, &text[..end], spec, &mut bytes).ok().map(|()| plan.width(&bytes))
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
pub(super) fn without_blanks<'t>(text: &'t str, spec: &Spec) -> &'t str {
    let is_double_byte = spec.shift_state == Some(ShiftState::Out);
    let has_wide_pad = is_double_byte || spec.style.pads().contains(&Symbol::Text("\u{3000}"));
    text.trim_matches(|c| c == ' ' || (c == WIDE_BLANK && has_wide_pad))
}
