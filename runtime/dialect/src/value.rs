//! What follows from the value options.

use crate::{Sign, Symbol, ValueOptions};

impl ValueOptions {
    /// These options, with the undeclared ones taken from `outer`. `decimals` and `scale` are two
    /// answers to one question, so the nearer one displaces the other. So are `format` and `epoch`.
    pub const fn within(&self, outer: &Self) -> Self {
        let mut options = self.or(outer);
        if self.decimals.is_some() || self.scale.is_some() {
            (options.decimals, options.scale) = (self.decimals, self.scale);
        }
        if self.format.is_some() || self.epoch.is_some() {
            (options.format, options.epoch) = (self.format, self.epoch);
        }
        options
    }

    #[inline(always)]
    pub const fn signs(&self) -> &'static [Sign] {
        if let Some(signs) = self.sign { signs } else { &[] }
    }

    #[inline(always)]
    pub const fn is_percent(&self) -> bool {
        matches!(self.percent, Some(true))
    }

    /// The places by which a number's point stands left of where the file has it, or would have it.
    #[inline(always)]
    pub const fn implied_decimals(&self) -> usize {
        let scale = if let Some(scale) = self.scale { scale } else { 0 };
        scale + 2 * self.is_percent() as usize
    }

    /// The first of the hundred years that `%y` stands for.
    #[inline(always)]
    pub const fn first_year(&self) -> i32 {
        if let Some(year) = self.first_year { year as i32 } else { 1969 }
    }

    /// Whether any option puts a blank before a number, and whether any puts one after it.
    pub fn adds_blanks(&self) -> (bool, bool) {
        let (mut before, mut after) = (
            self.currency.unwrap_or("").starts_with(' '),
            self.suffix.unwrap_or("").ends_with(' '),
        );
        for sign in self.signs() {
            for is_negative in [false, true] {
                let affixes = sign.affixes(is_negative);
                before |= affixes.0.starts_with(' ');
                after |= affixes.1.ends_with(' ');
            }
        }
        (before, after)
    }

    #[inline]
    pub const fn null_tokens(&self) -> &'static [&'static str] {
        match self.null {
            Some(tokens) => tokens,
            None => &[""],
        }
    }

    #[inline(always)]
    pub const fn null_chars(&self) -> &'static [Symbol<'static>] {
        if let Some(symbols) = self.null_char { symbols } else { &[] }
    }

    #[inline]
    pub const fn pads(&self) -> &'static [Symbol<'static>] {
        match self.pad {
            Some(pads) => pads,
            None => &[Symbol::Text(" ")],
        }
    }

    #[inline]
    pub const fn decimal_mark(&self) -> char {
        match self.decimal {
            Some(mark) => mark,
            None => '.',
        }
    }
}
