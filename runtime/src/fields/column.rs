//! A fixed-width column's content: null characters, padding, shift states and the encoding.

use super::{Arena, Content, storage};
use crate::layout::{Kind, Spec};
use crate::plan::Plan;
use crate::{Error, ErrorKind, Input, Result};
use flatfile_dialect::{Align, Encoding, Shift, ShiftState, Symbol};

pub(crate) const WIDE_BLANK: char = '\u{3000}';

/// `bytes` begins in the state `shift`. It is shorter than the column if the row ends in it.
pub(crate) fn content<'r>(
    plan: &Plan,
    arena: &'r Arena,
    bytes: &'r [u8],
    shift: Shift,
    spec: &'r Spec,
) -> Result<Content<'r>> {
    let encoding = &plan.encoding;
    let mut content = Content {
        input: Input { text: Some(""), bytes, is_null: false, spec },
        is_null_word: false,
        fault: None,
    };
    if has_null_char(encoding, arena, bytes, spec) {
        let is_blank_text =
            spec.kind == Kind::Text && !spec.is_binary() && plan.symbols.trim(bytes).is_empty();
        (content.input.is_null, content.is_null_word) = (true, !is_blank_text);
        return Ok(content);
    }
    if let Some(picture) = spec.storage.filter(|picture| picture.is_binary()) {
        content.input.text = Some(storage::read(plan, arena, &picture, bytes, spec)?);
        return Ok(content);
    } else if spec.kind == Kind::Bytes {
        let stripped = if spec.style.pad.is_some() {
            strip_bytes(bytes, spec, encoding, |_| true)
        } else {
            bytes
        };
        let is_blank = spec.is_empty_null && plan.symbols.trim(stripped).is_empty();
        content.is_null_word = arena
            .decode(plan.symbols.trim(stripped), &mut Shift::Initial, encoding)
            .is_ok_and(|text| spec.is_null_word(text.as_bytes()));
        content.input =
            Input { text: None, bytes: stripped, is_null: is_blank || content.is_null_word, spec };
        return Ok(content);
    }

    let stored = strip_bytes(bytes, spec, encoding, |pad| pad_character(pad, encoding).is_none());
    let mut shift = if spec.shift_state == Some(ShiftState::Out) && encoding.has_shifts() {
        Shift::Double
    } else {
        shift
    };
    let whole = match arena.decode(stored, &mut shift, encoding) {
        Ok(text) => text,
        Err(fault) if spec.storage.is_none() => {
            return Ok(Content {
                input: Input { text: None, ..content.input },
                fault: Some(fault),
                ..content
            });
        }
        Err(_) => "\0",
    };
    let text = strip(whole, spec, encoding, arena);
    check_shift_state(encoding, stored, text, spec)?;
    let is_token = |token: &&str| {
        !token.is_empty() && (strip(token, spec, encoding, arena).trim_end() == text.trim_end())
    };
    let is_blank = whole.trim_start_matches([' ', WIDE_BLANK]).is_empty()
        && (whole.trim_start_matches(' ').is_empty() || text.is_empty());
    let has_token = spec.has_null_word && spec.style.null_tokens().iter().any(is_token);
    content.is_null_word = has_token && !is_blank && !text.is_empty();
    content.input.is_null = has_token || ((is_blank || text.is_empty()) && spec.is_empty_null);
    content.input.text = Some(match spec.storage {
        Some(picture) if !content.input.is_null && !is_blank => storage::read(
            plan,
            arena,
            &picture,
            if encoding.is_ebcdic() { bytes } else { whole.as_bytes() },
            spec,
        )?,
        _ => text,
    });
    Ok(content)
}

/// The bytes of a pad or null character as they stand in the column.
pub(crate) fn fill_bytes(symbol: Symbol, spec: &Spec, encoding: &Encoding, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    // The rules have refused a symbol that the encoding lacks.
    let _ = symbol.encode_into(encoding, bytes);
    if spec.shift_state == Some(ShiftState::Out) {
        let shift_len = (bytes.len() - start - encoding.without_shifts(&bytes[start..]).len()) / 2;
        bytes.truncate(bytes.len() - shift_len);
        bytes.drain(start..start + shift_len);
    }
}

pub(crate) fn repeats_null(spec: &Spec) -> bool {
    spec.style.repeat_null == Some(true) || spec.storage.is_some_and(|picture| picture.is_binary())
}

