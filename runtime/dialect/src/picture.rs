//! COBOL pictures, such as `S9(7)V99 COMP-3`.

use crate::ShiftState;

const MOST_DIGITS: usize = 38;
const MOST_CHARACTERS: usize = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    pub usage: Usage,
    pub width: usize,
    /// The digits that are stored.
    pub digits: usize,
    /// How many places the point stands left of the last stored digit; `P` can make it negative.
    pub scale: i32,
    pub sign: Option<SignPlace>,
    /// Whether the decimal point is stored as a character.
    pub point: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Text,
    DoubleByte,
    Zoned,
    Packed,
    Binary,
    /// `COMP-5`: the bytes limit the value, not the digits.
    FullBinary,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignPlace {
    pub leading: bool,
    pub separate: bool,
}

impl ShiftState {
    /// A column's state: a double-byte picture implies one, and otherwise it is as declared.
    pub const fn of(declared: Option<ShiftState>, picture: Option<Picture>) -> Option<ShiftState> {
        match picture {
            Some(Picture { usage: Usage::DoubleByte, .. }) => Some(ShiftState::Out),
            _ => declared,
        }
    }
}

impl Picture {
    pub const fn is_number(&self) -> bool {
        !matches!(self.usage, Usage::Text | Usage::DoubleByte)
    }

    /// Whether the number that `text` spells is negative, and the digits to store for it, if the
    /// picture can hold it exactly.
    pub fn store(&self, text: &str) -> Option<(bool, u128)> {
        let size = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
        let mut all = whole.chars().chain(fraction.chars());
        let mut digits = 0_u128;
        for _ in 0..whole.len().saturating_add_signed(self.scale as isize) {
            let digit = all.next().unwrap_or('0').to_digit(10)?;
            digits = digits.checked_mul(10)?.checked_add(digit.into())?;
        }
        let is_exact = whole.len() + fraction.len() > 0 && all.all(|digit| digit == '0');
        let is_negative = text.starts_with('-') && digits > 0;
        let fits = match self.usage {
            _ if is_negative && self.sign.is_none() => false,
            // Its bytes set the limit, whatever its digits say.
            Usage::FullBinary => {
                let bits = 8 * self.width - usize::from(self.sign.is_some());
                digits - u128::from(is_negative) <= u128::MAX >> (128 - bits)
            }
            _ => digits < 10_u128.pow(self.digits as u32),
        };
        (is_exact && fits).then_some((is_negative, digits))
    }

    /// Whether the storage may hold any byte.
    pub const fn is_binary(&self) -> bool {
        self.is_number() && !matches!(self.usage, Usage::Zoned)
    }

    pub fn parse(source: &str) -> Result<Picture, String> {
        let source = source.trim().trim_end_matches('.').to_ascii_uppercase();
        let clauses = Clauses::parse(&source)?;
        let plain =
            |usage, width| Picture { usage, width, digits: 0, scale: 0, sign: None, point: false };
        let runs = match (clauses.float_width, clauses.symbols) {
            (Some(width), None) if clauses.sign.is_none() => return Ok(plain(Usage::Float, width)),
            (Some(_), _) => return Err("COMP-1 and COMP-2 take no digits and no sign".into()),
            (None, None) => {
                return Err("the picture has no symbols, such as `9(5)` or `X(10)`".into());
            }
            (None, Some(symbols)) => runs(symbols)?,
        };
        let all = |letters: &str| runs.iter().all(|&(letter, _)| letters.contains(letter));
        let length = runs.iter().map(|&(_, count)| count).sum::<usize>();
        if all("S9VP.") {
            number(&runs, &clauses)
        } else if clauses.usage.is_some() || clauses.sign.is_some() {
            Err("only a picture of digits takes a usage or a sign".into())
        } else if all("XA9") {
            Ok(plain(Usage::Text, length))
        } else if all("GN") {
            Ok(plain(Usage::DoubleByte, 2 * length))
        } else {
            Err("the picture mixes symbols of different kinds".into())
        }
    }
}

#[derive(Default)]
struct Clauses<'a> {
    symbols: Option<&'a str>,
    usage: Option<Usage>,
    float_width: Option<usize>,
    sign: Option<SignPlace>,
}

