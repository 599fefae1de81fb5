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
pub use file::{Extra, FileOptions, HeaderMode, Missing, Page, QuoteStyle, Rdw, WidthUnit};
pub use order::{OrderError, StateTable};
pub use pattern::{LocaleNames, Padding, Pattern, PatternPart, Template, Term};
pub use picture::{Picture, SignPlace, Usage};
pub use rules::Problem;
pub use style::{Align, ShiftState, Sign, ValueOptions};
pub use symbol::{Choice, Symbol};
