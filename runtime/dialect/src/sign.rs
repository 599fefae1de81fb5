//! The ways to write a number's sign.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Trailing,
    Always,
    Parentheses,
    Marks { negative: &'static str, positive: &'static str, leading: bool },
}

impl Sign {
    pub const WORDS: [(&str, Sign); 3] = [
        ("trailing", Sign::Trailing),
        ("always", Sign::Always),
        ("parentheses", Sign::Parentheses),
    ];

    /// What is written before and after a number.
    #[inline(always)]
    pub const fn affixes(self, is_negative: bool) -> (&'static str, &'static str) {
        match (self, is_negative) {
            (Sign::Trailing, true) => ("", "-"),
            (Sign::Parentheses, true) => ("(", ")"),
            (Sign::Trailing | Sign::Parentheses, false) => ("", ""),
            (Sign::Always, true) => ("-", ""),
            (Sign::Always, false) => ("+", ""),
            (Sign::Marks { negative: mark, leading, .. }, true)
            | (Sign::Marks { positive: mark, leading, .. }, false) => {
                if leading {
                    (mark, "")
                } else {
                    ("", mark)
                }
            }
        }
    }

    /// Whether a number other than zero must show that it is positive.
    #[inline(always)]
    pub const fn marks_positive(self) -> bool {
        let (before, after) = self.affixes(false);
        !before.trim_ascii().is_empty() || !after.trim_ascii().is_empty()
    }
}
