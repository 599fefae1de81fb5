//! Dates and times. One implementation reads and writes `Civil`, and each library converts.

mod civil;
mod epoch;
mod fast;
mod format;
mod hints;
mod libraries;
mod parse;
mod parser;
mod steps;
mod words;
#[cfg(feature = "jiff")]
mod zoned;

use crate::layout::dates::{epoch_misfit, inherits, misfit, patterns};
use crate::layout::{Kind, ResolvedField};
use crate::{Error, Result};
use flatfile_dialect::ValueOptions;
#[cfg(feature = "__sample")]
pub(crate) use hints::patterns_for;

/// The field's options for a value of this kind. Where a user's type hands its text on to a date,
/// the compiler has not seen that kind, and `format` is judged here.
fn options_for(kind: Kind, field: &ResolvedField) -> Result<ValueOptions> {
    let own = field.decl.options;
    match own.format.and_then(|patterns| misfit(kind, patterns)).or(epoch_misfit(kind, own)) {
        Some(misfit) => Err(Error::invalid(format_args!("the field {misfit}"))),
        None if own.format.is_none() && !inherits(kind, &field.options) => {
            Ok(ValueOptions { format: None, epoch: None, ..field.options })
        }
        _ => Ok(field.options),
    }
}
