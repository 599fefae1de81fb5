//! Under `strict`, whether a fixed-width row's numbers are aligned and padded as declared.

use crate::Error;
use crate::column::fixed::storage::takes_liberties;
use crate::error::quoted_bytes;
use crate::layout::{ResolvedField, Role};
use crate::read::explain;
use crate::read::view::RowView;
use flatfile_dialect::{Align, Symbol};

/// The error of each number that is not goes to the row's outcome.
pub(super) fn has_sound_padding(view: RowView<'_>) -> bool {
    let (record, mut own, mut is_sound) = (view.record(), Vec::new(), true);
    let is_measured = record.tree.is_dynamic || record.tree.has_spare_segments();
    if is_measured {
        view.lay_out(&mut own);
    }
    for segment in if is_measured { &own } else { &record.segments } {
        if let Role::Column(index) = segment.role
            && let field = &record.tree.fields[index]
            && field.kind.is_number()
            && !field.is_binary()
            && let Some(span) = view.span(&(segment.start..segment.end()))
            && let column = &view.source()[span]
            && !is_plainly_sound(view, column, field)
        {
            is_sound &= check(view, column, field, segment.start);
        }
    }
    is_sound
}

/// The usual column, known without decoding: a right-aligned number behind its blanks or zeros.
#[inline]
fn is_plainly_sound(view: RowView<'_>, column: &[u8], field: &ResolvedField) -> bool {
    let is_plain = field.align == Align::Right
        && view.plan().encoding.extends_ascii()
        && column.last().is_some_and(u8::is_ascii_digit);
    is_plain
        && match (field.fast.pad, field.picture()) {
            (_, Some(picture)) => picture.mask.is_none() && !column.contains(&b' '),
            (Some(b'0'), _) => column[0].is_ascii_digit(),
            (Some(b' '), _) => matches!(
                column.trim_ascii_start(),
                [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] | [b'0'] | [b'0', b'.', ..]
            ),
            _ => false,
        }
}

fn check<'r>(view: RowView<'r>, column: &'r [u8], field: &'r ResolvedField, at: usize) -> bool {
    let encoding = &view.plan().encoding;
    let text = view.scratch.arena.decode(column, &mut flatfile_dialect::Shift::Initial, encoding);
    let Some(flaw) = text.ok().and_then(|text| flaw(view, text, field)) else { return true };
    // A null has no digits to align, and what is no number at all gets a better error later.
    if !matches!(view.content(field, at), Ok(Some(content)) if !content.input.is_null) {
        return true;
    }
    let error = Error::value(format_args!("{flaw}, which `strict` refuses"));
    explain::fail_with(view, field, at, None, error.about(quoted_bytes(column, encoding)));
    false
}

fn flaw(view: RowView<'_>, column: &str, field: &ResolvedField) -> Option<&'static str> {
    let is_pad = |character: char| {
        field.options.pads().iter().any(|pad| match *pad {
            // Blanks make up what a pad of several bytes leaves over.
            Symbol::Text(pad) => {
                pad.starts_with(character) || (character == ' ' && !pad.is_ascii())
            }
            Symbol::Byte(pad) => view.plan().encoding.character(pad) == Some(character),
        })
    };
    if let Some(mask) = field.picture().and_then(|picture| picture.mask) {
        return takes_liberties(&mask, column).then_some("is not edited as its picture says");
    } else if field.picture().is_some() && field.align == Align::Left {
        return column.starts_with(' ').then_some("is not aligned to the left");
    } else if field.picture().is_some() {
        let takes_blanks = field.options.pad.is_some() && is_pad(' ');
        return (column.contains(' ') && !takes_blanks).then_some("has blanks in place of digits");
    }
    // Zeros would make nonsense of a word such as `inf`, so blanks fill its column.
    if field.is_zero_filled() && !column.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (before, after) = field.options.adds_blanks();
    let column = if before { column.trim_start_matches(' ') } else { column };
    let column = if after { column.trim_end_matches(' ') } else { column };
    let (number, is_misaligned) = match field.align {
        Align::Left => (column.trim_end_matches(is_pad), column.starts_with(' ')),
        Align::Right => (column.trim_start_matches(is_pad), column.ends_with(' ')),
    };
    let (sign, digits) = number.split_at(number.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let has_zero_fill = matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..])
        && !sign.ends_with(field.options.decimal_mark());
    // A type of the user's own may write zeros for itself.
    let is_own_spelling = field.decl.shape.is_built_in && !field.decl.has_with();
    if is_misaligned {
        Some(match field.align {
            Align::Left => "is not aligned to the left",
            Align::Right => "is not aligned to the right",
        })
    } else if number.starts_with(' ') || number.ends_with(' ') {
        Some("is padded with blanks in place of its `pad`")
    } else if has_zero_fill && is_own_spelling && !field.is_zero_filled() {
        Some("is padded with zeros that no `pad` declares")
    } else {
        None
    }
}
