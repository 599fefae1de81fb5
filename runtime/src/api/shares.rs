//! Where a file's parts begin: each with the first row of its share that no earlier part has.

use super::Part;
use crate::plan::Cutting;
use crate::read::{Block, Row};

/// So many equal shares of a file's bytes.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    pub size: u64,
    pub count: usize,
}

impl Shares {
    pub fn start(self, index: usize) -> u64 {
        (u128::from(self.size) * index as u128).div_ceil(self.count as u128) as u64
    }

    fn containing(self, byte: u64) -> u128 {
        u128::from(byte) * self.count as u128 / u128::from(self.size.max(1))
    }

    /// The block's rows, with those that are passed over with a warning. Rows of which none but the
    /// first could begin a part may come as one.
    pub fn stretches(self, block: &Block) -> Vec<Part> {
        let (mut stretches, mut notices) = (Vec::<Part>::new(), block.notices.iter().peekable());
        let last = block.row(block.rows.len().wrapping_sub(1)).map(|row| of_row(block, 0, row));
        // A long row may span several shares, whose parts then begin with the next rows.
        let (mut share, mut rows_in_share) = (None, 0);
        for index in 0..=block.rows.len() {
            let row = block.row(index);
            while let Some(notice) = notices.next_if(|notice| notice.before == index) {
                let dropped =
                    notice.row().filter(|own| row.is_none_or(|row| row.raw.start != own.raw.start));
                stretches.extend(dropped.map(|row| of_row(block, index, row)));
            }
            let Some((stretch, last)) = row.map(|row| of_row(block, index, row)).zip(last) else {
                break;
            };
            let own_share = Some(self.containing(stretch.byte));
            (share, rows_in_share) =
                (own_share, if share == own_share { rows_in_share + 1 } else { 0 });
            if rows_in_share >= self.count
                && notices.peek().is_none()
                && share == Some(self.containing(last.byte))
            {
                stretches.push(Part { len: last.byte + last.len - stretch.byte, ..stretch });
                break;
            }
            stretches.push(stretch);
        }
        stretches
    }

    /// The parts of a file whose first records are in the block, if its size tells where all are.
    pub fn by_arithmetic(self, block: &Block) -> Option<Vec<Part>> {
        let plan = &block.plan;
        // A blank record that is passed over would change the numbers of all after it.
        let counts_every_record =
            plan.dialect.keep_empty_rows || (plan.is_binary && plan.layout.variants.is_empty());
        let is_even = plan.cutting == Cutting::Lengths
            && !plan.counts_chars
            && plan.dialect.footer_rows == 0
            && plan.dialect.footer_from.is_none();
        let length = plan.common_length.filter(|_| is_even && counts_every_record)?;
        let stride = (length + plan.dialect.record_gap.unwrap_or(0)) as u64;
        let first = of_row(block, 0, block.row(0)?);
        let body = self.size.checked_sub(first.byte).filter(|body| body % stride == 0)?;
        let (mut parts, mut start) = (Vec::new(), 0);
        while start < body {
            let next_share = self.start(parts.len() + 1).saturating_sub(first.byte);
            let end = next_share.next_multiple_of(stride).clamp(start + stride, body);
            parts.push(Part {
                byte: first.byte + start,
                len: end - start,
                record: first.record + start / stride,
                ..first
            });
            start = end;
        }
        Some(parts)
    }
}

fn of_row(block: &Block, index: usize, row: Row) -> Part {
    let origin = &block.origin;
    Part {
        byte: origin.bytes + u64::from(row.raw.start),
        len: row.raw.len.into(),
        line: origin.lines + u64::from(row.line) + 1,
        record: origin.records + index as u64 + 1,
    }
}
