//! Derive a fast, checked reader and writer for delimited and fixed-width files.
//!
//! ```
//! use flatfile::FlatFile;
//!
//! #[derive(FlatFile, Debug, PartialEq)]
//! #[flatfile(delimiter = "|", quote = '\'', escape = '\\', null = "*")]
//! struct Order { id: u64, note: Option<String> }
//!
//! let orders: Vec<Order> = flatfile::from_slice("1|'a|b'\n2|*\n")?;
//! assert_eq!(orders[0].note.as_deref(), Some("a|b"));
//! assert_eq!(flatfile::to_vec(&orders)?, b"1|'a|b'\n2|*\n");
//! # Ok::<(), flatfile::Error>(())
//! ```
//!
//! - [`#[derive(FlatFile)]`](macro@FlatFile) lists every attribute.
//! - The trait [`FlatFile`](trait@FlatFile) opens a [`Reader`] or a [`Writer`], and [`Options`]
//!   changes what is decided at run time.
//! - [`Field`](trait@Field) is what a column's type implements.
//! - A [`Group`](trait@Group) is a run of records as a tree.
//! - An [`Error`] says where, why, and what to do.
//!
//! # Features
//!
//! All are off by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `jiff`, `time` | Those crates' dates and times as fields |
//! | `rust_decimal` | `Decimal` as a field |
//! | `copybook` | `#[flatfile::copybook]`, which compiles a COBOL copybook into types; implies `rust_decimal` |
//! | `locales` | Month and day names for `locale` |
//! | `gzip`, `zip` | Compressed files |
//! | `ebcdic-dbcs` | The EBCDIC pages with double-byte characters |
//! | `rayon` | `Reader::par_map` and `Reader::par_fold` |
//! | `tokio` | `Options::async_reader` and `Options::async_writer` |

mod api;
mod column;
#[allow(missing_docs, reason = "for generated code")]
mod control;
mod error;
mod flat_file;
#[allow(missing_docs, reason = "for generated code")]
mod generated;
mod group;
mod io;
#[allow(missing_docs, reason = "for generated code")]
mod layout;
mod plan;
#[allow(missing_docs, reason = "for generated code")]
mod raw;
#[allow(missing_docs, reason = "for generated code")]
mod read;
mod value;
mod write;

#[cfg(feature = "__outline")]
#[doc(hidden)]
pub use api::outline as __outline;
#[cfg(feature = "__sample")]
#[doc(hidden)]
pub use api::sample as __sample;
#[cfg(feature = "tokio")]
pub use api::{AsyncReader, AsyncWriter};
pub use api::{Options, Part, Progress, Reader, Writer};
pub use error::{Error, ErrorKind, Result};
pub use flat_file::{FlatFile, Owned, from_slice, to_vec};
pub use flatfile_dialect::QuoteStyle;
#[cfg(feature = "copybook")]
pub use flatfile_macros::copybook;
pub use flatfile_macros::{Field, FlatFile, Group};
pub use group::Group;
pub use io::Compression;
pub use layout::{Column, Kind, Layout};
pub use plan::Symbol;
pub use value::{Field, Input, Output, via_str};

/// What generated code needs. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::control::{Claim, Key, Tally, Terms, Totals};
    pub use crate::generated::{
        Counted, CountedNested, FileName, Inner, Nested, NumberOf, References, Repeated,
        ResolvedFields, Rest, Root, Scope, Separated, Variant, View, With,
    };
    pub use crate::generated::{Link, Member, Named, Pair, TypeOf, Wraps, is_next};
    pub use crate::layout::check::{
        check_block, check_file, check_file_selector, check_length, check_member, check_members,
        check_variant,
    };
    pub use crate::layout::{
        Codes, Constant, Count, FieldDecl, FieldForm, Filled, GroupShape, Message, Order,
        Reference, ResolvedField, Shape, Since, Site, Term, TermKind, Total, Value, check_group,
    };
    pub use crate::read::FieldReader;
    pub use crate::value::code::{DefaultOf, code, unknown_code, write_other};
    pub use crate::value::{
        Addend, Amount, ColumnSink, ColumnSource, FastCell, FastValue, Native, Scaled, Summand,
    };
    pub use crate::{Field, FlatFile, Group, Input, Kind, Layout, Output, Owned, Result};
    pub use core::convert::{AsRef, From};
    pub use core::default::Default;
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{str, usize};
    pub use core::result::Result::{Err, Ok};
    pub use flatfile_dialect as dialect;
    #[cfg(feature = "copybook")]
    pub use rust_decimal::Decimal;
    pub use std::vec::IntoIter as Records;

    /// The traits that serve where an inherent item does not apply.
    pub mod fallbacks {
        pub use crate::generated::{Opaque as _, Required as _, Unlike as _, Unshown as _};
        pub use crate::value::code::NoDefault as _;
    }
}
