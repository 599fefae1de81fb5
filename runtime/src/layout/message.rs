//! Text that a `const fn` can build, so that a compile error can carry names and numbers.

const LONGEST: usize = 400;

#[derive(Clone, Copy)]
pub struct Message {
    bytes: [u8; LONGEST],
    len: usize,
}

impl Message {
    pub(super) const fn new() -> Message {
        Message { bytes: [0; LONGEST], len: 0 }
    }

    /// Adds the text, or nothing if it does not all fit.
    pub(super) const fn text(mut self, text: &str) -> Message {
        let (_, room) = self.bytes.split_at_mut(self.len);
        if let Some((room, _)) = room.split_at_mut_checked(text.len()) {
            room.copy_from_slice(text.as_bytes());
            self.len += text.len();
        }
        self
    }

    /// The template with each `{}` replaced by the next piece.
    pub(super) const fn fill(mut template: &str, mut pieces: &[MessagePart]) -> Message {
        let (mut message, mut at) = (Message::new(), 0);
        while at < template.len() {
            if let (b'{', [piece, rest @ ..]) = (template.as_bytes()[at], pieces) {
                message = message.text(template.split_at(at).0);
                message = match *piece {
                    MessagePart::Text(text) => message.text(text),
                    MessagePart::Number(number) => message.number(number),
                };
                (template, pieces, at) = (template.split_at(at + "{}".len()).1, rest, 0);
            } else {
                at += 1;
            }
        }
        message.text(template)
    }

    /// The names in backticks, with commas between them and "or" before the last.
    pub(super) const fn alternatives(mut names: &[&str]) -> Message {
        let mut message = Message::new();
        while let [name, rest @ ..] = names {
            let joint = match rest.len() {
                0 => "",
                1 => " or ",
                _ => ", ",
            };
            (message, names) = (message.text("`").text(name).text("`").text(joint), rest);
        }
        message
    }

    const fn number(self, number: usize) -> Message {
        let message = if number >= 10 { self.number(number / 10) } else { self };
        message.text("0123456789".split_at(number % 10).1.split_at(1).0)
    }

    pub const fn as_str(&self) -> &str {
        match std::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum MessagePart<'t> {
    Text(&'t str),
    Number(usize),
}

/// Stands in for `Into<MessagePart>`, as a `const fn` cannot call a trait's methods.
pub(super) struct Argument<T>(pub T);

impl<'t> Argument<&'t str> {
    pub const fn piece(self) -> MessagePart<'t> {
        MessagePart::Text(self.0)
    }
}

impl Argument<usize> {
    pub const fn piece(self) -> MessagePart<'static> {
        MessagePart::Number(self.0)
    }
}

/// `format!` for texts and numbers, giving a `Some(Message)`.
macro_rules! problem {
    ($template:expr $(, $argument:expr)* $(,)?) => {
        Some(Message::fill($template, &[$(crate::layout::message::Argument($argument).piece()),*]))
    };
}

/// `for` over a slice, which a `const fn` does not have.
macro_rules! each {
    ($item:ident in $slice:expr => $body:block) => {
        let mut rest: &[_] = $slice;
        while let [$item, tail @ ..] = rest {
            rest = tail;
            $body
        }
    };
}

pub(super) use {each, problem};
