//! Every byte of any file is part of a record, an error or a warning, or the layout declares it.

use crate::support::Trickle;
use flatfile::{Error, FlatFile};

/// Makes an error of every record, since only errors tell which bytes they took.
fn refuse<T>(_: &T) -> Result<(), &'static str> {
    Err("so that its bytes are known")
}

/// What the layout declares of the lines that nothing reports.
#[derive(Clone, Copy, Default)]
struct Declared {
    has_lines: bool,
    comment: Option<u8>,
    top_lines: usize,
    bottom_lines: usize,
    top_bytes: usize,
    bottom_bytes: usize,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// The ranges of the lines, each with its line end.
fn lines(file: &[u8]) -> Vec<std::ops::Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    while start < file.len() {
        let end = file[start..].iter().position(is_line_end).map_or(file.len(), |at| start + at);
        let next = file.len().min(end + 1 + usize::from(file[end..].starts_with(b"\r\n")));
        lines.push(start..next);
        start = next;
    }
    lines
}

fn mark_declared(file: &[u8], declared: Declared, is_accounted: &mut [bool]) {
    let lines = lines(file);
    let text_lines =
        lines.iter().rposition(|line| !is_line_end(&file[line.start])).map_or(0, |last| last + 1);
    for (index, line) in lines.into_iter().enumerate() {
        let bytes = &file[line.clone()];
        let is_blank = bytes.iter().all(|byte| b" \t,\"\r\n".contains(byte));
        let is_margin = index < declared.top_lines || index + declared.bottom_lines >= text_lines;
        if is_blank || is_margin || Some(bytes[0]) == declared.comment {
            is_accounted[line].fill(true);
        }
    }
}

fn assert_accounted<T: FlatFile>(declared: Declared, pieces: &[&str]) {
    let mut whole_files = 0;
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let file: String =
            (0..random.usize(..30)).map(|_| *random.choice(pieces).unwrap()).collect();
        let (file, mut warned) = (file.as_bytes(), Vec::new());
        let range = |error: &Error| {
            Some(error.byte()? as usize..error.byte()? as usize + error.raw()?.len())
        };
        let options = T::options().on_warning(|warning| warned.extend(range(warning)));
        let mut reader =
            options.reader(Trickle { bytes: file, size: random.usize(1..40) }).unwrap();
        let (mut errors, mut is_short) = (Vec::new(), false);
        while let Err(error) = reader.read().map(|record| assert!(record.is_none())) {
            is_short |= error.to_string().contains("_bytes` drops");
            // An error without a row ends the reading, and so accounts for all that is left.
            errors.push(
                range(&error).unwrap_or(
                    if is_short { 0 } else { error.byte().unwrap() as usize }..file.len(),
                ),
            );
        }
        let margins = [reader.skipped_bytes(), reader.footer_bytes()].map(<[u8]>::to_vec);
        drop(reader);
        assert!(errors.windows(2).all(|pair| pair[0].end <= pair[1].start), "seed {seed}");
        whole_files += usize::from(errors.len() > 1);

        let mut is_accounted = vec![false; file.len()];
        errors.into_iter().chain(warned).for_each(|range| is_accounted[range].fill(true));
        let body = declared.top_bytes..file.len().saturating_sub(declared.bottom_bytes);
        if declared.top_bytes + declared.bottom_bytes > file.len() {
            assert!(is_short, "seed {seed}");
            continue;
        } else if declared.top_bytes + declared.bottom_bytes > 0 {
            assert_eq!(margins, [&file[..body.start], &file[body.end..]], "seed {seed}");
            for margin in [0..body.start, body.end..file.len()] {
                assert!(!is_accounted[margin.clone()].contains(&true), "seed {seed}");
                is_accounted[margin].fill(true);
            }
        }
        if declared.has_lines {
            mark_declared(&file[body.clone()], declared, &mut is_accounted[body]);
        }
        let lost = is_accounted.iter().position(|&is_accounted| !is_accounted);
        assert_eq!(lost, None, "seed {seed}: {}", file.escape_ascii());
    }
    assert!(whole_files > 100, "only {whole_files} files had several rows");
}

macro_rules! account {
    ($test:ident, $pieces:expr, $declared:expr, $($options:tt)*) => {
        #[test]
        fn $test() {
            #[derive(FlatFile)]
            #[flatfile(validate = refuse, $($options)*)]
            struct Row<'a>(&'a str, Option<u8>);
            assert_accounted::<Row>($declared, $pieces);
        }
    };
    (fixed $test:ident, $pieces:expr, $declared:expr, $($options:tt)*) => {
        #[test]
        fn $test() {
            #[derive(FlatFile)]
            #[flatfile(fixed, validate = refuse, $($options)*)]
            struct Row<'a>(#[flatfile(width = 2)] &'a str, #[flatfile(width = 1)] u8);
            assert_accounted::<Row>($declared, $pieces);
        }
    };
}

const LINED: Declared = Declared {
    has_lines: true,
    comment: None,
    top_lines: 0,
    bottom_lines: 0,
    top_bytes: 0,
    bottom_bytes: 0,
};
const COMMENTED: Declared = Declared { comment: Some(b'#'), ..LINED };
const FRAMED: Declared = Declared { top_lines: 2, bottom_lines: 2, ..COMMENTED };
const WITHIN_BYTES: Declared = Declared { top_bytes: 3, bottom_bytes: 2, ..LINED };
const TEXT: &[&str] =
    &["ab1\n", "a,1\n", "a", "7", ",", " ", "\"", "\\", "#", "\n", "\n", "\r\n", "\r"];
const RECORDS: &[&str] = &["ab1", "   ", " ", "x", "7"];
const DESCRIBED: &[&str] =
    &["\0\x07\0\0ab1", "\0\x07\0\0   ", "\0\x04\0\0", "\0\x05\0\0 ", "\0\x06\0\0a7"];

account!(plain_csv, TEXT, LINED, delimiter = ',');
account!(escapes_and_comments, TEXT, COMMENTED, escape = '\\', comment = '#', multiline = false);
account!(margins, TEXT, FRAMED, comment = '#', skip_rows = 2, footer_rows = 2);
account!(
    rows_that_are_discarded_or_cut,
    TEXT,
    LINED,
    missing_columns = "discard",
    extra_columns = "warn"
);
account!(byte_margins, TEXT, WITHIN_BYTES, skip_bytes = 3, footer_bytes = 2);
account!(one_line_end, TEXT, LINED, terminator = "\r\n", keep_empty_rows);
account!(fixed fixed_lines, TEXT, FRAMED, comment = '#', skip_rows = 2, footer_rows = 2);
account!(fixed stripped_lines, TEXT, LINED, line_sequential);
account!(fixed back_to_back, RECORDS, Declared::default(), terminator = "");
account!(fixed records_within_bytes, RECORDS, Declared { has_lines: false, ..WITHIN_BYTES }, terminator = "", skip_bytes = 3, footer_bytes = 2);
account!(fixed gaps, RECORDS, Declared::default(), record_gap = 1);
account!(fixed descriptors, DESCRIBED, Declared::default(), rdw);
