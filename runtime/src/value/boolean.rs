//! `bool`, in its usual and its declared spellings.

use super::{FastCell, FastValue, Field, Input, Native, Output, hints};
use crate::layout::{Kind, ResolvedField, Shape};
use crate::{Error, Result};

#[inline(always)]
fn read(word: &[u8], field: &ResolvedField) -> Option<bool> {
    let declared = [(field.options.true_value, true), (field.options.false_value, false)];
    for (spelling, value) in declared {
        if spelling.is_some_and(|spelling| spelling.as_bytes().trim_ascii() == word) {
            return Some(value);
        }
    }
    let value = match word {
        [b'1' | b't' | b'T' | b'y' | b'Y']
        | [b't' | b'T', b'r' | b'R', b'u' | b'U', b'e' | b'E']
        | [b'y' | b'Y', b'e' | b'E', b's' | b'S'] => true,
        [b'0' | b'f' | b'F' | b'n' | b'N']
        | [b'f' | b'F', b'a' | b'A', b'l' | b'L', b's' | b'S', b'e' | b'E']
        | [b'n' | b'N', b'o' | b'O'] => false,
        _ => return None,
    };
    declared[usize::from(!value)].0.is_none().then_some(value)
}

#[inline(always)]
fn spelling(value: bool, field: &ResolvedField) -> &'static str {
    let is_narrow = field.is_fixed && (field.place.width < 5 || field.picture().is_some());
    match value {
        true => field.options.true_value.unwrap_or(if is_narrow { "1" } else { "true" }),
        false => field.options.false_value.unwrap_or(if is_narrow { "0" } else { "false" }),
    }
}

impl<'r> Field<'r> for bool {
    const KIND: Kind = Kind::Bool;
    const __SHAPE: Shape = Shape::native(Self::KIND);

    fn parse(input: Input<'r>) -> Result<Self> {
        if let Some(value) = read(input.text()?.as_bytes().trim_ascii(), input.field) {
            return Ok(value);
        }
        let spellings = [spelling(true, input.field), spelling(false, input.field)];
        Err(hints::not_a_bool(input.word()?, &input.field.options, spellings))
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        let spelling = spelling(*self, output.field);
        if read(spelling.as_bytes().trim_ascii(), output.field) != Some(*self) {
            return Err(Error::value("would read back as its opposite")
                .remedy("declare both `true_value` and `false_value`"));
        }
        output.text(spelling)
    }

    #[inline(always)]
    fn __parse_fast(cell: FastCell<'r>, field: &ResolvedField) -> Option<Self> {
        read(cell.bytes.bytes(), field)
    }

    fn __parse_word(word: &str, field: &ResolvedField) -> Option<Self> {
        read(word.as_bytes(), field)
    }

    #[inline(always)]
    fn __native(&self) -> Native<'_> {
        Native::Bool(*self)
    }

    fn __default() -> Option<Self> {
        Some(false)
    }

    #[inline(always)]
    fn __fast_value(&self, field: &ResolvedField) -> FastValue<'_> {
        let is_half_declared =
            field.options.true_value.is_some() != field.options.false_value.is_some();
        if is_half_declared { FastValue::General } else { FastValue::Text(spelling(*self, field)) }
    }
}
