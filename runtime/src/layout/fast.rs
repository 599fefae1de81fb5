//! Which fields may take the fast path. It is decided here alone, and by naming every value
//! option, so that a new one does not compile until it has been considered.

use super::message::each;
use super::templates::{Steps, Template, steps};
use super::{Kind, ResolvedField, Storage, dates};
use flatfile_dialect::{Align, Epoch, PatternPart, Symbol, ValueOptions};

/// What the fast path needs to know of a field.
#[derive(Clone, Copy)]
pub(crate) struct FastField {
    /// Whether the inlined attempt applies.
    pub reads: bool,
    /// Whether it is delimited text that no option changes.
    pub is_bare_text: bool,
    /// Whether its short numbers are converted beforehand, with those of the rows that follow.
    pub reads_by_column: bool,
    /// Whether the second attempt applies, which is out of line and takes more notations.
    pub has_second_look: bool,
    /// A bit for each ASCII character that is stripped as a pad.
    pub pads: u128,
    /// The first pattern up to its fraction and offset, and the index of the part that follows.
    #[cfg_attr(
        not(any(feature = "jiff", feature = "time")),
        expect(dead_code, reason = "for dates")
    )]
    pub head: Option<(Template, usize)>,
    pub writes: bool,
    /// The one ASCII pad, if that is all there is.
    pub pad: Option<u8>,
    /// The decimal mark, if it is one byte.
    pub mark: Option<u8>,
    /// Whether numbers may have more than a leading minus, digits and that mark.
    pub has_notation: bool,
    /// Whether numbers have no marks but a leading minus and a point.
    pub is_unpunctuated: bool,
    pub template: Option<Template>,
    #[cfg_attr(
        not(any(feature = "jiff", feature = "time")),
        expect(dead_code, reason = "for dates")
    )]
    pub steps: Option<Steps>,
}

impl FastField {
    pub const NEVER: FastField = FastField {
        reads: false,
        is_bare_text: false,
        reads_by_column: false,
        has_second_look: false,
        pads: 0,
        head: None,
        writes: false,
        pad: None,
        mark: None,
        is_unpunctuated: false,
        template: None,
        steps: None,
        has_notation: false,
    };

    pub const fn of(field: &ResolvedField) -> FastField {
        let ValueOptions {
            trim,
            thousands,
            currency,
            sign,
            scale,
            suffix,
            percent,
            locale,
            epoch,
            // The fast path applies these.
            null: _,
            null_char: _,
            pad: _,
            decimal: _,
            decimals: _,
            format: _,
            true_value: _,
            false_value: _,
            quote_style: _,
            quoted_null: _,
            repeat_null: _,
            lenient_dates: _,
            first_year: _,
            grouping: _,
            charset: _,
            text_formulas: _,
            // These matter only for values that it hands to the general path.
            filler_pad: _,
            missing_pad: _,
            truncate: _,
        } = field.options;
        let (options, kind) = (&field.options, field.kind);
        let nulls = Nulls::of(options);
        let pad = match options.pads() {
            [pad] => pad.ascii(),
            _ => None,
        };
        let mut has_simple_null_char = true;
        each!(null in options.null_chars() => {
            has_simple_null_char &= matches!(null, Symbol::Byte(_)) || null.ascii().is_some();
        });
        let is_as_stored = matches!(field.storage, Storage::Text | Storage::Digits(_));
        let has_trailing_pads = field.picture().is_some() && matches!(field.align, Align::Left);
        let is_legible = is_as_stored
            && has_simple_null_char
            && field.shift_state.is_none()
            && !matches!(kind, Kind::Bytes);
        let is_ordinary = is_legible && !(field.is_fixed && nulls.have_outer_blank);
        let (mut pads, mut has_ascii_pads) = (0_u128, true);
        each!(pad in options.pads() => {
            match pad.ascii() {
                Some(pad) => pads |= 1 << pad,
                None => has_ascii_pads = false,
            }
        });
        let has_zero_pad = pads & 1 << b'0' != 0;
        if kind.is_number() && matches!(field.align, Align::Right) {
            pads &= !(1 << b'0');
        }
        let is_zero_filled =
            matches!(pad, Some(b'0')) && kind.is_number() && matches!(field.align, Align::Right);
        let has_simple_pad = !field.is_fixed
            || (matches!(pad, Some(b' ')) && !matches!(trim, Some(false)))
            || (is_zero_filled && !nulls.may_be_number);
        let is_eligible = is_ordinary
            && if field.picture().is_some() { !field.has_null_word } else { has_simple_pad };
        let mark = options.decimal_mark();
        let has_notation = sign.is_some()
            || thousands.is_some()
            || currency.is_some()
            || suffix.is_some()
            || matches!(percent, Some(true));
        let parts = dates::patterns(kind, options)[0].parts;
        FastField {
            reads: is_eligible,
            is_bare_text: is_eligible
                && !(field.is_fixed
                    || field.ignores_blanks()
                    || field.is_nullable()
                    || field.has_null_word
                    || field.escapes_formulas
                    || field.wraps_text),
            reads_by_column: is_eligible
                && !field.is_fixed
                && kind.is_number()
                && !has_notation
                && scale.is_none()
                && (matches!(epoch, None | Some(Epoch::Excel))
                    || !field.decl.value_shape().kind.is_temporal())
                && mark.is_ascii()
                && !nulls.may_be_number,
            has_second_look: is_legible && has_ascii_pads && !(has_zero_pad && nulls.may_be_number),
            pads,
            head: match kind.is_temporal() && field.picture().is_none() {
                true => head(parts),
                false => None,
            },
            writes: is_eligible && !has_trailing_pads && !nulls.may_be_number,
            pad,
            mark: if mark.is_ascii() { Some(mark as u8) } else { None },
            has_notation: has_notation && kind.is_number(),
            is_unpunctuated: mark == '.' && !has_notation,
            template: if kind.is_temporal() { Template::of(parts) } else { None },
            steps: if kind.is_temporal() { steps(parts, locale.is_none()) } else { None },
        }
    }
}

/// Gives nothing for a pattern that ends in no fraction or offset.
const fn head(parts: &[PatternPart]) -> Option<(Template, usize)> {
    let head = match parts {
        [head @ .., PatternPart::Literal(' '), PatternPart::Offset { .. }]
        | [head @ .., PatternPart::Offset { .. }] => head,
        all => all,
    };
    let head = match head {
        [head @ .., PatternPart::Fraction { dot: true, .. }] => head,
        all => all,
    };
    match Template::of(head) {
        Some(template) if head.len() < parts.len() => Some((template, head.len())),
        _ => None,
    }
}

/// What the null tokens are like.
pub(super) struct Nulls {
    pub have_word: bool,
    pub include_empty: bool,
    may_be_number: bool,
    have_outer_blank: bool,
}

impl Nulls {
    pub const fn of(options: &ValueOptions) -> Nulls {
        let mut nulls = Nulls {
            have_word: false,
            include_empty: false,
            may_be_number: false,
            have_outer_blank: false,
        };
        each!(token in options.null_tokens() => {
            nulls.have_word |= !token.is_empty();
            nulls.include_empty |=
                token.is_empty() && (options.null.is_some() || options.null_char.is_none());
            nulls.have_outer_blank |= token.trim_ascii().len() < token.len();
            each!(byte in token.as_bytes() => {
                nulls.may_be_number |= byte.is_ascii_digit() || byte.is_ascii_whitespace();
            });
        });
        nulls
    }
}
