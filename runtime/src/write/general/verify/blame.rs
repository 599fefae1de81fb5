//! Which value is the reason that a row would not read back.

use super::expected::{Expected, Outline, Placed, Refusal};
use crate::column::Content;
use crate::column::delimited::split::split;
use crate::column::fixed::repeats_null;
use crate::error::{quoted, quoted_bytes};
use crate::layout::Kind;
use crate::plan::Plan;
use crate::write::general::delimited::{Manner, Renderer};
use crate::write::general::draft::DraftValue;
use crate::write::general::fixed::{kept_text, without_blanks};
use crate::{Error, Result};

/// The value that has made a row fall apart, if it is one alone.
pub(in crate::write) fn culprit(expected: &Expected<'_>, outline: &Outline<'_>) -> Option<Refusal> {
    let plan = &**expected.plan;
    expected.values(outline).find_map(|value| {
        let error = merged_null(plan, &value).or_else(|| unprotected_symbol(plan, value.piece))?;
        Some(value.refuse(error))
    })
}

fn merged_null(plan: &Plan, Placed { piece, position, .. }: &Placed<'_>) -> Option<Error> {
    let is_empty = piece.is_null && piece.field.options.null_tokens()[0].is_empty();
    let option = match plan.symbols.splits_at_blanks {
        true => "delimiter = blanks",
        false if plan.dialect.merge_delimiters && *position > 0 => "merge_delimiters",
        false => return None,
    };
    is_empty.then(|| {
        Error::value(format_args!("would vanish under `{option}`"))
            .remedy("declare a `null` token that is not empty")
    })
}

fn unprotected_symbol(plan: &Plan, piece: DraftValue<'_>) -> Option<Error> {
    let Plan { symbols, lines, encoding, dialect, .. } = plan;
    let bytes = [&encoding.spell(piece.text), piece.bytes].concat();
    let named = [
        ("a line end", &lines.ends[..]),
        ("the escape", symbols.escape.as_slice()),
        ("the quote", symbols.quote.as_slice()),
        ("the delimiter", &symbols.delimiters),
    ];
    let holds = |symbol: &Vec<u8>| encoding.contains(&bytes, symbol);
    let (name, _) = named.into_iter().find(|(_, symbols)| symbols.iter().any(holds))?;
    let why = match dialect.fixed {
        true => "a fixed-width line cannot carry",
        false if stays_one_field(plan, piece) => return None,
        false => "no declared `quote` or `escape` can protect there",
    };
    Some(Error::value(format_args!("holds {name}, which {why}")))
}

fn stays_one_field(plan: &Plan, piece: DraftValue<'_>) -> bool {
    let (mut row, mut cells) = (Vec::new(), Vec::new());
    let is_rendered =
        Renderer::new(plan, Manner::Preferred, &mut row, &mut Vec::new()).put(0, piece).is_ok();
    let end = row.len();
    row.extend(&plan.lines.written);
    let outcome = split(plan, &row, 0, true, &mut cells);
    is_rendered && cells.len() == 1 && matches!(outcome, Some((line, None)) if line.end == end)
}

/// Fails unless the content is the value, but for the losses that its options ask for.
pub(in crate::write) fn compare(
    plan: &Plan,
    piece: DraftValue<'_>,
    content: Option<Content<'_>>,
) -> Result<()> {
    let field = piece.field;
    let is_taken_for_null = (field.is_optional
        && content.is_none_or(|content| content.input.is_null))
        || content.is_some_and(|content| content.is_null_word && !field.decl.is_rest());
    // As in PowerCenter, a null character that does not divide its column leaves blanks.
    let may_lose_null = field.options.null_char.is_some() && repeats_null(field);
    let (text, bytes) =
        content.map_or((Some(""), &[][..]), |content| (content.input.text, content.input.bytes));
    match (piece.is_null, is_taken_for_null) {
        (true, true) => Ok(()),
        (true, false)
            if may_lose_null && matches!(field.kind, Kind::Text | Kind::Bytes | Kind::Char) =>
        {
            Ok(())
        }
        (true, false) if may_lose_null => {
            Err(Error::value("would not read back, as its `null_char` does not fill the column"))
        }
        (true, false) => {
            Err(Error::value("would not read back as one").remedy("declare a `null` token"))
        }
        (false, true) => {
            let is_blank_text = piece.text.trim().is_empty() && field.kind.is_verbatim();
            let remedy = is_blank_text.then_some("declare a `null` token that is not empty");
            Err(Error::value("would read back as null").maybe_remedy(remedy))
        }
        (false, false) if is_same(plan, piece, text, bytes) => Ok(()),
        (false, false) => {
            let found = text.map_or_else(|| quoted_bytes(bytes, &plan.encoding), quoted);
            let remedy = fills_column(plan, piece, bytes)
                .then_some("if every value fills the column, declare `trim = false` on the field");
            Err(Error::value(format_args!("would read back as {found}")).maybe_remedy(remedy))
        }
    }
}

/// Whether the column holds the text and no padding, so that `trim = false` would give it back.
fn fills_column(plan: &Plan, piece: DraftValue<'_>, column: &[u8]) -> bool {
    let field = piece.field;
    field.is_fixed
        && field.kind == Kind::Text
        && field.picture().is_none()
        && column == plan.encoding.spell(kept_text(plan, piece.text, field))
}

fn is_same(plan: &Plan, piece: DraftValue<'_>, text: Option<&str>, bytes: &[u8]) -> bool {
    let field = piece.field;
    let is_own_text =
        field.kind.is_textual() && field.decl.shape.is_built_in && !field.decl.has_with();
    // A picture gives a number back in its own spelling, and has checked its digits itself.
    let is_respelt =
        field.picture().is_some() && !is_own_text && !matches!(field.kind, Kind::Code { .. });
    if plan.dialect.keep_escapes || is_respelt {
        return true;
    } else if piece.is_raw() {
        let is_truncated = field.options.truncate == Some(true) && bytes.len() == field.place.width;
        return bytes == piece.bytes || is_truncated;
    }
    let Some(text) = text else { return bytes == plan.encoding.spell(piece.text) };
    if field.is_fixed {
        let keeps_padding = field.options.trim == Some(false) && field.kind.is_verbatim();
        keeps_padding
            || without_blanks(text, field)
                == without_blanks(kept_text(plan, piece.text, field), field)
    } else if field.ignores_blanks() && field.kind != Kind::Char {
        text.trim_matches([' ', '\t']) == piece.text.trim_matches([' ', '\t'])
    } else {
        text == piece.text
    }
}
