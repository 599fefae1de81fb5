//! Every usage and sign of a COBOL picture.

declare!(zoned(fixed) {
    a(pic = "9(4)"): u16,
    b(pic = "S9"): i8,
    c(pic = "S9(9)"): Option<i32>,
    d(pic = "S9(18)"): i64,
    e(pic = "9(19)"): u64,
    f(pic = "S9(31)"): i128,
    g(pic = "X(5)"): String,
});
declare!(zoned_signs(fixed, encoding = "ibm037") {
    a(pic = "S9(5)"): i32,
    b(pic = "S9(5) SIGN LEADING"): i32,
    c(pic = "S9(8) SIGN LEADING SEPARATE"): i64,
    d(pic = "S9(3)V99 SIGN TRAILING SEPARATE"): f64,
    e(pic = "9(3).99"): f32,
    f(pic = "S9(3)PP"): i32,
    g(pic = "S9(11)V9(4)"): f64,
    h(pic = "9(3)"): u16,
});
declare!(packed(fixed, encoding = "ibm037", terminator = "") {
    a(pic = "S9 COMP-3"): i8,
    b(pic = "9(4) COMP-3"): u16,
    c(pic = "S9(15) PACKED-DECIMAL"): i64,
    d(pic = "S9(16) COMP-3"): i64,
    e(pic = "S9(18) COMP-3", null_char = 0x40): Option<i64>,
    f(pic = "S9(25) COMP-3"): i128,
    g(pic = "S9(5)V99 COMP-3"): f64,
});
declare!(binary(fixed, encoding = "ibm037") {
    a(pic = "S9(4) COMP"): i16,
    b(pic = "9(2) COMP-4"): u8,
    c(pic = "S9(9) BINARY", null_char = 0x40): Option<i32>,
    d(pic = "9(18) COMP-5"): u64,
    e(pic = "S9(4) COMP-5"): i32,
    f(pic = "S9(7)V99 COMP"): f64,
    g(pic = "COMP-1"): f64,
    h(pic = "COMP-2"): f64,
});
declare!(binary_in_lines(fixed, ieee_floats) {
    a(pic = "X(2)"): String,
    b(pic = "9(4) COMP-5"): u16,
    c(pic = "S9(3) COMP-3"): i16,
    d(pic = "COMP-1"): f32,
    e(pic = "COMP-2"): f64,
});
declare!(extract(fixed, encoding = "ibm037", terminator = "", skip_bytes = 5, footer_bytes = 3) {
    a(pic = "S9(5) COMP-3", null_char = [0x00, 0x40, 0xFF]): Option<i32>,
    b(pic = "S9(4) COMP", null_char = [0x40, 0xFF]): Option<i16>,
    c(pic = "9(3)", null_char = [0xFF, 0x00, 0x40]): Option<u16>,
    d(pic = "X(2)", null_char = [0x00, 0x40]): Option<String>,
    e(width = 3, null_char = ['*', '9']): Option<u16>,
});
declare!(other_compiler(fixed, terminator = "", compiler = "microfocus") {
    a(pic = "S9(3)"): i16,
    b(pic = "S9(2) COMP"): i8,
    c(pic = "S9(5) COMP-5"): i32,
    d(pic = "9(12) COMP-5"): u64,
    e(pic = "9(7) COMP-X"): u32,
    f(pic = "9(3) COMP-6"): u16,
    g(pic = "9(17) COMP-6"): u64,
    h(pic = "9(4)", align = "left"): u16,
});
declare!(edited_numbers(fixed) {
    a(pic = "Z,ZZ9.99-"): f64,
    b(pic = "$$,$$9CR"): i32,
    c(pic = "**9V9+"): Option<f64>,
    d(pic = "ZZZ"): u16,
    e(pic = "ZZZ"): Option<u16>,
    f(pic = "---.--"): f64,
});
declare!(edited_in_ebcdic(fixed, encoding = "ibm037", line_sequential) {
    a(pic = "ZZZ"): u16,
    b(pic = "X(3) JUSTIFIED"): String,
    c(pic = "---.--"): Option<f64>,
    d(pic = "$$,$$9CR"): i32,
});
