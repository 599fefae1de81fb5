//! COBOL pictures, such as `S9(7)V99 COMP-3`.

mod clauses;
mod mask;

use crate::{Compiler, ShiftState};
use clauses::{Clauses, Symbols, UsageClause};
pub use mask::Mask;

const MOST_DIGITS: usize = 38;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    pub usage: Usage,
    pub width: usize,
    /// The digits that are stored.
    pub digits: usize,
    /// How many places the point stands left of the last stored digit; `P` can make it negative.
    pub scale: i32,
    pub sign: Option<SignPlace>,
    /// Whether zoned digits have the decimal point among them as a character.
    pub point: bool,
    /// Whether it is stored as the x86 compilers do: a zoned minus as `p` to `y`, and a binary
    /// number or a float, which is IEEE, with its lowest byte first.
    pub is_x86: bool,
    pub is_justified: bool,
    /// For an edited number or edited text.
    pub mask: Option<Mask>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Text,
    DoubleByte,
    /// UTF-16BE, whatever the file's encoding.
    National,
    Zoned,
    Edited,
    Packed,
    /// `COMP-6`: packed, with no nibble for a sign.
    BarePacked,
    Binary,
    /// `COMP-5` and `COMP-X`: the bytes limit the value, not the digits.
    FullBinary,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignPlace {
    pub leading: bool,
    pub separate: bool,
}

impl SignPlace {
    const EMBEDDED: SignPlace = SignPlace { leading: false, separate: false };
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
        !matches!(self.usage, Usage::Text | Usage::DoubleByte | Usage::National)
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

    /// Whether it is a number whose storage may hold any byte.
    pub const fn is_binary(&self) -> bool {
        self.is_number() && !matches!(self.usage, Usage::Zoned | Usage::Edited)
    }

    /// Whether zero is written as a column of blanks.
    pub const fn is_zero_blank(&self) -> bool {
        matches!(self.mask, Some(Mask { is_zero_blank: true, .. }))
    }

    const fn plain(usage: Usage, width: usize) -> Picture {
        Picture {
            usage,
            width,
            digits: 0,
            scale: 0,
            sign: None,
            point: false,
            is_x86: false,
            is_justified: false,
            mask: None,
        }
    }

    /// Reads a picture and its clauses, which the compiler gives their width and their storage.
    pub fn parse(source: &str, compiler: Compiler) -> Result<Picture, String> {
        let source = source.trim().trim_end_matches('.').to_ascii_uppercase();
        let clauses = Clauses::parse(&source)?;
        let mut picture = match (clauses.usage, clauses.symbols) {
            (Some(UsageClause::Float { width }), None) if clauses.sign.is_none() => {
                Picture::plain(Usage::Float, width)
            }
            (Some(UsageClause::Float { .. }), _) => {
                return Err("COMP-1 and COMP-2 take no digits and no sign".into());
            }
            (_, None) => return Err("the picture has no symbols, such as `9(5)` or `X(10)`".into()),
            (_, Some(text)) => {
                of_symbols(&Symbols::parse(text, clauses.has_decimal_comma)?, &clauses, compiler)?
            }
        };
        if clauses.is_blank_when_zero && picture.usage != Usage::Edited {
            return Err("`BLANK WHEN ZERO` needs a number with no `S` and no usage".into());
        } else if clauses.is_justified && (picture.is_number() || picture.mask.is_some()) {
            return Err("`JUSTIFIED` needs text that is not edited".into());
        }
        let is_big_endian = matches!(clauses.usage, Some(UsageClause::Comp | UsageClause::CompX));
        picture.is_x86 = compiler != Compiler::Ibm && !is_big_endian;
        picture.is_justified = clauses.is_justified;
        Ok(picture)
    }
}

