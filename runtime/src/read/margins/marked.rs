//! The margins that are found by the text that a line starts with: `skip_until` and `footer_from`.

use super::{Margin, Margins};
use crate::error::quoted;
use crate::read::block::Block;
use crate::read::body::Body;
use crate::read::cut::{Reach, Window};
use crate::{Error, Result};
use memchr::memmem::Finder;

pub(in crate::read) fn missing_line(option: &str, text: Option<&str>) -> Error {
    let text = quoted(text.unwrap_or_default());
    Error::row(format_args!("the file ends with no line that starts with {text}, for `{option}`"))
}

impl Margins {
    /// Drops the lines above the one that `skip_until` names, and says whether that has come.
    pub fn skip_until(&mut self, block: &mut Block, reach: Reach) -> Result<bool> {
        loop {
            let window = reach.over(block);
            match window.physical_line(window.at, &mut { block.block_left })? {
                None => return Ok(false),
                Some(line) if window.plan.markers.begins_data(&window.bytes[line.data.clone()]) => {
                    return Ok(true);
                }
                Some(_) => self.drop_line(block, reach, Margin::Top)?,
            };
        }
    }

    /// Adds the rows above the line that starts with `marker`, and drops all from there on.
    pub fn rows_and_footer(
        &mut self,
        body: &mut Body,
        block: &mut Block,
        reach: Reach,
        marker: &[u8],
    ) -> Result<()> {
        if !self.is_in_footer {
            self.is_in_footer = match block.plan.lines.exist() {
                true => lines_above(body, block, reach, marker)?,
                false => records_above(body, block, reach)?,
            };
        }
        while self.is_in_footer && self.drop_line(block, reach, Margin::Bottom)? {}
        if reach.is_closed && !self.is_in_footer {
            return Err(missing_line("footer_from", block.plan.dialect.footer_from));
        }
        reach.over(block).check_pending()
    }
}

/// Adds the rows above the footer, and says whether it has been reached.
fn lines_above(body: &mut Body, block: &mut Block, reach: Reach, marker: &[u8]) -> Result<bool> {
    let finder = Finder::new(marker);
    while let Some(start) = next_marked_line(reach.over(block), &finder) {
        // The marker holds no line end, so this reaches every row above it and none from it on.
        let end = start + marker.len();
        body.rows(block, Reach { end, is_closed: false, ends_file: false, ..reach })?;
        if block.consumed == start {
            return Ok(true);
        }
        // That line lies within a row, as in a quoted value. The search goes on after the row.
        if !body.one_row(block, reach)? {
            return Ok(false);
        }
    }
    body.rows(block, reach).map(|()| false)
}

fn next_marked_line(window: Window<'_>, finder: &Finder<'_>) -> Option<usize> {
    let (rest, mut from) = (window.rest(), 0);
    loop {
        let at = from + finder.find(&rest[from..])?;
        let follows_end = window.plan.lines.ends.iter().any(|end| rest[..at].ends_with(end));
        if at == 0 || (follows_end && at % window.plan.encoding.unit_len() == 0) {
            return Some(window.at + at);
        }
        from = at + 1;
    }
}

/// As `lines_above`, for records that have lengths in place of line ends.
fn records_above(body: &mut Body, block: &mut Block, reach: Reach) -> Result<bool> {
    let (window, mut block_left) = (reach.over(block), block.block_left);
    let mut end = window.at;
    let is_found = loop {
        match window.physical_line(end, &mut block_left) {
            Ok(Some(line))
                if window.plan.markers.begins_footer(&window.bytes[line.data.clone()]) =>
            {
                break true;
            }
            Ok(Some(line)) => end = line.next,
            Ok(None) if !reach.is_closed => break false,
            // Cutting the rows reports whatever is wrong there.
            _ => return body.rows(block, reach).map(|()| false),
        }
    };
    // Descriptors need no look ahead, and under `bdw` the block may go on past this end.
    let is_closed = window.plan.dialect.rdw.is_none();
    body.rows(block, Reach { end, is_closed, ends_file: false, ..reach }).map(|()| is_found)
}
