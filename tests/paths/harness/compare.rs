//! The properties: one result by either path, and for any size of read.

use super::Declaration;
use super::run::{Path, Transcript};
use crate::generate::{Generator, Noise, Overrides, damage};
use fastrand::Rng;
use std::panic::{AssertUnwindSafe, catch_unwind};

const READING_ROUNDS: u64 = 24;
const WRITING_ROUNDS: u64 = 12;
const WHOLE: usize = usize::MAX;

/// A generator of random numbers for each round, which depends only on the name and the round.
fn rounds(declaration: &Declaration, usual: u64) -> impl Iterator<Item = (u64, Rng)> {
    let factor = std::env::var("FLATFILE_ROUNDS")
        .map_or(1, |factor| factor.parse().expect("FLATFILE_ROUNDS is a whole number"));
    let mix = |seed: u64, byte| Rng::with_seed(seed ^ u64::from(byte)).u64(..);
    let seed = declaration.name.bytes().fold(usual, mix);
    (0..usual * factor).map(move |round| (round, Rng::with_seed(seed ^ round).fork()))
}

/// Overrides that the declaration can bear. A third of the files are as declared.
fn draw_overrides(declaration: &Declaration, rng: &mut Rng) -> Overrides {
    loop {
        if rng.u8(..3) == 0 {
            return Overrides::default();
        }
        let overrides = Overrides::draw(declaration, rng);
        if (declaration.read)(&overrides, Path::Fast, b"", WHOLE).has_opened {
            return overrides;
        }
    }
}

#[derive(Default)]
struct Tally {
    accepted: u64,
    refused: u64,
    detours: u64,
}

impl Tally {
    fn add(&mut self, transcript: &Transcript) {
        self.accepted += transcript.accepted;
        self.refused += transcript.refused;
        self.detours += transcript.detours;
    }

    /// Two paths that refuse everything would agree too.
    fn assert_mostly_accepted(&self, name: &str, verb: &str) {
        let Tally { accepted, refused, detours } = self;
        let summary = format!("{name}: {verb} {accepted}, refused {refused}, {detours} detours");
        println!("{summary}");
        assert!(*accepted >= 40 && accepted > refused, "too few records were accepted; {summary}");
    }
}

pub fn check_reading(declaration: &Declaration) {
    let mut tally = Tally::default();
    for (round, mut rng) in rounds(declaration, READING_ROUNDS) {
        let mut overrides = draw_overrides(declaration, &mut rng);
        let noise = [Noise::None, Noise::Values, Noise::Rows, Noise::Values][round as usize % 4];
        let mut file = Generator::new(declaration, &overrides, noise, &mut rng).file();
        if round % 8 == 4 {
            // Only the writer knows how to make totals right.
            let [_, written] = (declaration.copy)(&overrides, &file, None);
            file = written.bytes;
        }
        if matches!(round % 8, 4 | 6) {
            damage(&mut file, &mut rng);
        }
        if noise == Noise::Rows {
            overrides.draw_limits(&mut rng);
        }
        let read_size = [1, 2, 3, 7, 31, 64, 65, 257][rng.usize(..8)];
        let transcript = assert_same_reading(declaration, &overrides, &file, read_size);
        if noise == Noise::None {
            tally.add(&transcript);
        }
    }
    tally.assert_mostly_accepted(declaration.name, "read");
}

pub fn check_writing(declaration: &Declaration) {
    let mut tally = Tally::default();
    for (round, mut rng) in rounds(declaration, WRITING_ROUNDS) {
        let overrides = draw_overrides(declaration, &mut rng);
        let file = Generator::new(declaration, &overrides, Noise::None, &mut rng).file();
        let [fast, general] = (declaration.copy)(&overrides, &file, Some(rng.u64(..)));
        assert_same_writing(&fast, &general, &format!("round {round}, {overrides:?}"));
        tally.add(&fast);
    }
    tally.assert_mostly_accepted(declaration.name, "wrote");
}

