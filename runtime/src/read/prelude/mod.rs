//! What comes before the records: a byte-order mark, skipped lines and the header.

mod header;
mod signature;

use super::block::Block;
use super::cut::Reach;
use super::margins::{Margins, missing_line};
use crate::plan::Settings;
use crate::{Error, ErrorKind, Result};
use header::HeaderReader;
pub(crate) use signature::foreign_start;

/// What is to be passed next. The numbers count the lines that are left.
#[derive(Clone, Copy)]
pub(super) enum Prelude {
    Mark,
    Skip(usize),
    SkipUntil,
    Header,
    SkipAfterHeader(usize),
    Done,
}

impl Prelude {
    /// Goes on as far as the block allows, and says whether the records have been reached.
    pub fn pass(
        &mut self,
        settings: &Settings,
        margins: &mut Margins,
        block: &mut Block,
        reach: Reach,
    ) -> Result<bool> {
        loop {
            let (skip_rows, skip_after) =
                (block.plan.dialect.skip_rows, block.plan.dialect.skip_after_header);
            let is_header = matches!(self, Prelude::Header);
            let reach = if is_header { Reach { subject: "the header", ..reach } } else { reach };
            let (is_passed, next) = match *self {
                Prelude::Done => return Ok(true),
                Prelude::Mark => {
                    (signature::pass_mark(settings, block, reach)?, Prelude::Skip(skip_rows))
                }
                Prelude::Skip(0) => (true, Prelude::SkipUntil),
                Prelude::SkipUntil => {
                    let is_due =
                        block.plan.dialect.skip_until.is_some() && !settings.is_past_preamble;
                    (!is_due || margins.skip_until(block, reach)?, Prelude::Header)
                }
                Prelude::Skip(left) => {
                    (margins.skip_line(block, reach, "skip_rows", left)?, Prelude::Skip(left - 1))
                }
                Prelude::Header => {
                    let is_passed = HeaderReader { settings, margins, block, reach }.pass()?;
                    (is_passed, Prelude::SkipAfterHeader(skip_after))
                }
                Prelude::SkipAfterHeader(0) => (true, Prelude::Done),
                Prelude::SkipAfterHeader(left) => (
                    margins.skip_line(block, reach, "skip_after_header", left)?,
                    Prelude::SkipAfterHeader(left - 1),
                ),
            };
            match is_passed {
                true => *self = next,
                false if reach.is_closed => return Err(self.ends_early(block)),
                false => return reach.over(block).check_pending().map(|()| false),
            }
        }
    }

    fn ends_early(self, block: &Block) -> Error {
        let option = match self {
            Prelude::SkipUntil => return missing_line("skip_until", block.plan.dialect.skip_until),
            Prelude::Header => {
                return Error::new(ErrorKind::Header, "the file is empty: it has no header");
            }
            Prelude::SkipAfterHeader(_) => "skip_after_header",
            _ => "skip_rows",
        };
        Error::row(format_args!("the file ends within the lines that `{option}` drops"))
    }
}
