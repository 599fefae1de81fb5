//! A member's options once inheritance and placement are settled. Generated code passes these
//! as constants, so the optimiser drops every test of an option that a field does not use.

use super::fast::{FastField, Nulls};
use super::place::Placement;
use super::suit::suit;
use super::{Context, FieldDecl, Kind, Layout, Repeat};
use flatfile_dialect::{
    Align, Charset, Epoch, Mask, Picture, ShiftState, Symbol, Usage, ValueOptions,
};

#[derive(Clone, Copy)]
pub struct ResolvedField {
    pub(crate) decl: &'static FieldDecl,
    /// Tells it from every other field of its record, which an address does not.
    pub(crate) id: u64,
    pub(crate) place: Placement,
    pub(crate) options: ValueOptions,
    pub(crate) kind: Kind,
    pub(crate) is_fixed: bool,
    pub(crate) is_optional: bool,
    pub(crate) align: Align,
    pub(crate) shift_state: Option<ShiftState>,
    pub(crate) storage: Storage,
    /// Whether a `Vec` takes only the room of its items.
    pub(crate) is_compact: bool,
    pub(crate) escapes_formulas: bool,
    /// `text_formulas` and `charset`, where they reach this column.
    pub(crate) wraps_text: bool,
    pub(crate) charset: Option<&'static Charset>,
    pub(crate) has_null_word: bool,
    pub(crate) is_empty_null: bool,
    pub(crate) fast: FastField,
}

/// How a column holds its value.
#[derive(Clone, Copy)]
pub(crate) enum Storage {
    Text,
    /// As text among the characters that a picture inserts.
    EditedText(Mask),
    /// As UTF-16BE.
    National,
    /// As the zoned, edited, packed or binary digits of a picture.
    Digits(Picture),
}

impl Storage {
    const fn of(picture: Option<Picture>, options: &ValueOptions) -> Storage {
        let Some(mut picture) = picture else { return Storage::Text };
        if let (Some(mask), Some(currency)) = (&mut picture.mask, options.currency)
            && mask.has_currency()
        {
            mask.currency = currency;
        }
        match (picture.usage, picture.mask) {
            _ if picture.is_number() => Storage::Digits(picture),
            (Usage::National, _) => Storage::National,
            (_, Some(mask)) => Storage::EditedText(mask),
            _ => Storage::Text,
        }
    }
}

impl ResolvedField {
    /// Stands for the field that an outermost record would be.
    pub const ROOT: ResolvedField = ResolvedField::new(
        &FieldDecl::PLAIN,
        Placement::NOWHERE,
        &ValueOptions::DEFAULT,
        Context::of(&Layout::EMPTY),
    );

    pub(crate) const fn new(
        decl: &'static FieldDecl,
        place: Placement,
        inherited: &ValueOptions,
        context: Context,
    ) -> ResolvedField {
        let (kind, is_fixed) = (decl.shape.kind, context.dialect.fixed);
        let shift_state =
            if is_fixed { ShiftState::of(decl.shift_state, decl.picture) } else { None };
        let mut options =
            if decl.is_area() { ValueOptions::DEFAULT } else { decl.options.within(inherited) };
        let storage = Storage::of(if is_fixed { decl.picture } else { None }, &options);
        if decl.nested().is_none() {
            suit(&mut options, decl, place.width, storage, is_fixed);
        }
        let (nulls, kind) = (Nulls::of(&options), column_kind(kind, &options));
        let align = match decl.align {
            Some(align) => align,
            None if kind.is_number() || matches!(storage, Storage::Digits(_)) => Align::Right,
            None => Align::Left,
        };
        let mut field = ResolvedField {
            decl,
            id: context.id_of(place.index),
            place,
            kind,
            is_fixed,
            is_optional: decl.shape.is_optional,
            align,
            shift_state,
            storage,
            is_compact: match decl.count {
                Some(_) => !context.reserves(decl),
                None => matches!(decl.shape.repeat, Repeat::Vec),
            },
            escapes_formulas: context.dialect.escape_formulas && kind.is_textual(),
            wraps_text: matches!((kind, options.text_formulas), (Kind::Text, Some(true)))
                && !is_fixed
                && !decl.is_rest(),
            charset: if decl.separator.is_some() { None } else { options.charset },
            has_null_word: nulls.have_word,
            is_empty_null: nulls.include_empty || !kind.is_verbatim(),
            fast: FastField::NEVER,
            options,
        };
        // Where only the items can be null, a token alone in the column is one such item.
        field.has_null_word &= field.is_nullable() || !decl.value_shape().is_optional;
        field.fast = FastField::of(&field);
        field
    }

