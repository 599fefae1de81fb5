//! Which of the value options that a field inherits are in force for it.

use super::field::column_kind;
use super::message::each;
use super::{FieldDecl, Kind, Storage, dates};
use flatfile_dialect::{Align, Suits, Symbol, Usage, ValueOptions};

/// Drops the inherited options that do not suit the member, and those that a picture replaces.
pub(super) const fn suit(
    options: &mut ValueOptions,
    decl: &FieldDecl,
    width: usize,
    storage: Storage,
    is_fixed: bool,
) {
    let kind = decl.value_shape().kind;
    if decl.separator.is_some() {
        options.truncate = None;
    }
    if !is_fixed {
        (options.pad, options.null_char, options.truncate) = (None, None, None);
        if decl.width.is_some() && matches!(options.trim, Some(false)) {
            options.trim = None;
        }
    }
    if matches!(kind, Kind::Integer { .. }) {
        (options.scale, options.percent, options.decimals) = (None, None, decl.options.decimals);
    } else if options.scale.is_some() {
        options.decimals = None;
    }
    if kind.is_temporal() && decl.options.format.is_none() && !dates::inherits(kind, options) {
        (options.format, options.epoch) = (None, decl.options.epoch);
    }
    if kind.is_temporal() && options.epoch.is_some() {
        let decimal = options.decimal;
        options.clear(Suits::Numbers);
        options.decimal = decimal;
    }
    // What `with` writes may be a number, so only the field itself can call it text.
    if decl.has_with() {
        (options.charset, options.text_formulas) =
            (decl.options.charset, decl.options.text_formulas);
    } else if !matches!(kind, Kind::Text | Kind::Char) {
        options.charset = None;
    }
    if !suits_pad(options, decl, width) || !takes_pad(storage, options, decl) {
        options.pad = None;
    }
    if let Storage::Digits(picture) = storage {
        options.clear(Suits::Numbers);
        if picture.is_binary() {
            options.null = decl.options.null;
        }
        let has_decimals = picture.scale >= 0 && !matches!(picture.usage, Usage::Float);
        options.decimals = if has_decimals { Some(picture.scale as usize) } else { None };
    }
}

const fn takes_pad(storage: Storage, options: &ValueOptions, decl: &FieldDecl) -> bool {
    match storage {
        Storage::Text => true,
        Storage::Digits(picture) => {
            picture.mask.is_none() && !matches!(decl.align, Some(Align::Left))
        }
        Storage::EditedText(_) | Storage::National => {
            let mut are_characters = true;
            each!(pad in options.pads() => {
                are_characters &= matches!(pad, Symbol::Text(_));
            });
            are_characters
        }
    }
}

const fn suits_pad(options: &ValueOptions, decl: &FieldDecl, width: usize) -> bool {
    let (kind, is_own) = (decl.shape.kind, decl.options.pad.is_some());
    let is_zero = matches!(options.pads(), [first, ..] if matches!(first.ascii(), Some(b'0')));
    match kind {
        _ if decl.separator.is_some() => is_own || !is_zero,
        Kind::Bytes => is_own,
        Kind::Text => true,
        _ if column_kind(kind, options).is_number() || !is_zero => true,
        // The zeros of a date that fills its column are digits: stripped, the 10th would be the 1st.
        _ if kind.is_temporal() => is_own && dates::patterns(kind, options)[0].width() < width,
        _ => is_own,
    }
}
