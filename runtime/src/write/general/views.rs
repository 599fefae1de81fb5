//! The values of a record's views. They are not written, but must be what a reader would find.

use crate::layout::ResolvedField;
use crate::value::Written;
use crate::{Error, Result};

/// The views in a record or in another view, in order, and that view's own values.
#[derive(Default)]
pub(in crate::write) struct Views {
    values: Vec<(Option<String>, Vec<u8>)>,
    inner: Vec<(&'static ResolvedField, Option<Views>)>,
}

/// The record's views so far, and then each view that has been begun and not ended.
#[derive(Default)]
pub(in crate::write) struct DraftedViews {
    pub record: Views,
    open: Vec<Views>,
}

impl DraftedViews {
    pub fn clear(&mut self) {
        self.record.inner.clear();
        self.open.clear();
    }

    pub fn begin(&mut self) {
        self.open.push(Views::default());
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Adds a value to the view that is open.
    pub fn push(&mut self, written: &Written) {
        let text = (!written.is_null).then(|| written.text.trim_end_matches(' ').to_owned());
        if let Some(view) = self.open.last_mut() {
            view.values.push((text, written.bytes.clone()));
        }
    }

    pub fn end(&mut self, field: &'static ResolvedField, is_some: bool) {
        let view = self.open.pop().filter(|_| is_some);
        self.open.last_mut().unwrap_or(&mut self.record).inner.push((field, view));
    }
}

impl Views {
    pub fn has_values(&self) -> bool {
        self.inner.iter().any(|(_, view)| view.is_some())
    }

    /// Refuses a view that is there and is not among those that were `found`.
    pub fn check(&self, found: &Views) -> Result<()> {
        for (index, (field, view)) in self.inner.iter().enumerate() {
            match (view, found.inner.get(index)) {
                (None, _) => {}
                (Some(view), Some((_, Some(found)))) if view.values == found.values => {
                    view.check(found)?
                }
                _ => {
                    let error = Error::value("disagrees with the field that it redefines")
                        .about("the view");
                    return Err(error
                        .in_field(field.decl.name)
                        .remedy("change that field too, or make the view `None`"));
                }
            }
        }
        Ok(())
    }
}
