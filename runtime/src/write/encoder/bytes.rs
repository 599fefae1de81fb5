//! `skip_bytes` and `footer_bytes`. They are put around all other output as it is handed over.

use crate::plan::Plan;
use crate::{Error, Result};

pub(super) struct ByteMargins {
    top: Margin,
    bottom: Margin,
    has_sent_top: bool,
    is_finished: bool,
    /// Output that has been joined to a margin.
    joined: Vec<u8>,
}

struct Margin {
    option: &'static str,
    declared: usize,
    given: Vec<u8>,
}

impl Margin {
    fn is_whole(&self) -> bool {
        self.given.len() == self.declared
    }

    fn check_whole(&self) -> Result<()> {
        let Margin { option, declared, given } = self;
        if self.is_whole() {
            return Ok(());
        }
        let message =
            format_args!("`{option}` is {declared}, and {} have been written", given.len());
        Err(Error::options(message).remedy("give the rest to `write_bytes` first"))
    }
}

impl ByteMargins {
    pub fn new(plan: &Plan) -> ByteMargins {
        let margin = |option, declared| Margin { option, declared, given: Vec::new() };
        ByteMargins {
            top: margin("skip_bytes", plan.dialect.skip_bytes),
            bottom: margin("footer_bytes", plan.dialect.footer_bytes),
            has_sent_top: plan.dialect.skip_bytes == 0,
            is_finished: false,
            joined: Vec::new(),
        }
    }

    /// Adds all the bytes to the margin whose turn it is, or else none.
    pub fn add(&mut self, bytes: &[u8]) -> Result<()> {
        let is_top = !self.top.is_whole() || self.bottom.declared == 0;
        let Margin { option, declared, given } =
            if is_top { &mut self.top } else { &mut self.bottom };
        let total = given.len() + bytes.len();
        if total <= *declared {
            given.extend_from_slice(bytes);
            Ok(())
        } else if *declared == 0 {
            Err(Error::options("the layout has neither `skip_bytes` nor `footer_bytes`"))
        } else {
            Err(Error::options(format_args!(
                "`{option}` is {declared}, and these bytes would make {total}"
            )))
        }
    }

    /// Refuses a record or a line anywhere but between the two margins.
    pub fn check_between(&self) -> Result<()> {
        self.top.check_whole()?;
        match self.bottom.given.is_empty() {
            true => Ok(()),
            false => Err(Error::options("no record or line can follow the `footer_bytes`")),
        }
    }

    pub fn check_end(&self) -> Result<()> {
        self.top.check_whole().and_then(|()| self.bottom.check_whole())
    }

    pub fn finish(&mut self) {
        self.is_finished = true;
    }

    /// Whether any output may be handed over yet.
    pub fn have_begun(&self) -> bool {
        self.top.is_whole()
    }

    /// The output, with the margins that are due before and after it.
    pub fn around<'b>(&'b mut self, output: &'b [u8]) -> &'b [u8] {
        let has_sent_top = std::mem::replace(&mut self.has_sent_top, true);
        let top = if has_sent_top { &[] } else { &self.top.given[..] };
        let bottom =
            if std::mem::take(&mut self.is_finished) { &self.bottom.given[..] } else { &[] };
        if top.is_empty() && bottom.is_empty() {
            return output;
        }
        self.joined = [top, output, bottom].concat();
        &self.joined
    }
}
