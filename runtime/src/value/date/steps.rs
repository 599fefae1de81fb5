//! The fast path for patterns whose parts vary in length, such as `5/1/2024` and `5-Jan-24`.

use super::civil::{Civil, full_year};
use super::words::english_month;
use crate::layout::templates::{Spelling, Step, Steps};
use crate::raw::Padded;
use flatfile_dialect::ValueOptions;

/// With constant steps, this folds to a few instructions for each and no branch on a length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read(text: Padded<'_>, steps: &Steps, options: &ValueOptions) -> Option<Civil> {
    let mut walk = Walk { text, at: 0, is_sound: true, numbers: [0, 1, 1, 0, 0, 0] };
    walk.take(steps[0], options);
    walk.take(steps[1], options);
    walk.take(steps[2], options);
    walk.take(steps[3], options);
    walk.take(steps[4], options);
    walk.take(steps[5], options);
    let [year, month, day, hour, minute, second] = walk.numbers;
    (walk.is_sound && walk.at == text.len()).then_some(Civil {
        year,
        month,
        day,
        hour,
        minute,
        second,
        ..Civil::START
    })
}

/// It may run past the text's end, into bytes that mean nothing, and is then found to be too long.
struct Walk<'t> {
    text: Padded<'t>,
    at: usize,
    is_sound: bool,
    numbers: [i32; 6],
}

impl Walk<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, step: Option<Step>, options: &ValueOptions) {
        let Some(Step { place, spelling, separator }) = step else { return };
        let rest = self.text.skip(self.at);
        let bytes: [u8; 8] = rest.first();
        let digit = |index: usize| i32::from(bytes[index].wrapping_sub(b'0'));
        let (pair, is_pair) = (10 * digit(0) + digit(1), (digit(0) < 10) & (digit(1) < 10));
        let (number, len, is_sound) = match spelling {
            Spelling::Year => (
                100 * pair + 10 * digit(2) + digit(3),
                4,
                is_pair & (digit(2) < 10) & (digit(3) < 10),
            ),
            Spelling::ShortYear => (full_year(pair, options), 2, is_pair),
            Spelling::OneOrTwoDigits => {
                let is_pair = is_pair & (rest.len() > 1);
                (
                    std::hint::select_unpredictable(is_pair, pair, digit(0)),
                    1 + usize::from(is_pair),
                    digit(0) < 10,
                )
            }
            Spelling::ShortMonthName => {
                let month = english_month([bytes[0], bytes[1], bytes[2]]);
                (month.map_or(0, |month| 1 + month as i32), 3, month.is_some())
            }
        };
        self.is_sound &= is_sound & separator.is_none_or(|separator| bytes[len] == separator);
        self.numbers[usize::from(place)] = number;
        self.at += len + usize::from(separator.is_some());
    }
}