impl<'a> Clauses<'a> {
    fn parse(source: &'a str) -> Result<Self, String> {
        let mut clauses = Clauses::default();
        for word in source.split_whitespace() {
            let is_first_usage = clauses.usage.is_none() && clauses.float_width.is_none();
            match word.replace("COMPUTATIONAL", "COMP").as_str() {
                "PIC" | "PICTURE" | "USAGE" | "IS" | "SIGN" | "CHARACTER" | "DISPLAY"
                | "DISPLAY-1" => {}
                "COMP" | "COMP-4" | "BINARY" if is_first_usage => {
                    clauses.usage = Some(Usage::Binary)
                }
                "COMP-5" if is_first_usage => clauses.usage = Some(Usage::FullBinary),
                "COMP-3" | "PACKED-DECIMAL" if is_first_usage => {
                    clauses.usage = Some(Usage::Packed)
                }
                "COMP-1" if is_first_usage => clauses.float_width = Some(4),
                "COMP-2" if is_first_usage => clauses.float_width = Some(8),
                "LEADING" | "TRAILING" if clauses.sign.is_none() => {
                    clauses.sign = Some(SignPlace { leading: word == "LEADING", separate: false });
                }
                "SEPARATE" => {
                    let leading = clauses.sign.is_some_and(|sign| sign.leading);
                    clauses.sign = Some(SignPlace { leading, separate: true });
                }
                _ if clauses.symbols.is_none() && !word.starts_with("COMP") => {
                    clauses.symbols = Some(word)
                }
                _ => return Err(format!("`{word}` is not a usage or sign clause that fits here")),
            }
        }
        Ok(clauses)
    }
}

/// Splits `S9(3)V99` into letters, each with its count.
fn runs(mut symbols: &str) -> Result<Vec<(char, usize)>, String> {
    let mut runs = Vec::new();
    while let Some(letter) = symbols.chars().next() {
        if !"XAGN9SVP.".contains(letter) {
            return Err(format!(
                "{letter:?} is not one of X, A, G, N, 9, S, V, P and `.`; \
                 declare an edited number with `width`, and `sign` or `scale`"
            ));
        }
        symbols = &symbols[1..];
        let mut count = 1;
        if let Some(rest) = symbols.strip_prefix('(') {
            let (digits, rest) = rest.split_once(')').ok_or("a parenthesis is not closed")?;
            count = (digits.parse().ok())
                .filter(|count| (1..=MOST_CHARACTERS).contains(count))
                .ok_or(format!("`{digits}` is not a count from 1 to {MOST_CHARACTERS}"))?;
            symbols = rest;
        }
        runs.push((letter, count));
    }
    Ok(runs)
}

fn number(runs: &[(char, usize)], clauses: &Clauses) -> Result<Picture, String> {
    let count = |letters: &str| -> usize {
        runs.iter().filter(|(letter, _)| letters.contains(*letter)).map(|(_, count)| count).sum()
    };
    if count("9") == 0 || count("9P") > MOST_DIGITS || count("SV.") > 2 {
        return Err(format!(
            "a number has 1 to {MOST_DIGITS} digits, and one sign and point at most"
        ));
    }
    let letters: String =
        runs.iter().map(|&(letter, count)| letter.to_string().repeat(count)).collect();
    let unsigned = letters.strip_prefix('S').unwrap_or(&letters);
    let scale = scale(unsigned).ok_or("`S` stands first, `V` or `.` once, and `P` at one end")?;
    let (digits, point) = (count("9"), count(".") > 0);
    let usage = clauses.usage.unwrap_or(Usage::Zoned);
    if usage != Usage::Zoned && (point || clauses.sign.is_some()) {
        return Err("a packed or binary number has no `.` and no sign clause".into());
    }
    let embedded = SignPlace { leading: false, separate: false };
    let sign = clauses.sign.or(letters.starts_with('S').then_some(embedded));
    let width = match (usage, digits) {
        (Usage::Zoned, _) => {
            digits + usize::from(point) + usize::from(sign.is_some_and(|sign| sign.separate))
        }
        (Usage::Packed, _) => digits / 2 + 1,
        (_, ..=4) => 2,
        (_, ..=9) => 4,
        (_, ..=18) => 8,
        _ => (10_u128.pow(digits as u32).ilog2() as usize + 2).div_ceil(8),
    };
    Ok(Picture { usage, width, digits, scale, sign, point })
}

fn scale(letters: &str) -> Option<i32> {
    let all_nines = |part: &str| part.bytes().all(|letter| letter == b'9');
    let after_point = letters.strip_prefix('V').unwrap_or(letters);
    let before_point = letters.strip_suffix('V').unwrap_or(letters);
    if after_point.starts_with('P') {
        all_nines(after_point.trim_start_matches('P')).then_some(after_point.len() as i32)
    } else if before_point.ends_with('P') {
        let stored = before_point.trim_end_matches('P');
        all_nines(stored).then_some(stored.len() as i32 - before_point.len() as i32)
    } else {
        let (whole, fraction) = letters.split_once(['V', '.']).unwrap_or((letters, ""));
        (all_nines(whole) && all_nines(fraction)).then_some(fraction.len() as i32)
    }
}
