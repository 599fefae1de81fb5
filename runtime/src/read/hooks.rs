//! Where the caller wants warnings and rejected rows to go.

use crate::Error;
use std::io::Write;

#[derive(Default)]
pub(crate) struct Hooks<'h> {
    pub on_warning: Option<Box<OnWarning<'h>>>,
    pub rejects: Option<Box<dyn Write + Send + 'h>>,
}

type OnWarning<'h> = dyn FnMut(&Error) + Send + 'h;

impl Hooks<'_> {
    pub fn warn(&mut self, warning: &Error) {
        match &mut self.on_warning {
            Some(hook) => hook(warning),
            None => log::warn!("{warning}"),
        }
    }
}
