//! The seeded files. None is written by flatfile, so none is shaped to suit it.

use crate::Recipe;
use crate::bytes::{ebcdic, packed};
use crate::table::pick;
use fastrand::Rng;
use std::io::Write;

#[rustfmt::skip]
const WORDS: [&str; 13] = [
    "final", "deposits", "sleep", "carefully", "ironic", "the", "among", "pending", "foxes", "bold",
    "requests", "even", "to",
];
const FOREIGN: [&str; 5] = [" Müller", " café", " 東京", " Łódź", " 🙂"];
const JAPANESE: [&str; 8] =
    ["東京都", "千代田区", "大阪府", "中央", "ホッカイドウ", "株式会社", "表参道", "ｻｯﾎﾟﾛ"];
const WIDE_COLUMNS: usize = 200;

struct Maker {
    rng: Rng,
    row: u64,
    has_long_floats: bool,
}

impl Recipe {
    fn make(self, head: &str, mut row: impl FnMut(&mut Maker, &mut Vec<u8>)) -> Vec<u8> {
        let mut maker =
            Maker { rng: Rng::with_seed(self.seed), row: 0, has_long_floats: self.has_long_floats };
        let mut file = head.as_bytes().to_vec();
        while file.len() < self.bytes {
            maker.row += 1;
            row(&mut maker, &mut file);
        }
        file
    }

    fn lines(self, head: &str, mut line: impl FnMut(&mut Maker) -> String) -> Vec<u8> {
        self.make(head, |maker, file| writeln!(file, "{}", line(maker)).unwrap())
    }

    /// Like TPC-H's lineitem: 4 integers, 4 floats and 8 texts between pipes, with no quotes.
    pub fn numeric(self) -> Vec<u8> {
        self.lines("", |maker| {
            let quantity = maker.rng.u64(1..=50);
            let integers = [
                maker.row,
                maker.rng.u64(1..=200_000),
                maker.rng.u64(1..=10_000),
                maker.rng.u64(1..=7),
            ];
            let cents = [
                100 * quantity,
                quantity * maker.rng.u64(90_000..=210_000),
                maker.rng.u64(..=10),
                maker.rng.u64(..=8),
            ];
            let mut floats = cents.map(|cents| maker.float(cents as f64 / 100.0, 2));
            let mut integers = integers.map(|integer| integer.to_string());
            // A tenth of the items are returns.
            if maker.rng.u8(..10) == 0 {
                floats[..2]
                    .iter_mut()
                    .chain(&mut integers[3..])
                    .for_each(|number| number.insert(0, '-'));
            }
            let texts = [
                maker.pick(&["A", "N", "R"]).into(),
                maker.pick(&["O", "F"]).into(),
                maker.date("-"),
                maker.date("-"),
                maker.date("-"),
                maker
                    .pick(&["DELIVER IN PERSON", "COLLECT COD", "NONE", "TAKE BACK RETURN"])
                    .into(),
                maker.pick(&["AIR", "REG AIR", "RAIL", "SHIP", "TRUCK", "MAIL", "FOB"]).into(),
                maker.words(2, 6),
            ];
            [&integers[..], &floats, &texts].concat().join("|")
        })
    }

    /// CSV of customers: 30% of the texts are quoted, and 5% are not ASCII.
    pub fn quoted(self) -> Vec<u8> {
        let spell = |text: String, word: &str, percent| match percent {
            0..20 => format!("\"{text}, {word}\""),
            20..26 => format!("\"{text} \"\"{word}\"\" x\""),
            26..30 => format!("\"{text}\n{word}\""),
            _ => text,
        };
        self.lines("", |maker| maker.customer(spell).join(","))
    }

    /// The same customers with `|`, `'`, `\` and `*` for null.
    pub fn escaped(self) -> Vec<u8> {
        let spell = |text: String, word: &str, percent| match percent {
            0..12 => format!("'{text}|{word}'"),
            12..16 => format!("'{text} o\\'{word}'"),
            16..20 => format!("{text}\\|{word}"),
            _ => text,
        };
        self.lines("", |maker| {
            let mut columns = maker.customer(spell);
            columns[8..]
                .iter_mut()
                .filter(|_| maker.rng.u8(..10) == 0)
                .for_each(|column| *column = "*".into());
            columns.join("|")
        })
    }

    /// 120 ASCII bytes to a line: 6 zero-padded integers and 6 blank-padded texts.
    pub fn fixed(self) -> Vec<u8> {
        self.lines("", Maker::account)
    }

    /// The `fixed` lines behind a tag, alone or between a header and a trailer that totals them.
    pub fn tagged(self, is_framed: bool) -> Vec<u8> {
        let (mut rows, mut cents) = (0, 0);
        let details = self.lines("", |maker| {
            let line = maker.account();
            (rows, cents) = (rows + 1, cents + line[92..104].parse::<i64>().unwrap());
            format!("D{line}")
        });
        let trailer = format!("T{rows:010}{cents:018}\n");
        if is_framed {
            [b"H20260101\n", &details[..], trailer.as_bytes()].concat()
        } else {
            details
        }
    }

