//! Random files with every kind of bad row, and random options to read them with.

use fastrand::Rng;
use flatfile::FlatFile;
use std::fmt::{self, Display, Formatter};

pub struct Case {
    pub input: Vec<u8>,
    pub has_rejects: bool,
    pub max_errors: Option<u64>,
    pub limit: Option<u64>,
}

impl Display for Case {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let Case { input, has_rejects, max_errors, limit } = self;
        let start = input[..input.len().min(1000)].escape_ascii();
        write!(formatter, "{start} ({} bytes), {has_rejects} {max_errors:?} {limit:?}", input.len())
    }
}

pub trait Sample {
    /// A file of about so many rows, one in `odds` of them unusual.
    fn file(random: &mut Rng, rows: usize, odds: u32) -> Vec<u8>;

    /// Many small files, some cut short, and then two of several blocks.
    fn cases() -> impl Iterator<Item = Case> {
        let mut random = Rng::with_seed(9);
        (0..62).map(move |round| {
            if round >= 60 {
                let input = Self::file(&mut random, 4000, 50);
                assert!(input.len() > 3 << 16);
                return Case { input, has_rejects: round == 61, max_errors: None, limit: None };
            }
            let rows = random.usize(..30);
            let mut input = Self::file(&mut random, rows, 4);
            if random.u8(..4) == 0 {
                input.truncate(random.usize(..=input.len()));
            }
            let mut sometimes = |most| (random.u8(..4) == 0).then(|| random.u64(..most));
            let (max_errors, limit) = (sometimes(4), sometimes(20));
            Case { input, has_rejects: random.bool(), max_errors, limit }
        })
    }
}

fn pick<'p>(random: &mut Rng, choices: &[&'p [u8]]) -> &'p [u8] {
    choices[random.usize(..choices.len())]
}

fn line_end(random: &mut Rng) -> &'static [u8] {
    pick(random, &[b"\n", b"\n", b"\r\n", b"\r"])
}

#[derive(FlatFile, Debug)]
#[flatfile(header, footer_rows = 1, comment = '#', extra_columns = "warn")]
pub struct Note {
    id: u32,
    text: String,
    #[flatfile(row_number)]
    _row: u64,
    #[flatfile(line_number)]
    _line: u64,
}

impl Sample for Note {
    fn file(random: &mut Rng, rows: usize, odds: u32) -> Vec<u8> {
        let texts: [&[u8]; 4] = [b"plain", b"\"a\n7;b\r\n\"", b"\"\"\"\"", "é".as_bytes()];
        let unusual: [&[u8]; 9] =
            [b"", b";", b"#\"", b"a;x", b"\xFF;x", b"a", b"a;1;more", b"\"a\"b;1", b"\"a;1"];
        let mut file = pick(random, &[b"text;id\n", b"\xEF\xBB\xBFTitle\r\ntext;id\r\n"]).to_vec();
        for id in 0..rows {
            if random.u32(..odds) == 0 {
                file.extend(pick(random, &unusual));
            } else {
                file.extend(pick(random, &texts));
                file.extend(format!(";{id:width$}", width = random.usize(..100)).bytes());
            }
            file.extend(line_end(random));
        }
        [&file[..], b"the \"end\n"].concat()
    }
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, terminator = "", encoding = "ibm037", skip_rows = 1)]
pub struct Balance {
    #[flatfile(pic = "S9(3) COMP-3")]
    amount: i16,
    #[flatfile(width = 59)]
    name: String,
    #[flatfile(row_number)]
    _row: u64,
}

impl Sample for Balance {
    fn file(random: &mut Rng, rows: usize, odds: u32) -> Vec<u8> {
        let row = |_| {
            let sign = if random.u32(..odds) == 0 { 0x7 } else { 0xD };
            [&[0x25, random.u8(..10) << 4 | sign, random.u8(0xC1..=0xC9)][..], &[0x40; 58]].concat()
        };
        (0..=rows).flat_map(row).collect()
    }
}

#[derive(FlatFile, Debug)]
#[flatfile(order = "(Open Entry* Close)+")]
pub enum Batch {
    #[flatfile(tag = "O")]
    Open,
    #[flatfile(tag = "E")]
    Entry { cents: u32, text: String },
    #[flatfile(tag = "C", totals(count = count(Entry), cents = sum(Entry.cents)))]
    Close { count: u32, cents: u32 },
}

impl Sample for Batch {
    fn file(random: &mut Rng, rows: usize, odds: u32) -> Vec<u8> {
        let unusual: [&[u8]; 6] = [b"O", b"X,1", b"E,x,a", b"E,1,a", b"C,0,0", b"C"];
        let (mut file, mut count, mut sum) = (b"O\n".to_vec(), 0, 0);
        for _ in 0..rows {
            if random.u32(..odds) == 0 {
                file.extend(pick(random, &unusual));
            } else if random.u32(..odds) == 0 {
                file.extend(format!("C,{count},{sum}\nO").bytes());
                (count, sum) = (0, 0);
            } else {
                let cents = random.u32(..1000);
                file.extend(format!("E,{cents},\"C,0,0\n{:50}\"", "").bytes());
                (count, sum) = (count + 1, sum + cents);
            }
            file.extend(line_end(random));
        }
        [file, format!("C,{count},{sum}\n").into()].concat()
    }
}
