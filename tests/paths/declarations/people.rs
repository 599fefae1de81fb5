//! The options for the rows and margins of files as people make them.

use crate::generate::Overrides;
use crate::harness::check_long_file;

declare!(strict_rows(strict) { a: u32, b: String, c: Option<f64> });
declare!(strict_columns(fixed, strict) { a(width = 8): u16, b(width = 6): String });
declare!(aligned(delimiter = blanks, null = "NA", comment = '#') {
    a: u32, b: String, c: Option<f64>,
});
declare!(loose(loose_quotes) { a: String, b: i16, c: Option<String> });
declare!(narrow_escapes(escape = '\\', escape_only_delimiters, terminator = "\n", other_line_ends = "text") {
    a: String, b: u8, c: String,
});
declare!(logged(header = "comment", comment = '#', file_end = "") { id: u32, note: String });
declare!(statement(header = "ignore", skip_until = "id", footer_from = "Total") {
    id: u32, note: String,
});
declare!(lists {
    a(separator = ';'): Vec<u16> = ["", "7", "1;20;300", "1; 2", "65535;0", "4;5", "1;;2"],
    b: i8,
    c(rest): String,
});
declare!(one_name(header) { id: u32, size(repeated): [u8; 2] });

#[test]
fn a_long_aligned_table() {
    check_long_file(&aligned::declaration(), &Overrides::default());
}
