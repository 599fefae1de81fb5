//! The macro that declares a record type, and what it tells the harness about that type.

use super::Attributes;
use super::run::{self, Copier, Path, Transcript};
use crate::generate::{Overrides, Spoil};
use flatfile::{FlatFile, Layout};
use std::fmt::Debug;

/// A record type with its type erased, so that the harness is compiled once.
pub struct Declaration {
    pub name: &'static str,
    pub layout: &'static Layout,
    pub attributes: Attributes,
    /// One for a struct, or one for each variant.
    pub records: Vec<RecordDeclaration>,
    pub(super) read: fn(&Overrides, Path, &[u8], usize) -> Transcript,
    pub(super) copy: Copier,
}

pub struct RecordDeclaration {
    pub attributes: Attributes,
    pub fields: Vec<FieldDeclaration>,
}

pub struct FieldDeclaration {
    pub name: &'static str,
    pub type_name: &'static str,
    pub attributes: Attributes,
    /// The valid texts, for a type whose kind does not tell them.
    pub words: &'static [&'static str],
}

impl Declaration {
    pub fn of<T>(name: &'static str, source: &'static str, records: Vec<RecordDeclaration>) -> Self
    where
        T: FlatFile + 'static,
        for<'r> T::Record<'r>: Debug + Spoil,
    {
        Declaration {
            name,
            layout: T::LAYOUT,
            attributes: Attributes::parse(source),
            records,
            read: run::read::<T>,
            copy: run::copy::<T>,
        }
    }
}

/// Makes a module with a record type and its tests `reading` and `writing`.
///
/// ```text
/// declare!(prices(header, null = "NA") { id: u32, price(decimals = 2): f64, side: Side = ["C"] });
/// declare!(enum lines(fixed) { Head(tag = "H") { id(width = 2): u8 } End(tag = "E") {} });
/// ```
///
/// Options stand in parentheses after the name that they belong to. Generated files of an enum
/// with an `order` are batches that open with its first variant and close with its last.
macro_rules! declare {
    (
        $(#[$test:meta])* enum $name:ident $(($($file:tt)*))? {$(
            $variant:ident $(($($record:tt)*))? {
                $($field:ident $(($($option:tt)*))?: $type:ty $(= $words:expr)?),* $(,)?
            }
        )*}
    ) => {
        pub mod $name {
            #[allow(unused_imports, reason = "some declarations name only the prelude's types")]
            use super::*;

            #[derive(flatfile::FlatFile, Debug)]
            $(#[flatfile($($file)*)])?
            enum Record {$(
                $(#[flatfile($($record)*)])?
                $variant { $($(#[flatfile($($option)*)])? $field: $type),* }
            ),*}

            impl $crate::generate::Spoil for Record {
                fn spoil(&mut self, rng: &mut fastrand::Rng) {
                    match self {$(
                        Record::$variant { $($field),* } => {
                            $crate::generate::spoil_one(&mut [$($field),*], rng)
                        }
                    )*}
                }
            }

            declare!(@tests $(#[$test])* $name ($($($file)*)?) $({
                ($($($record)*)?) $($field ($($($option)*)?) $type [$($words)?])*
            })*);
        }
    };
    (
        $(#[$test:meta])* $name:ident $(<$life:lifetime>)? $(($($file:tt)*))? {
            $($field:ident $(($($option:tt)*))?: $type:ty $(= $words:expr)?),* $(,)?
        }
    ) => {
        pub mod $name {
            #[allow(unused_imports, reason = "some declarations name only the prelude's types")]
            use super::*;

            #[derive(flatfile::FlatFile, Debug)]
            $(#[flatfile($($file)*)])?
            struct Record $(<$life>)? { $($(#[flatfile($($option)*)])? $field: $type),* }

            impl $(<$life>)? $crate::generate::Spoil for Record $(<$life>)? {
                fn spoil(&mut self, rng: &mut fastrand::Rng) {
                    $crate::generate::spoil_one(&mut [$(&mut self.$field),*], rng)
                }
            }

            declare!(@tests $(#[$test])* $name ($($($file)*)?) {
                () $($field ($($($option)*)?) $type [$($words)?])*
            });
        }
    };
    (
        @tests $(#[$test:meta])* $name:ident ($($file:tt)*) $({
            ($($record:tt)*) $($field:ident ($($option:tt)*) $type:ty [$($words:expr)?])*
        })*
    ) => {
        pub fn declaration() -> $crate::harness::Declaration {
            use $crate::harness::{Attributes, Declaration, FieldDeclaration, RecordDeclaration};
            let records = vec![$(RecordDeclaration {
                attributes: Attributes::parse(stringify!($($record)*)),
                fields: vec![$(FieldDeclaration {
                    name: stringify!($field),
                    type_name: stringify!($type),
                    attributes: Attributes::parse(stringify!($($option)*)),
                    words: declare!(@words $($words)?),
                }),*],
            }),*];
            Declaration::of::<Record>(stringify!($name), stringify!($($file)*), records)
        }

        #[test]
        $(#[$test])*
        fn reading() {
            $crate::harness::check_reading(&declaration());
        }

        #[test]
        $(#[$test])*
        fn writing() {
            $crate::harness::check_writing(&declaration());
        }
    };
    (@words) => { &[] };
    (@words $words:expr) => { &$words };
}
