//! What the `flatfile` derive and its runtime must agree on: the options, the rules between them,
//! encodings, COBOL pictures, date patterns and the order of records.
//!
//! This crate has no stable interface. Depend on `flatfile` instead.

// The fields of the option structs are the attributes of the same names, which `flatfile` documents.
#![allow(missing_docs)]

#[macro_use]
mod options;

mod charset;
mod declared;
mod encoding;
mod file;
mod order;
mod pattern;
mod picture;
mod rules;
mod sign;
mod spelling;
mod symbol;
mod value;
mod when;

pub use charset::Charset;
pub use declared::*;
pub use encoding::{Cause, Encoding, Shift, Undecodable};
pub use file::{Blocking, Delimiter, HeaderMode, Page, Rdw};
pub use order::{OrderError, StateTable};
pub use pattern::{LocaleNames, Padding, Pattern, PatternPart, Term};
pub use picture::{Mask, Picture, SignPlace, Usage};
pub use rules::Problem;
pub use sign::Sign;
pub use spelling::{nearest, unknown};
pub use symbol::{Choice, Symbol};
pub use when::{Selection, When};

/// The most bytes that a record can have. Offsets in a block are 31 bits, and a block may hold a
/// record and a footer.
pub const LONGEST_RECORD: usize = 1 << 29;
