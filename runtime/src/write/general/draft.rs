//! A record's values as plain text, before any of them is quoted, padded or encoded.

use super::verify::ColumnVerifier;
use super::views::DraftedViews;
use crate::error::{hex, quoted};
use crate::layout::ResolvedField;
use crate::value::Written;
use crate::write::fast::selectors::StagedSelectors;
use crate::{Error, ErrorKind, Output, Result};
use flatfile_dialect::Encoding;
use std::ops::Range;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::write) enum Mode {
    #[default]
    Fast,
    /// A value has written only blanks. A row of nothing else is a record only if it parses.
    FastUnlessBlank,
    /// The fast path has met something unusual, and the record is to be written again.
    Abandoned,
    General,
}

#[derive(Default)]
pub(in crate::write) struct Draft {
    pub mode: Mode,
    /// The rows and values that have left the fast path.
    pub detours: u64,
    pub written: Written,
    pub column: ColumnVerifier,
    /// One for each column, in the order of declaration.
    columns: Vec<Stretch>,
    rest: Vec<(Range<usize>, Stretch)>,
    text: String,
    bytes: Vec<u8>,
    /// The answer to each question that laying out the record asks, in order.
    pub answers: Vec<usize>,
    /// The length of each `Vec` that has no `max`, in order.
    pub open_counts: Vec<usize>,
    pub views: DraftedViews,
    pub selectors: StagedSelectors,
    /// Each with its column's index, where it has one.
    pub errors: Vec<(Option<usize>, Error)>,
}

/// Where a value stands in the draft's `text` and `bytes`.
struct Stretch {
    field: &'static ResolvedField,
    text: Range<usize>,
    bytes: Range<usize>,
    is_null: bool,
}

/// One column's value.
#[derive(Clone, Copy)]
pub(in crate::write) struct DraftValue<'d> {
    pub field: &'d ResolvedField,
    pub text: &'d str,
    pub bytes: &'d [u8],
    pub is_null: bool,
}

impl DraftValue<'_> {
    pub fn is_raw(&self) -> bool {
        !self.bytes.is_empty() || (self.field.kind == crate::Kind::Bytes && self.text.is_empty())
    }

    /// Makes the value the subject of an error's message.
    pub fn blame(&self, error: Error) -> Error {
        match self {
            DraftValue { is_null: true, .. } => error.about("a null"),
            DraftValue { bytes: [_, ..], .. } => {
                error.about(format_args!("the value {}", hex(self.bytes)))
            }
            _ => error.about(quoted(self.text)),
        }
    }
}

pub(in crate::write) fn encode(text: &str, encoding: &Encoding, bytes: &mut Vec<u8>) -> Result<()> {
    let error =
        |missing| Error::value(format_args!("holds {missing:?}, which {} lacks", encoding.name()));
    encoding.encode(text, bytes).map_err(|missing| error(missing).of_kind(ErrorKind::Encoding))
}

impl Draft {
    pub fn begin(&mut self) {
        self.mode = Mode::General;
        self.columns.clear();
        self.rest.clear();
        self.text.clear();
        self.bytes.clear();
        self.answers.clear();
        self.open_counts.clear();
        self.views.clear();
        self.errors.clear();
    }

    fn push_text(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    pub fn push(
        &mut self,
        field: &'static ResolvedField,
        write: &dyn Fn(&mut Output<'_>) -> Result<()>,
    ) {
        let mut written = std::mem::take(&mut self.written);
        if let Err(error) = written.set(field, write) {
            // A date breaks off at the part that it cannot spell. Other values are spelt in full.
            let is_whole = !field.kind.is_temporal() && !written.text.is_empty();
            let error = if is_whole { error.about(quoted(&written.text)) } else { error };
            self.errors.push(match self.views.is_open() {
                true => (None, error.in_field(field.decl.name)),
                false => (Some(self.columns.len()), error),
            });
        }
        if self.views.is_open() {
            self.views.push(&written);
            self.written = written;
            return;
        }
        let (text, first_byte) = (self.push_text(&written.text), self.bytes.len());
        self.bytes.extend_from_slice(&written.bytes);
        self.columns.push(Stretch {
            field,
            text,
            bytes: first_byte..self.bytes.len(),
            is_null: written.is_null,
        });
        self.written = written;
    }

    pub fn push_rest(&mut self, name: &str, text: &str, field: &'static ResolvedField) {
        let (name, text) = (self.push_text(name), self.push_text(text));
        self.rest.push((name, Stretch { field, text, bytes: 0..0, is_null: false }));
    }

    #[cold]
    pub fn refuse(&mut self, error: Error, field: Option<&ResolvedField>) {
        match (self.mode, field) {
            (Mode::General, Some(field)) => {
                self.errors.push((None, error.in_field(field.decl.name)))
            }
            (Mode::General, None) => self.errors.push((None, error.about("the record"))),
            _ => self.mode = Mode::Abandoned,
        }
    }

    fn piece(&self, stretch: &Stretch) -> DraftValue<'_> {
        DraftValue {
            field: stretch.field,
            text: &self.text[stretch.text.clone()],
            bytes: &self.bytes[stretch.bytes.clone()],
            is_null: stretch.is_null,
        }
    }

    pub fn column(&self, index: usize) -> Option<DraftValue<'_>> {
        self.columns.get(index).map(|stretch| self.piece(stretch))
    }

    pub fn columns(&self) -> impl Iterator<Item = DraftValue<'_>> {
        self.columns.iter().map(|stretch| self.piece(stretch))
    }

    pub fn rest(&self) -> impl Iterator<Item = (&str, DraftValue<'_>)> {
        self.rest.iter().map(|(name, stretch)| (&self.text[name.clone()], self.piece(stretch)))
    }
}