/// A file that fills the reader's and the writer's buffers more than once.
pub fn check_long_file(declaration: &Declaration, overrides: &Overrides) {
    let (mut rng, mut file) = (Rng::with_seed(1), Vec::new());
    let mut generator = Generator::new(declaration, overrides, Noise::None, &mut rng);
    while file.len() < 150_000 {
        file.extend(generator.rows(50));
    }
    let mut tally = Tally::default();
    tally.add(&assert_same_reading(declaration, overrides, &file, 40_001));
    tally.assert_mostly_accepted(declaration.name, "read");
    let [fast, general] = (declaration.copy)(overrides, &file, Some(rng.u64(..)));
    assert_same_writing(&fast, &general, &format!("{overrides:?}"));
}

/// `Progress::lines` after each record is the same for any size of read.
pub fn check_line_counts(declaration: &Declaration) {
    for (_, mut rng) in rounds(declaration, READING_ROUNDS) {
        let mut overrides = draw_overrides(declaration, &mut rng);
        overrides.draw_limits(&mut rng);
        let file = Generator::new(declaration, &overrides, Noise::Rows, &mut rng).file();
        let lines = |size| (declaration.read)(&overrides, Path::Fast, &file, size).lines;
        assert_eq!(lines(1), lines(WHOLE), "{overrides:?}\nb\"{}\"", file.escape_ascii());
    }
}

/// Without this, a switch that did nothing would pass every other test.
pub fn check_switch(declaration: &Declaration, row: &[u8]) {
    let (overrides, file) = (Overrides::default(), row.repeat(90));
    let read = |path| (declaration.read)(&overrides, path, &file, WHOLE);
    let written = (declaration.copy)(&overrides, &file, None);
    for [fast, general] in [[Path::Fast, Path::General].map(read), written] {
        assert!(general.accepted >= 60, "{} accepted", general.accepted);
        assert!(general.detours >= general.accepted, "{} detours", general.detours);
        assert!(fast.detours < fast.accepted / 2, "{} detours", fast.detours);
    }
}

fn assert_same_writing(fast: &Transcript, general: &Transcript, context: &str) {
    if let Some((fast, general)) = fast.difference(general) {
        panic!("{context}\n\nthe fast path:\n{fast}\n\nthe general path:\n{general}");
    }
}

fn assert_same_reading(
    declaration: &Declaration,
    overrides: &Overrides,
    file: &[u8],
    read_size: usize,
) -> Transcript {
    let compare = |file: &[u8]| {
        let read = |path, size| {
            catch_unwind(AssertUnwindSafe(|| (declaration.read)(overrides, path, file, size)))
                .map_err(|_| format!("the {path:?} path panics"))
        };
        let by_both_paths = |size, how: &str| {
            let (fast, general) = (read(Path::Fast, size)?, read(Path::General, size)?);
            let lines =
                || (format!("lines {:?}", fast.lines), format!("lines {:?}", general.lines));
            match fast.difference(&general).or((fast.lines != general.lines).then(lines)) {
                None => Ok(fast),
                Some((fast, general)) => {
                    Err(format!("the fast path, {how}:\n{fast}\n\nthe general path:\n{general}"))
                }
            }
        };
        let how = format!("in reads of {read_size}");
        let whole = by_both_paths(WHOLE, "in one read")?;
        match whole.difference(&by_both_paths(read_size, &how)?) {
            None => Ok(whole),
            Some((whole, pieces)) => Err(format!("in one read:\n{whole}\n\n{how}:\n{pieces}")),
        }
    };
    compare(file).unwrap_or_else(|_| {
        let file = shrink(file.to_vec(), &|file| compare(file).is_err());
        let difference = compare(&file).err().unwrap();
        panic!("{overrides:?}\nb\"{}\"\n\n{difference}", file.escape_ascii())
    })
}

/// Takes out ever smaller pieces for as long as the file still fails.
fn shrink(mut file: Vec<u8>, fails: &dyn Fn(&[u8]) -> bool) -> Vec<u8> {
    let (mut size, mut trials) = (file.len().next_power_of_two(), 0..3000);
    while size > 0 {
        let (mut start, before) = (0, file.len());
        while start < file.len() && trials.next().is_some() {
            let shorter = [&file[..start], &file[file.len().min(start + size)..]].concat();
            if fails(&shorter) { file = shorter } else { start += size }
        }
        size /= if file.len() == before { 2 } else { 1 };
    }
    file
}
