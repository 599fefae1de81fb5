//! Input of hostile size is refused or streamed, within a bounded heap and a bounded read.

use crate::Cycle;
use crate::heap::measure;
use flatfile::{Compression, Error, ErrorKind, FlatFile, Options};
use std::io::Read;

const LIMIT: usize = 100_000;
const MILLION: usize = 1_000_000;
/// Room for one block of input, even if each of its bytes is a row or a column.
const BLOCK: usize = 5 * MILLION;

#[derive(FlatFile)]
struct Pair<'a>(u32, &'a str);

#[derive(FlatFile)]
#[flatfile(header)]
struct Named {
    id: u32,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct Code(#[flatfile(width = 4)] u32);

struct Outcome {
    peak: usize,
    bytes_read: usize,
    records: u64,
    error: Option<Error>,
}

/// Reads up to the first error.
fn read<T: FlatFile>(options: Options<T>, source: impl Read) -> Outcome {
    let (usage, (progress, error)) = measure(|| {
        let mut reader = options.reader(source).unwrap();
        let error = loop {
            match reader.read() {
                Ok(Some(_)) => {}
                end => break end.err(),
            }
        };
        (reader.progress(), error)
    });
    let (peak, bytes_read) = (usage.peak as usize, progress.bytes as usize);
    Outcome { peak, bytes_read, records: progress.records, error }
}

impl Outcome {
    #[track_caller]
    fn assert_refused(&self, kind: ErrorKind, word: &str) -> &Self {
        let error = self.error.as_ref().expect("the input is refused");
        let message = error.to_string();
        assert!(error.kind() == kind && message.contains(word), "{:?}: {message}", error.kind());
        assert!(message.len() < 1000, "the message has {} bytes", message.len());
        self
    }

    #[track_caller]
    fn assert_records(&self, count: usize) -> &Self {
        assert!(self.error.is_none(), "{:?}", self.error);
        assert_eq!(self.records, count as u64);
        self
    }

    #[track_caller]
    fn assert_within(&self, heap: usize, bytes: usize) {
        assert!(self.peak <= heap, "the peak is {} bytes", self.peak);
        assert!(self.bytes_read <= bytes, "{} bytes were read", self.bytes_read);
    }
}

/// It ends far beyond every bound here, so that a reader with none fails instead of hanging.
fn endless<'b>(head: &'b str, bytes: &'b str) -> impl Read + 'b {
    head.as_bytes().chain(Cycle { bytes: bytes.as_bytes(), at: 0 }.take(20 * MILLION as u64))
}

#[track_caller]
fn assert_too_long<T: FlatFile>(options: Options<T>, head: &str, bytes: &str) {
    read(options.max_record_bytes(LIMIT), endless(head, bytes))
        .assert_refused(ErrorKind::Limit, "max_record_bytes")
        .assert_within(BLOCK + 40 * LIMIT, 2 * LIMIT);
}

#[test]
fn an_endless_line_is_refused() {
    assert_too_long(Pair::options(), "1,a\n", "x");
    assert_too_long(Pair::options(), "1,a\n", ",");
    assert_too_long(Pair::options().delimiter("::"), "", ":");
    assert_too_long(Pair::options().encoding("shift_jis"), "", "x");
    assert_too_long(Pair::options().skip_rows(1), "", "x");
    assert_too_long(Code::options(), "0001\n", " ");
}

#[test]
fn the_limit_is_16_mib_and_can_be_raised_to_512() {
    let outcome = read(Pair::options(), endless("1,", "x"));
    outcome.assert_refused(ErrorKind::Limit, "16777216");
    assert!(outcome.peak < 40 * (16 << 20), "the peak is {} bytes", outcome.peak);
    let open = |limit| Pair::options().max_record_bytes(limit).reader(&b""[..]).map(drop);
    open(512 << 20).unwrap();
    assert_eq!(open((512 << 20) + 1).unwrap_err().kind(), ErrorKind::Options);
}

#[test]
fn an_endless_quote_is_refused() {
    assert_too_long(Pair::options(), "1,\"", "a,b\n");
    assert_too_long(Pair::options(), "1,\"", "\"\"");
    assert_too_long(Pair::options().escape('\\'), "1,\"", "\\\"\n");
}

#[test]
fn an_endless_footer_is_refused() {
    assert_too_long(Pair::options().footer_rows(1), "1,a\n", "\n");
    assert_too_long(Pair::options().footer_rows(i32::MAX as usize), "", "1,a\n");
}

#[test]
fn a_first_line_that_never_comes_is_awaited_in_little_memory() {
    #[derive(FlatFile)]
    #[flatfile(skip_until = "id")]
    struct Late(u32);

    assert_too_long(Late::options(), "", "x");
    read(Late::options(), endless("", &("t".repeat(999) + "\n")).take(4 * MILLION as u64))
        .assert_refused(ErrorKind::Row, "skip_until")
        .assert_within(3 * MILLION, 4 * MILLION);
}

#[test]
fn the_search_for_a_header_ends() {
    assert_too_long(Named::options(), "", "x");
    assert_too_long(Named::options(), "", ",");
    assert_too_long(Named::options(), "Report\n\"", "title\n");
    assert_too_long(Named::options(), "", &("t".repeat(LIMIT / 10) + "\n"));
    for (head, bytes) in [("", "Report\n"), ("Report\n", "\n")] {
        read(Named::options(), endless(head, bytes))
            .assert_refused(ErrorKind::Header, "`id`")
            .assert_within(MILLION, LIMIT);
    }
}

#[test]
fn empty_and_skipped_lines_are_streamed() {
    let lines = |last: &'static str| endless("", "\n").take(MILLION as u64).chain(last.as_bytes());
    for outcome in [
        read(Pair::options(), lines("1,a\n")),
        read(Pair::options().skip_rows(MILLION), lines("1,a\n")),
        read(Named::options(), lines("id\n1\n")),
    ] {
        outcome.assert_records(1).assert_within(BLOCK, MILLION + 5);
    }
}

#[test]
fn a_row_of_a_million_columns_is_one_short_error() {
    let row = "1,".repeat(MILLION - 1) + "1\n";
    read(Pair::options(), row.as_bytes())
        .assert_refused(ErrorKind::Row, "1000000")
        .assert_within(50 * MILLION, row.len());
}

#[test]
fn a_header_of_a_million_columns_takes_memory_in_proportion() {
    let file = ["id", "7"].map(|last| ",".repeat(MILLION - 1) + last + "\n").concat();
    read(Named::options().delimiter(','), file.as_bytes())
        .assert_records(1)
        .assert_within(100 * MILLION, file.len());
}

#[test]
fn a_huge_list_in_a_cell_takes_memory_in_proportion() {
    #[derive(FlatFile)]
    struct Listed(u32, #[flatfile(separator = '|')] Vec<u32>);

    assert_too_long(Listed::options(), "1,", "7|");
    let row = |item: &str| format!("1,{}7\n", item.repeat(LIMIT));
    let (good, bad) = (row("7|"), row("x|"));
    read(Listed::options(), good.as_bytes())
        .assert_records(1)
        .assert_within(BLOCK + 100 * LIMIT, good.len());
    read(Listed::options(), bad.as_bytes())
        .assert_refused(ErrorKind::Value, "\"x\"")
        .assert_within(BLOCK + 100 * LIMIT, bad.len());
}

#[test]
fn a_huge_count_reserves_nothing() {
    #[derive(FlatFile)]
    #[flatfile(fixed)]
    struct Counted {
        #[flatfile(width = 20)]
        count: u64,
        #[flatfile(width = 1, count = count, max = 1_000_000_000)]
        items: Vec<u64>,
    }

    let row = |count: u64| format!("{count:20}123\n");
    read(Counted::options(), row(u64::MAX).as_bytes())
        .assert_refused(ErrorKind::Value, "count")
        .assert_within(MILLION, 24);
    let unterminated = || Counted::options().terminator("");
    for options in [Counted::options(), unterminated()] {
        read(options, row(1_000_000_000).as_bytes())
            .assert_refused(ErrorKind::Value, "room")
            .assert_within(MILLION, 24);
    }
    read(unterminated(), row(10_000_000).as_bytes())
        .assert_refused(ErrorKind::Row, "too few")
        .assert_within(MILLION, 24);

    let honest = format!("{:20}{}", 70_000, "7".repeat(70_000));
    read(unterminated(), honest.as_bytes()).assert_records(1);
}

#[test]
fn a_huge_length_in_a_descriptor_reserves_nothing() {
    #[derive(FlatFile)]
    #[flatfile(fixed, rdw, bdw)]
    struct Blocked(#[flatfile(width = 4)] u32);

    let long_block = b"\xFF\xFF\xFF\xFF\0\x08\0\x000001";
    let long_record = b"\xFF\xFF\xFF\xFF\xFF\xFF\0\x000001";
    for (file, cause) in [(long_block, "last block"), (long_record, "too few")] {
        read(Blocked::options(), &file[..])
            .assert_refused(ErrorKind::Row, cause)
            .assert_within(MILLION, file.len());
    }
}

#[test]
fn a_compression_bomb_is_refused_or_streamed() {
    #[derive(FlatFile)]
    struct Text<'a>(&'a str);

    for compression in [Compression::Gzip, Compression::Zip] {
        let options = || Text::options().compression(compression);
        let bomb = |len: usize, times: usize| {
            let (text, mut writer) = ("x".repeat(len), options().writer(Vec::new()).unwrap());
            (0..times).for_each(|_| writer.write(&Text(&text)).unwrap());
            writer.finish().unwrap()
        };
        let [one_line, many_lines] = [bomb(4 * MILLION, 1), bomb(1000, 4000)];
        read(options().max_record_bytes(LIMIT), &one_line[..])
            .assert_refused(ErrorKind::Limit, "max_record_bytes")
            .assert_within(3 * MILLION, one_line.len());
        read(options(), &many_lines[..])
            .assert_records(4000)
            .assert_within(3 * MILLION, many_lines.len());
    }
}
