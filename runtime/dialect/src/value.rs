//! What follows from the value options.

use crate::{Symbol, ValueOptions};

impl ValueOptions {
    /// These options, with the undeclared ones taken from `outer`. `decimals` and `scale` are two
    /// answers to one question, so the nearer one displaces the other.
    pub const fn within(&self, outer: &Self) -> Self {
        let mut options = self.or(outer);
        if self.decimals.is_some() || self.scale.is_some() {
            (options.decimals, options.scale) = (self.decimals, self.scale);
        }
        options
    }

    #[inline]
    pub const fn null_tokens(&self) -> &'static [&'static str] {
        match self.null {
            Some(tokens) => tokens,
            None => &[""],
        }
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
