//! Finding the last lines of a file before its end has been seen.

use crate::read::cut::Window;
use crate::read::held::AwaitedText;
use crate::{Error, ErrorKind};
use std::collections::VecDeque;

/// What is known of the footer so far.
pub(in crate::read) struct Footer {
    /// Where it would begin if the file ended here.
    pub start: usize,
    /// What stands in the way of finding it further on.
    pub flaw: Option<Error>,
    pub awaited: Option<AwaitedText>,
}

/// Finds a footer of `wanted` lines. `text_follows` promises a line of text after the window.
pub(in crate::read) fn find_footer(
    window: Window<'_>,
    wanted: usize,
    text_follows: bool,
) -> Footer {
    let Window { plan, reach, mut at, .. } = window;
    let found = |start, flaw| Footer { start, flaw, awaited: None };
    if wanted == 0 {
        return found(reach.end, None);
    }
    let mut ends_in_empty_line = false;
    let mut block_left = window.block.block_left;
    let (mut starts, mut footer, mut is_whole) = (VecDeque::<u32>::new(), at, false);
    loop {
        // Where the footer begins at the earliest, if a line of text comes next.
        let before_text =
            starts.get(usize::from(starts.len() == wanted)).map_or(at, |&start| start as usize);
        let line = match window.physical_line(at, &mut block_left) {
            Ok(Some(line)) => line,
            Ok(None) if reach.end - at > reach.limit + 16 + plan.lines.written.len() => {
                return found(before_text, Some(reach.too_long()));
            }
            Ok(None) if reach.is_closed && !is_whole => {
                let message =
                    format_args!("the file is too short to end in {wanted} lines of `footer_rows`");
                return found(footer, Some(Error::row(message)));
            }
            Ok(None) if text_follows => return found(before_text, None),
            Ok(None) if ends_in_empty_line && !reach.is_closed => {
                let (tail, room) = (reach.end - at, reach.limit.saturating_sub(at - footer));
                return Footer {
                    awaited: Some(AwaitedText { tail, room, subject: "the footer" }),
                    ..found(footer, None)
                };
            }
            Ok(None) => return found(footer, None),
            Err(error) if error.kind() == ErrorKind::Limit => {
                return found(before_text, Some(error));
            }
            Err(error) => return found(footer, Some(error)),
        };
        starts.push_back(at as u32);
        if starts.len() > wanted {
            starts.pop_front();
        }
        ends_in_empty_line = line.data.is_empty() && plan.lines.exist();
        if !ends_in_empty_line {
            (footer, is_whole) = (starts[0] as usize, starts.len() == wanted);
        }
        at = line.next;
        if line.data.end - footer > reach.limit {
            return found(footer, Some(Error::too_long("the footer", reach.limit)));
        }
    }
}
