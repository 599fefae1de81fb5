//! Dates and times, spelled by a field's patterns with every liberty that reading allows.

use super::{Choose, numbers};
use crate::harness::Attributes;
use fastrand::Rng;
use flatfile::Kind;

const MONTHS: [&str; 2] = [
    "January February March April May June July August September October November December",
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
];
const WEEKDAYS: [&str; 2] = [
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
];
const DATES: &[&str] =
    &["%F", "%F", "%F", "%F", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%F 00:00:00", "%FT00:00"];
const TIMES: &[&str] = &["%T", "%T%.f", "%R"];
const DATE_TIMES: &[&str] = &[
    "%FT%T",
    "%FT%T%.f",
    "%F %T",
    "%F %T%.f",
    "%FT%R",
    "%F %R",
    "%Y/%m/%d %T",
    "%Y%m%dT%H%M%S%.f",
];

struct Moment {
    year: i32,
    month: i32,
    day: i32,
    day_of_year: i32,
    weekday: usize,
    hour: i32,
    hour_of_twelve: i32,
    minute: i32,
    second: i32,
}

impl Moment {
    fn draw(has_short_year: bool, rng: &mut Rng) -> Moment {
        let year = match rng.u8(..8) {
            _ if has_short_year => rng.i16(1969..=2068),
            0 => rng.pick(&[0, 1, 999, 1600, 1900, 1969, 2000, 2068, 2100, 9999]),
            1 => rng.i16(0..=9999),
            _ => rng.i16(1950..2050),
        };
        let month = if rng.one_in(6) { 2 } else { rng.i8(1..=12) };
        let last = jiff::civil::date(year, month, 1).days_in_month();
        let day = if rng.one_in(4) { last } else { rng.i8(1..=last) };
        let date = jiff::civil::date(year, month, day);
        let hour = if rng.one_in(3) { rng.pick(&[0, 12, 23]) } else { rng.i32(0..24) };
        Moment {
            year: year.into(),
            month: month.into(),
            day: day.into(),
            day_of_year: date.day_of_year().into(),
            weekday: date.weekday().to_monday_zero_offset() as usize,
            hour,
            hour_of_twelve: (hour + 11) % 12 + 1,
            minute: rng.i32(0..60),
            second: rng.i32(0..60),
        }
    }

    /// Moves some parts just out of their range. Each sort of value has one among them.
    fn overstep(&mut self, rng: &mut Rng) {
        match rng.u8(..10) {
            0 => (self.month, self.minute) = (rng.pick(&[0, 13, 20, 99]), 60),
            1 => (self.day, self.day_of_year, self.second) = (0, 0, 60),
            2 => (self.day, self.day_of_year) = (self.day + 1, rng.pick(&[366, 367, 999])),
            3 => (self.month, self.day) = (2, rng.pick(&[29, 29, 30])),
            4 => (self.year, self.month, self.day) = (rng.pick(&[1900, 2000, 2100]), 2, 29),
            5 => (self.day, self.second) = (rng.pick(&[31, 32, 99]), rng.pick(&[59, 61, 99])),
            6 => (self.hour, self.hour_of_twelve) = (24, rng.pick(&[0, 13])),
            7 if rng.bool() => (self.hour, self.minute, self.second) = (24, 0, 0),
            7 => self.weekday = (self.weekday + 1) % 7,
            8 => (self.year, self.month, self.day) = rng.pick(&[(9999, 12, 31), (0, 1, 1)]),
            _ => self.year = rng.pick(&[-1, 10_000, self.year]),
        }
    }
}

pub fn date(kind: Kind, options: &Attributes, is_doubtful: bool, rng: &mut Rng) -> String {
    if let Some(epoch) = options.get("epoch") {
        return count(epoch, kind, options, is_doubtful, rng);
    }
    let pattern: String = match (options.list("format"), kind) {
        ([], Kind::Date) if is_doubtful && rng.one_in(5) => "%FT%T".into(),
        ([], Kind::Date) => rng.pick(DATES).into(),
        ([], Kind::Time) => rng.pick(TIMES).into(),
        ([], Kind::DateTime) if !(is_doubtful && rng.one_in(5)) => rng.pick(DATE_TIMES).into(),
        ([], _) => format!("{}%:z", rng.pick(DATE_TIMES)),
        (patterns, _) => rng.pick(patterns).into(),
    };
    let shorthands = [("%F", "%Y-%m-%d"), ("%D", "%m/%d/%y"), ("%T", "%H:%M:%S"), ("%R", "%H:%M")];
    let pattern = shorthands.iter().fold(pattern, |text, (short, long)| text.replace(short, long));
    let mut moment = Moment::draw(pattern.contains("%y"), rng);
    if is_doubtful || (options.has("lenient_dates") && rng.one_in(4)) {
        moment.overstep(rng);
    }
    let takes_liberties = rng.one_in(4) && !options.has("pic");
    let language = usize::from(options.has("locale"));
    Speller { moment, language, is_doubtful, takes_liberties, rng }.spell(&pattern)
}

fn count(
    epoch: &str,
    kind: Kind,
    options: &Attributes,
    is_doubtful: bool,
    rng: &mut Rng,
) -> String {
    let Some(unit) = ["seconds", "millis", "micros", "nanos"].iter().position(|&it| it == epoch)
    else {
        let day = match kind {
            _ if is_doubtful => rng.pick(&[-1, 0, 1, 60, 61, 45_322, 2_958_465, 2_958_466]),
            Kind::Time => 0,
            _ => rng.i32(61..99_999),
        };
        let places =
            if kind == Kind::Date && !is_doubtful { 0 } else { rng.pick(&[0, 2, 10, 12, 14, 20]) };
        let mark = if places == 0 { "" } else { options.get("decimal").unwrap_or(".") };
        return format!("{day}{mark}{}", rng.digits(places));
    };
    match kind {
        _ if is_doubtful => numbers::count(24, rng) + rng.pick(&["", "", ".0", ".5", "e3"]),
        Kind::Date => (rng.i64(-9_999..40_000) * 86_400 * 1000_i64.pow(unit as u32)).to_string(),
        Kind::Time => rng.i64(0..86_400 * 1000_i64.pow(unit as u32)).to_string(),
        _ => numbers::count(11 + 3 * unit, rng),
    }
}

struct Speller<'a> {
    moment: Moment,
    language: usize,
    is_doubtful: bool,
    takes_liberties: bool,
    rng: &'a mut Rng,
}

