//! Order and totals, which are checked alike on input and output.

mod dependence;
mod key;
mod matcher;
mod order;
mod tally;
mod terms;
mod totals;

pub(crate) use dependence::Diverted;
pub use key::{Kept, Key, Show};
pub(crate) use matcher::{Matcher, Step};
pub(crate) use order::Progression;
pub use tally::{Claim, Formula, Tally};
pub use terms::Terms;
pub use totals::Totals;
