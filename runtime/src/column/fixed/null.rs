//! The ways in which a fixed-width column spells a null.

use super::{FixedColumn, fill_bytes, storage};
use crate::layout::ResolvedField;
use flatfile_dialect::{Picture, Symbol, Usage};

/// Whether a null is the null character from one end of the column to the other.
#[inline]
pub(crate) fn repeats_null(field: &ResolvedField) -> bool {
    field.options.repeat_null == Some(true)
        || field.options.null_chars().len() > 1
        || field.picture().is_some_and(|picture| picture.is_binary())
}

impl FixedColumn<'_> {
    pub(super) fn has_null_char(self) -> bool {
        self.field.options.null_chars().iter().any(|&symbol| self.is_null_by(symbol))
    }

    fn is_null_by(self, symbol: Symbol<'static>) -> bool {
        let FixedColumn { plan, field, bytes, .. } = self;
        let repeats = repeats_null(field);
        if repeats && plan.width(bytes) < field.place.width {
            return false;
        }
        let null = self.arena.bytes(|null| fill_bytes(symbol, field, &plan.encoding, null));
        let has_shifts = plan.encoding.without_shifts(null).len() < null.len();
        match symbol {
            // One pair of shifts may hold several characters, so the bytes do not tell.
            Symbol::Text(null) if has_shifts => self.decode(bytes).is_ok_and(|text| {
                text.starts_with(null) && (!repeats || text.trim_start_matches(null).is_empty())
            }),
            // Here the character's byte would be half of another.
            Symbol::Text(_) if !self.shift.shows_symbols() => false,
            _ if repeats => bytes.chunks(null.len()).all(|chunk| chunk == null),
            _ => bytes.starts_with(null),
        }
    }

    /// Whether a packed or binary column has the value of a null token. `number` is its text.
    pub(super) fn is_null_number(self, picture: &Picture, number: &str) -> bool {
        let FixedColumn { plan, arena, field, .. } = self;
        // Storing a token and reading it back gives it the column's own spelling and rounding.
        let matches = |token: &&str| {
            let stored =
                arena.bytes(|bytes| _ = storage::write(plan, picture, field, token, bytes));
            storage::read(plan, arena, picture, stored, field).is_some_and(|null| {
                let is_float = picture.usage == Usage::Float;
                null == number || (is_float && null.parse::<f64>() == number.parse())
            })
        };
        field.has_null_word && field.options.null_tokens().iter().any(matches)
    }

    /// For a column that is no number, but is filled with one byte.
    pub(super) fn null_char_remedy(self) -> Option<String> {
        let FixedColumn { plan, field, bytes, .. } = self;
        let fill = *bytes.first()?;
        let is_filled = bytes.len() == field.place.width && bytes.iter().all(|&byte| byte == fill);
        let fill = Symbol::Byte(fill);
        let value = match (field.options.null_chars(), repeats_null(field)) {
            ([], true) => fill.to_string(),
            // Without `repeat_null`, a damaged number that begins with the byte would be null too.
            ([], false) => format!("{fill}, repeat_null"),
            (declared, true) => {
                let declared: String = declared.iter().map(|null| format!("{null}, ")).collect();
                format!("[{declared}{fill}]")
            }
            // Under a list, a column that only begins with the declared one would be null no more.
            (_, false) => return None,
        };
        (is_filled && plan.encoding.unit_len() == 1)
            .then(|| format!("if they mean no value, declare `null_char = {value}` on an `Option`"))
    }

    /// `bare` is the column's text without its padding.
    pub(super) fn is_null_token(self, bare: &str) -> bool {
        let bare = bare.trim_end_matches(' ');
        let matches = |token: &&str| {
            !token.is_empty() && self.without_padding(token).trim_end_matches(' ') == bare
        };
        self.field.has_null_word && self.field.options.null_tokens().iter().any(matches)
    }
}
