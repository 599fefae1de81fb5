//! Exact numbers, for totals and counts.

use std::fmt::{self, Display, Formatter};

/// An exact number: `units`, with the point `scale` places from their end.
#[derive(Clone, Copy, Default)]
pub struct Amount {
    pub(crate) units: i128,
    pub(crate) scale: u32,
    /// Whether it is the 0 that a `None` counts as.
    pub(crate) is_null: bool,
}

impl Amount {
    pub(crate) const fn new(units: i128, scale: u32) -> Amount {
        Amount { units, scale, is_null: false }
    }
    pub(crate) fn rescaled(self, scale: u32) -> Option<i128> {
        match scale.checked_sub(self.scale) {
            Some(more) => self.units.checked_mul(10_i128.checked_pow(more)?),
            None => 10_i128
                .checked_pow(self.scale - scale)
                .filter(|power| self.units % power == 0)
                .map(|power| self.units / power),
        }
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Amount) -> Option<Amount> {
        let scale = self.scale.max(other.scale);
        let (left, right) = if self.scale == other.scale {
            (self.units, other.units)
        } else {
            (self.rescaled(scale)?, other.rescaled(scale)?)
        };
        Some(Amount::new(left.checked_add(right)?, scale))
    }

    pub(crate) fn whole<T: TryFrom<i128>>(self) -> Option<T> {
        self.rescaled(0)?.try_into().ok()
    }
}

impl Display for Amount {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let digits =
            format!("{:0width$}", self.units.unsigned_abs(), width = self.scale as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.scale as usize);
        write!(
            formatter,
            "{}{whole}{}{fraction}",
            if self.units < 0 { "-" } else { "" },
            if fraction.is_empty() { "" } else { "." }
        )
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be summed or counted exactly",
    label = "not an integer or a `Decimal`",
    note = "totals and counts take integers, `Decimal`, and `Option`s and derived newtypes of those; floats would not add up exactly"
)]
pub trait Addend: Sized {
    /// `None` stands for overflow, here and below.
    fn amount(&self) -> Option<Amount>;
    fn from_amount(amount: Amount) -> Option<Self>;
}

macro_rules! integer_addend {
    ($($type:ty),*) => {$(
        impl Addend for $type {
            #[inline(always)]
            fn amount(&self) -> Option<Amount> {
                Some(Amount::new(i128::try_from(*self).ok()?, 0))
            }

            fn from_amount(amount: Amount) -> Option<Self> {
                amount.whole()
            }
        }
    )*};
}

integer_addend!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

#[cfg(feature = "rust_decimal")]
impl Addend for rust_decimal::Decimal {
    #[inline(always)]
    fn amount(&self) -> Option<Amount> {
        Some(Amount::new(self.mantissa(), self.scale()))
    }

    fn from_amount(amount: Amount) -> Option<Self> {
        Self::try_from_i128_with_scale(amount.units, amount.scale).ok()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Addend> Addend for Option<T> {
    #[inline(always)]
    fn amount(&self) -> Option<Amount> {
        self.as_ref().map_or(Some(Amount { is_null: true, ..Amount::default() }), T::amount)
    }

    fn from_amount(amount: Amount) -> Option<Self> {
        T::from_amount(amount).map(Some)
    }
}