fn of_symbols(symbols: &Symbols, clauses: &Clauses, compiler: Compiler) -> Result<Picture, String> {
    let is_display = clauses.usage.is_none() && clauses.sign.is_none();
    let stores_comma = clauses.has_decimal_comma && symbols.count(".") > 0;
    let needs_editing = !symbols.are_all("9VP.") || clauses.is_blank_when_zero || stores_comma;
    let is_edited = symbols.are_all(mask::NUMBER_SYMBOLS) && needs_editing;
    match clauses.usage {
        Some(UsageClause::National) if symbols.are_all("N") && clauses.sign.is_none() => {
            Ok(Picture::plain(Usage::National, 2 * symbols.count("N")))
        }
        Some(UsageClause::National) => Err("`NATIONAL` needs a picture of `N` alone".into()),
        Some(UsageClause::CompX | UsageClause::Comp5)
            if symbols.are_all("X") && clauses.sign.is_none() =>
        {
            bytes(symbols.count("X"))
        }
        _ if is_edited && is_display => mask::number(symbols, clauses),
        _ if symbols.are_all("S9VP.") && !stores_comma => number(symbols, clauses, compiler),
        _ if !is_display => Err("only a picture of digits takes a usage or a sign".into()),
        _ if symbols.are_all("XA9") => Ok(Picture::plain(Usage::Text, symbols.count("XA9"))),
        _ if symbols.are_all("XA9B0/") => Ok(mask::text(symbols)),
        _ if symbols.are_all("GN") => {
            Ok(Picture::plain(Usage::DoubleByte, 2 * symbols.count("GN")))
        }
        _ if symbols.count("S") > 0 && symbols.count("XAGN") == 0 => {
            Err("an edited number has no `S`; its sign is `+`, `-`, `CR` or `DB`".into())
        }
        _ => Err("the picture mixes symbols of different kinds".into()),
    }
}

/// A binary number whose picture counts its bytes, as `X(2) COMP-X` does.
fn bytes(width: usize) -> Result<Picture, String> {
    if width > 8 {
        return Err("a binary number of `X` has 1 to 8 bytes".into());
    }
    let digits = (1_u128 << (8 * width)).ilog10() as usize;
    Ok(Picture { digits, ..Picture::plain(Usage::FullBinary, width) })
}

fn number(symbols: &Symbols, clauses: &Clauses, compiler: Compiler) -> Result<Picture, String> {
    let (digits, point) = (symbols.count("9"), symbols.count(".") > 0);
    if digits == 0 || symbols.count("9P") > MOST_DIGITS || symbols.count("SV.") > 2 {
        return Err(format!(
            "a number has 1 to {MOST_DIGITS} digits, and one sign and point at most"
        ));
    }
    let letters = symbols.spelled_out();
    let unsigned = letters.strip_prefix('S').unwrap_or(&letters);
    let scale = scale(unsigned).ok_or("`S` stands first, `V` or `.` once, and `P` at one end")?;
    if clauses.usage.is_some() && (point || clauses.sign.is_some()) {
        return Err("a packed or binary number has no `.` and no sign clause".into());
    }
    let sign = clauses.sign.or(letters.starts_with('S').then_some(SignPlace::EMBEDDED));
    let binary = binary_width(digits, sign.is_some(), compiler);
    let (usage, width) = match clauses.usage {
        None => {
            let has_separate_sign = sign.is_some_and(|sign| sign.separate);
            (Usage::Zoned, digits + usize::from(point) + usize::from(has_separate_sign))
        }
        Some(UsageClause::Comp6) if sign.is_none() => (Usage::BarePacked, digits.div_ceil(2)),
        // The compilers that have COMP-6 store it as COMP-3 if it has a sign.
        Some(UsageClause::Comp3 | UsageClause::Comp6) => (Usage::Packed, digits / 2 + 1),
        Some(UsageClause::CompX) => (Usage::FullBinary, fewest_bytes(digits, false)),
        Some(UsageClause::Comp5) => (Usage::FullBinary, binary),
        // Micro Focus lets the bytes limit any binary number.
        Some(_) if compiler == Compiler::MicroFocus => (Usage::FullBinary, binary),
        Some(_) => (Usage::Binary, binary),
    };
    Ok(Picture { digits, scale, sign, point, ..Picture::plain(usage, width) })
}

fn binary_width(digits: usize, is_signed: bool, compiler: Compiler) -> usize {
    match (compiler, digits) {
        (Compiler::MicroFocus, _) => fewest_bytes(digits, is_signed),
        (Compiler::GnuCobol, ..=2) => 1,
        (_, ..=4) => 2,
        (_, ..=9) => 4,
        (_, ..=18) => 8,
        _ => fewest_bytes(digits, true),
    }
}

fn fewest_bytes(digits: usize, is_signed: bool) -> usize {
    (10_u128.pow(digits as u32).ilog2() as usize + 1 + usize::from(is_signed)).div_ceil(8)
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
