//! The fast path for rows: runs of them with nothing unusual about their shape. Whatever stops a
//! run goes to the general classification, which would have judged the rest alike.

use super::selectors::KnownSelectors;
use super::spans::pick_columns;
use crate::control::Progression;
use crate::plan::{Plan, begins_with};
use crate::raw::{Buffer, usually};
use crate::read::block::Block;
use crate::read::cut::Reach;
use crate::read::cut::fast::{Alike, FoundRows, RowBounds};
use crate::read::row::{Row, Span};

/// Adds rows to the block until there are no more or the next is unusual.
pub(super) fn take_run<R: FoundRows>(
    plan: &Plan,
    block: &mut Block,
    reach: Reach,
    known: (&mut Progression, &KnownSelectors),
    found: &mut R,
) {
    let first = block.rows.runs().len();
    match plan.layout.variants {
        _ if !plan.fast.takes_runs => return,
        [] => take::<R, false>(plan, block, reach, known, found),
        _ => take::<R, true>(plan, block, reach, known, found),
    }
    if !R::IS_FIXED {
        pick_columns(plan, &mut block.buffer, &mut block.rows.runs_mut()[first..]);
    } else if plan.checks_padding() {
        block.rows.runs_mut()[first..].iter_mut().for_each(|run| run.first.needs_checks = true);
    }
}

#[inline(never)]
fn take<R: FoundRows, const IS_ENUM: bool>(
    plan: &Plan,
    block: &mut Block,
    reach: Reach,
    (order, selectors): (&mut Progression, &KnownSelectors),
    found: &mut R,
) {
    // As locals, these stay in registers.
    let (mut start, mut line) = (block.consumed, block.lines);
    let (buffer, mut taken) = (&block.buffer, *found);
    let bytes = &buffer.bytes()[..reach.end];
    let shape = |variant: usize| {
        let record = &plan.records[variant];
        let varies = record.tree.varies && plan.columns.is_none();
        (if varies { usize::MAX } else { plan.wanted_length(record) }, &record.fixtures[..])
    };
    let only_shape = shape(0);
    let needs_ascii = R::IS_FIXED && plan.may_have_wide_characters && !taken.has_true_widths();
    // The general path looks into a line end within a record that a gap follows.
    let has_gap =
        R::IS_FIXED && !plan.is_binary && plan.dialect.record_gap.is_some_and(|gap| gap > 0);
    let line_feed = has_gap.then(|| plan.encoding.spell("\n")[0]);
    let variant_of = |data: &[u8], fast: Span| match IS_ENUM {
        true => FastRowView { buffer, data, fast, is_fixed: R::IS_FIXED }.variant(plan, selectors),
        false => Some(0),
    };
    loop {
        let mut after = taken;
        let Some(bounds @ RowBounds { end, next, fast, ends_well: true, .. }) =
            after.next(buffer, bytes, start)
        else {
            break;
        };
        let Some(data) = bytes.get(start..end) else { break };
        let Some(variant) = variant_of(data, fast) else { break };
        let ((wanted, fixtures), length) =
            (if IS_ENUM { shape(variant) } else { only_shape }, fast.len as usize);
        let is_sound = |data: &[u8], fast: Span| {
            let row = FastRowView { buffer, data, fast, is_fixed: R::IS_FIXED };
            data.len() <= reach.limit
                && !plan.may_be_blank(data)
                && !(R::IS_FIXED && plan.is_block_filler(data))
                && line_feed.is_none_or(|line_feed| memchr::memchr(line_feed, data).is_none())
                && (!needs_ascii || buffer.padded().bytes()[fast.range()].is_ascii())
                && fixtures.iter().all(|(position, bytes)| row.has(*position, bytes))
        };
        if !(usually(length == wanted) || plan.tolerates(variant, length, wanted))
            || !is_sound(data, fast)
            || (IS_ENUM && !order.try_advance(variant))
        {
            break;
        }
        let is_bare = !IS_ENUM
            && !needs_ascii
            && !has_gap
            && plan.block_filler.is_none()
            && fixtures.is_empty()
            && bytes.len() <= reach.limit;
        let alike = match is_bare {
            true => {
                after.take_alike(buffer, bytes, bounds, line, |data, _| !plan.may_be_blank(data))
            }
            false if IS_ENUM && !order.stays_after(variant) => Alike::none(bounds),
            false => after.take_alike(
                buffer,
                bytes,
                bounds,
                line,
                #[inline(always)]
                |data, fast| variant_of(data, fast) == Some(variant) && is_sound(data, fast),
            ),
        };
        let row = Row {
            raw: Span::new(start..next),
            data: Span::new(start..end),
            cells: if R::IS_FIXED { Span::default() } else { fast },
            fast,
            line,
            variant: variant as u16,
            is_scanned: !R::IS_FIXED,
            needs_checks: length != wanted || plan.records[variant].has_hidden_checks,
            ..Row::default()
        };
        block.rows.push(row, alike.count, alike.steps);
        (start, line, taken) = (alike.next, line + alike.lines, after);
    }
    (block.consumed, block.lines, *found) = (start, line, taken);
}

struct FastRowView<'v> {
    buffer: &'v Buffer,
    data: &'v [u8],
    fast: Span,
    is_fixed: bool,
}

impl FastRowView<'_> {
    /// The cell at this position, or a fixed-width row from there on.
    #[inline(always)]
    fn at(&self, position: usize) -> Option<&[u8]> {
        if self.is_fixed {
            return self.data.get(position..);
        }
        let cells = self.buffer.cells(self.fast.start as usize, self.fast.len as usize);
        Some(cells.text(position)?.0.bytes())
    }

    #[inline(always)]
    fn has(&self, position: usize, constant: &[u8]) -> bool {
        self.at(position).is_some_and(|bytes| {
            begins_with(bytes, constant) && (self.is_fixed || bytes.len() == constant.len())
        })
    }

    #[inline(always)]
    fn selector(&self, position: usize, width: usize) -> Option<&[u8]> {
        if self.is_fixed {
            return self.data.get(position..position + width);
        }
        let cells = self.buffer.cells(self.fast.start as usize, self.fast.len as usize);
        cells.get(position).map(|cell| cell.bytes())
    }

    /// The variant, where the selector is a known one, or one byte names the only variant whose
    /// tags can match, and they do.
    #[inline(always)]
    fn variant(&self, plan: &Plan, selectors: &KnownSelectors) -> Option<usize> {
        let Some(keys) = plan.fast.keys.as_deref() else {
            let (field, position) = plan.selector.as_deref()?;
            return selectors.variant(self.selector(*position, field.place.width)?);
        };
        let key = self.at(keys.position)?;
        let variant = usize::from(keys.variants[usize::from(*key.first()?)]?);
        let has_tags =
            || plan.records[variant].tags.iter().all(|tag| self.has(tag.columns.start, &tag.bytes));
        ((keys.are_whole_tags && (self.is_fixed || key.len() == 1)) || has_tags())
            .then_some(variant)
    }
}
