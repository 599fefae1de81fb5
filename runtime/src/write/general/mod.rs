//! The general path: a record is drafted, rendered, and read back before it is let out.

mod delimited;
pub(super) mod draft;
pub(super) mod fixed;
pub(super) mod order;
pub(super) mod verify;
mod views;