fn has_null_char(encoding: &Encoding, arena: &Arena, bytes: &[u8], spec: &Spec) -> bool {
    let Some(symbol) = spec.style.null_char else { return false };
    let null = arena.bytes(|null| fill_bytes(symbol, spec, encoding, null));
    let is_shifted = encoding.without_shifts(null).len() < null.len();
    match arena.decode(bytes, &mut Shift::Initial, encoding) {
        // One pair of shifts may hold several characters.
        Ok(text) if is_shifted => {
            let Symbol::Text(null) = symbol else { return false };
            text.starts_with(null)
                && (!repeats_null(spec) || text.trim_start_matches(null).is_empty())
        }
        _ if repeats_null(spec) => {
            !bytes.is_empty() && bytes.chunks(null.len().max(1)).all(|chunk| chunk == null)
        }
        _ => bytes.starts_with(null),
    }
}

fn pad_character(pad: Symbol, encoding: &Encoding) -> Option<char> {
    match pad {
        Symbol::Text(text) => text.chars().next(),
        Symbol::Byte(byte) => encoding.character(byte),
    }
}

/// Takes the chosen pads off the padded side, before any decoding.
fn strip_bytes<'b>(
    mut bytes: &'b [u8],
    spec: &Spec,
    encoding: &Encoding,
    is_chosen: impl Fn(Symbol) -> bool,
) -> &'b [u8] {
    let as_byte = |pad: Symbol| match pad {
        Symbol::Byte(byte) => Some(byte),
        Symbol::Text(text) => encoding.spell(text).first().copied(),
    };
    let is_pad = |byte: u8| {
        spec.style.pads().iter().any(|&pad| is_chosen(pad) && as_byte(pad) == Some(byte))
    };
    loop {
        bytes = match (spec.align, bytes) {
            (Align::Left, [rest @ .., byte]) | (Align::Right, [byte, rest @ ..])
                if is_pad(*byte) =>
            {
                rest
            }
            _ => return bytes,
        };
    }
}

/// The text without its padding, and without any blanks that do not matter.
fn strip<'r>(whole: &'r str, spec: &Spec, encoding: &Encoding, arena: &'r Arena) -> &'r str {
    if spec.style.trim == Some(false) && spec.kind.is_verbatim() {
        return whole;
    }
    let is_zero_filled = spec.is_zero_filled();
    let is_pad = |c: char| {
        let is_declared =
            spec.style.pads().iter().any(|&pad| pad_character(pad, encoding) == Some(c));
        let is_blank = (c == ' ' && spec.ignores_blanks())
            || (c == WIDE_BLANK && spec.shift_state == Some(ShiftState::Out));
        is_blank || (is_declared && !(c == '0' && (is_zero_filled || spec.storage.is_some())))
    };
    let text = match spec.align {
        Align::Left => whole.trim_end_matches(is_pad),
        Align::Right => whole.trim_start_matches(is_pad),
    };
    let text = if spec.ignores_blanks() { text.trim_matches(' ') } else { text };
    if text.is_empty() && spec.kind.is_number() && whole.contains('0') {
        return "0";
    } else if !is_zero_filled {
        return text;
    }
    let (sign, digits) = text.split_at(
        text.find(|c: char| c.is_ascii_digit() || c == spec.style.decimal_mark()).unwrap_or(0),
    );
    let zeros = digits
        .as_bytes()
        .windows(2)
        .take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_digit())
        .count();
    if sign.is_empty() || zeros == 0 {
        &text[zeros..]
    } else {
        arena.text(|joined| joined.extend([sign, &digits[zeros..]]))
    }
}

fn check_shift_state(encoding: &Encoding, bytes: &[u8], text: &str, spec: &Spec) -> Result<()> {
    let Some(state) = spec.shift_state else { return Ok(()) };
    let has_shift = bytes.iter().any(|&byte| encoding.begins_shift(byte));
    let is_uniform = match state {
        _ if encoding.has_shifts() => !has_shift,
        ShiftState::In => encoding.characters(bytes).count() == bytes.len(),
        ShiftState::Out => {
            text.is_empty()
                || 2 * encoding.characters(bytes.trim_ascii_end()).count()
                    == bytes.trim_ascii_end().len()
        }
    };
    let wanted = if state == ShiftState::Out { "double" } else { "single" };
    let message = || {
        format!(
            "the bytes {} are not all {wanted}-byte characters, as `shift_state` declares",
            crate::error::hex(bytes)
        )
    };
    if is_uniform { Ok(()) } else { Err(Error::new(ErrorKind::Encoding, message())) }
}
