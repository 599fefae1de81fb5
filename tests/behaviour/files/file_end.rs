//! A file's last bytes.

use crate::support::{assert_both_ways, assert_mentions, write_error};
use flatfile::FlatFile;

#[test]
fn file_end_replaces_the_last_line_end() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(file_end = "", keep_empty_rows)]
    struct Bare(Option<u8>);
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(terminator = "\r\n", file_end = "\r\n\x1A")]
    struct Dos(u8);

    assert_both_ways(&[Bare(None), Bare(Some(2))], "\n2");
    assert_mentions(&write_error(Bare(None)), &["`file_end`"]);
    assert_both_ways(&[Dos(1), Dos(2)], "1\r\n2\r\n\x1A");
}
