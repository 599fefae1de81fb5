//! The rules between options. The derive turns a problem into a compile error at the option's
//! token, and the runtime into an error when a file is opened.

mod file;
mod margins;
mod value;

use crate::{Encoding, Symbol};
use std::borrow::Cow;

#[derive(Debug)]
pub struct Problem {
    /// The options involved, the likelier culprit first.
    pub options: Vec<&'static str>,
    pub message: String,
}

#[derive(Default)]
struct Problems(Vec<Problem>);

impl Problems {
    fn add(&mut self, options: &[&'static str], message: String) {
        for known in &self.0 {
            if known.options[0] == options[0] {
                return;
            }
        }
        self.0.push(Problem { options: options.to_vec(), message });
    }

    fn needs(&mut self, option: &'static str, declared: bool, what: &str, present: bool) {
        if declared && !present {
            self.add(&[option], format!("`{option}` needs {what}"));
        }
    }

    fn exclude(&mut self, first: (&'static str, bool), second: (&'static str, bool)) {
        if first.1 && second.1 {
            let message = format!("`{}` and `{}` exclude each other", first.0, second.0);
            self.add(&[first.0, second.0], message);
        }
    }

    fn encode<'s>(
        &mut self,
        option: &'static str,
        symbol: &'s Symbol,
        encoding: &Encoding,
    ) -> Option<Cow<'s, [u8]>> {
        let encoded = symbol.bytes(encoding);
        if let Err(missing) = encoded {
            let message = format!("`{option}` holds {missing:?}, which {} lacks", encoding.name());
            self.add(&[option, "encoding"], message);
        }
        encoded.ok()
    }
}
