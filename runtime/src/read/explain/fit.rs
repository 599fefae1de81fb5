//! Fitting the remedy that a text suggests to the field that holds it. A change that would not
//! compile there, or would not act there, is amended or withheld.

use crate::error::{Change, Remedy};
use crate::layout::{FieldDecl, Kind, ResolvedField};
use crate::read::view::KeptRow;
use flatfile_dialect::{Align, Encoding, Picture};

/// What the hints need to know of the field whose value is bad.
pub(super) struct BadField {
    pub decl: &'static FieldDecl,
    pub position: usize,
    pub is_fixed: bool,
    width: usize,
    align: Align,
    scale: Option<usize>,
    picture: Option<Picture>,
    /// A zoned column as it is stored, since that is what a null token is compared with.
    zoned_text: Option<String>,
}

impl BadField {
    pub fn new(
        field: &ResolvedField,
        position: usize,
        bytes: &[u8],
        encoding: &Encoding,
    ) -> BadField {
        let is_zoned = field.picture().is_some_and(|picture| !picture.is_binary());
        BadField {
            decl: field.decl,
            position,
            is_fixed: field.is_fixed,
            width: field.place.width,
            align: field.align,
            scale: field.options.scale,
            picture: field.picture(),
            zoned_text: if is_zoned { encoding.text(bytes) } else { None },
        }
    }

    pub fn kind(&self) -> Kind {
        self.decl.shape.kind
    }

    /// What is left of a remedy once it holds only changes that this field can take.
    pub fn fit(&self, remedy: Remedy, row: &KeptRow) -> Option<Remedy> {
        match remedy {
            Remedy::Note(_) => Some(remedy),
            Remedy::Several(mut remedies) => {
                remedies = remedies.into_iter().filter_map(|one| self.fit(one, row)).collect();
                (!remedies.is_empty()).then_some(Remedy::Several(remedies))
            }
            Remedy::Declare { condition, mut alternatives } => {
                alternatives.retain_mut(|changes| {
                    if matches!(changes[..], [Change::Null(_)]) && self.needs_quoted_null(row) {
                        changes.push(Change::QuotedNull);
                    }
                    changes.iter_mut().all(|change| self.takes(change, row))
                });
                (!alternatives.is_empty()).then_some(Remedy::Declare { condition, alternatives })
            }
        }
    }

    fn takes(&self, change: &mut Change, row: &KeptRow) -> bool {
        // A user's own text type takes the options of whatever it hands its text on to.
        let is_own_text = self.kind() == Kind::Text;
        match change {
            Change::Currency(_)
            | Change::Thousands(_)
            | Change::Decimal(_)
            | Change::Sign(_)
            | Change::Suffix(_)
            | Change::Percent
            | Change::IndianGrouping
            | Change::NoScale => self.picture.is_none() && (self.kind().is_number() || is_own_text),
            Change::Named("text_formulas") => !self.is_fixed && !row.plan.dialect.escape_formulas,
            #[cfg(any(feature = "jiff", feature = "time"))]
            Change::Format(pattern) => {
                (self.kind().is_temporal() || is_own_text) && self.has_room_for(pattern)
            }
            Change::Null(tokens) => tokens.last_mut().is_some_and(|new| self.respell(new, row)),
            Change::QuotedNull => self.is_quoted(row),
            _ => true,
        }
    }

    #[cfg(any(feature = "jiff", feature = "time"))]
    fn has_room_for(&self, pattern: &str) -> bool {
        use flatfile_dialect::Pattern;
        let Ok(parts) = Pattern::parse(pattern) else { return false };
        let width = Pattern::width_of(&parts);
        match self.picture {
            Some(picture) => {
                width <= picture.digits && parts.iter().all(|part| part.begins_with_digit())
            }
            None => !self.is_fixed || width <= self.width,
        }
    }

    /// Spells a null token as this column needs it, and says whether it can be one at all.
    fn respell(&self, token: &mut String, row: &KeptRow) -> bool {
        if let Some(stored) = &self.zoned_text {
            *token = stored.trim_matches(' ').into();
        } else if self.picture.is_some() && token.bytes().all(|digit| digit == b'0') {
            *token = "0".into();
        }
        let (plan, bytes) = (&*row.plan, row.plan.encoding.spell(token));
        let is_held = |delimiter: &Vec<u8>| plan.encoding.contains(&bytes, delimiter);
        self.is_fixed || !plan.symbols.delimiters.iter().any(is_held)
    }

    fn is_quoted(&self, row: &KeptRow) -> bool {
        let cell = row.plan.column(self.position).and_then(|column| row.cells().get(column));
        !self.is_fixed && cell.is_some_and(|cell| cell.is_quoted)
    }

    fn needs_quoted_null(&self, row: &KeptRow) -> bool {
        let is_declared = |field: &ResolvedField| {
            std::ptr::eq(field.decl, self.decl) && field.options.quoted_null == Some(true)
        };
        self.is_quoted(row) && !row.record().tree.fields.iter().any(is_declared)
    }

    /// The picture that would read this text, if it ends in an overpunched sign.
    pub fn for_overpunch(&self, text: &str) -> Option<Remedy> {
        let [digits @ .., b'{' | b'}' | b'A'..=b'R'] = text.as_bytes() else { return None };
        let (width, scale) = (self.width, self.scale.unwrap_or(0));
        let is_zoned = !digits.is_empty()
            && digits.iter().all(u8::is_ascii_digit)
            && (self.align == Align::Right || text.len() == width);
        if !self.is_fixed || self.picture.is_some() || !is_zoned || scale > width {
            return None;
        }
        let most = match self.kind() {
            Kind::Integer { signed: false, .. } => 0,
            Kind::Integer { digits, .. } | Kind::Float { digits } | Kind::Decimal { digits } => {
                usize::from(digits)
            }
            _ => return None,
        };
        let picture = match (width - scale, scale) {
            (whole, 0) => format!("S9({whole})"),
            (0, _) => format!("SV9({scale})"),
            (whole, _) => format!("S9({whole})V9({scale})"),
        };
        let mut words = format!(
            "if the sign is overpunched, declare the `pic` \"{picture}\" in place of the field's other options"
        );
        if most < width {
            words += &format!(", on a signed type that holds {width} digits");
        }
        Some(Remedy::Note(words.into()))
    }
}
