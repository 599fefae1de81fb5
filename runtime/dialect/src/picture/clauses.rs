//! The words of a picture: its symbols, and the clauses around them.

use super::SignPlace;

const MOST_CHARACTERS: usize = 1 << 24;

/// A USAGE clause other than DISPLAY.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum UsageClause {
    Comp,
    Comp3,
    Comp5,
    Comp6,
    CompX,
    Float { width: usize },
    National,
}

#[derive(Default)]
pub(super) struct Clauses<'a> {
    pub symbols: Option<&'a str>,
    pub usage: Option<UsageClause>,
    pub sign: Option<SignPlace>,
    pub is_blank_when_zero: bool,
    pub is_justified: bool,
    pub has_decimal_comma: bool,
}

impl<'a> Clauses<'a> {
    /// `source` is in capitals.
    pub fn parse(source: &'a str) -> Result<Self, String> {
        let mut clauses = Clauses::default();
        let mut words: Vec<_> = source.split_whitespace().filter(|&word| word != "IS").collect();
        if let [.., last, "DECIMAL-POINT", "COMMA"] = &mut words[..] {
            *last = last.trim_end_matches('.');
            words.truncate(words.len() - 2);
            clauses.has_decimal_comma = true;
        }
        let mut words = words.into_iter().peekable();
        while let Some(word) = words.next() {
            let usage = usage(word).filter(|_| clauses.usage.is_none());
            match word {
                _ if usage.is_some() => clauses.usage = usage,
                "PIC" | "PICTURE" | "USAGE" | "SIGN" | "CHARACTER" | "DISPLAY" | "DISPLAY-1" => {}
                "LEADING" | "TRAILING" if clauses.sign.is_none() => {
                    clauses.sign = Some(SignPlace { leading: word == "LEADING", separate: false });
                }
                "SEPARATE" => {
                    let leading = clauses.sign.is_some_and(|sign| sign.leading);
                    clauses.sign = Some(SignPlace { leading, separate: true });
                }
                "JUSTIFIED" | "JUST" => {
                    words.next_if_eq(&"RIGHT");
                    clauses.is_justified = true;
                }
                "BLANK" => {
                    words.next_if_eq(&"WHEN");
                    if !matches!(words.next(), Some("ZERO" | "ZEROS" | "ZEROES")) {
                        return Err("write `BLANK WHEN ZERO`".into());
                    }
                    clauses.is_blank_when_zero = true;
                }
                "DECIMAL-POINT" => {
                    return Err("write `DECIMAL-POINT IS COMMA` at the picture's end".into());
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

fn usage(word: &str) -> Option<UsageClause> {
    Some(match word.replace("COMPUTATIONAL", "COMP").as_str() {
        "COMP" | "COMP-4" | "BINARY" => UsageClause::Comp,
        "COMP-1" => UsageClause::Float { width: 4 },
        "COMP-2" => UsageClause::Float { width: 8 },
        "COMP-3" | "PACKED-DECIMAL" => UsageClause::Comp3,
        "COMP-5" => UsageClause::Comp5,
        "COMP-6" => UsageClause::Comp6,
        "COMP-X" => UsageClause::CompX,
        "NATIONAL" => UsageClause::National,
        _ => return None,
    })
}

/// A picture's symbols, each with its count. `C` stands for `CR`, and `D` for `DB`.
pub(super) struct Symbols(Vec<(char, usize)>);

impl Symbols {
    /// Under a decimal comma the two marks change places, so that `.` is always the point.
    pub fn parse(mut text: &str, has_decimal_comma: bool) -> Result<Symbols, String> {
        let mut runs = Vec::new();
        while let Some(letter) = text.chars().next() {
            let is_pair = text.starts_with("CR") || text.starts_with("DB");
            if !is_pair && !"XAGN9SVPZ*+-$,.B0/".contains(letter) {
                return Err(format!(
                    "{letter:?} is not one of X A G N 9 S V P Z * + - $ , . B 0 / CR DB; \
                     for a currency sign, write `$` and declare `currency`"
                ));
            }
            text = &text[1 + usize::from(is_pair)..];
            let mut count = 1;
            if let Some(rest) = text.strip_prefix('(') {
                let (digits, rest) = rest.split_once(')').ok_or("a parenthesis is not closed")?;
                count = (digits.parse().ok())
                    .filter(|count| (1..=MOST_CHARACTERS).contains(count))
                    .ok_or(format!("`{digits}` is not a count from 1 to {MOST_CHARACTERS}"))?;
                text = rest;
            }
            let letter = match letter {
                '.' if has_decimal_comma => ',',
                ',' if has_decimal_comma => '.',
                _ => letter,
            };
            runs.push((letter, count));
        }
        Ok(Symbols(runs))
    }

    pub fn are_all(&self, letters: &str) -> bool {
        self.0.iter().all(|&(letter, _)| letters.contains(letter))
    }

    pub fn count(&self, letters: &str) -> usize {
        self.0.iter().filter(|(letter, _)| letters.contains(*letter)).map(|(_, count)| count).sum()
    }

    /// With each symbol as often as its count says.
    pub fn spelled_out(&self) -> String {
        self.0.iter().map(|&(letter, count)| letter.to_string().repeat(count)).collect()
    }
}
