//! Macros that declare a record with the ten columns of a `Sample`.

/// A delimited record whose three values have the given type. `file` has flatfile's options for
/// the struct, `value` those for the three values, and `serde` the peer's glue for them.
macro_rules! record {
    ($name:ident, $type:ty $(, file($($file:tt)*))? $(, value($($value:tt)*))? $(, serde($($serde:tt)*))?) => {
        #[derive(flatfile::FlatFile, serde::Serialize, serde::Deserialize, Debug)]
        $(#[flatfile($($file)*)])?
        struct $name<'a> {
            id: u64,
            name: &'a str,
            $(#[flatfile($($value)*)])? $(#[serde($($serde)*)])?
            first: $type,
            count: u32,
            city: &'a str,
            $(#[flatfile($($value)*)])? $(#[serde($($serde)*)])?
            second: $type,
            change: i32,
            code: &'a str,
            $(#[flatfile($($value)*)])? $(#[serde($($serde)*)])?
            third: $type,
            note: &'a str,
        }
        $crate::shapes::from_sample!($name, $type);
    };
}

/// A record of the lines that `Table::fixed` makes.
macro_rules! fixed_record {
    ($name:ident, $type:ty $(, file($($file:tt)*))? $(, value($($value:tt)*))?) => {
        #[derive(flatfile::FlatFile, Debug)]
        #[flatfile(fixed $(, $($file)*)?)]
        struct $name<'a> {
            #[flatfile(width = 8, pad = '0')]
            id: u64,
            #[flatfile(width = 20)]
            name: &'a str,
            #[flatfile(width = 10 $(, $($value)*)?)]
            first: $type,
            #[flatfile(width = 6, pad = '0')]
            count: u32,
            #[flatfile(width = 16)]
            city: &'a str,
            #[flatfile(width = 10 $(, $($value)*)?)]
            second: $type,
            #[flatfile(width = 7, pad = '0')]
            change: i32,
            #[flatfile(width = 4)]
            code: &'a str,
            #[flatfile(width = 10 $(, $($value)*)?)]
            third: $type,
            #[flatfile(width = 24)]
            note: &'a str,
        }
        $crate::shapes::from_sample!($name, $type);
    };
}

/// A record of the file that `bytes::pictures` makes.
macro_rules! picture_record {
    ($name:ident $(, file($($file:tt)*))?) => {
        #[derive(flatfile::FlatFile, Debug)]
        #[flatfile(fixed, terminator = "" $(, $($file)*)?)]
        struct $name<'a> {
            #[flatfile(pic = "9(8)")]
            id: u64,
            #[flatfile(pic = "X(20)")]
            name: &'a str,
            #[flatfile(pic = "S9(9)V99 COMP-3")]
            first: rust_decimal::Decimal,
            #[flatfile(pic = "9(6)")]
            count: u32,
            #[flatfile(pic = "X(16)")]
            city: &'a str,
            #[flatfile(pic = "S9(9)V99 COMP-3")]
            second: rust_decimal::Decimal,
            #[flatfile(pic = "S9(7)")]
            change: i32,
            #[flatfile(pic = "X(4)")]
            code: &'a str,
            #[flatfile(pic = "S9(9)V99 COMP-3")]
            third: rust_decimal::Decimal,
            #[flatfile(pic = "X(24)")]
            note: &'a str,
        }
        $crate::shapes::from_sample!($name, rust_decimal::Decimal);
    };
}

macro_rules! from_sample {
    ($name:ident, $type:ty) => {
        impl<'a> From<flatfile_benches::table::Sample<$type>> for $name<'a> {
            fn from(sample: flatfile_benches::table::Sample<$type>) -> Self {
                let flatfile_benches::table::Sample {
                    id,
                    name,
                    first,
                    count,
                    city,
                    second,
                    change,
                    code,
                    third,
                    note,
                } = sample;
                Self { id, name, first, count, city, second, change, code, third, note }
            }
        }
    };
}

pub(crate) use {fixed_record, from_sample, picture_record, record};
