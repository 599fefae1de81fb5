//! Numbers as COBOL stores them.

use super::Choose;
use super::damage::nick;
use super::encoding::Encoding;
use fastrand::Rng;

pub struct Picture {
    text: &'static str,
    pub digits: usize,
    is_signed: bool,
}

impl Picture {
    /// `None` for a picture of text.
    pub fn parse(text: &'static str) -> Option<Picture> {
        if text.starts_with(['X', 'A', 'G', 'N']) {
            return None;
        } else if !columns(text).is_empty() {
            return Some(Picture { text, digits: 0, is_signed: false });
        }
        let digits = count_digits(text.split(' ').next().unwrap());
        Some(Picture { text, digits, is_signed: text.starts_with('S') })
    }

    /// A column of `width` that holds `digits`, or if there are none, any number.
    pub fn store(
        &self,
        digits: Option<String>,
        width: usize,
        encoding: Encoding,
        is_doubtful: bool,
        rng: &mut Rng,
    ) -> Vec<u8> {
        if let columns @ [_, ..] = columns(self.text) {
            let column = rng.pick(columns).chars();
            let text: String =
                column.map(|c| if c == '#' { rng.char('1'..='9') } else { c }).collect();
            let text = if is_doubtful { nick(&text, rng) } else { text };
            return encoding.encode(&text.chars().chain([' ']).take(width).collect::<String>());
        }
        let len = rng.usize(..=self.digits);
        let digits = digits.unwrap_or_else(|| rng.digits(len));
        let digits = format!("{digits:0>0$}", self.digits);
        let is_negative = (self.is_signed || is_doubtful) && rng.one_in(3);
        let has = |word| self.text.contains(word);
        let mut bytes = if has("COMP-3") || has("PACKED") {
            self.packed(&digits, is_negative, width, rng)
        } else if has("COMP-6") {
            let digits = format!("{digits:0>0$}", 2 * width);
            digits
                .as_bytes()
                .chunks(2)
                .take(width)
                .map(|pair| pair[0] << 4 | pair[1] & 0xF)
                .collect()
        } else if has("COMP-1") || has("COMP-2") {
            // The first byte keeps the exponent moderate in both formats of float.
            let first = rng.u8(0x3E..0x46) | rng.pick(&[0, 0x80]);
            (0..width).map(|index| if index == 0 { first } else { rng.u8(..) }).collect()
        } else if has("COMP") || has("BINARY") {
            let size: i128 = digits.parse().unwrap_or(0);
            (if is_negative { -size } else { size }).to_be_bytes()[16 - width..].to_vec()
        } else {
            let text = self.zoned(digits, is_negative, encoding, rng);
            if is_doubtful && rng.bool() {
                let text: String = nick(&text, rng).chars().chain(['0']).take(width).collect();
                return encoding.encode(&text);
            }
            encoding.encode(&text)
        };
        if is_doubtful {
            let (anywhere, last) = (rng.usize(..bytes.len()), bytes.len() - 1);
            let at = rng.pick(&[0, anywhere, last]);
            match rng.u8(..6) {
                0 => bytes.fill(rng.pick(&[0, 0x20, 0x40, 0x80, 0x99, 0xFF])),
                1 | 2 => bytes[at] = bytes[at] & 0xF0 | rng.u8(..16),
                3 | 4 => bytes[at] = bytes[at] & 0x0F | rng.u8(..16) << 4,
                _ => {}
            }
        }
        bytes
    }

    fn packed(&self, digits: &str, is_negative: bool, width: usize, rng: &mut Rng) -> Vec<u8> {
        let sign = rng.pick(match (is_negative, self.is_signed) {
            (true, _) => &[0xD, 0xD, 0xD, 0xB][..],
            (false, true) => &[0xC, 0xC, 0xC, 0xF, 0xA, 0xE],
            (false, false) => &[0xF, 0xF, 0xC],
        });
        let digits = format!("{digits:0>0$}", 2 * width - 1);
        let nibbles: Vec<u8> = digits.bytes().map(|digit| digit & 0xF).chain([sign]).collect();
        nibbles.chunks(2).take(width).map(|pair| pair[0] << 4 | pair[1]).collect()
    }

    fn zoned(
        &self,
        digits: String,
        is_negative: bool,
        encoding: Encoding,
        rng: &mut Rng,
    ) -> String {
        let mut text: Vec<char> = digits.chars().collect();
        let (is_leading, last) = (self.text.contains("LEADING"), text.len() - 1);
        if rng.one_in(8) && !is_leading && !self.text.contains('.') {
            text[..last].iter_mut().take_while(|digit| **digit == '0').for_each(|zero| *zero = ' ');
        }
        let is_separate = self.text.contains("SEPARATE");
        if !is_separate && (is_negative || (self.is_signed && !rng.one_in(4))) {
            // In EBCDIC these characters are the digits under the zones C and D.
            let punches = match is_negative {
                true if !encoding.is_ebcdic() && rng.one_in(4) => b"pqrstuvwxy",
                true => b"}JKLMNOPQR",
                false => b"{ABCDEFGHI",
            };
            let digit = &mut text[if is_leading { 0 } else { last }];
            *digit = punches[digit.to_digit(10).unwrap_or(0) as usize].into();
        }
        if let Some((whole, _)) = self.text.split_once('.') {
            text.insert(count_digits(whole), '.');
        }
        if is_separate {
            text.insert(if is_leading { 0 } else { text.len() }, ['+', '-'][is_negative as usize]);
        }
        text.into_iter().collect()
    }
}

/// What an edited picture may hold, with `#` for any digit but zero.
fn columns(picture: &str) -> &'static [&'static str] {
    match picture {
        "Z,ZZ9.99-" => &["#,###.## ", "   #0.0#-", "    0.00 ", "0,0##.#0+", "    0.00-"],
        "$$,$$9CR" => &["$#,###CR", "  $###  ", "    $0  "],
        "**9V9+" => &["####+", "**0#-", "*#00+"],
        "ZZZ" => &["###", "  #", "   ", "000"],
        "---.--" => &["-##.##", "  -.0#", "  #.00", "      "],
        _ => &[],
    }
}

/// How many nines a picture such as `S9(5)V99` stands for.
fn count_digits(picture: &str) -> usize {
    let count = |piece: &str| match piece.split_once('(') {
        Some((before, times)) if before.ends_with('9') => {
            before.matches('9').count() - 1 + times.parse::<usize>().unwrap()
        }
        Some((before, _)) => before.matches('9').count(),
        None => piece.matches('9').count(),
    };
    picture.split(')').map(count).sum()
}