    /// The `fixed` lines in lots of 50, each with its line, its lot and its number in the lot.
    pub fn lots(self) -> Vec<u8> {
        let accounts = String::from_utf8(self.fixed()).unwrap();
        let (mut file, mut line) = (String::new(), 0);
        for (lot, accounts) in (1..).zip(accounts.lines().collect::<Vec<_>>().chunks(50)) {
            let mut cents = 0;
            file += &format!("H{lot:07}\n");
            for (number, account) in (1..).zip(accounts) {
                file += &format!("P{:09}{lot:07}{number:05}{account}\n", line + 1 + number);
                cents += account[92..104].parse::<i64>().unwrap();
            }
            file += &format!("T{lot:07}{:05}{cents:018}\n", accounts.len());
            line += accounts.len() + 2;
        }
        file.into_bytes()
    }

    /// 120 bytes of EBCDIC to a record: 6 texts, 3 zoned numbers and 3 packed ones.
    pub fn ebcdic(self) -> Vec<u8> {
        // Each packed number has one digit more than its text, which fills its first byte.
        let packed = |text: &str| packed(text.parse().unwrap(), text.len() + 1);
        self.make("", |maker, file| {
            let line = maker.account();
            let parts = [
                ebcdic(&line[..10]),
                packed(&line[10..22]),
                ebcdic(&line[22..92]),
                packed(&line[92..104]),
                packed(&line[104..110]),
                ebcdic(&format!("{:22}", &line[110..])),
            ];
            file.extend(parts.concat());
        })
    }

    /// CSV of customers in Shift_JIS, with four of the six texts in Japanese.
    pub fn shift_jis(self) -> Vec<u8> {
        self.make("", |maker, file| {
            let mut columns =
                maker.customer(|text, _, _| text.chars().filter(char::is_ascii).collect());
            for index in [1, 3, 4, 9] {
                columns[index] = (0..maker.rng.u8(1..=4)).map(|_| maker.pick(&JAPANESE)).collect();
            }
            file.extend(&*encoding_rs::SHIFT_JIS.encode(&(columns.join(",") + "\r\n")).0);
        })
    }

    /// CSV under a header of 200 columns: integers, floats and words in turn.
    pub fn wide(self) -> Vec<u8> {
        let names: Vec<_> = (0..WIDE_COLUMNS).map(|column| format!("c{column}")).collect();
        self.lines(&(names.join(",") + "\n"), |maker| {
            let cell = |column| match column % 3 {
                0 => maker.rng.u32(..100_000).to_string(),
                1 => {
                    let number = maker.rng.f64() * 1000.0;
                    maker.float(number, 2)
                }
                _ => maker.words(1, 1),
            };
            (0..WIDE_COLUMNS).map(cell).collect::<Vec<_>>().join(",")
        })
    }
}

impl Maker {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        pick(&mut self.rng, choices)
    }

    fn words(&mut self, least: usize, most: usize) -> String {
        (0..self.rng.usize(least..=most)).map(|_| self.pick(&WORDS)).collect::<Vec<_>>().join(" ")
    }

    fn name(&mut self, longest: usize) -> String {
        (0..self.rng.usize(3..=longest))
            .map(|at| if at == 0 { self.rng.uppercase() } else { self.rng.lowercase() })
            .collect()
    }

    fn date(&mut self, separator: &str) -> String {
        format!(
            "{}{separator}{:02}{separator}{:02}",
            self.rng.u16(1992..=1998),
            self.rng.u8(1..=12),
            self.rng.u8(1..=28)
        )
    }

    fn float(&mut self, number: f64, decimals: usize) -> String {
        if self.has_long_floats {
            (number + self.rng.f64()).to_string()
        } else {
            format!("{number:.decimals$}")
        }
    }

    fn customer(&mut self, spell: impl Fn(String, &str, u8) -> String) -> Vec<String> {
        let texts = [
            format!("{} {}", self.name(8), self.name(10)),
            format!("{}@{}.example", self.name(8), self.name(6)),
            format!("{} {} St", self.rng.u16(1..=9999), self.name(10)),
            self.name(12),
            self.words(1, 3),
            self.words(2, 11),
        ];
        let texts = texts.map(|text| {
            let ending = if self.rng.u8(..20) == 0 { self.pick(&FOREIGN) } else { "" };
            spell(text + ending, self.pick(&WORDS), self.rng.u8(..100))
        });
        let (balance, latitude) =
            (self.rng.f64() * 10_998.0 - 999.0, self.rng.f64() * 180.0 - 90.0);
        let numbers =
            [self.rng.u8(18..=97).to_string(), self.float(balance, 2), self.float(latitude, 6)];
        [&[self.row.to_string()], &texts[..4], &numbers, &texts[4..]].concat()
    }

    fn account(&mut self) -> String {
        let (row, number, kind) =
            (self.row, self.rng.u64(..10_u64.pow(12)), self.pick(&["CR", "DB", "X"]));
        let (last, first, city, state) =
            (self.name(14), self.name(10), self.name(16), self.pick(&["NY", "CA", "TX"]));
        let (zip, opened, digits) = (self.rng.u32(..100_000), self.date(""), self.rng.u32(2..=8));
        let (cents, branch, clerk) =
            (self.rng.i64(0..10_i64.pow(digits)), self.rng.u32(1..=5000), self.name(10));
        let cents = if self.rng.u8(..10) == 0 { -cents } else { cents };
        format!(
            "{row:010}{number:012}{kind:2}{last:20}{first:15}{city:18}{state:2}{zip:05}{opened}{cents:012}{branch:06}{clerk:10}"
        )
    }
}
