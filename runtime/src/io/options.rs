//! The options that concern the file and not its content.

use super::Compression;
use crate::{Error, Result};
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub(crate) struct IoOptions {
    pub compression: Option<Compression>,
    pub connect_timeout: Option<Duration>,
    pub read_timeout: Option<Duration>,
}

impl IoOptions {
    /// The compression of a source or destination that has no path.
    pub fn stream_compression(&self) -> Result<Compression> {
        self.named_compression(None)
    }

    /// The same for one that may have a file's name.
    pub fn named_compression(&self, name: Option<&Path>) -> Result<Compression> {
        match self.connect_timeout.or(self.read_timeout) {
            Some(_) => Err(Error::options(
                "`connect_timeout` and `read_timeout` are for named pipes that are opened by path",
            )),
            None => Compression::choose(self.compression, name),
        }
    }
}
