//! Values as other type systems hold them, with none of a file's notation.

/// The value of one of this crate's own `Field`s.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Native<'v> {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f32),
    Double(f64),
    /// Also an integer of 128 bits, of which one above `i128::MAX` gives that.
    Decimal {
        mantissa: i128,
        scale: u32,
    },
    /// Since 1970 in UTC, or for a time of day since midnight.
    Elapsed {
        seconds: i64,
        nanosecond: i32,
    },
    Text(&'v str),
    /// The value is known only by what `Field::write` makes of it.
    Written,
}
