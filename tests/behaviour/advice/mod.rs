//! Every remedy that a message offers is provoked, and then followed to the right values.

/// Declares the struct `R` from `[file options] (fields)` or `[file options] { fields }`.
macro_rules! record {
    ([$($($option:tt)+)?] ($($field:tt)*)) => {
        #[derive(Debug, flatfile::FlatFile)]
        $(#[flatfile($($option)+)])?
        struct R($($field)*);
    };
    ([$($($option:tt)+)?] {$($field:tt)*}) => {
        #[derive(Debug, flatfile::FlatFile)]
        $(#[flatfile($($option)+)])?
        struct R {$($field)*}
    };
}

/// A test for each row. A row has an input, a layout whose first error `says` some words or `omits`
/// them, and for each remedy the layout that follows it, with the records that it `gives`.
macro_rules! reading {
    ($($name:ident: $input:expr,
        $options:tt $fields:tt $(says $said:literal)* $(omits $omitted:literal)*
        $(=> $mended_options:tt $mended_fields:tt gives $records:literal)*;
    )*) => {$(
        #[test]
        fn $name() {
            record!($options $fields);
            let error = super::records::<R>($input.as_ref()).unwrap_err();
            super::assert_words(&error, &[$($said),*], &[$($omitted),*]);
            $({
                record!($mended_options $mended_fields);
                assert_eq!(super::records::<R>($input.as_ref()).unwrap(), $records);
            })*
        }
    )*};
}

/// As `reading`, for a record that is refused. Each mended layout `writes` some bytes, from which
/// it `gives` a record back.
macro_rules! writing {
    ($($name:ident: $record:expr,
        $options:tt $fields:tt $(says $said:literal)* $(omits $omitted:literal)*
        $(=> $mended_options:tt $mended_fields:tt writes $bytes:literal gives $back:literal)*;
    )*) => {$(
        #[test]
        fn $name() {
            record!($options $fields);
            let error = flatfile::to_vec(&[$record]).unwrap_err();
            super::assert_words(&error, &[$($said),*], &[$($omitted),*]);
            $({
                record!($mended_options $mended_fields);
                assert_eq!(flatfile::to_vec(&[$record]).unwrap(), $bytes);
                assert_eq!(super::records::<R>($bytes).unwrap(), $back);
            })*
        }
    )*};
}

mod coverage;
mod delimited;
mod files;
mod fixed;
mod notations;
mod nulls;
mod output;
mod values;

use flatfile::{Error, Owned};
use std::fmt::Debug;

/// The records as `Debug` shows them, with blanks between them.
fn records<T: Owned + Debug>(input: &[u8]) -> Result<String, Error> {
    let mut shown = Vec::new();
    for record in T::reader(input) {
        shown.push(format!("{:?}", record?));
    }
    Ok(shown.join(" "))
}

#[track_caller]
fn assert_words(error: &Error, said: &[&str], omitted: &[&str]) {
    crate::support::assert_mentions(error, said);
    let message = error.to_string();
    assert!(!omitted.iter().any(|word| message.contains(word)), "{message:?} has {omitted:?}");
}
