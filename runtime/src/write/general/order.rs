//! A record's segments in the order of their places in the row.

use crate::layout::{Role, Segment};

/// Each step is a segment's index, and the number of columns declared before it.
#[derive(Default)]
pub(in crate::write) struct RowOrder(Vec<(usize, usize)>);

impl RowOrder {
    /// Sorts only where fields are declared out of their order.
    pub fn of(&mut self, segments: &[Segment]) -> &[(usize, usize)] {
        self.0.clear();
        let mut columns = 0;
        for (index, segment) in segments.iter().enumerate() {
            self.0.push((index, columns));
            columns += usize::from(matches!(segment.role, Role::Column(_)));
        }
        let place =
            |&(index, _): &(usize, usize)| (segments[index].start, segments[index].width, index);
        if !self.0.is_sorted_by_key(place) {
            self.0.sort_unstable_by_key(place);
        }
        &self.0
    }
}
