use crate::{LocaleNames, Pattern, QuoteStyle, Symbol};

macro_rules! style {
    ($($option:ident: $type:ty,)*) => {
        /// The value options, as declared. Each field is the attribute of the same name.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct ValueOptions {
            $(pub $option: Option<$type>,)*
        }

        impl ValueOptions {
            pub const DEFAULT: Self = ValueOptions { $($option: None,)* };

            const fn or(&self, outer: &Self) -> Self {
                ValueOptions {
                    $($option: match self.$option {
                        None => outer.$option,
                        declared => declared,
                    },)*
                }
            }
        }
    };
}

style! {
    null: &'static [&'static str],
    quoted_null: bool,
    null_char: Symbol<'static>,
    repeat_null: bool,
    trim: bool,
    pad: &'static [Symbol<'static>],
    filler_pad: Symbol<'static>,
    missing_pad: char,
    truncate: bool,
    decimal: char,
    thousands: char,
    currency: &'static str,
    decimals: usize,
    scale: usize,
    sign: Sign,
    format: &'static [Pattern],
    locale: &'static LocaleNames,
    lenient_dates: bool,
    true_value: &'static str,
    false_value: &'static str,
    quote_style: QuoteStyle,
}

impl ValueOptions {
    /// These options, with the undeclared ones taken from `outer`. `decimals` and `scale` are two
    /// answers to one question, so the nearer one displaces the other.
    pub const fn within(&self, outer: &Self) -> Self {
        let mut style = self.or(outer);
        if self.decimals.is_some() || self.scale.is_some() {
            (style.decimals, style.scale) = (self.decimals, self.scale);
        }
        style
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Trailing,
    Always,
    Parentheses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShiftState {
    Out,
    In,
}
