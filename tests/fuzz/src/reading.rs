//! No result may depend on the path, on the driver, or on where a read happens to end.

use crate::Choices;
use flatfile::{Error, ErrorKind, Group, Options, Owned, Reader, Result};
use std::fmt::Debug;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

/// Threads frame ranges of their own only if more than 32 KiB follow the first block of 8 KiB.
const LONG_FILE: usize = 56 << 10;

/// Splitting needs a name for the file.
const NAME: &str = "input";

/// A source whose reads are no longer than a given size.
pub struct Trickle<'b>(Cursor<&'b [u8]>, usize);

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let len = room.len().min(self.1);
        self.0.read(&mut room[..len])
    }
}

impl Seek for Trickle<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// All that a caller sees of a reading.
#[derive(Default)]
struct Transcript {
    outcomes: Vec<String>,
    warnings: Vec<String>,
    rejects: Vec<u8>,
}

/// Takes a reader to its end, and gives each outcome to a function.
pub type Driver<T> = fn(Reader<T, Trickle>, &mut Note);
type Note<'n> = dyn FnMut(Result<&dyn Debug, &Error>) + 'n;

fn note_all(outcomes: impl Iterator<Item = Result<impl Debug>>, note: &mut Note) {
    outcomes.for_each(|outcome| note(outcome.as_ref().map(|record| record as &dyn Debug)));
}

fn by_records<T: Owned + Debug>(mut reader: Reader<T, impl Read>, note: &mut Note) {
    note_all(&mut reader, note);
    note_margins(&reader, note);
}

fn by_reusing<T: Owned + Debug>(mut reader: Reader<T, Trickle>, note: &mut Note) {
    let first = reader.find_map(|outcome| outcome.map_err(|error| note(Err(&error))).ok());
    if let Some(mut record) = first {
        note(Ok(&record));
        loop {
            match reader.read_into(&mut record) {
                Ok(true) => note(Ok(&record)),
                Ok(false) => break,
                Err(error) => note(Err(&error)),
            }
        }
    }
    note_margins(&reader, note);
}

/// A record that opens no group is read alone.
pub fn by_groups<G>(mut reader: Reader<G::Of, Trickle>, note: &mut Note)
where
    G: Group<Of: Debug> + Debug,
{
    loop {
        note_all(std::iter::from_fn(|| reader.read_group::<G>().transpose()), note);
        let Some(outcome) = reader.next() else { return };
        note_all([outcome].into_iter(), note);
    }
}

fn note_margins<T: Owned>(reader: &Reader<T, impl Read>, note: &mut Note) {
    let lines = (reader.skipped_lines(), reader.footer_lines());
    note(Ok(&(lines, reader.skipped_bytes(), reader.footer_bytes())));
}

/// A file, and the choices under which each route reads it.
#[derive(Clone, Copy)]
pub struct Case<'b> {
    pub choices: Choices,
    pub bytes: &'b [u8],
}

impl<'b> Case<'b> {
    pub fn compare_slices<T: Owned + Debug>(self) {
        let read = |options: Options<T>, note: &mut Note| {
            by_records(options.reader(self.bytes)?, note);
            Ok(())
        };
        self.compare(&read, &read);
    }

    /// The general path is given pieces too, since it has its own ways to resume a row.
    pub fn compare_pieces<T: Owned + Debug>(self, is_general: bool) {
        let pieces = self.driven(by_records, self.choices.read_size);
        self.compare::<T>(&self.driven(by_records, usize::MAX), &|options, note| {
            pieces(if is_general { options.__general_path() } else { options }, note)
        });
    }

    pub fn compare_reuse<T: Owned + Debug>(self) {
        let reusing = self.driven(by_reusing, self.choices.read_size);
        self.compare::<T>(&self.driven(by_records, usize::MAX), &reusing);
    }

    pub fn compare_driver<T: Owned>(self, driver: Driver<T>) {
        self.compare(
            &self.driven(driver, usize::MAX),
            &self.driven(driver, self.choices.read_size),
        );
    }

    pub fn compare_threads<T: Owned + Debug + Send>(self) {
        let serial = |options: Options<T>, note: &mut Note| {
            note_all(options.reader(self.bytes)?, note);
            Ok(())
        };
        self.compare(&serial, &|options, note| {
            note_all(options.reader(self.bytes)?.par_map(|record| record), note);
            Ok(())
        });
    }

