//! The characters that a text may hold.

#[derive(Debug, PartialEq)]
pub struct Charset {
    pub text: &'static str,
    /// For each byte, whether it is an ASCII character in the ranges.
    pub ascii: &'static [bool],
    pub ranges: &'static [(char, char)],
}

impl Charset {
    /// Reads characters and ranges such as `A-Z`. A `-` at either end is itself.
    pub fn parse(text: &'static str) -> Result<Charset, String> {
        let characters: Vec<char> = text.chars().collect();
        let (mut rest, mut ranges, mut ascii) = (&characters[..], Vec::new(), vec![false; 256]);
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
                ascii[code as usize] = true;
            }
            ranges.push((first, last));
            rest = &rest[len..];
        }
        if ranges.is_empty() {
            return Err("`charset` cannot be empty".into());
        }
        Ok(Charset { text, ascii: ascii.leak(), ranges: ranges.leak() })
    }

    /// The first character of the text that is not in the set.
    #[inline]
    pub fn outsider(&self, text: &str) -> Option<char> {
        if text.bytes().fold(true, |are_all, byte| are_all & self.ascii[usize::from(byte)]) {
            return None;
        }
        text.chars().find(|&character| {
            !self.ranges.iter().any(|&(first, last)| first <= character && character <= last)
        })
    }
}
