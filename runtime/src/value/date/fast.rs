//! The fast path for dates and times, which takes patterns of fixed places a word at a time.

use super::civil::Civil;
use super::parser::Parser;
use crate::layout::templates::Template;
use crate::layout::{Kind, ResolvedField, dates};
use crate::raw::Padded;
use crate::value::number::digits::{POWERS, unsigned};
use crate::value::{FastValue, SHORT_LEN};
use flatfile_dialect::ValueOptions;

const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);

/// The nanoseconds and the offset in the usual end of a time: `.123`, and `Z` or `+01:00`.
#[inline(always)]
fn iso_tail(text: Padded<'_>, kind: Kind) -> Option<(i32, i32)> {
    let (len, offset) = match text.last::<6>() {
        _ if !matches!(kind, Kind::Timestamp) => (0, 0),
        [.., b'Z'] => (1, 0),
        [
            sign @ (b'+' | b'-'),
            a @ b'0'..=b'1',
            b @ b'0'..=b'9',
            b':',
            c @ b'0'..=b'5',
            d @ b'0'..=b'9',
        ] => {
            let [a, b, c, d] = [a, b, c, d].map(|digit| i32::from(digit - b'0'));
            // A plus is one less than a comma, and a minus one more.
            (6, (i32::from(b',') - i32::from(sign)) * 60 * (600 * a + 60 * b + 10 * c + d))
        }
        _ => return None,
    };
    let fraction = text.take(text.len().checked_sub(len)?);
    match (fraction.len(), fraction.first()) {
        (0, _) => Some((0, offset)),
        (2..=10, [b'.']) => {
            Some(((unsigned(fraction.skip(1))? * POWERS[10 - fraction.len()]) as i32, offset))
        }
        _ => None,
    }
}

impl Civil {
    /// The value by the first pattern, if all before its fraction and offset has fixed places.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fast(text: Padded<'_>, field: &ResolvedField) -> Option<Civil> {
        /// ISO's second form differs from the first only in a blank for the `T`.
        const SPACED: &Template =
            &Template::of(dates::patterns(Kind::DateTime, &ValueOptions::DEFAULT)[1].parts)
                .expect("its places are fixed");
        #[inline(never)]
        fn tail(head: &mut Civil, text: &[u8], first: usize, field: &ResolvedField) -> Option<()> {
            let (options, mut parser) = (&field.options, Parser::new(text, *head));
            let rest = parser.run(dates::patterns(field.kind, options)[0].parts, first, options)?;
            *head = parser.civil;
            rest.is_empty().then_some(())
        }
        let Some((head, first_of_tail)) = &field.fast.head else {
            if let Some(template) = &field.fast.template
                && text.len() == template.len
            {
                return Civil::by_template(text, template);
            }
            // Without a `format` the parser has more patterns to offer, and is called anyway.
            return super::steps::read(
                text,
                field.fast.steps.as_ref().filter(|_| field.options.format.is_some())?,
                &field.options,
            );
        };
        let is_iso = field.options.format.is_none() && !matches!(field.kind, Kind::Time);
        let mut civil = match is_iso && text.first::<11>()[10] == b' ' {
            true => Civil::by_template(text.take(SPACED.len), SPACED),
            false => Civil::by_template(text.take(head.len), head),
        }?;
        match text.skip(head.len).bytes() {
            [] if field.fast.template.is_some() => {}
            [b'Z'] if is_iso && matches!(field.kind, Kind::Timestamp) => {}
            rest => {
                let usual = if is_iso { iso_tail(text.skip(head.len), field.kind) } else { None };
                (civil.nanosecond, civil.offset) = match usual {
                    Some(usual) => usual,
                    None => {
                        // A copy, so that the value can stay in registers on the other branches.
                        let mut whole = civil;
                        tail(&mut whole, rest, *first_of_tail, field)?;
                        (whole.nanosecond, whole.offset)
                    }
                };
            }
        }
        Some(civil)
    }

    #[inline(always)]
    fn by_template(text: Padded<'_>, template: &Template) -> Option<Civil> {
        let text = (text.len() == template.len).then_some(text)?;
        let (mut words, mut flaws) = ([0_u64; 3], 0);
        for (index, digits) in words[..template.len.div_ceil(8)].iter_mut().enumerate() {
            let word = |bytes: &[u8; 24]| u64::from_le_bytes(bytes.as_chunks().0[index]);
            let mask = u64::MAX >> (64 - 8 * (template.len - 8 * index).min(8));
            *digits =
                (u64::from_le_bytes(text.skip(8 * index).first()) ^ word(&template.zeros)) & mask;
            flaws |= (digits.wrapping_add(word(&template.slack)) | *digits) & TOP_BITS;
        }
        /// The two digits that stand so far after a place, if the pattern has that place.
        #[inline(always)]
        fn pair(words: &[u64; 3], place: Option<u8>, after: usize, absent: i32) -> i32 {
            let Some(place) = place else { return absent };
            let (tens, ones) = (place as usize + after, place as usize + after + 1);
            10 * (words[tens / 8] >> (8 * (tens % 8))) as u8 as i32
                + (words[ones / 8] >> (8 * (ones % 8))) as u8 as i32
        }
        if flaws != 0 {
            return None;
        }
        let [year, month, day, hour, minute, second] = template.places;
        Some(Civil {
            year: 100 * pair(&words, year, 0, 0) + pair(&words, year, 2, 0),
            month: pair(&words, month, 0, 1),
            day: pair(&words, day, 0, 1),
            hour: pair(&words, hour, 0, 0),
            minute: pair(&words, minute, 0, 0),
            second: pair(&words, second, 0, 0),
            ..Civil::START
        })
    }

    #[inline(always)]
    pub fn fast_value(&self, field: &ResolvedField) -> FastValue<'static> {
        let template = match &field.fast.template {
            Some(template) if self.nanosecond == 0 && (0..=9999).contains(&self.year) => template,
            _ => return super::format::fast_value(&{ *self }, field.kind, &field.options),
        };
        // Bytes that are stored one by one would stall the loads that copy them.
        let zeros = template.zeros.as_chunks().0;
        let mut words = [zeros[0], zeros[1], zeros[2]].map(u64::from_le_bytes);
        let mut put = |at: Option<u8>, number: i32| {
            if let Some(at) = at.map(usize::from) {
                words[at / 8] |= u64::from(number as u8 / 10) << (8 * (at % 8));
                words[(at + 1) / 8] |= u64::from(number as u8 % 10) << (8 * ((at + 1) % 8));
            }
        };
        let [year, month, day, hour, minute, second] = template.places;
        put(year, self.year / 100);
        put(year.map(|at| at + 2), self.year % 100);
        put(month, self.month);
        put(day, self.day);
        put(hour, self.hour);
        put(minute, self.minute);
        put(second, self.second);
        let mut text = [0; SHORT_LEN];
        text[..template.zeros.len()].copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        FastValue::Short(text, template.len)
    }
}