    /// Repeats the file until the threads share it out.
    pub fn compare_ranges<T: Owned + Debug + Send>(self) {
        let bytes = &self.bytes.repeat(LONG_FILE.div_ceil(self.bytes.len().max(1)));
        Case { bytes, ..self }.compare_threads::<T>();
    }

    pub fn compare_parts<T: Owned + Debug>(mut self) {
        // Each part would count its own errors and records.
        (self.choices.limits.max_errors, self.choices.limits.limit) = (None, None);
        let (source, count) = (|| self.trickle(usize::MAX), 1 + self.choices.read_size % 5);
        let serial = self.transcript::<T>(&|options, note| {
            note_all(options.__general_path().open_from(NAME, source())?, note);
            Ok(())
        });
        let mut about_footer = Vec::new();
        let options = self.choices.reading_options::<T>();
        let options = options.on_warning(|warning| about_footer.push(self.describe(warning)));
        let parts = match options.split_from(NAME, source(), count) {
            Ok(parts) => parts,
            Err(error) if error.kind() == ErrorKind::Options => return,
            Err(error) => {
                let error = self.describe(&error);
                return assert!(serial.outcomes.contains(&error), "{:?}: {error}", self.choices);
            }
        };
        assert!(parts.len() <= count, "{:?}", self.choices);
        let mut joined = Transcript::default();
        if parts.is_empty() {
            // There is no part to give the warnings about the file's head.
            joined.warnings.clone_from(&serial.warnings);
            about_footer.clear();
        }
        for part in parts {
            let one = self.transcript::<T>(&|options, note| {
                note_all(options.open_part_from(NAME, source(), part)?, note);
                Ok(())
            });
            joined.outcomes.extend(one.outcomes);
            joined.warnings.extend(one.warnings);
            joined.rejects.extend(one.rejects);
        }
        joined.warnings.extend(about_footer);
        self.assert_same(&serial, &joined);
    }

    fn trickle(self, read_size: usize) -> Trickle<'b> {
        Trickle(Cursor::new(self.bytes), read_size)
    }

    fn driven<T: Owned>(
        self,
        driver: impl Fn(Reader<T, Trickle<'b>>, &mut Note),
        read_size: usize,
    ) -> impl Fn(Options<T>, &mut Note) -> Result<()> {
        move |options, note| {
            driver(options.reader(self.trickle(read_size))?, note);
            Ok(())
        }
    }

    /// `reference` is held to the general path.
    fn compare<T: Owned>(self, reference: &Route<T>, other: &Route<T>) {
        let general = self.transcript(&|options, note| reference(options.__general_path(), note));
        self.assert_same(&general, &self.transcript(other));
    }

    fn transcript<T: Owned>(self, route: &Route<T>) -> Transcript {
        let mut transcript = Transcript::default();
        let Transcript { outcomes, warnings, rejects } = &mut transcript;
        let options = self.choices.reading_options();
        let options = options.on_warning(|warning| warnings.push(self.describe(warning)));
        let options =
            if self.choices.limits.has_rejects { options.rejects(rejects) } else { options };
        let mut note = |outcome: Result<&dyn Debug, &Error>| {
            outcomes.push(outcome.map_or_else(|error| self.describe(error), |it| format!("{it:?}")))
        };
        if let Err(error) = route(options, &mut note) {
            note(Err(&error));
        }
        transcript
    }

    /// Wording an error tries its remedies, which is too slow for the thousands in a long file.
    fn describe(self, error: &Error) -> String {
        let place = (error.kind(), error.line(), error.record(), error.byte(), error.field());
        match self.bytes.len() < LONG_FILE {
            true => {
                let raw = error.raw().map(|raw| raw.escape_ascii().to_string());
                format!("{error:?} {place:?} {raw:?} {:?}", error.others())
            }
            false => format!("{place:?} {:?}", error.raw().map(<[u8]>::len)),
        }
    }

    /// Shows only the first difference, as a transcript may be long.
    fn assert_same(self, expected: &Transcript, found: &Transcript) {
        let choices = self.choices;
        for (what, expected, found) in [
            ("outcome", &expected.outcomes, &found.outcomes),
            ("warning", &expected.warnings, &found.warnings),
        ] {
            for index in 0..expected.len().max(found.len()) {
                assert_eq!(expected.get(index), found.get(index), "{what} {index}, {choices:?}");
            }
        }
        assert_eq!(expected.rejects, found.rejects, "the rejects, {choices:?}");
    }
}

/// A way to open the file and read all of it.
type Route<'r, T> = dyn Fn(Options<T>, &mut Note) -> Result<()> + 'r;
