//! What only generated code calls.

mod link;
mod list;
mod member;
mod nested;
mod scope;
mod special;

pub use link::{Link, Pair, TypeOf, Unlike, Unshown};
pub use list::{Repeated, Separated};
pub use member::{Member, Named, Wraps, is_next};
pub use nested::{Counted, CountedNested, Nested};
pub use scope::{Inner, References, ResolvedFields, Root, Scope, Variant};
pub use special::{FileName, Required, Rest, View, With};
