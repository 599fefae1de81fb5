//! Remedies for records that the writer refuses.

use rust_decimal::Decimal;

writing! {
    long_text_may_be_cut: R("abc".into()),
        [fixed] (#[flatfile(width = 2)] String) says "`truncate`"
        => [fixed] (#[flatfile(width = 2, truncate)] String) writes b"ab\n" gives r#"R("ab")"#;
    a_number_written_by_a_module_may_not: R(123),
        [fixed] (#[flatfile(width = 2, with = flatfile::via_str)] u8) says "only 2" omits "truncate";
    a_packed_null_needs_a_spelling: R(None),
        [fixed] (#[flatfile(pic = "9 COMP-3")] Option<u8>) says "`null_char`" says "its `null`"
        => [fixed] (#[flatfile(pic = "9 COMP-3", null_char = 0xFF)] Option<u8>)
        writes b"\xFF\n" gives "R(None)"
        => [fixed] (#[flatfile(pic = "9 COMP-3", null = "9")] Option<u8>)
        writes b"\x9F\n" gives "R(None)";
    short_bytes_need_a_pad: R(vec![1]),
        [fixed] (#[flatfile(width = 2)] Vec<u8>) says "declare a `pad`"
        => [fixed] (#[flatfile(width = 2, pad = 0x00)] Vec<u8>) writes b"\x01\0\n" gives "R([1])";
    a_lone_null_needs_a_token_or_its_empty_line: R(None),
        [] (Option<u8>) says "`keep_empty_rows`, or a `null` token"
        => [keep_empty_rows] (Option<u8>) writes b"\n" gives "R(None)"
        => [null = "NA"] (Option<u8>) writes b"NA\n" gives "R(None)";
    a_null_between_merged_delimiters_needs_a_token: R(1, None, 3),
        [merge_delimiters] (u8, Option<u8>, u8) says "a `null` token that is not empty"
        => [merge_delimiters, null = "NA"] (u8, Option<u8>, u8)
        writes b"1,NA,3\n" gives "R(1, None, 3)";
    empty_text_needs_a_null_that_differs: R(1, Some(String::new())),
        [quote = false] (u8, Option<String>) says "a `null` token that is not empty"
        => [quote = false, null = "NA"] (u8, Option<String>) writes b"1,\n" gives r#"R(1, Some(""))"#;
    a_contrary_bool_needs_both_words: R(true),
        [false_value = "true"] (bool) says "both `true_value` and `false_value`"
        => [false_value = "true", true_value = "false"] (bool) writes b"false\n" gives "R(true)";
}

#[test]
fn a_decimal_is_rounded_first() {
    record!([decimals = 1](Decimal));
    let exact = Decimal::new(126, 2);
    super::assert_words(&flatfile::to_vec(&[R(exact)]).unwrap_err(), &["round it first"], &[]);
    assert_eq!(flatfile::to_vec(&[R(exact.round_dp(1))]).unwrap(), b"1.3\n");
}
