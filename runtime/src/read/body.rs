//! The rows between a file's margins: each is cut in the way that the plan allows, and classified.

use super::block::Block;
use super::classify::Classifier;
use super::cut::Reach;
use super::cut::fast::{EvenRows, FixedLines, ScannedRows};
use super::cut::general::{self, Cut};
use crate::Result;
use crate::plan::{Cutting, Plan};

pub(super) struct Body {
    pub classifier: Classifier,
    /// Whether the block at hand has the shadow that its plan needs for scanning.
    pub can_scan: bool,
    /// Whether the scanner has had to leave a row to the splitter, as it does at a stray quote.
    has_met_strays: bool,
    /// Room for the line ends of a block, and of its narrowed copy.
    line_ends: [Vec<u32>; 2],
}

impl Body {
    pub fn new(classifier: Classifier) -> Body {
        Body { classifier, can_scan: true, has_met_strays: false, line_ends: Default::default() }
    }

    /// Adds every whole row within reach to the block.
    pub fn rows(&mut self, block: &mut Block, reach: Reach) -> Result<()> {
        let plan = block.plan.clone();
        if let Some(first_bytes) = plan.fast.line_ends {
            self.fixed_lines(&plan, block, reach, first_bytes)?;
        }
        loop {
            if !self.fast_rows(&plan, block, reach)? {
                return Ok(());
            }
            let Some(cut) = self.general_row(&plan, block, reach)? else { return Ok(()) };
            self.has_met_strays |= cut.row.is_some();
            self.classifier.admit(&plan, block, reach, cut)?;
        }
    }

    /// Takes the next row alone, and says whether it was all there.
    pub fn one_row(&mut self, block: &mut Block, reach: Reach) -> Result<bool> {
        let plan = block.plan.clone();
        let Some(cut) = self.general_row(&plan, block, reach)? else { return Ok(false) };
        self.classifier.admit(&plan, block, reach, cut).map(|()| true)
    }

    fn fixed_lines(
        &mut self,
        plan: &Plan,
        block: &mut Block,
        reach: Reach,
        first_bytes: [u8; 3],
    ) -> Result<()> {
        let is_narrowed = plan.counts_chars
            && !(plan.encoding.extends_ascii() && reach.over(block).rest().is_ascii());
        if !is_narrowed && let Some(mut rows) = EvenRows::of_lines(reach.over(block), first_bytes) {
            self.classifier.admit_run(plan, block, reach, &mut rows);
        }
        let lines =
            FixedLines::find(plan, block, reach, is_narrowed, first_bytes, &mut self.line_ends);
        self.classifier.admit_all(plan, block, reach, lines)
    }

    /// Takes the rows up to the next that needs the general path. Says whether there may be one.
    fn fast_rows(&mut self, plan: &Plan, block: &mut Block, reach: Reach) -> Result<bool> {
        if let Some(length) = plan.fast.even_length {
            let mut rows = EvenRows::back_to_back(reach.over(block), length);
            self.classifier.admit_run(plan, block, reach, &mut rows);
        }
        let Some(syntax) = plan.fast.syntax.as_ref().filter(|_| self.can_scan) else {
            return Ok(true);
        };
        let range = block.buffer.to_shadow(block.consumed)..block.buffer.to_shadow(reach.end);
        let mut ends = std::mem::take(&mut block.rows.ends);
        let first_end = ends.len();
        let first_cell = block.buffer.scan(syntax, range, self.has_met_strays, &mut ends);
        let outcome = if plan.fast.scans_plainly() {
            self.classifier.admit_all(
                plan,
                block,
                reach,
                ScannedRows::<true>::new(plan, &ends, first_end, first_cell),
            )
        } else {
            self.classifier.admit_all(
                plan,
                block,
                reach,
                ScannedRows::<false>::new(plan, &ends, first_end, first_cell),
            )
        };
        block.rows.ends = ends;
        outcome?;
        // Splitting a row that has no line end yet would be work for nothing.
        Ok(reach.over(block).line(block.consumed).is_some())
    }

    fn general_row(&mut self, plan: &Plan, block: &mut Block, reach: Reach) -> Result<Option<Cut>> {
        match plan.cutting {
            Cutting::Wrapped => general::wrapped(block, reach),
            Cutting::Delimited => general::delimited(block, reach),
            Cutting::Lines => general::fixed_line(reach.over(block)),
            Cutting::Descriptors(form) => general::by_descriptor(block, reach, form),
            Cutting::Lengths => {
                general::by_length(reach.over(block), self.classifier.measure(reach.over(block)))
            }
            Cutting::BinaryLines => {
                let (window, measure) =
                    (reach.over(block), self.classifier.measure(reach.over(block)));
                let variant =
                    |row: &_| self.classifier.variant(window.block, row, None).unwrap_or(0);
                general::binary_line(window, measure, &|row| &window.plan.records[variant(row)])
            }
        }
    }
}
