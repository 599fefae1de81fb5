//! Setting bad records aside, and giving up after too many.

use super::{Item, item};
use crate::support::{Folder, Trickle, assert_mentions, read_with};
use flatfile::{ErrorKind, FlatFile};
use std::io::BufWriter;

#[test]
fn bad_records_go_to_the_rejects_byte_for_byte_with_a_warning() {
    let (mut rejects, mut lines) = (Vec::new(), Vec::new());
    let options =
        Item::options().rejects(&mut rejects).on_warning(|warning| lines.push(warning.line()));
    let input = b"id,name\n1,a\nx,\"b\nc\"\r\n2,\xFF\r3,d\n4";
    assert_eq!(read_with(options, input).unwrap(), [item(1, "a"), item(3, "d")]);
    assert_eq!(rejects, b"x,\"b\nc\"\r\n2,\xFF\r4");
    assert_eq!(lines, [Some(3), Some(5), Some(7)]);
}

#[test]
fn rejects_are_not_decoded() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    let mut rejects = Vec::new();
    let found =
        read_with(Item::options().rejects(&mut rejects), utf16("\u{FEFF}id,name\né\n1,é\n"));
    assert_eq!(found.unwrap(), [item(1, "é")]);
    assert_eq!(rejects, utf16("é\n"));
}

#[test]
fn the_unended_last_line_of_a_file_does_not_run_into_the_next_reject() {
    let (folder, mut rejects) = (Folder::new(), Vec::new());
    let paths = [folder.file("a", "id,name\n1"), folder.file("b", "id,name\n2")];
    assert_eq!(Item::options().rejects(&mut rejects).open_all(paths).unwrap().count(), 0);
    assert_eq!(rejects, b"1\n2");
}

#[test]
fn reading_goes_on_until_max_errors_is_passed() {
    let input = "id,name\nx,a\n1,b\ny,c\n2,d\n";
    assert_eq!(read_with(Item::options().max_errors(2), input).unwrap().len(), 2);

    let mut rejects = Vec::new();
    let options = Item::options().max_errors(1).rejects(&mut rejects);
    let results: Vec<_> = options.reader(input.as_bytes()).unwrap().collect();
    let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((error.kind(), error.line()), (ErrorKind::Limit, Some(4)));
    assert_mentions(error, &["max_errors", "\"y\""]);
    assert_eq!(rejects, b"x,a\ny,c\n");
}

#[test]
fn a_header_error_is_no_reject() {
    let mut rejects = Vec::new();
    let error = read_with(Item::options().rejects(&mut rejects), "id,colour\n1,a\n").unwrap_err();
    assert_eq!((error.kind(), rejects.len()), (ErrorKind::Header, 0));
}

#[test]
fn rejects_that_cannot_be_written_end_the_reading() {
    let input = &b"id,name\nx,a\n1,b\n"[..];
    let mut room = [0; 2];
    let results: Vec<_> = Item::options().rejects(&mut room[..]).reader(input).unwrap().collect();
    let [Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!(error.kind(), ErrorKind::Io);
    assert_mentions(error, &["rejects"]);

    let buffered = read_with(Item::options().rejects(BufWriter::new(&mut room[..])), input);
    assert_mentions(&buffered.unwrap_err(), &["rejects"]);
}

#[test]
fn good_records_and_rejects_account_for_the_whole_input() {
    #[derive(FlatFile)]
    struct Row(u32, String);

    let good: [(&[u8], &str); 3] = [(b"a", "a"), (b"\"b\r\nc\"", "b\r\nc"), (b"5\" d", "5\" d")];
    let bad: [&[u8]; 6] = [b"x,a", b"1", b"1,a,b", b"1,\"a\"b", b"1,\xC3", b"-1,\"a\nb\""];
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..100 {
        let (mut input, mut records, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for id in 0..if round == 0 { 20_000 } else { random.u32(..30) } {
            let end = ["\n", "\r\n", "\r"][random.usize(..3)].as_bytes();
            if random.u8(..4) == 0 {
                let row = [bad[random.usize(..bad.len())], end].concat();
                input.extend(&row);
                expected.extend(row);
            } else {
                let (raw, text) = good[random.usize(..good.len())];
                input.extend([format!("{id},").as_bytes(), raw, end].concat());
                records.push((id, text.to_owned()));
            }
        }
        let size = if round == 0 { usize::MAX } else { random.usize(1..50) };
        let mut rejects = Vec::new();
        let reader = Row::options().rejects(&mut rejects).reader(Trickle { bytes: &input, size });
        let found = reader.unwrap().map(|row| row.map(|Row(id, text)| (id, text)).unwrap());
        assert_eq!(found.collect::<Vec<_>>(), records);
        assert_eq!(rejects, expected);
    }
}

#[test]
fn with_no_hook_a_warning_goes_to_the_log() {
    static WARNINGS: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());

    struct Recorder;

    impl log::Log for Recorder {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }

        fn log(&self, record: &log::Record) {
            WARNINGS.lock().unwrap().push(format!("{} {}", record.level(), record.args()));
        }

        fn flush(&self) {}
    }

    log::set_logger(&Recorder).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let reader = super::Item::options().max_errors(1).reader(&b"id,name\nlogged,a\n"[..]);
    assert_eq!(reader.unwrap().count(), 0);
    let warnings = WARNINGS.lock().unwrap().clone();
    let is_ours = |line: &&String| line.starts_with("WARN") && line.contains("\"logged\"");
    assert_eq!(warnings.iter().filter(is_ours).count(), 1);
}
