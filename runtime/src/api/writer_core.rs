//! What the blocking and the async writer have in common: records go in, and packed bytes come out.

use super::Setup;
use crate::io::{Compression, Packer, Urgency};
use crate::read::Hooks;
use crate::write::Encoder;
use crate::{Error, ErrorKind, Result};
use std::io;
use std::path::Path;

pub(super) struct Core<'h> {
    /// Absent if the options were wrong.
    encoder: Option<Encoder>,
    pub packer: Packer,
    hooks: Hooks<'h>,
    /// Why nothing more can be written.
    failure: Option<(ErrorKind, String)>,
}

impl<'h> Core<'h> {
    pub fn new(
        setup: &Setup,
        hooks: Hooks<'h>,
        compression: Compression,
        path: Option<&Path>,
    ) -> Result<Core<'h>> {
        let plan = setup.settings.plan()?;
        if plan.dialect.wrapped_lines > 0 || plan.dialect.page.is_some() {
            return Err(Error::options(
                "`wrapped_lines` and `page` describe input only, so this layout cannot be written",
            ));
        }
        let mut encoder = Encoder::new(&setup.settings, setup.probe, plan);
        encoder.path = path.map(Into::into);
        Ok(Core {
            encoder: Some(encoder),
            packer: Packer::new(compression, path)?,
            hooks,
            failure: None,
        })
    }

    /// One that gives this error on every use.
    pub fn failed(error: Error) -> Core<'h> {
        Core {
            encoder: None,
            packer: Packer::default(),
            hooks: Hooks::default(),
            failure: Some((error.kind(), error.to_string())),
        }
    }

    #[inline(always)]
    pub fn encoder(&mut self) -> Result<&mut Encoder> {
        match (&mut self.encoder, &self.failure) {
            (Some(encoder), None) => Ok(encoder),
            (encoder, failure) => Err(earlier_failure(encoder, failure)),
        }
    }

    pub fn records(&self) -> u64 {
        self.encoder.as_ref().map_or(0, |encoder| encoder.records)
    }

    pub fn detours(&self) -> u64 {
        self.encoder.as_ref().map_or(0, Encoder::detours)
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// The bytes that are ready for the destination.
    pub fn take(&mut self, urgency: Urgency) -> io::Result<&[u8]> {
        if let Some(encoder) = &mut self.encoder {
            encoder.warnings.drain(..).for_each(|warning| self.hooks.warn(&warning));
        }
        self.packer.pack(self.encoder.as_mut().map_or(&[], Encoder::take_bytes), urgency)
    }

    /// Stops all further writing, and gives the error with its file.
    pub fn fail(&mut self, error: io::Error) -> Error {
        let error = Error::from(error);
        self.failure = Some((error.kind(), format!("an earlier write has failed: {error}")));
        self.place(error)
    }

    fn place(&self, error: Error) -> Error {
        error.in_file(self.encoder.as_ref().and_then(|encoder| encoder.path.as_ref()))
    }

    pub fn warn_unfinished(&mut self, consequence: &str) {
        let warning = self.place(Error::new(
            ErrorKind::Io,
            format_args!("a writer was dropped without `finish`, so {consequence}"),
        ));
        self.hooks.warn(&warning);
    }
}

#[cold]
fn earlier_failure(encoder: &Option<Encoder>, failure: &Option<(ErrorKind, String)>) -> Error {
    let (kind, message) = failure.clone().unwrap_or((ErrorKind::Io, String::new()));
    Error::new(kind, message).in_file(encoder.as_ref().and_then(|encoder| encoder.path.as_ref()))
}
