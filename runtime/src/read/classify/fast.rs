//! The fast path for rows: runs of them with nothing unusual about their shape. Whatever stops a
//! run goes to the general classification, which would have judged the rest alike.

use super::spans::pick_columns;
use crate::control::Progression;
use crate::plan::{Plan, begins_with};
use crate::raw::{Buffer, usually};
use crate::read::block::{Block, Row, Span};
use crate::read::cut::Reach;
use crate::read::cut::fast::{FoundRows, RowBounds};

/// Adds rows to the block until there are no more or the next is unusual.
pub(super) fn take_run<R: FoundRows>(
    plan: &Plan,
    block: &mut Block,
    reach: Reach,
    order: &mut Progression,
    found: &mut R,
) {
    let first = block.rows.len();
    block.rows.reserve(found.most());
    match plan.layout.variants {
        _ if !plan.fast.takes_runs => return,
        [] => take::<R, false>(plan, block, reach, order, found),
        _ => take::<R, true>(plan, block, reach, order, found),
    }
    if !R::IS_FIXED {
        pick_columns(plan, &mut block.buffer, &mut block.rows[first..]);
    }
}

#[inline(never)]
fn take<R: FoundRows, const IS_ENUM: bool>(
    plan: &Plan,
    block: &mut Block,
    reach: Reach,
    order: &mut Progression,
    found: &mut R,
) {
    // As locals, these stay in registers.
    let (mut rows, mut start, mut line) =
        (std::mem::take(&mut block.rows), block.consumed, block.lines);
    let (buffer, mut taken) = (&block.buffer, *found);
    let bytes = &buffer.bytes()[..reach.end];
    let shape = |variant: usize| {
        let record = &plan.records[variant];
        let varies = record.tree.varies && plan.columns.is_none();
        (if varies { usize::MAX } else { plan.wanted_length(record) }, &record.fixtures[..])
    };
    let (only_shape, needs_ascii) = (shape(0), R::IS_FIXED && plan.may_have_wide_characters);
    loop {
        let mut after = taken;
        let Some(RowBounds { end, next, fast, lines, ends_well: true }) =
            after.next(buffer, bytes, start)
        else {
            break;
        };
        let Some(data) = bytes.get(start..end) else { break };
        let row = FastRowView { buffer, data, fast, is_fixed: R::IS_FIXED };
        let Some(variant) = (if IS_ENUM { row.variant(plan) } else { Some(0) }) else { break };
        let (wanted, fixtures) = if IS_ENUM { shape(variant) } else { only_shape };
        let length = fast.len as usize;
        if !(usually(length == wanted) || plan.tolerates(variant, length, wanted))
            || data.len() > reach.limit
            || plan.may_be_blank(data)
            || (needs_ascii && !buffer.padded().bytes()[fast.range()].is_ascii())
            || !fixtures.iter().all(|(position, bytes)| row.has(*position, bytes))
            || (IS_ENUM && !order.try_advance(variant))
        {
            break;
        }
        rows.push(Row {
            raw: Span::new(start..next),
            data: Span::new(start..end),
            cells: if R::IS_FIXED { Span::default() } else { fast },
            fast,
            line,
            variant: variant as u16,
            is_scanned: !R::IS_FIXED,
            needs_checks: length != wanted,
            ..Row::default()
        });
        (start, line, taken) = (next, line + lines, after);
    }
    (block.rows, block.consumed, block.lines, *found) = (rows, start, line, taken);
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

    /// The variant, where one byte names the only one that can match, and it does.
    #[inline(always)]
    fn variant(&self, plan: &Plan) -> Option<usize> {
        let keys = plan.fast.keys.as_deref()?;
        let key = self.at(keys.position)?;
        let variant = usize::from(keys.variants[usize::from(*key.first()?)]?);
        let has_tags =
            || plan.records[variant].tags.iter().all(|tag| self.has(tag.columns.start, &tag.bytes));
        ((keys.are_whole_tags && (self.is_fixed || key.len() == 1)) || has_tags())
            .then_some(variant)
    }
}
