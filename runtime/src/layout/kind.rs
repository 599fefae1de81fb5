//! What compile-time checks know of a field's type.

/// The sort of value that a [`Field`](crate::Field) holds.
///
/// It decides which options suit the field, how it is aligned, whether blanks around it matter,
/// and which pictures it can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Text, in which blanks are data and the empty string is a value.
    Text,
    /// One character.
    Char,
    /// Bytes that are not decoded.
    Bytes,
    /// A whole number.
    Integer {
        /// The type holds every number of this many digits.
        digits: u8,
        /// The type holds negative numbers.
        signed: bool,
    },
    /// A binary floating-point number.
    Float {
        /// Every decimal number of this many digits survives in the type.
        digits: u8,
    },
    /// An exact decimal number.
    Decimal {
        /// The type holds every number of this many digits.
        digits: u8,
    },
    /// True or false.
    Bool,
    /// A word around which blanks do not matter, and which is never empty.
    Code {
        /// The characters of the longest known word.
        width: usize,
    },
    /// A calendar date.
    Date,
    /// A time of day.
    Time,
    /// A date and time with no offset from UTC.
    DateTime,
    /// An instant.
    Timestamp,
}

impl Kind {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_number(self) -> bool {
        matches!(self, Kind::Integer { .. } | Kind::Float { .. } | Kind::Decimal { .. })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_temporal(self) -> bool {
        matches!(self, Kind::Date | Kind::Time | Kind::DateTime | Kind::Timestamp)
    }

    /// Whether blanks are data, and the empty field a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_verbatim(self) -> bool {
        matches!(self, Kind::Text | Kind::Bytes)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_textual(self) -> bool {
        matches!(self, Kind::Text | Kind::Char | Kind::Code { .. })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub kind: Kind,
    pub is_optional: bool,
    /// Whether the type is this crate's own text or number, whose spelling is known.
    pub is_built_in: bool,
    /// Whether `Field::__native` gives its values.
    pub is_native: bool,
    pub repeat: Repeat,
    /// The shape of an array's or a `Vec`'s items.
    pub item: Option<&'static Shape>,
    /// The columns or groups in the field, or in one item of a `Vec`.
    pub elements: usize,
    /// Why no file can hold the type.
    pub flaw: Option<&'static str>,
    pub codes: Option<&'static Codes>,
}

/// The spellings of an enum of codes.
#[derive(Debug)]
pub struct Codes {
    pub written: &'static [&'static str],
    /// Each with the code that it stands for.
    pub aliases: &'static [(&'static str, &'static str)],
    pub has_other: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Repeat {
    Once,
    Array,
    Vec,
}

impl Shape {
    pub const fn of(kind: Kind) -> Shape {
        Shape {
            kind,
            is_optional: false,
            is_built_in: false,
            is_native: false,
            repeat: Repeat::Once,
            item: None,
            elements: 1,
            flaw: None,
            codes: None,
        }
    }

    pub(crate) const fn native(kind: Kind) -> Shape {
        Shape { is_native: true, ..Shape::of(kind) }
    }

    pub(crate) const fn built_in(kind: Kind) -> Shape {
        Shape { is_built_in: true, ..Shape::native(kind) }
    }

    pub const fn optional(self) -> Shape {
        let flaw = match self.repeat {
            Repeat::Once if self.is_optional => {
                Some("is an `Option` of an `Option`, but a column has one null")
            }
            Repeat::Once => self.flaw,
            _ => Some(
                "is an `Option` of several columns; put the `Option` inside, as in `[Option<T>; N]`",
            ),
        };
        Shape { is_optional: true, flaw, ..self }
    }

    /// The column that holds a list of such items.
    pub const fn separated(self) -> Shape {
        let flaw = match (self.repeat, self.kind) {
            (Repeat::Array | Repeat::Vec, _) | (_, Kind::Bytes) => {
                Some("has a `separator`, so each of its items must be one value, and not bytes")
            }
            _ => self.flaw,
        };
        Shape { is_built_in: self.is_built_in, flaw, ..Shape::of(Kind::Text) }
    }

    pub const fn array(&'static self, len: usize) -> Shape {
        let array = self.repeated(Repeat::Array);
        let flaw = if len == 0 { Some("is an array of no columns") } else { array.flaw };
        Shape { flaw, elements: self.elements * len, ..array }
    }

    pub const fn repeated(&'static self, repeat: Repeat) -> Shape {
        let flaw = match self.repeat {
            Repeat::Vec => Some("repeats a `Vec`, so nothing tells where one ends"),
            _ => self.flaw,
        };
        Shape { repeat, flaw, item: Some(self), ..*self }
    }
}