    /// An item of this list, as a delimited column of its own.
    pub const fn item(&self) -> ResolvedField {
        let (shape, mut options) = (self.decl.value_shape(), self.options);
        (options.pad, options.null_char) = (None, None);
        let nulls = Nulls::of(&options);
        let mut item = ResolvedField {
            kind: column_kind(shape.kind, &options),
            is_fixed: false,
            wraps_text: false,
            charset: options.charset,
            is_optional: shape.is_optional,
            shift_state: None,
            storage: Storage::Text,
            escapes_formulas: false,
            has_null_word: nulls.have_word,
            is_empty_null: nulls.include_empty || !shape.kind.is_verbatim(),
            options,
            ..*self
        };
        item.fast = FastField::of(&item);
        item
    }

    /// The picture, if the column stores a number by one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn picture(&self) -> Option<Picture> {
        if let Storage::Digits(picture) = self.storage { Some(picture) } else { None }
    }

    /// Whether it is the bytes of an `other` variant, and they end with the row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_open_area(&self) -> bool {
        self.decl.is_area() && self.place.varies
    }

    /// Whether a null gives the field a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn is_nullable(&self) -> bool {
        self.is_optional || self.decl.has_default
    }

    /// Whether the column's bytes are no text, and so may be anything.
    pub(crate) const fn is_binary(&self) -> bool {
        match self.storage {
            Storage::Digits(picture) => picture.is_binary(),
            Storage::National => true,
            _ => self.is_fixed && matches!(self.kind, Kind::Bytes),
        }
    }

    /// Whether a column of blanks is the number 0.
    pub(crate) const fn reads_blanks_as_zero(&self) -> bool {
        !self.is_optional && matches!(self.picture(), Some(picture) if picture.is_zero_blank())
    }

    /// Whether its picture may leave blanks at the column's end, which a line may lose.
    pub(crate) const fn has_blanks_after_digits(&self) -> bool {
        matches!(
            (self.picture(), self.align),
            (Some(Picture { mask: Some(_), .. }), _) | (Some(_), Align::Left)
        )
    }

    /// Whether blanks on both sides are no part of the value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn ignores_blanks(&self) -> bool {
        !self.kind.is_verbatim() || matches!(self.options.trim, Some(true))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_null_word(&self, bytes: &[u8]) -> bool {
        self.has_null_word
            && !bytes.is_empty()
            && self.options.null_tokens().iter().any(|token| token.as_bytes() == bytes)
    }

    /// Whether zeros fill the column between a number's sign and its digits.
    pub(crate) fn is_zero_filled(&self) -> bool {
        let has_zero_pad = self.options.pads().contains(&Symbol::Text("0"));
        self.is_fixed && has_zero_pad && self.kind.is_number() && self.align == Align::Right
    }
}

/// The column of a date that has an `epoch` holds a number.
pub(super) const fn column_kind(kind: Kind, options: &ValueOptions) -> Kind {
    match options.epoch {
        Some(Epoch::Excel) if kind.is_temporal() => Kind::Decimal { digits: 38 },
        Some(_) if kind.is_temporal() => Kind::Integer { digits: 38, signed: true },
        _ => kind,
    }
}
