//! What `#[derive(Field)]` calls.

use super::{Input, Output, hints};
use crate::{Error, Result};
use std::marker::PhantomData;

/// The text to compare with an enum's codes.
pub fn code<'r>(input: &Input<'r>) -> Result<&'r str> {
    Ok(input.text()?.trim_matches([' ', '\t']))
}

#[cold]
pub fn unknown_code(input: &Input<'_>, codes: &'static [&str]) -> Error {
    match input.word() {
        Ok(word) => hints::not_a_code(word, &input.field.options, codes),
        Err(empty) => empty,
    }
}

/// Writes the text of an `other` variant, unless it is one of the `codes` and aliases.
pub fn write_other(text: &str, codes: &[&str], output: &mut Output<'_>) -> Result<()> {
    output.text(text)?;
    if codes.contains(&text) {
        return Err(Error::value("is the code of a named variant, and would read back as that"));
    } else if text != text.trim_matches([' ', '\t']) {
        return Err(Error::value("would lose its blanks, as a code does"));
    }
    Ok(())
}

/// `DefaultOf::<T>::get()` is `T`'s default if it has one: an inherent function is preferred to
/// a trait's wherever its bounds hold.
pub struct DefaultOf<T>(PhantomData<T>);

impl<T: Default> DefaultOf<T> {
    pub fn get() -> Option<T> {
        Some(T::default())
    }
}

pub trait NoDefault<T> {
    fn get() -> Option<T> {
        None
    }
}

impl<T> NoDefault<T> for DefaultOf<T> {}
