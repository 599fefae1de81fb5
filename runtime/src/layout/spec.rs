//! A member's options once inheritance and placement are settled. Generated code passes these
//! as constants, so the optimiser drops every test of an option that a field does not use.

use super::message::each;
use super::place::Placement;
use super::{Count, Kind, Layout, Member, Repeat};
use crate::value::date;
use flatfile_dialect::{
    Align, Dialect, Header, Picture, ShiftState, Style, Symbol, Template, Usage,
};

/// What a struct inherits from the types around it.
#[derive(Clone, Copy)]
pub struct Context {
    pub(crate) dialect: &'static Dialect<'static>,
}

impl Context {
    pub(crate) const fn of(layout: &Layout) -> Context {
        Context { dialect: layout.dialect }
    }

    pub(crate) const fn gap(self) -> usize {
        self.dialect.gap
    }

    /// Whether all of a counted `Vec`'s slots are stored, as they must be under a header.
    pub(crate) const fn reserves(self, count: Count) -> bool {
        count.reserve || (!self.dialect.fixed && !matches!(self.dialect.header, Header::Absent))
    }
}

#[derive(Clone, Copy)]
pub struct Spec {
    pub(crate) member: &'static Member,
    pub(crate) place: Placement,
    pub(crate) style: Style,
    pub(crate) kind: Kind,
    pub(crate) is_fixed: bool,
    pub(crate) is_optional: bool,
    pub(crate) align: Align,
    pub(crate) shift_state: Option<ShiftState>,
    /// The picture, if it stores a number.
    pub(crate) storage: Option<Picture>,
    /// Whether a `Vec` takes only the room of its items.
    pub(crate) is_compact: bool,
    pub(crate) escapes_formulas: bool,
    pub(crate) template: Option<Template>,
    /// The one ASCII pad, if that is all there is.
    pub(crate) pad: Option<u8>,
    pub(crate) has_null_word: bool,
    pub(crate) is_empty_null: bool,
    /// Whether numbers have no marks but a leading minus and a point.
    pub(crate) is_unpunctuated: bool,
    pub(crate) reads_quickly: bool,
    pub(crate) writes_quickly: bool,
}

impl Spec {
    /// Stands for the field that an outermost record would be.
    pub const ROOT: Spec = {
        let place = Placement {
            offset: 0,
            width: 0,
            stride: 0,
            elements: 1,
            gap: 0,
            filler_before: 0,
            filler_after: 0,
            varies: false,
        };
        Spec::new(&Member::PLAIN, place, &Style::DEFAULT, Context::of(&Layout::EMPTY))
    };

    pub(crate) const fn new(
        member: &'static Member,
        place: Placement,
        inherited: &Style,
        context: Context,
    ) -> Spec {
        let (kind, is_fixed) = (member.shape.kind, context.dialect.fixed);
        let storage = match member.picture {
            Some(picture) if is_fixed && picture.is_number() => Some(picture),
            _ => None,
        };
        let shift_state = match member.picture {
            _ if !is_fixed => None,
            Some(Picture { usage: Usage::DoubleByte, .. }) => Some(ShiftState::Out),
            _ => member.shift_state,
        };
        let mut style = member.style.within(inherited);
        if member.group.is_none() {
            suit(&mut style, member, place.width, storage, is_fixed);
        }
        let nulls = Nulls::of(&style);
        let pad = match style.pads() {
            [pad] => pad.ascii(),
            _ => None,
        };
        let is_blank_padded = matches!(pad, Some(b' '));
        let is_ordinary = style.null_char.is_none()
            && shift_state.is_none()
            && !matches!(kind, Kind::Bytes)
            && !(is_fixed && nulls.have_outer_blank);
        let align = match member.align {
            Some(align) => align,
            None if kind.is_number() || storage.is_some() => Align::Right,
            None => Align::Left,
        };
        let is_zero_filled =
            matches!(pad, Some(b'0')) && kind.is_number() && matches!(align, Align::Right);
        let has_simple_pad = !is_fixed
            || (is_blank_padded && !matches!(style.trim, Some(false)))
            || (is_zero_filled && !nulls.may_be_number);
        Spec {
            member,
            place,
            kind,
            is_fixed,
            is_optional: member.shape.is_optional,
            align,
            shift_state,
            storage,
            is_compact: match member.count {
                Some(count) => !context.reserves(count),
                None => matches!(member.shape.repeat, Repeat::Vec),
            },
            escapes_formulas: context.dialect.escape_formulas && kind.is_textual(),
            template: if kind.is_temporal() {
                Template::of(date::patterns(kind, &style)[0].parts)
            } else {
                None
            },
            pad,
            has_null_word: nulls.have_word,
            is_empty_null: nulls.include_empty || !kind.is_verbatim(),
            is_unpunctuated: style.decimal_mark() == '.'
                && style.thousands.is_none()
                && style.currency.is_none()
                && style.sign.is_none(),
            reads_quickly: is_ordinary
                && if storage.is_some() { !nulls.have_word } else { has_simple_pad },
            writes_quickly: is_ordinary
                && has_simple_pad
                && storage.is_none()
                && !nulls.may_be_number
                && style.quote_style.is_none(),
            style,
        }
    }

