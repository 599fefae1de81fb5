//! What only generated code calls.

mod filled;
mod link;
mod list;
mod member;
mod nested;
mod scope;
mod special;

pub use filled::{FileName, NumberOf, Opaque};
pub use link::{Link, Pair, TypeOf, Unlike, Unshown};
pub use list::{Repeated, Separated};
pub use member::{Member, Named, Wraps, is_next};
pub use nested::{Counted, CountedNested, Nested};
pub use scope::{Inner, References, ResolvedFields, Root, Scope, Variant};
pub use special::{Required, Rest, View, With};
