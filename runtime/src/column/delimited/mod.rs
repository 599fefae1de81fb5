//! The columns of a delimited row.

pub(crate) mod cell;
pub(crate) mod split;
pub(crate) mod strict;
