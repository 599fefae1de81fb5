//! COMP-1 and COMP-2: IEEE 754, or IBM's sign, power of sixteen in excess 64, and fraction.

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

pub(super) fn read(bits: u64, width: usize, is_ieee: bool) -> f64 {
    match (is_ieee, width) {
        (true, 4) => f32::from_bits(bits as u32).into(),
        (true, _) => f64::from_bits(bits),
        (false, len) => {
            let fraction_bits = 8 * len as i32 - 8;
            let (head, fraction) =
                ((bits >> fraction_bits) as i32, bits & ((1 << fraction_bits) - 1));
            let size = fraction as f64 * power_of_two(4 * ((head & 0x7F) - 64) - fraction_bits);
            if head >= 0x80 { -size } else { size }
        }
    }
}

/// Rounds to the nearest number that the storage has. Fails outside its range.
pub(super) fn bits(number: f64, width: usize, is_ieee: bool) -> Option<u64> {
    match (is_ieee, width) {
        (true, 4) => Some(single(number)?.to_bits().into()),
        (true, _) => Some(number.to_bits()),
        (false, _) => hexadecimal(number, 8 * width as i32 - 8),
    }
}

fn single(number: f64) -> Option<f32> {
    let rounded = number as f32;
    let overflows = rounded.is_infinite() && number.is_finite();
    let vanishes = rounded == 0.0 && number != 0.0;
    (!overflows && !vanishes).then_some(rounded)
}

fn hexadecimal(number: f64, fraction_bits: i32) -> Option<u64> {
    let sign = u64::from(number.is_sign_negative()) << (fraction_bits + 7);
    if number == 0.0 {
        return Some(sign);
    }
    let fraction = |exponent: i32| {
        (number.abs() * power_of_two(fraction_bits - 4 * exponent)).round_ties_even() as u64
    };
    let exponent = (-64..64)
        .find(|&exponent| fraction(exponent) >> fraction_bits == 0)
        .filter(|_| number.is_finite())?;
    (fraction(exponent) > 0)
        .then(|| sign | ((exponent + 64) as u64) << fraction_bits | fraction(exponent))
}
