//! Rendering a fixed-width row.

use super::draft::{Draft, Piece, encode};
use crate::fields::column::{WIDE_BLANK, fill_bytes, repeats_null};
use crate::fields::storage;
use crate::layout::{Role, Slot, Spec};
use crate::plan::{Plan, RecordPlan};
use crate::{Error, ErrorKind, Result};
use flatfile_dialect::{Align, ShiftState, Symbol};

const BLANK: Symbol = Symbol::Text(" ");

/// Fails with a column's index and its error. Without a draft, the columns are left blank.
pub(super) fn render(
    plan: &Plan,
    record: &RecordPlan,
    slots: &[Slot],
    draft: Option<&Draft>,
    row: &mut Vec<u8>,
) -> Result<(), (usize, Error)> {
    let mut pieces = draft.into_iter().flat_map(Draft::columns).enumerate();
    let with_piece = |slot| {
        (
            slot,
            if matches!(slot, &Slot { role: Role::Column(_), .. }) { pieces.next() } else { None },
        )
    };
    let mut slots: Vec<_> = slots.iter().map(with_piece).collect();
    slots.sort_by_key(|(slot, _)| (slot.start, slot.width));
    let mut position = 0;
    for (slot, piece) in slots {
        fill(plan, slot.filler, &Spec::ROOT, slot.start.saturating_sub(position), row);
        match (slot.role, piece) {
            (_, Some((index, piece))) => {
                put(plan, piece, row).map_err(|error| (index, piece.blame(error)))?
            }
            (Role::Constant(index), _) => row.extend(&record.constants[index]),
            (Role::Unused, _) => fill(plan, slot.filler, &Spec::ROOT, slot.width, row),
            _ => fill(
                plan,
                BLANK,
                &Spec::ROOT,
                slot.end().saturating_sub(position.max(slot.start)),
                row,
            ),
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
    let (width, mut pad) = (spec.place.width, spec.style.pad.map_or(blank(spec), |pads| pads[0]));
    let mut text = piece.text;
    match (spec.style.null_char, &spec.storage) {
        (Some(null), _) if piece.is_null && repeats_null(spec) => {
            fill(plan, null, spec, width, row)
        }
        (Some(null), _) if piece.is_null => {
            fill_bytes(null, spec, &plan.encoding, row);
            fill(plan, blank(spec), spec, width.saturating_sub(plan.width(&row[start..])), row);
        }
        (_, Some(picture)) if piece.is_null && picture.is_binary() => {
            return Err(Error::value("cannot be stored in a binary or packed field")
                .remedy("declare a `null_char`"));
        }
        _ if piece.is_null => {
            text = spec.style.null_tokens()[0];
            encode_column(plan, text, spec, row)?;
        }
        (_, Some(picture)) => storage::write(plan, picture, spec, text, row)?,
        _ if piece.is_raw() => {
            row.extend(
                &piece.bytes[..piece.bytes.len().min(if spec.style.truncate == Some(true) {
                    width
                } else {
                    usize::MAX
                })],
            );
            if piece.bytes.len() < width && spec.style.pad.is_none() {
                let predicate =
                    format_args!("is {} bytes, and would read back as {width}", piece.bytes.len());
                return Err(Error::value(predicate).remedy("fill the column, or declare a `pad`"));
            }
        }
        _ => encode_column(plan, kept_text(plan, text, spec), spec, row)?,
    }
    let len = plan.width(&row[start..]);
    let Some(slack) = width.checked_sub(len) else {
        let remedy = spec.kind.is_verbatim().then_some("to cut it, declare `truncate`");
        return Err(Error::value(format_args!("is {len} wide, and its column only {width}"))
            .maybe_remedy(remedy));
    };
    let first_digit = text.find(|c: char| c.is_ascii_digit());
    if pad == Symbol::Text("0") && first_digit.is_none() && (piece.is_null || spec.kind.is_number())
    {
        pad = BLANK;
    }
    fill(plan, pad, spec, slack, row);
    if spec.align == Align::Right && slack > 0 {
        let sign =
            first_digit.filter(|&at| at > 0 && pad == Symbol::Text("0") && spec.is_zero_filled());
        let (sign_len, pad_len) = (
            sign.map_or(0, |at| plan.encoding.spell(&text[..at]).len()),
            row.len() - start - plan.advance(&row[start..], len).unwrap_or(0),
        );
        row[start + sign_len..].rotate_right(pad_len);
    }
    Ok(())
}

fn encode_column(plan: &Plan, text: &str, spec: &Spec, row: &mut Vec<u8>) -> Result<()> {
    let (encoding, start) = (&plan.encoding, row.len());
    encode(text, encoding, row)?;
    let Some(state) = spec.shift_state else { return Ok(()) };
    let bytes = row.split_off(start);
    let inner = encoding.without_shifts(&bytes);
    let is_uniform = match state {
        ShiftState::In => bytes.len() == text.chars().count(),
        ShiftState::Out if encoding.has_shifts() => {
            text.is_empty()
                || (inner.len() < bytes.len()
                    && !inner.iter().any(|&byte| encoding.begins_shift(byte)))
        }
        ShiftState::Out => bytes.len() == 2 * text.chars().count(),
    };
    row.extend(inner);
    let wanted = if state == ShiftState::Out { "double" } else { "single" };
    let error = || {
        Error::value(format_args!("is not all {wanted}-byte characters, as `shift_state` declares"))
    };
    if is_uniform { Ok(()) } else { Err(error().of_kind(ErrorKind::Encoding)) }
}

/// What `truncate` leaves of the text.
pub(super) fn kept_text<'t>(plan: &Plan, text: &'t str, spec: &Spec) -> &'t str {
    if spec.style.truncate != Some(true)
        || !spec.kind.is_verbatim()
        || (spec.member.has_with && spec.member.style.truncate.is_none())
    {
        return text;
    }
    let fits = |&end: &usize| {
        let mut bytes = Vec::new();
        encode_column(plan, &text[..end], spec, &mut bytes).is_ok()
            && plan.width(&bytes) <= spec.place.width
    };
    let mut bytes = Vec::new();
    let ends: Vec<_> = text
        .char_indices()
        .map(|(at, _)| at)
        .chain([text.len()])
        .take(spec.place.width + 1)
        .collect();
    let kept = &text[..ends[ends.partition_point(fits).max(1) - 1]];
    // A character that cannot be written is an error, and no place to cut.
    let next = text[kept.len()..].chars().next().map_or(0, char::len_utf8);
    let has_room = encode_column(plan, kept, spec, &mut bytes).is_ok()
        && plan.width(&bytes) < spec.place.width;
    if has_room && encode_column(plan, &text[..kept.len() + next], spec, &mut bytes).is_err() {
        text
    } else {
        kept
    }
}

/// The text without the blanks that its column may add or take.
pub(super) fn without_blanks<'t>(text: &'t str, spec: &Spec) -> &'t str {
    text.trim_matches(|c| {
        c == ' ' || (c == WIDE_BLANK && spec.shift_state == Some(ShiftState::Out))
    })
}
