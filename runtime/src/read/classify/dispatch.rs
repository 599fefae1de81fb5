//! Which record type a row is of, and how long that makes it.

use crate::Error;
use crate::control::Progression;
use crate::read::cut::Window;
use crate::read::cut::general::Measure;
use crate::read::explain;
use crate::read::row::{Fault, Row, Span};
use crate::read::view::{RowView, Scratch};

/// How well a variant suits a row, with the weightiest point first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whether a tag or the length speaks for it at all.
    is_plausible: bool,
    is_allowed: bool,
    tag_bytes: usize,
    fits: bool,
}

/// `length` is the row's, where it is known.
pub(super) fn variant(
    view: RowView<'_>,
    order: &Progression,
    length: Option<usize>,
) -> Result<usize, Fault> {
    let plan = view.plan();
    if plan.layout.variants.is_empty() {
        return Ok(0);
    } else if let Some(variant) = view.selected_variant() {
        return variant.map_err(|_| Fault::UnknownTag);
    }
    let is_other = |variant: usize| plan.layout.variants[variant].is_other;
    let tagged =
        || (0..plan.records.len()).filter(|&variant| view.has_tags(&plan.records[variant]));
    let is_taken = tagged().any(|variant| !is_other(variant));
    let is_tagged = is_taken || tagged().next().is_some();
    let rank = |variant: usize| {
        let record = &plan.records[variant];
        let is_candidate = if is_tagged { view.has_tags(record) } else { record.tags.is_empty() };
        let fits = length.is_none_or(|length| {
            length == record.length || (record.tree.varies && length > record.length)
        });
        (is_candidate && !(is_taken && is_other(variant))).then(|| Rank {
            is_plausible: is_tagged || fits,
            is_allowed: order.allows(variant),
            tag_bytes: record.tags_len(),
            fits,
        })
    };
    let ranks = || (0..plan.records.len()).filter_map(|variant| Some((rank(variant)?, variant)));
    let (best, variant) = ranks().max().ok_or(Fault::UnknownTag)?;
    if ranks().filter(|(rank, _)| *rank == best).count() == 1 {
        Ok(variant)
    } else if !best.is_plausible {
        Err(Fault::UnknownTag)
    } else if best.is_allowed && best.fits {
        Err(Fault::Ambiguous)
    } else {
        // Whichever of them it is, its place or its length is the fault to report.
        Ok(variant)
    }
}

/// The length of the fixed-width record that begins here.
pub(super) fn measure(window: Window<'_>, order: &Progression, scratch: &Scratch) -> Measure {
    let Window { block, plan, reach, at: start, .. } = window;
    if let Some(length) = plan.common_length {
        return Measure::Known(length);
    }
    let (rest, index) = (window.rest(), block.rows.len());
    let tags_end = plan
        .records
        .iter()
        .flat_map(|record| &record.tags)
        .map(|tag| tag.columns.end)
        .chain(plan.selector.as_deref().map(|(field, at)| at + field.place.width))
        .max()
        .unwrap_or(0);
    let head = |width| {
        plan.advance(rest, width)
            .filter(|len| reach.is_closed || !plan.counts_chars || len + 4 <= rest.len())
    };
    let row_of = |len: usize| Row {
        raw: Span::new(start..start + len),
        data: Span::new(start..start + len),
        ..Row::default()
    };
    let Some(len) = head(tags_end).or(reach.is_closed.then_some(rest.len())) else {
        return Measure::NeedsMore;
    };
    let row = row_of(len);
    let view = RowView { block, row: &row, index, scratch };
    let variant = match variant(view, order, None) {
        Ok(variant) => variant as u16,
        Err(_) if head(tags_end).is_none() => return Measure::NeedsMore,
        Err(fault) => return unknown(explain::fault(view, fault)),
    };
    let record = &plan.records[usize::from(variant)];
    if !record.tree.varies {
        return Measure::Known(record.length);
    }
    let mut failure = Measure::NeedsMore;
    let length = record.tree.expand(&mut scratch.segments.borrow_mut(), false, &mut |question| {
        let Some((source, position)) = question.source else {
            failure = Measure::Unknown(Error::row(
                "the record is of the `other` variant, whose bytes end with the row",
            ));
            return None;
        };
        let row = Row { variant, ..row_of(head(position + source.place.width)?) };
        let view = RowView { row: &row, ..view };
        let answer = view.answer_within(&question, reach.limit);
        let answer = answer
            .map_err(|error| failure = unknown(explain::bad_source(view, &question, error)))
            .ok()?;
        (!question.are_too_many(answer, rest.len())).then_some(answer)
    });
    length.map_or(failure, Measure::Known)
}

/// The error's remedy joins its message, as the caller adds what an unknown length means for it.
fn unknown(error: Error) -> Measure {
    Measure::Unknown(error.with_remedy_in_message())
}
