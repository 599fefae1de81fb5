//! Finding the last lines of a file before its end has been seen.

use crate::Error;
use crate::read::cut::Window;
use std::collections::VecDeque;

/// Where a footer of `wanted` lines would begin if the file ended here, and what stands in the way
/// of finding it further on.
pub(in crate::read) fn find_footer(window: Window<'_>, wanted: usize) -> (usize, Option<Error>) {
    let Window { plan, reach, mut at, .. } = window;
    if wanted == 0 {
        return (reach.end, None);
    }
    let mut block_left = window.block.block_left;
    let (mut starts, mut footer, mut is_whole) = (VecDeque::new(), at, false);
    loop {
        let line = match window.physical_line(at, &mut block_left) {
            Ok(Some(line)) => line,
            Ok(None) if reach.end - at > reach.limit + 16 + plan.lines.written.len() => {
                return (footer, Some(reach.too_long()));
            }
            Ok(None) if reach.is_closed && !is_whole => {
                let message =
                    format_args!("the file is too short to end in {wanted} lines of `footer_rows`");
                return (footer, Some(Error::row(message)));
            }
            Ok(None) => return (footer, None),
            Err(error) => return (footer, Some(error)),
        };
        starts.push_back(at as u32);
        if starts.len() > wanted {
            starts.pop_front();
        }
        if !line.data.is_empty() || !plan.lines.exist() {
            (footer, is_whole) = (starts[0] as usize, starts.len() == wanted);
        }
        at = line.next;
        if line.data.end - footer > reach.limit {
            return (footer, Some(Error::too_long("the footer", reach.limit)));
        }
    }
}
