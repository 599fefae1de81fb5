//! Any value of a type, for a writer to carry or refuse.

use super::Choose;
use super::values::LOADED;
use fastrand::Rng;
use std::borrow::Cow;

pub trait Spoil {
    /// Replaces the value, or a part of it, with no regard for what its column can hold.
    fn spoil(&mut self, rng: &mut Rng);
}

pub fn spoil_one(fields: &mut [&mut dyn Spoil], rng: &mut Rng) {
    if let Some(field) = rng.choice(fields) {
        field.spoil(rng);
    }
}

macro_rules! spoil {
    ($($type:ty),+ => |$rng:ident| $value:expr) => {$(
        impl Spoil for $type {
            fn spoil(&mut self, $rng: &mut Rng) {
                *self = $value;
            }
        }
    )+};
}

/// Of any length, and often next to a power of ten or of two, or equal to a null token.
fn integer(rng: &mut Rng) -> i128 {
    let size = match rng.u8(..5) {
        0 => 10_i128.pow(rng.u32(..22)) - rng.i128(0..2),
        1 => {
            (1_i128 << rng.pick(&[7, 8, 15, 16, 31, 32, 63, 64, 127])).wrapping_sub(rng.i128(0..2))
        }
        2 => rng.pick(&[0, 1, 999]),
        _ => rng.i128(..) >> rng.u32(..128),
    };
    if rng.one_in(3) { size.wrapping_neg() } else { size }
}

fn float(rng: &mut Rng) -> f64 {
    let size = match rng.u8(..6) {
        0 => rng.pick(&[0.0, f64::NAN, f64::INFINITY, f64::MAX, 5e-324, 999.0, 1e-5, 1e15, 1e16]),
        1 => f64::from_bits(rng.u64(..)),
        // Halfway between two roundings, as nearly as a float can be.
        2 => (f64::from(rng.u32(..100_000)) + 0.5) / 10_f64.powi(rng.i32(0..5)),
        3 => 10_f64.powi(rng.i32(-8..18)).next_down(),
        _ => (rng.u64(..) >> rng.u32(..64)) as f64 / 10_f64.powi(rng.i32(0..12)),
    };
    if rng.one_in(3) { -size } else { size }
}

fn piece(rng: &mut Rng) -> &'static str {
    let others =
        ["", "a", "word", "||", "::", "é", "€", "§", "ポ", "日", "😀", "\u{85}", "\u{FEFF}"];
    if rng.bool() { rng.pick(LOADED) } else { rng.pick(&others) }
}

fn text(rng: &mut Rng) -> String {
    let plain = "x".repeat(rng.pick(&[0, 0, 0, 1, 7, 15, 31, 63]));
    let mut pieces: Vec<&str> = (0..rng.usize(1..4)).map(|_| piece(rng)).collect();
    pieces.insert(rng.usize(..=pieces.len()), &plain);
    pieces.concat()
}

spoil!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, isize => |rng| integer(rng) as _);
spoil!(i128 => |rng| integer(rng));
spoil!(f32 => |rng| float(rng) as f32);
spoil!(f64 => |rng| float(rng));
spoil!(bool => |rng| rng.bool());
spoil!(char => |rng| piece(rng).chars().next().unwrap_or('x'));
spoil!(&str => |rng| piece(rng));
spoil!(&[u8] => |rng| piece(rng).as_bytes());
spoil!(String => |rng| text(rng));
spoil!(Box<str>, Cow<'_, str> => |rng| text(rng).into());
spoil!(std::net::Ipv4Addr => |rng| rng.u32(..).into());
spoil!(rust_decimal::Decimal => |rng| {
    let scale = rng.pick(&[0, 1, 2, 2, 3, 7, 8, 15, 16, 28]);
    let mut number = Self::from_i128_with_scale(integer(rng) % (1 << 96), scale);
    number.set_sign_negative(rng.one_in(3));
    number
});

fn year(rng: &mut Rng) -> i16 {
    rng.pick(&[-9998, -1, 0, 9, 999, 1968, 1969, 2024, 2068, 2069, 9998])
}

fn nanosecond(rng: &mut Rng) -> i32 {
    let unit = 10_i32.pow(rng.u32(..=9));
    rng.i32(0..1_000_000_000) / unit * unit
}

fn spoiled<T: Spoil>(mut value: T, rng: &mut Rng) -> T {
    value.spoil(rng);
    value
}

spoil!(jiff::civil::Date => |rng| Self::constant(year(rng), rng.i8(1..=12), rng.i8(1..=28)));
spoil!(jiff::civil::Time => |rng| {
    Self::constant(rng.i8(0..24), rng.pick(&[0, 59]), rng.pick(&[0, 7]), nanosecond(rng))
});
spoil!(jiff::civil::DateTime => |rng| {
    Self::from_parts(spoiled(Default::default(), rng), spoiled(Default::default(), rng))
});
spoil!(jiff::Timestamp => |rng| {
    jiff::tz::Offset::UTC.to_timestamp(spoiled(Default::default(), rng)).unwrap()
});
spoil!(time::Date => |rng| Self::from_ordinal_date(year(rng).into(), rng.u16(1..=365)).unwrap());
spoil!(time::Time => |rng| {
    Self::from_hms_nano(rng.u8(..24), 59, rng.pick(&[0, 7]), nanosecond(rng) as u32).unwrap()
});
spoil!(time::PrimitiveDateTime => |rng| {
    Self::new(spoiled(time::Date::MIN, rng), spoiled(time::Time::MIDNIGHT, rng))
});
spoil!(time::UtcDateTime => |rng| spoiled(time::PrimitiveDateTime::MIN, rng).as_utc());
spoil!(time::OffsetDateTime => |rng| {
    let seconds = rng.pick(&[0, 1, -60, -1800, 3600, 20_700, -86_340, 93_540]);
    let offset = time::UtcOffset::from_whole_seconds(seconds).unwrap();
    spoiled(time::PrimitiveDateTime::MIN, rng).assume_offset(offset)
});

impl<T: Spoil> Spoil for Option<T> {
    fn spoil(&mut self, rng: &mut Rng) {
        *self = self.take().filter(|_| !rng.one_in(5)).map(|value| spoiled(value, rng));
    }
}

impl<T: Spoil, const N: usize> Spoil for [T; N] {
    fn spoil(&mut self, rng: &mut Rng) {
        self[rng.usize(..N)].spoil(rng);
    }
}

impl<T: Spoil + Clone> Spoil for Vec<T> {
    fn spoil(&mut self, rng: &mut Rng) {
        match rng.u8(..4) {
            _ if self.is_empty() => {}
            0 => _ = self.pop(),
            1 => self.push(self[0].clone()),
            _ => rng.choice(self).unwrap().spoil(rng),
        }
    }
}

/// A column of `rest`, whose name must stay.
impl Spoil for (String, String) {
    fn spoil(&mut self, rng: &mut Rng) {
        self.1.spoil(rng);
    }
}
