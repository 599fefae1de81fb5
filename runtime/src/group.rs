//! The trait of a run of records as a tree.

use crate::layout::GroupShape;
use crate::{Owned, Result};
use std::vec::IntoIter;

/// A run of records as a tree, for [`Reader::read_group`](crate::Reader::read_group) and
/// [`Writer::write_group`](crate::Writer::write_group).
///
/// Implement it only with [`#[derive(Group)]`](macro@crate::Group), which documents the rules.
pub trait Group: Sized {
    /// The enum of the file's record types.
    type Of: Owned;

    #[doc(hidden)]
    const __SHAPE: &'static GroupShape;

    /// Takes the group from the front of records that match its shape.
    #[doc(hidden)]
    fn __build(records: &mut IntoIter<Self::Of>) -> Option<Self>;

    /// Gives each record to `visit`, in the order of the file.
    #[doc(hidden)]
    fn __visit(&mut self, visit: &mut impl FnMut(&mut Self::Of) -> Result<()>) -> Result<()>;
}
