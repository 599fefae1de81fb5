//! Reads or writes one file and notes all that a user could observe. This is the only code that is
//! compiled for each record type.

use crate::generate::{Overrides, Spoil};
use fastrand::Rng;
use flatfile::{Error, FlatFile, Options, Progress};
use std::fmt::Debug;
use std::io::{self, Read};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Path {
    Fast,
    General,
}

#[derive(Default)]
pub struct Transcript {
    pub has_opened: bool,
    /// Records and errors, each with the count of records after it.
    pub events: Vec<String>,
    /// The count of lines after each of those.
    pub lines: Vec<u64>,
    pub warnings: Vec<String>,
    /// The file that was written, or the rejects of one that was read.
    pub bytes: Vec<u8>,
    pub accepted: u64,
    pub refused: u64,
    pub detours: u64,
}

impl Transcript {
    /// The first thing that a user would see differently.
    pub fn difference(&self, other: &Transcript) -> Option<(String, String)> {
        let lines = |bytes: &[u8]| -> Vec<String> {
            bytes.chunks(120).map(|line| line.escape_ascii().to_string()).collect()
        };
        first_difference(&self.events, &other.events)
            .or_else(|| first_difference(&self.warnings, &other.warnings))
            .or_else(|| {
                let differ = self.bytes != other.bytes;
                differ.then(|| first_difference(&lines(&self.bytes), &lines(&other.bytes)))?
            })
    }

    fn note(&mut self, outcome: Result<&dyn Debug, &Error>, records: u64, lines: u64) {
        *(if outcome.is_ok() { &mut self.accepted } else { &mut self.refused }) += 1;
        let outcome = outcome.map_or_else(describe, |record| format!("{record:?}"));
        self.events.push(format!("{outcome} after {records} records"));
        self.lines.push(lines);
    }
}

fn first_difference(ours: &[String], theirs: &[String]) -> Option<(String, String)> {
    let at = (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))?;
    let item = |items: &[String]| items.get(at).cloned().unwrap_or("nothing more".into());
    Some((item(ours), item(theirs)))
}

fn describe(error: &Error) -> String {
    let place = (error.kind(), error.line(), error.record(), error.byte(), error.field());
    let raw = error.raw().map(|raw| raw.escape_ascii().to_string());
    let others: Vec<_> = error.others().iter().map(describe).collect();
    format!("{error:?}\n{place:?} {raw:?} [{}]", others.join("\n"))
}

struct Trickle<'b>(&'b [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let size = room.len().min(self.1);
        self.0.read(&mut room[..size])
    }
}

fn options<'h, T: FlatFile>(
    overrides: &Overrides,
    path: Path,
    warnings: &'h mut Vec<String>,
) -> Options<'h, T> {
    let hook: Box<dyn FnMut(&Error) + Send> = Box::new(|warning| warnings.push(describe(warning)));
    let options = overrides.apply(T::options()).on_warning(hook);
    if path == Path::General { options.__general_path() } else { options }
}

pub fn read<T>(overrides: &Overrides, path: Path, file: &[u8], read_size: usize) -> Transcript
where
    T: FlatFile,
    for<'r> T::Record<'r>: Debug,
{
    let (mut seen, mut warnings, mut bytes) = (Transcript::default(), Vec::new(), Vec::new());
    let mut options = overrides.apply_to_reading(options::<T>(overrides, path, &mut warnings));
    if overrides.has_rejects {
        options = options.rejects(&mut bytes);
    }
    match options.reader(Trickle(file, read_size)) {
        Err(error) => seen.note(Err(&error), 0, 0),
        Ok(mut reader) => {
            let show = |record: T::Record<'_>| format!("{record:?}");
            while let Some(outcome) = reader.read().map(|it| it.map(show)).transpose() {
                let Progress { records, lines, .. } = reader.progress();
                match outcome {
                    Ok(record) => seen.note(Ok(&format_args!("{record}")), records, lines),
                    Err(error) => seen.note(Err(&error), records, lines),
                }
            }
            let Progress { records, lines, .. } = reader.progress();
            let margins = (reader.skipped_lines(), reader.footer_lines(), reader.footer_bytes());
            seen.events.push(format!("the end, {records} records, {margins:?}"));
            seen.lines.push(lines);
            (seen.has_opened, seen.detours) = (true, reader.__detours());
        }
    }
    Transcript { warnings, bytes, ..seen }
}

pub type Copier = fn(&Overrides, &[u8], Option<u64>) -> [Transcript; 2];

/// Writes the records of a file by the fast path and by the general one. Given a seed, some get a
/// value that no file could have given them.
pub fn copy<T>(overrides: &Overrides, file: &[u8], seed: Option<u64>) -> [Transcript; 2]
where
    T: FlatFile,
    for<'r> T::Record<'r>: Debug + Spoil,
{
    [Path::Fast, Path::General].map(|path| {
        let (mut seen, mut warnings, mut bytes) = (Transcript::default(), Vec::new(), Vec::new());
        let (mut rng, mut unheard) = (seed.map(Rng::with_seed), Vec::new());
        let source = options::<T>(overrides, Path::Fast, &mut unheard).check_totals(false);
        let mut reader = source.reader(Trickle(file, usize::MAX)).unwrap();
        match options::<T>(overrides, path, &mut warnings).writer(&mut bytes) {
            Err(error) => seen.note(Err(&error), 0, 0),
            Ok(mut writer) => {
                // Reading up to the header brings in the skipped bytes. A failure there leaves no records.
                _ = reader.headers();
                _ = writer.write_bytes(reader.skipped_bytes());
                while let Some(outcome) = reader.read().transpose() {
                    let Ok(mut record) = outcome else { continue };
                    if let Err(error) = writer.fill_totals(&mut record) {
                        seen.events.push(describe(&error));
                    }
                    if let Some(rng) = &mut rng
                        && rng.u8(..3) == 0
                    {
                        record.spoil(rng);
                    }
                    let outcome = writer.write(&record);
                    seen.note(outcome.as_ref().map(|()| &record as _), writer.records(), 0);
                }
                _ = writer.write_bytes(reader.footer_bytes());
                (seen.has_opened, seen.detours) = (true, writer.__detours());
                let ends = [writer.flush().err(), writer.finish().err()];
                seen.events.extend(ends.iter().flatten().map(describe));
            }
        }
        Transcript { warnings, bytes, ..seen }
    })
}
