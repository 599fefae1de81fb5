//! Numbers read as std reads them, bit for bit, on the tuned path and off it.

use super::Plain;
use fastrand::Rng;
use flatfile::Owned;
use rust_decimal::Decimal;
use std::fmt::Debug;

columns! {
    Blanks(fixed) in 48;
    Zeros(fixed, pad = '0') in 48;
    Comma(delimiter = "|", decimal = ',');
}

fn digits(rng: &mut Rng, len: usize) -> String {
    let kinds = [b"0123456789", b"0000000019", b"9999999990"][rng.usize(..3)];
    (0..len).map(|_| char::from(kinds[rng.usize(..10)])).collect()
}

/// Mostly leaves the text alone; else adds a sign, or a character that lies close to the digits.
fn vary(rng: &mut Rng, mut text: String) -> String {
    match rng.usize(..12) {
        0..3 => text.insert(0, '-'),
        3 => text.insert(0, '+'),
        4 => text.insert(rng.usize(..=text.len()), rng.choice(['/', ':', 'x', '°']).unwrap()),
        _ => {}
    }
    text
}

fn integers() -> Vec<String> {
    let rng = &mut Rng::with_seed(2);
    let near_limits = [7, 8, 15, 16, 31, 32, 63, 64, 127]
        .into_iter()
        .flat_map(|bits| [(1_u128 << bits) - 1, 1 << bits, (1 << bits) + 1])
        .flat_map(|size| [format!("{size}"), format!("-{size}")]);
    let random = (0..1200).map(|index| {
        let digits = digits(rng, 1 + index % [5, 21, 41][index / 400]);
        vary(rng, digits)
    });
    near_limits.chain(random).collect()
}

fn floats() -> Vec<String> {
    let rng = &mut Rng::with_seed(3);
    let hard = [
        "9007199254740993",
        "9007199254740992.5",
        "16777217",
        "1.00000005960464477539062500001",
        "2.2250738585072011e-308",
        "4.9e-324",
        "1.7976931348623157e308",
        "-0.0",
        ".5",
        "5.",
    ];
    let random = (0..3000).map(|index| {
        let len = [rng.usize(1..10), rng.usize(15..=17), rng.usize(1..36)][index % 3];
        let mut text = digits(rng, len);
        text.insert(rng.usize(..=len), '.');
        match rng.usize(..8) {
            0 => text += &format!("e{}", rng.i32(-330..330)),
            1 => text.retain(|c| c != '.'),
            _ => {}
        }
        vary(rng, text)
    });
    hard.map(String::from).into_iter().chain(random).collect()
}

/// Each text, laid out by `row`, reads as the `oracle` has it, or else is an error.
#[track_caller]
fn assert_agrees<R: Owned, T: Debug>(
    texts: &[String],
    oracle: impl Fn(&str) -> Option<T>,
    row: impl Fn(&str) -> String,
    value: impl Fn(R) -> T,
) {
    let file: String = texts.iter().map(|text| row(text) + "\n").collect();
    let read: Vec<_> = R::reader(file.as_bytes()).map(|row| row.ok().map(&value)).collect();
    assert_eq!(read.len(), texts.len());
    for (text, read) in texts.iter().zip(read) {
        // `Debug` tells apart any two floats, both zeros too, and any two scales.
        assert_eq!(format!("{read:?}"), format!("{:?}", oracle(text)), "from {:?}", row(text));
    }
}

fn padded(text: &str, pad: &str) -> String {
    let is_signed = pad == "0" && text.starts_with(['-', '+']);
    let (sign, size) = text.split_at(usize::from(is_signed));
    [sign, &pad.repeat(48 - text.len()), size].concat()
}

macro_rules! agree {
    ($($test:ident: $type:ty, $texts:expr, $oracle:expr;)*) => {$(
        #[test]
        fn $test() {
            let (texts, oracle) = ($texts, $oracle);
            assert_agrees(&texts, oracle, str::to_owned, |Plain::<$type>(it)| it);
            assert_agrees(&texts, oracle, |text| format!("\"{text}\""), |Plain::<$type>(it)| it);
            assert_agrees(&texts, oracle, |text| text.replace('.', ","), |Comma::<$type>(it)| it);
            assert_agrees(&texts, oracle, |text| padded(text, " "), |Blanks::<$type>(it)| it);
            assert_agrees(&texts, oracle, |text| padded(text, "0"), |Zeros::<$type>(it)| it);
        }
    )*};
}

fn by_std<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// Those that a `Decimal` holds as they are written.
fn decimals() -> Vec<String> {
    floats().into_iter().filter(|text| text.len() < 28 && !text.contains('e')).collect()
}

agree! {
    u8_reads_as_in_std: u8, integers(), by_std::<u8>;
    i16_reads_as_in_std: i16, integers(), by_std::<i16>;
    u32_reads_as_in_std: u32, integers(), by_std::<u32>;
    i64_reads_as_in_std: i64, integers(), by_std::<i64>;
    u64_reads_as_in_std: u64, integers(), by_std::<u64>;
    i128_reads_as_in_std: i128, integers(), by_std::<i128>;
    f32_reads_as_in_std: f32, floats(), |text: &str| by_std::<f32>(text).filter(|it| it.is_finite());
    f64_reads_as_in_std: f64, floats(), |text: &str| by_std::<f64>(text).filter(|it| it.is_finite());
    decimal_reads_as_in_its_library: Decimal, decimals(), |text: &str| Decimal::from_str_exact(text).ok();
}
