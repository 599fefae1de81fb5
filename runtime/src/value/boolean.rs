use super::{Field, Input, Output, Quick, Spelled, advice};
use crate::error::quoted;
use crate::layout::{Kind, Spec};
use crate::{Error, Result};

#[inline(always)]
fn read(word: &[u8], spec: &Spec) -> Option<bool> {
    let declared = [(spec.style.true_value, true), (spec.style.false_value, false)];
    for (spelling, value) in declared {
        if spelling.is_some_and(|spelling| spelling.as_bytes().trim_ascii() == word) {
            return Some(value);
        }
    }
    let is = |other: &[u8]| word.eq_ignore_ascii_case(other);
    let value = match word {
        [b'1' | b't' | b'T' | b'y' | b'Y'] => true,
        [b'0' | b'f' | b'F' | b'n' | b'N'] => false,
        _ if is(b"true") || is(b"yes") => true,
        _ if is(b"false") || is(b"no") => false,
        _ => return None,
    };
    declared[usize::from(!value)].0.is_none().then_some(value)
}

#[inline(always)]
fn spelling(value: bool, spec: &Spec) -> &'static str {
    let is_narrow = spec.is_fixed && (spec.place.width < 5 || spec.storage.is_some());
    match value {
        true => spec.style.true_value.unwrap_or(if is_narrow { "1" } else { "true" }),
        false => spec.style.false_value.unwrap_or(if is_narrow { "0" } else { "false" }),
    }
}

impl<'r> Field<'r> for bool {
    const KIND: Kind = Kind::Bool;

    fn parse(input: Input<'r>) -> Result<Self> {
        if let Some(value) = read(input.text()?.as_bytes().trim_ascii(), input.spec) {
            return Ok(value);
        }
        let (word, style) = (input.word()?, &input.spec.style);
        let [yes, no] = [true, false].map(|value| quoted(spelling(value, input.spec)));
        let is_declared = style.true_value.and(style.false_value).is_some();
        let remedy = advice::for_placeholder(word, style)
            .or_else(|| (!is_declared).then(|| "declare `true_value` and `false_value`".into()));
        Err(Error::value(format_args!("is neither {yes} nor {no}")).maybe_remedy(remedy))
    }

    fn write(&self, output: &mut Output<'_>) -> Result<()> {
        let spelling = spelling(*self, output.spec);
        if read(spelling.as_bytes().trim_ascii(), output.spec) != Some(*self) {
            return Err(Error::value("would read back as its opposite")
                .remedy("declare both `true_value` and `false_value`"));
        }
        output.text(spelling)
    }

    #[inline(always)]
    fn __quick(cell: Quick<'r>, spec: &Spec) -> Option<Self> {
        read(cell.bytes.bytes(), spec)
    }

    fn __default() -> Option<Self> {
        Some(false)
    }

    #[inline(always)]
    fn __spelled(&self, spec: &Spec) -> Spelled<'_> {
        let is_half_declared = spec.style.true_value.is_some() != spec.style.false_value.is_some();
        if is_half_declared { Spelled::Slowly } else { Spelled::Text(spelling(*self, spec)) }
    }
}
