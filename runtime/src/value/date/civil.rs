//! A date and time as plain numbers, and the fast path for patterns of fixed places.

use crate::raw::Padded;
use crate::value::FastValue;
use crate::value::number::digits::TOP_BITS;
use flatfile_dialect::{LocaleNames, Template, ValueOptions};

#[derive(Clone, Copy)]
pub(super) struct Civil {
    pub year: i32,
    pub month: i32,
    pub day: i32,
    pub hour: i32,
    pub minute: i32,
    pub second: i32,
    pub nanosecond: i32,
    /// Seconds east of UTC.
    pub offset: i32,
}

#[rustfmt::skip]
static ENGLISH: LocaleNames = LocaleNames {
    months: &[
        "January", "February", "March", "April", "May", "June", "July", "August", "September",
        "October", "November", "December",
    ],
    short_months: &["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"],
    weekdays: &["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
    short_weekdays: &["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"],
    meridiems: &["AM", "PM"],
};

pub(super) fn names(options: &ValueOptions) -> &'static LocaleNames {
    options.locale.unwrap_or(&ENGLISH)
}

impl Civil {
    pub const START: Civil = Civil {
        year: 0,
        month: 1,
        day: 1,
        hour: 0,
        minute: 0,
        second: 0,
        nanosecond: 0,
        offset: 0,
    };

    fn days_in_month(&self) -> i32 {
        match self.month {
            2 => {
                28 + i32::from(self.year % 4 == 0 && (self.year % 100 != 0 || self.year % 400 == 0))
            }
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    pub fn is_real_date(&self) -> bool {
        (1..=12).contains(&self.month) && (1..=self.days_in_month()).contains(&self.day)
    }

    pub fn is_midnight(&self) -> bool {
        [self.hour, self.minute, self.second, self.nanosecond] == [0; 4]
    }

    fn add_months(&mut self, count: i32) {
        let months = 12 * self.year + self.month - 1 + count;
        (self.year, self.month) = (months.div_euclid(12), months.rem_euclid(12) + 1);
    }

    /// Lets a month or day that is out of range run into its neighbours.
    pub fn carry(&mut self) {
        self.add_months(0);
        while self.day < 1 {
            self.add_months(-1);
            self.day += self.days_in_month();
        }
        while self.day > self.days_in_month() {
            self.day -= self.days_in_month();
            self.add_months(1);
        }
    }

    pub fn day_of_year(&self) -> i32 {
        self.day
            + (1..self.month).map(|month| Civil { month, ..*self }.days_in_month()).sum::<i32>()
    }

    /// Sunday is 0. The first of January of year 1 was a Monday, and 400 years are whole weeks.
    pub fn weekday(&self) -> usize {
        let past = (self.year - 1).rem_euclid(400);
        (past + past / 4 - past / 100 + self.day_of_year()) as usize % 7
    }

    #[inline(always)]
    pub fn fast(text: Padded<'_>, template: &Template) -> Option<Civil> {
        let text = (text.len() == template.len).then_some(text)?;
        let (mut words, mut flaws) = ([0_u64; 3], 0);
        for (index, digits) in words[..template.len.div_ceil(8)].iter_mut().enumerate() {
            let word = |bytes: &[u8; 24]| u64::from_le_bytes(bytes.as_chunks().0[index]);
            let mask = u64::MAX >> (64 - 8 * (template.len - 8 * index).min(8));
            *digits =
                (u64::from_le_bytes(text.skip(8 * index).first()) ^ word(&template.zeros)) & mask;
            flaws |= (digits.wrapping_add(word(&template.slack)) | *digits) & TOP_BITS;
        }
        let digit = |at: u8| (words[usize::from(at / 8)] >> (8 * (at % 8))) as u8 as i32;
        let pair = |at: u8| 10 * digit(at) + digit(at + 1);
        let [year, month, day, hour, minute, second] = template.places;
        (flaws == 0).then(|| Civil {
            year: year.map_or(0, |at| 100 * pair(at) + pair(at + 2)),
            month: month.map_or(1, pair),
            day: day.map_or(1, pair),
            hour: hour.map_or(0, pair),
            minute: minute.map_or(0, pair),
            second: second.map_or(0, pair),
            ..Civil::START
        })
    }

    #[inline(always)]
    pub fn fast_value(&self, template: &Template) -> FastValue<'static> {
        if self.nanosecond != 0 || !(0..=9999).contains(&self.year) {
            return FastValue::General;
        }
        let mut text = template.zeros;
        let mut put = |at: Option<u8>, number: i32| {
            if let Some(at) = at.map(usize::from) {
                text[at] += number as u8 / 10;
                text[at + 1] += number as u8 % 10;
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
        FastValue::Short(text, template.len)
    }
}
