//! An error's words, which may be left unwritten until somebody reads them. Most errors of a large
//! file are only counted or diverted, and finding a remedy costs as much as reading a hundred rows.

use super::Remedy;

#[derive(Clone, Default)]
pub(crate) struct Wording {
    pub message: String,
    pub remedy: Option<Remedy>,
}

pub(super) enum Words {
    Written(Wording),
    Deferred(Box<dyn Fn() -> Wording + Send + Sync>),
}

impl Words {
    pub const NONE: Words = Words::Written(Wording { message: String::new(), remedy: None });

    pub fn wording(&self) -> Wording {
        match self {
            Words::Written(wording) => wording.clone(),
            Words::Deferred(write) => write(),
        }
    }

    /// Writes the words out, so that they can be changed.
    pub fn written(&mut self) -> &mut Wording {
        match self {
            Words::Written(wording) => wording,
            Words::Deferred(write) => {
                *self = Words::Written(write());
                self.written()
            }
        }
    }
}

const SHORT_LEN: usize = 38;

/// A value's text, kept for deferred words. A text of the usual length takes no allocation.
pub(crate) enum KeptText {
    Short([u8; SHORT_LEN], u8),
    Long(Box<str>),
}

impl KeptText {
    pub fn new(text: &str) -> KeptText {
        let mut bytes = [0; SHORT_LEN];
        let Some(room) = bytes.get_mut(..text.len()) else { return KeptText::Long(text.into()) };
        room.copy_from_slice(text.as_bytes());
        KeptText::Short(bytes, text.len() as u8)
    }

    pub fn as_str(&self) -> &str {
        match self {
            KeptText::Short(bytes, len) => {
                str::from_utf8(&bytes[..usize::from(*len)]).expect("a copy of a whole `str`")
            }
            KeptText::Long(text) => text,
        }
    }
}
