//! Text that a `const fn` can build, so that a compile error can carry names and numbers.

#[derive(Clone, Copy)]
pub struct Message {
    bytes: [u8; 400],
    len: usize,
}

impl Message {
    pub(super) const fn new() -> Message {
        Message { bytes: [0; 400], len: 0 }
    }

    pub(super) const fn text(mut self, text: &str) -> Message {
        let (_, room) = self.bytes.split_at_mut(self.len);
        if let Some((room, _)) = room.split_at_mut_checked(text.len()) {
            room.copy_from_slice(text.as_bytes());
            self.len += text.len();
        }
        self
    }

    pub(super) const fn number(self, number: usize) -> Message {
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

/// Joins texts, and numbers in braces, into a `Some(Message)`.
macro_rules! problem {
    (@ $message:expr;) => { Some($message) };
    (@ $message:expr; {$number:expr} $(, $($rest:tt)*)?) => { problem!(@ $message.number($number); $($($rest)*)?) };
    (@ $message:expr; $text:expr $(, $($rest:tt)*)?) => { problem!(@ $message.text($text); $($($rest)*)?) };
    ($($parts:tt)*) => { problem!(@ Message::new(); $($parts)*) };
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
