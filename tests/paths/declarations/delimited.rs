//! The options that give a delimited file its structure.

use crate::generate::Overrides;
use crate::harness::{check_line_counts, check_long_file, check_switch};

declare!(plain { id: u32, name: String, price: f64, note: Option<String> });
declare!(one_column(keep_empty_rows) { a: Option<String> });
declare!(whole_lines(delimiter = false) { a: String });
declare!(doubled_bar(delimiter = "||") { a: String, b: Option<i32>, c: Option<String>, d: String });
declare!(three_characters(delimiter = "|~|", trailing_delimiter) { a: String, b: u16, c: String });
declare!(several_delimiters(delimiter = [";", ";;", "§"]) { a: String, b: u8, c: f32 });
declare!(merged(delimiter = ' ', merge_delimiters) { a: u32, b: f64, c: String });
declare!(escaped(escape = '\\', null = "\\N", comment = '#') {
    a: Option<String>, b: Option<i64>, c: String,
});
declare!(dump(delimiter = '\t', quote = false, escape = '\\', escape_sequences, null = "\\N") {
    a: Option<String>, b: u32, c: String,
});
declare!(kept_escapes(escape = '\\', keep_escapes) { a: String, b: i8, c: Option<String> });
declare!(own_quote_escape(quote = '\'', quote_escape = '^', escape_formulas) {
    a: String, b: i32, c: Option<String>, d: char,
});
declare!(single_lines(multiline = false, comment = "//", write_terminator = "\r\n") {
    a: String, b: f64, c: String,
});
declare!(short_rows(missing_columns = "null", extra_columns = "warn") {
    a: u32, b: String, c: Option<f64>, d: Option<String>,
});
declare!(defaulted_rows(missing_columns = "default", extra_columns = "ignore", keep_empty_rows) {
    a: Option<String>, b: i32, c: String,
});
declare!(discarded_rows(missing_columns = "discard") { a: u8, b(column = 4): String, c: bool });
declare!(always_quoted(quote_style = "always", null = "NA") {
    a: u64, b: Option<String>, c: Option<f64>, d: bool, e(thousands = ','): i32,
});
declare!(field_quote_styles(escape = '\\') {
    a(quote_style = "always"): i32,
    b(quote_style = "text"): Option<String>,
    c(quote_style = "never"): String,
    d(quote_style = "needed"): String,
    e(quote_style = "text"): f64,
    f(quote_style = "always"): Option<char>,
});
declare!(named(header) {
    id: u32, unit_price: f64, name: String, note(default): Option<String>, size: [u8; 2],
});
declare!(named_with_rest(header, trim, missing_columns = "null") {
    id: i64, name: Option<String>, rest(rest): Vec<(String, String)>,
});
declare!(utf_16(encoding = "utf-16le", delimiter = '\t', header) { a: String, b: i32, c: String });
declare!(utf_16_big_endian(encoding = "utf-16be") { a: String, b: f64, c: Option<String> });
declare!(western(encoding = "windows-1252", delimiter = ';') {
    a: String, b(currency = "€"): u32, c(null = "néant"): Option<String>, d: char,
});
declare!(japanese(encoding = "shift_jis", delimiter = '|', escape = '\\') {
    a: String, b: u16, c: Option<String>,
});
declare!(ebcdic(encoding = "ibm037", null = "NA") { a: String, b: Option<i32>, c: f64, d: bool });

#[test]
fn the_switch_chooses_the_path() {
    check_switch(&plain::declaration(), b"1,tea,2.5,green\n");
}

#[test]
fn lines_are_counted_alike_for_any_read() {
    check_line_counts(&escaped::declaration());
}

#[test]
fn a_long_file() {
    check_long_file(&plain::declaration(), &Overrides::default());
}

#[test]
fn a_long_file_in_utf_16() {
    let overrides = Overrides { encoding: Some("utf-16le"), ..Overrides::default() };
    check_long_file(&doubled_bar::declaration(), &overrides);
}
