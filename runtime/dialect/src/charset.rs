//! The characters that a text may hold.

#[derive(Debug, PartialEq)]
pub struct Charset {
    pub text: &'static str,
    /// A bit for each ASCII character in the ranges.
    pub ascii: u128,
    pub ranges: &'static [(char, char)],
}

impl Charset {
    /// Reads characters and ranges such as `A-Z`. A `-` at either end is itself.
    pub fn parse(text: &'static str) -> Result<Charset, String> {
        let characters: Vec<char> = text.chars().collect();
        let (mut rest, mut ranges, mut ascii) = (&characters[..], Vec::new(), 0);
        loop {
            let (first, last, len) = match *rest {
                [] => break,
                [first, '-', last, ..] => (first, last, 3),
                ['-', _, ..] if !ranges.is_empty() => {
                    return Err("a `-` that is no range stands first or last in a `charset`".into());
                }
                [only, ..] => (only, only, 1),
            };
            if first > last {
                return Err(format!(
                    "the range from {first:?} to {last:?} runs backwards; a `-` that is no range stands first or last"
                ));
            }
            for code in first as u32..=(last as u32).min(127) {
                ascii |= 1 << code;
            }
            ranges.push((first, last));
            rest = &rest[len..];
        }
        if ranges.is_empty() {
            return Err("`charset` cannot be empty".into());
        }
        Ok(Charset { text, ascii, ranges: ranges.leak() })
    }

    /// The first character of the text that is not in the set.
    #[inline]
    pub fn outsider(&self, text: &str) -> Option<char> {
        text.chars().find(|&character| match character as u32 {
            code @ ..128 => self.ascii >> code & 1 == 0,
            _ => !self.ranges.iter().any(|&(first, last)| first <= character && character <= last),
        })
    }
}