    /// Whether the column's bytes are no text, and so may be anything.
    pub(crate) const fn is_binary(&self) -> bool {
        match self.storage {
            Some(picture) => picture.is_binary(),
            None => self.is_fixed && matches!(self.kind, Kind::Bytes),
        }
    }

    /// Whether blanks on both sides are no part of the value.
    #[inline(always)]
    pub(crate) const fn ignores_blanks(&self) -> bool {
        !self.kind.is_verbatim() || matches!(self.style.trim, Some(true))
    }

    #[inline(always)]
    pub(crate) fn is_null_word(&self, bytes: &[u8]) -> bool {
        self.has_null_word
            && !bytes.is_empty()
            && self.style.null_tokens().iter().any(|token| token.as_bytes() == bytes)
    }

    /// Whether zeros fill the column between a number's sign and its digits.
    pub(crate) fn is_zero_filled(&self) -> bool {
        let has_zero_pad = self.style.pads().contains(&Symbol::Text("0"));
        self.is_fixed && has_zero_pad && self.kind.is_number() && self.align == Align::Right
    }
}

/// What the null tokens are like.
struct Nulls {
    have_word: bool,
    include_empty: bool,
    may_be_number: bool,
    have_outer_blank: bool,
}

impl Nulls {
    const fn of(style: &Style) -> Nulls {
        let mut nulls = Nulls {
            have_word: false,
            include_empty: false,
            may_be_number: false,
            have_outer_blank: false,
        };
        each!(token in style.null_tokens() => {
            nulls.have_word |= !token.is_empty();
            nulls.include_empty |= token.is_empty() && (style.null.is_some() || style.null_char.is_none());
            nulls.have_outer_blank |= token.trim_ascii().len() < token.len();
            each!(byte in token.as_bytes() => {
                nulls.may_be_number |= byte.is_ascii_digit() || byte.is_ascii_whitespace();
            });
        });
        nulls
    }
}

/// Drops the inherited options that do not suit the member, and those that a picture replaces.
const fn suit(
    style: &mut Style,
    member: &Member,
    width: usize,
    storage: Option<Picture>,
    is_fixed: bool,
) {
    let kind = member.shape.kind;
    if !is_fixed {
        (style.pad, style.null_char, style.truncate) = (None, None, None);
        if member.width.is_some() && matches!(style.trim, Some(false)) {
            style.trim = None;
        }
    }
    if matches!(kind, Kind::Integer { .. }) {
        (style.scale, style.decimals) = (None, member.style.decimals);
    } else if style.scale.is_some() {
        style.decimals = None;
    }
    if kind.is_temporal() && member.style.format.is_none() && !date::inherits(kind, style) {
        style.format = None;
    }
    if !suits_pad(style, member, width) {
        style.pad = None;
    }
    if let Some(picture) = storage {
        (style.decimal, style.thousands, style.currency, style.sign, style.scale) =
            (None, None, None, None, None);
        let has_decimals = picture.scale >= 0 && !matches!(picture.usage, Usage::Float);
        style.decimals = if has_decimals { Some(picture.scale as usize) } else { None };
    }
}

const fn suits_pad(style: &Style, member: &Member, width: usize) -> bool {
    let (kind, is_own) = (member.shape.kind, member.style.pad.is_some());
    let is_zero = matches!(style.pads(), [first, ..] if matches!(first.ascii(), Some(b'0')));
    match kind {
        Kind::Bytes => is_own,
        Kind::Text => true,
        _ if kind.is_number() || !is_zero => true,
        // The zeros of a date that fills its column are digits: stripped, the 10th would be the 1st.
        _ if kind.is_temporal() => is_own && date::patterns(kind, style)[0].width() < width,
        _ => is_own,
    }
}
