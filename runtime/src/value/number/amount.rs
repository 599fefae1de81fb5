//! Exact numbers, for totals and counts.

use std::fmt::{self, Display, Formatter};

/// An exact number: `units`, with the point `scale` places from their end.
#[derive(Clone, Copy, Default)]
pub struct Amount {
    pub(crate) units: i128,
    pub(crate) scale: u32,
}

/// The most decimals of which an `i128` holds one whole.
const MOST_DECIMALS: u32 = 38;

/// The arithmetic is exact, and gives `None` on overflow.
impl Amount {
    #[inline(always)]
    pub const fn of(whole: i128) -> Amount {
        Amount { units: whole, scale: 0 }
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

    /// The units of both at the larger of their scales, and that scale.
    #[inline(always)]
    fn aligned(self, other: Amount) -> Option<(i128, i128, u32)> {
        if self.scale == other.scale {
            return Some((self.units, other.units, self.scale));
        }
        let scale = self.scale.max(other.scale);
        Some((self.rescaled(scale)?, other.rescaled(scale)?, scale))
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Amount) -> bool {
        self.aligned(other).is_some_and(|(left, right, _)| left == right)
    }

    #[inline(always)]
    pub fn plus(self, other: Amount) -> Option<Amount> {
        let (left, right, scale) = self.aligned(other)?;
        Some(Amount { units: left.checked_add(right)?, scale })
    }

    #[inline]
    pub fn minus(self, other: Amount) -> Option<Amount> {
        let (left, right, scale) = self.aligned(other)?;
        Some(Amount { units: left.checked_sub(right)?, scale })
    }

    #[inline]
    pub fn times(self, other: Amount) -> Option<Amount> {
        self.product(other).or_else(|| self.trimmed().product(other.trimmed()))
    }

    /// The same number without the zeros that end its decimals.
    #[cold]
    fn trimmed(mut self) -> Amount {
        while self.scale > 0 && self.units % 10 == 0 {
            self = Amount { units: self.units / 10, scale: self.scale - 1 };
        }
        self
    }

    #[inline]
    fn product(self, other: Amount) -> Option<Amount> {
        let scale = Some(self.scale + other.scale).filter(|&scale| scale <= MOST_DECIMALS)?;
        Some(Amount { units: self.units.checked_mul(other.units)?, scale })
    }

    #[inline]
    pub fn abs(self) -> Option<Amount> {
        Some(Amount { units: self.units.checked_abs()?, ..self })
    }

    /// Has the sign of `self`, as Rust's `%` does.
    #[inline]
    pub fn modulo(self, divisor: u64) -> Option<Amount> {
        // A divisor that overflows at this scale is larger than any amount.
        let Some((units, divisor, scale)) = self.aligned(Amount::of(divisor.into())) else {
            return Some(self);
        };
        Some(Amount { units: units.checked_rem(divisor)?, scale })
    }

    /// The least whole number that is not below the quotient.
    #[inline]
    pub fn div_ceil(self, divisor: u64) -> Option<Amount> {
        let Some((units, divisor, _)) = self.aligned(Amount::of(divisor.into())) else {
            return Some(Amount::of((self.units > 0).into()));
        };
        Some(Amount::of(units.checked_div(divisor)? + i128::from(units % divisor > 0)))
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

    /// Whether its amount of zero stands for no value.
    #[inline(always)]
    fn is_blank(&self) -> bool {
        false
    }
}

/// What a sum takes: a number, or a `bool`, which counts as 1 but cannot hold a total.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be summed or counted exactly",
    label = "not an integer, a `Decimal` or a `bool`",
    note = "sums take integers, `Decimal`, `Option`s and derived newtypes of those, and `bool`; floats would not add up exactly"
)]
pub trait Summand {
    fn summand(&self) -> Option<Amount>;
}

#[diagnostic::do_not_recommend]
impl<T: Addend> Summand for T {
    #[inline(always)]
    fn summand(&self) -> Option<Amount> {
        self.amount()
    }
}

#[diagnostic::do_not_recommend]
impl Summand for bool {
    #[inline(always)]
    fn summand(&self) -> Option<Amount> {
        Some(Amount::of((*self).into()))
    }
}

#[diagnostic::do_not_recommend]
impl Summand for Option<bool> {
    #[inline(always)]
    fn summand(&self) -> Option<Amount> {
        self.unwrap_or(false).summand()
    }
}

macro_rules! integer_addend {
    ($($type:ty),*) => {$(
        impl Addend for $type {
            #[inline(always)]
            fn amount(&self) -> Option<Amount> {
                Some(Amount { units: i128::try_from(*self).ok()?, scale: 0 })
            }

            fn from_amount(amount: Amount) -> Option<Self> {
                amount.whole()
            }
        }
    )*};
}

integer_addend!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

#[cfg(feature = "rust_decimal")]
#[diagnostic::do_not_recommend]
impl Addend for rust_decimal::Decimal {
    #[inline(always)]
    fn amount(&self) -> Option<Amount> {
        Some(Amount { units: self.mantissa(), scale: self.scale() })
    }

    fn from_amount(amount: Amount) -> Option<Self> {
        let exactly = |Amount { units, scale }| Self::try_from_i128_with_scale(units, scale).ok();
        exactly(amount).or_else(|| exactly(amount.trimmed()))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Addend> Addend for Option<T> {
    #[inline(always)]
    fn amount(&self) -> Option<Amount> {
        self.as_ref().map_or(Some(Amount::default()), T::amount)
    }

    fn from_amount(amount: Amount) -> Option<Self> {
        T::from_amount(amount).map(Some)
    }

    #[inline(always)]
    fn is_blank(&self) -> bool {
        self.is_none()
    }
}