impl Speller<'_> {
    fn spell(&mut self, pattern: &str) -> String {
        let mut pieces = pattern.split('%').peekable();
        let mut text = pieces.next().unwrap().to_owned();
        while let Some(piece) = pieces.next() {
            let (part, literal) = piece.split_at(piece.find(char::is_alphabetic).unwrap() + 1);
            let is_crowded = text.ends_with(|c: char| c.is_ascii_digit())
                || (literal.is_empty() && pieces.peek().is_some());
            text += &self.part(part, !is_crowded || self.is_doubtful);
            text += if literal == " " && self.is_free(4) { "  " } else { literal };
        }
        text
    }

    fn is_free(&mut self, chances: u32) -> bool {
        self.takes_liberties && self.rng.one_in(chances)
    }

    fn part(&mut self, part: &str, stands_apart: bool) -> String {
        let (flags, letter) = part.split_at(part.len() - 1);
        let moment = &self.moment;
        let (number, width) = match letter {
            "Y" => return format!("{:04}", moment.year),
            "y" => return format!("{:02}", moment.year % 100),
            "C" => return (moment.year / 100 - 19).to_string(),
            "m" => (moment.month, 2),
            "d" | "e" => (moment.day, 2),
            "j" => (moment.day_of_year, 3),
            "H" => (moment.hour, 2),
            "I" => (moment.hour_of_twelve, 2),
            "M" => (moment.minute, 2),
            "S" => (moment.second, 2),
            "B" | "b" => return self.name(MONTHS, (moment.month + 11) as usize % 12, letter, 3),
            "A" | "a" => return self.name(WEEKDAYS, moment.weekday, letter, 3 - self.language),
            "p" => return self.in_any_case(if moment.hour < 12 { "AM" } else { "PM" }),
            "f" => return self.fraction(flags),
            "z" => return self.offset(flags),
            _ => panic!("the generators do not know %{part}"),
        };
        let digits = match (flags == "-") != (stands_apart && self.is_free(2)) {
            true => number.to_string(),
            false if letter == "e" => format!("{number:width$}"),
            false => format!("{number:0width$}"),
        };
        let is_ordinal = letter == "d" && stands_apart && self.is_free(8);
        digits + if is_ordinal { self.rng.pick(&["st", "nd", "rd", "th", "TH"]) } else { "" }
    }

    fn name(&mut self, names: [&str; 2], index: usize, letter: &str, short: usize) -> String {
        let name = names[self.language].split(' ').nth(index).unwrap();
        let is_short = matches!(letter, "a" | "b") != self.is_free(4);
        let has_one_more = (name == "September" && self.is_free(2) && self.language == 0)
            || (self.is_doubtful && self.rng.one_in(6));
        let len = if is_short { short + usize::from(has_one_more) } else { name.len() };
        self.in_any_case(&name.chars().take(len).collect::<String>())
    }

    fn in_any_case(&mut self, name: &str) -> String {
        match self.rng.u8(..6) {
            0 => name.to_uppercase(),
            1 => name.to_lowercase(),
            2 => name.chars().map(|c| self.rng.pick(&[c, c.to_ascii_uppercase()])).collect(),
            _ => name.into(),
        }
    }

    fn fraction(&mut self, flags: &str) -> String {
        let declared = flags.trim_start_matches('.').parse().ok();
        let len = match declared {
            _ if self.is_doubtful => self.rng.usize(..12),
            Some(len) => len,
            None if flags == "." && self.rng.one_in(5) => return String::new(),
            None => self.rng.usize(1..=9),
        };
        let zeros = if declared.is_none() && self.is_free(4) { "0000" } else { "" };
        let point = match flags.starts_with('.') {
            true if self.is_free(4) => ",",
            true => ".",
            false => "",
        };
        [point, &self.rng.digits(len), zeros].concat()
    }

    fn offset(&mut self, flags: &str) -> String {
        let (hours, minutes) = match self.is_doubtful {
            true => (self.rng.pick(&[0, 23, 24, 25, 26, 99]), self.rng.pick(&[0, 59, 60])),
            false => (self.rng.u8(..15), self.rng.pick(&[0, 0, 30, 45])),
        };
        let sign = self.rng.pick(&["+", "-"]);
        match self.rng.u8(..4) {
            _ if self.is_free(3) => self.rng.pick(&["z", "UTC", " GMT", " +01", "-00:00"]).into(),
            0 => "Z".into(),
            1 if self.is_free(3) => format!("{sign}{hours:02}:{minutes:02}:32"),
            _ if (flags == ":") != self.is_free(2) => format!("{sign}{hours:02}:{minutes:02}"),
            _ => format!("{sign}{hours:02}{minutes:02}"),
        }
    }
}
