//! Layouts that must not compile. Each mistake gives one message, which `tests/ui/*.stderr` holds.
//!
//! After changing a message, run this with `TRYBUILD=overwrite` and read the difference.

#[test]
fn mistakes_in_a_layout_are_compile_errors() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*.rs");
    // With a passing case trybuild builds instead of checking, and only a build evaluates the
    // assertions of generic types.
    cases.pass("tests/ui/pass/*.rs");
}
