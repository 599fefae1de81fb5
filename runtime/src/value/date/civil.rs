//! A date and time as plain numbers, and the calendar.

use flatfile_dialect::ValueOptions;

/// In seconds.
pub(super) const DAY: i32 = 86_400;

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

/// The year that two digits stand for.
#[inline(always)]
pub(super) fn full_year(digits: i32, options: &ValueOptions) -> i32 {
    let first = options.first_year();
    first - first % 100 + digits + if digits < first % 100 { 100 } else { 0 }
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

    #[inline(always)]
    pub fn second_of_day(&self) -> i32 {
        3600 * self.hour + 60 * self.minute + self.second
    }

    #[inline(always)]
    pub fn at(self, second_of_day: i32) -> Civil {
        Civil {
            hour: second_of_day / 3600,
            minute: second_of_day / 60 % 60,
            second: second_of_day % 60,
            ..self
        }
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
}
