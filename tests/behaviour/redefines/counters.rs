//! Counters in other structs, `min`, and tables in records of one length.

use crate::support::{assert_both_ways, assert_mentions, outcomes, read_error, write_error};
use flatfile::{ErrorKind, FlatFile};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Size {
    #[flatfile(width = 1)]
    rows: u8,
    #[flatfile(width = 1)]
    columns: u8,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Row(#[flatfile(width = 1, count = super.size.columns, max = 3)] Vec<char>);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Grid {
    #[flatfile(flatten)]
    size: Size,
    #[flatfile(flatten, count = size.rows, min = 1, max = 3)]
    rows: Vec<Row>,
    #[flatfile(width = 1)]
    end: char,
}

fn grid(rows: u8, columns: u8, cells: &[&str]) -> Grid {
    Grid {
        size: Size { rows, columns },
        rows: cells.iter().map(|row| Row(row.chars().collect())).collect(),
        end: '.',
    }
}

#[test]
fn counters_stand_in_earlier_and_enclosing_structs() {
    assert_both_ways(
        &[grid(2, 3, &["abc", "def"]), grid(3, 0, &["", "", ""]), grid(1, 1, &["x"])],
        "23abcdef.\n30.\n11x.\n",
    );
    assert_mentions(
        &write_error(grid(2, 2, &["ab", "c"])),
        &["field `columns`", "\"2\" counts", "1 items"],
    );
    assert_mentions(&write_error(grid(0, 0, &[])), &["`min` is 1"]);
}

#[test]
fn a_count_out_of_range_is_an_error_and_the_next_record_reads() {
    let outcomes = outcomes::<Grid>("01.\n14abcd.\n11x.\n");
    let [Err(few), Err(many), Ok(_)] = &outcomes[..] else { panic!("{outcomes:?}") };
    assert_mentions(few, &["field `rows`", "1 to 3 items", "the bytes 30 at offset 0"]);
    assert_mentions(many, &["field `columns`", "0 to 3 items", "the bytes 34 at offset 5"]);
}

#[test]
fn a_struct_that_needs_one_around_it_is_no_file() {
    assert_eq!(Row::options().reader(&b""[..]).err().unwrap().kind(), ErrorKind::Options);
}

#[test]
fn a_counter_may_itself_have_shifted() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Shifted {
        #[flatfile(width = 1)]
        n: u8,
        #[flatfile(width = 1, count = n, max = 5)]
        before: Vec<u8>,
        #[flatfile(flatten)]
        size: Size,
        #[flatfile(flatten, count = size.rows, max = 3)]
        rows: Vec<Row>,
    }
    let shifted = |before: Vec<u8>, Grid { size, rows, .. }| Shifted {
        n: before.len() as u8,
        before,
        size,
        rows,
    };
    assert_both_ways(
        &[
            shifted(vec![7, 8], grid(2, 2, &["ab", "cd"])),
            shifted(vec![], grid(3, 1, &["x", "y", "z"])),
        ],
        "27822abcd\n031xyz\n",
    );
}

#[test]
fn filler_ends_a_record_of_a_declared_length() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, record_length = 6)]
    struct Padded(
        #[flatfile(width = 1)] u8,
        #[flatfile(width = 1, count = 0, max = 4)] Vec<char>,
        #[flatfile(width = 1)] u8,
    );
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, terminator = "")]
    struct Pair(#[flatfile(flatten)] [Padded; 2], #[flatfile(width = 1)] char);
    let pair = || Pair([Padded(1, vec!['a'], 9), Padded(4, "wxyz".chars().collect(), 8)], '.');
    assert_both_ways(&[pair(), pair()], "1a9   4wxyz8.".repeat(2));
    let outcomes = outcomes::<Pair>("5a9   4wxyz8.1ax   4wxyz8.1a9???4wxyz8.");
    let [Err(count), Err(shifted), Ok(last)] = &outcomes[..] else { panic!("{outcomes:?}") };
    assert_eq!((count.field(), shifted.field(), last), (Some("0_1"), Some("2_1"), &pair()));
}

#[test]
fn min_holds_for_a_trailing_vec_too() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Series(u8, #[flatfile(min = 2)] Vec<u16>);
    assert_both_ways(&[Series(1, vec![2, 3])], "1,2,3\n");
    assert_mentions(&read_error::<Series>("1,2\n"), &["1 items", "`min` is 2"]);
}

#[test]
fn fifty_kilobytes_of_nested_tables_fit_the_stack() {
    #[derive(FlatFile, Debug, PartialEq, Clone)]
    #[flatfile(fixed)]
    struct Day(#[flatfile(pic = "X")] [String; 25], #[flatfile(pic = "9")] [u64; 25]);
    #[derive(FlatFile, Debug, PartialEq, Clone)]
    #[flatfile(fixed)]
    struct Month(#[flatfile(flatten)] [Day; 25]);
    #[derive(FlatFile, Debug, PartialEq, Clone)]
    #[flatfile(fixed)]
    struct Years(#[flatfile(flatten, min = 40, max = 40)] Vec<Month>);
    let day = Day(std::array::from_fn(|_| "x".into()), [7; 25]);
    let month = Month(std::array::from_fn(|_| day.clone()));
    let line = ["x".repeat(25), "7".repeat(25)].concat().repeat(25 * 40) + "\n";
    assert_eq!(flatfile::from_slice::<Years>(&line).unwrap(), [Years(vec![month.clone(); 40])]);
    assert_eq!(
        flatfile::to_vec(&vec![Years(vec![month.clone(); 40]); 2]).unwrap(),
        line.repeat(2).as_bytes()
    );
    assert_mentions(&write_error(Years(vec![month; 39])), &["39 items", "`min` is 40"]);
}
