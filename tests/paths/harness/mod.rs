//! Turns a declaration into tests.

#[macro_use]
mod declare;
mod attributes;
mod compare;
mod run;

pub use attributes::Attributes;
pub use compare::{check_line_counts, check_long_file, check_reading, check_switch, check_writing};
pub use declare::{Declaration, FieldDeclaration, RecordDeclaration};
