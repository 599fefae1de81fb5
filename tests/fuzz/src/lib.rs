//! What the fuzz targets share: layouts, options drawn from the input, and the checks.

mod choices;
pub mod command;
mod layout;
pub mod layouts;
mod reading;
mod scratch;
mod writing;

pub use choices::Choices;
pub use layout::{Subject, check};
pub use scratch::Scratch;
pub use writing::{Margins, Written, write_and_read};
