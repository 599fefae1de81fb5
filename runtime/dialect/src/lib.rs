//! What the `flatfile` derive and its runtime must agree on: the options, the rules between them,
//! encodings, COBOL pictures, date patterns and the order of records.
//!
//! This crate has no stable interface. Depend on `flatfile` instead.

// The fields of the option structs are the attributes of the same names, which `flatfile` documents.
#![allow(missing_docs)]

mod encoding;
mod file;
mod order;
mod pattern;
mod picture;
mod rules;
mod style;
mod symbol;

pub use encoding::{Cause, Encoding, Shift, Undecodable};
pub use file::{Dialect, Extra, Header, Missing, Page, QuoteStyle, Rdw, Unit};
pub use order::{OrderError, StateTable};
pub use pattern::{Names, Padding, Part, Pattern, Template, Term};
pub use picture::{Picture, SignPlace, Usage};
pub use rules::Problem;
pub use style::{Align, ShiftState, Sign, Style};
pub use symbol::{Choice, Symbol};
