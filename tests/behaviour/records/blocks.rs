//! Files that are filled to whole blocks.

use super::{errors, filled, report};
use crate::support::{assert_both_ways, assert_mentions, read, read_error};
use flatfile::{ErrorKind, FlatFile};

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(fixed, block(records = 3, fill = '9'))]
struct Code(#[flatfile(pic = "9(2)")] u8);

#[test]
fn only_a_block_that_has_begun_is_filled() {
    let codes = [1, 2, 3, 4].map(Code);
    assert_both_ways(&codes[..0], "");
    assert_both_ways(&codes[..1], "01\n99\n99\n");
    assert_both_ways(&codes[..3], "01\n02\n03\n");
    assert_both_ways(&codes, "01\n02\n03\n04\n99\n99\n");
}

#[test]
fn a_last_block_that_is_not_whole_is_an_error_but_bad_records_count() {
    assert_mentions(&read_error::<Code>("01\n99\n"), &["2 records", "`block` of 3"]);
    assert_mentions(&read_error::<Code>("01\n99\n99\n99\n"), &["4 records"]);
    assert_eq!(errors::<Code>("01\nxx\n99\n"), [(ErrorKind::Value, 2)]);
    let (records, errors, _) = report::<Code>(|options| options.limit(1), "01\n02\n99\n");
    assert_eq!((records.len(), errors.len()), (1, 0));
}

#[test]
fn filler_before_a_record_is_an_error() {
    assert_eq!(errors::<Code>("01\n99\n02\n"), [(ErrorKind::Row, 3)]);
}

#[test]
fn a_record_that_would_read_as_filler_is_refused() {
    let mut writer = Code::writer(Vec::new());
    for code in [1, 2] {
        assert_mentions(&writer.write(&Code(99)).unwrap_err(), &["fill"]);
        writer.write(&Code(code)).unwrap();
    }
    assert_eq!(writer.finish().unwrap(), b"01\n02\n99\n");
}

#[test]
fn filler_is_encoded_and_framed_like_a_record_and_stands_above_the_footer() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "ibm037", rdw, block(records = 2, fill = '9'))]
    struct Host(#[flatfile(pic = "9(2)")] u8);

    assert_both_ways(&[Host(1)], b"\0\x06\0\0\xF0\xF1\0\x06\0\0\xF9\xF9");
    let options = || Code::options().skip_rows(1).footer_rows(2);
    let mut writer = options().writer(Vec::new()).unwrap();
    writer.write_line("top").unwrap();
    writer.write(&Code(1)).unwrap();
    ["the", "end"].iter().for_each(|line| writer.write_line(line).unwrap());
    let file = writer.finish().unwrap();
    assert_eq!(file, b"top\n01\n99\n99\nthe\nend\n");
    let records: Vec<_> = options().reader(&file[..]).unwrap().map(Result::unwrap).collect();
    assert_eq!(records, [Code(1)]);
}

#[test]
fn blank_filler_counts_in_no_total_and_has_no_place_in_the_order() {
    #[derive(FlatFile, Debug)]
    #[flatfile(fixed, strict, order = "End", block(records = 3, fill = ' '))]
    enum File {
        #[flatfile(tag = "E", totals(rows = count(*)))]
        End {
            #[flatfile(width = 1)]
            rows: u8,
        },
    }

    let file = filled([File::End { rows: 0 }]);
    assert_eq!(file, "E1\n  \n  \n");
    assert_eq!(read::<File>(file).len(), 1);
}

#[test]
fn each_file_has_its_own_blocks_and_is_neither_split_nor_appended_to() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "01\n99\n99\n").unwrap();
    let both = Code::options().open_all([&file, &file]).unwrap();
    assert_eq!(both.map(Result::unwrap).collect::<Vec<_>>(), [Code(1), Code(1)]);
    assert_mentions(&Code::options().split(&file, 2).unwrap_err(), &["`block`"]);
    assert_mentions(&Code::options().append(&file).unwrap_err(), &["`block`"]);
}

#[test]
fn threads_count_the_blocks_of_a_long_file_as_one_reader_does() {
    let codes = "01\n".repeat(90_001);
    for (rest, faults) in [("99\n99\n", 0), ("99\n", 1), (&format!("99\n{codes}"), 1)] {
        let (_, errors, _) = report::<Code>(|options| options, &format!("{codes}{rest}"));
        assert_eq!(errors.len(), faults);
    }
}
