//! Writing the lines that a reader drops.

use super::{Word, words};
use crate::support::{assert_mentions, read, read_with};
use flatfile::{ErrorKind, FlatFile};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(skip_rows = 1, header, skip_after_header = 1, footer_rows = 1, comment = '#')]
struct Mass {
    kg: u32,
}

#[test]
fn each_line_takes_its_turn_around_the_header_and_records() {
    let mut writer = Mass::writer(Vec::new());
    writer.write_line("Report, \"final").unwrap();
    writer.write_line("--").unwrap();
    writer.write(&Mass { kg: 1 }).unwrap();
    writer.write_line("# checked").unwrap();
    writer.write(&Mass { kg: 2 }).unwrap();
    writer.write_line("2 rows").unwrap();
    assert_eq!(writer.records(), 2);
    let bytes = writer.finish().unwrap();
    assert_eq!(bytes, b"Report, \"final\nkg\n--\n1\n# checked\n2\n2 rows\n");
    assert_eq!(read::<Mass>(bytes), [Mass { kg: 1 }, Mass { kg: 2 }]);
}

#[test]
fn too_few_lines_are_an_error_that_names_the_option() {
    for (count, option) in [(0, "skip_rows"), (1, "skip_after_header"), (2, "footer_rows")] {
        let mut writer = Mass::writer(Vec::new());
        (0..count).for_each(|_| writer.write_line("x").unwrap());
        let error = writer.write(&Mass { kg: 1 }).and_then(|()| writer.finish()).unwrap_err();
        assert_mentions(&error, &[option, "write_line"]);
    }
}

#[test]
fn a_refused_line_or_record_does_not_stop_the_writer() {
    let mut writer = Word::options().footer_rows(1).writer(Vec::new()).unwrap();
    writer.write(&Word("a".into())).unwrap();
    assert_mentions(&writer.write_line("two\nlines").unwrap_err(), &["line end"]);
    writer.write(&Word("b".into())).unwrap();
    writer.write_line("end").unwrap();
    assert_eq!(writer.write_line("more").unwrap_err().kind(), ErrorKind::Options);
    assert_mentions(&writer.write(&Word("c".into())).unwrap_err(), &["footer"]);
    assert_eq!(writer.finish().unwrap(), b"a\nb\nend\n");
}

#[test]
fn a_line_fills_a_record_where_there_are_no_line_ends() {
    #[derive(FlatFile)]
    #[flatfile(fixed, terminator = "", skip_rows = 1, encoding = "ibm037")]
    struct Row(#[flatfile(width = 3)] u16);

    let mut writer = Row::writer(Vec::new());
    assert_mentions(&writer.write_line("ABCD").unwrap_err(), &["longer", "3"]);
    writer.write_line("A").unwrap();
    writer.write(&Row(123)).unwrap();
    assert_eq!(writer.finish().unwrap(), b"\xC1\x40\x40\xF1\xF2\xF3");
}

#[test]
fn lines_and_records_share_the_blocks_of_a_mainframe_file() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, rdw, bdw, skip_rows = 1, footer_rows = 1)]
    struct Row(#[flatfile(width = 2)] u8);

    let mut writer = Row::writer(Vec::new());
    writer.write_line("H").unwrap();
    writer.write(&Row(12)).unwrap();
    writer.write_line("T").unwrap();
    let bytes = writer.finish().unwrap();
    assert_eq!(bytes, b"\0\x14\0\0\0\x05\0\0H\0\x06\0\x0012\0\x05\0\0T");
    assert_eq!(read::<Row>(bytes), [Row(12)]);
}

#[test]
fn a_comment_waits_for_a_header_that_the_first_record_decides() {
    #[derive(FlatFile)]
    #[flatfile(header, comment = '#', footer_rows = 1)]
    struct Row {
        id: u8,
        #[flatfile(rest)]
        others: Vec<(String, String)>,
    }

    let mut writer = Row::writer(Vec::new());
    writer.write_line("# first").unwrap();
    writer.write(&Row { id: 1, others: vec![("x".into(), "y".into())] }).unwrap();
    writer.write_line("# end").unwrap();
    assert_eq!(writer.finish().unwrap(), b"id,x\n# first\n1,y\n# end\n");

    let mut writer = Row::writer(Vec::new());
    writer.write_line("# end").unwrap();
    assert_eq!(writer.finish().unwrap(), b"id\n# end\n");
}

#[test]
fn whatever_mix_of_lines_and_records_is_accepted_reads_back() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(comment = '#')]
    struct Row(String);

    let (mut random, mut finished) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..1500 {
        let (skip, footer, header) = (random.usize(..2), random.usize(..3), random.bool());
        let options = || Row::options().skip_rows(skip).footer_rows(footer).header(header);
        let (mut writer, mut written) = (options().writer(Vec::new()).unwrap(), Vec::new());
        for _ in 0..random.usize(..8) {
            let text = ["", " ", "#", "a", "\"", "b\nc", "\x1A", "\u{FEFF}"][random.usize(..8)];
            if random.bool() {
                _ = writer.write_line(text);
            } else if writer.write(&Row(text.into())).is_ok() {
                written.push(text);
            }
        }
        let Ok(bytes) = writer.finish() else { continue };
        let found = read_with(options(), &bytes).unwrap();
        let found: Vec<_> = found.into_iter().map(|row| Word(row.0)).collect();
        assert_eq!(found, words(&written), "{} {skip} {footer} {header}", bytes.escape_ascii());
        finished += 1;
    }
    assert!(finished > 300, "only {finished} files were complete");
}
