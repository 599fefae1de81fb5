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
                "X" => {
                    let byte = |at| u8::from_str_radix(text.get(at..at + 2)?, 16).ok();
                    (0..text.len()).step_by(2).map(byte).collect::<Option<_>>().map(Literal::Bytes)
                }
                _ => None,
            },
            _ => None,
        }
    }
}
