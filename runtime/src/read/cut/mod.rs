//! Cutting bytes into the spans of rows. Nothing here judges a row, or knows the file's order.

mod descriptor;
pub(super) mod fast;
pub(super) mod general;
mod window;

pub(crate) use descriptor::{DESCRIPTOR_LEN, write_descriptor};
pub(crate) use window::may_end_row;
pub(super) use window::{PhysicalLine, Reach, Window};
