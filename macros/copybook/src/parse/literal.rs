//! The literals of VALUE clauses.

use super::tokens::{Kind, Token};

#[derive(Clone, PartialEq)]
pub enum Literal {
    /// Digits, perhaps with a sign and a point.
    Number(String),
    Text(String),
    Bytes(Vec<u8>),
    /// Repeated to fill the item, as SPACES, HIGH-VALUES and `ALL "-"` are.
    All(Box<Literal>),
}

impl Literal {
    pub fn hexadecimal(digits: &str) -> Option<Vec<u8>> {
        let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        (0..digits.len()).step_by(2).map(byte).collect()
    }

    pub fn is_high(&self) -> bool {
        matches!(self, Literal::All(unit) if **unit == Literal::Bytes(vec![0xFF]))
    }

    /// Whether it is blanks, low values or high values, which programs put for an absent number.
    pub fn is_void(&self) -> bool {
        match self {
            Literal::Text(text) => text.bytes().all(|byte| byte == b' '),
            Literal::All(unit) => {
                unit.is_void() || self.is_high() || **unit == Literal::Bytes(vec![0])
            }
            Literal::Number(_) | Literal::Bytes(_) => false,
        }
    }

    pub fn of(token: &Token, has_decimal_comma: bool) -> Option<Literal> {
        let all = |literal| Some(Literal::All(Box::new(literal)));
        match &token.kind {
            Kind::Word(word) => match word.to_ascii_uppercase().as_str() {
                "ZERO" | "ZEROS" | "ZEROES" => all(Literal::Number("0".into())),
                "SPACE" | "SPACES" => all(Literal::Text(" ".into())),
                "QUOTE" | "QUOTES" => all(Literal::Text("\"".into())),
                "LOW-VALUE" | "LOW-VALUES" | "NULL" | "NULLS" => all(Literal::Bytes(vec![0x00])),
                "HIGH-VALUE" | "HIGH-VALUES" => all(Literal::Bytes(vec![0xFF])),
                word => {
                    let number =
                        if has_decimal_comma { word.replace(',', ".") } else { word.into() };
                    let is_number = number.contains(|letter: char| letter.is_ascii_digit())
                        && number.parse::<f64>().is_ok();
                    is_number.then_some(Literal::Number(number))
                }
            },
            Kind::Quoted(prefix, text) => match prefix.as_str() {
                "" | "N" | "G" => Some(Literal::Text(text.clone())),
                "Z" => Some(Literal::Text(format!("{text}\0"))),
                "X" => Literal::hexadecimal(text).map(Literal::Bytes),
                _ => None,
            },
            _ => None,
        }
    }
}
