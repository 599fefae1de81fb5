//! A `null_char` in a double-byte column is measured as it is stored, without shift bytes.

use crate::support::assert_both_ways;
use flatfile::FlatFile;

#[test]
fn a_null_of_one_character_fits_a_column_of_one() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, encoding = "ibm930", terminator = "")]
    struct Row(
        #[flatfile(pic = "N", null_char = '＊')] Option<String>,
        #[flatfile(width = 2, shift_state = "out", null_char = '＊')] Option<String>,
    );

    assert_both_ways(&[Row(None, None)], b"\x42\x5C\x42\x5C");
}
