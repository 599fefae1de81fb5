//! Remedies for delimited rows and their headers.

reading! {
    bare_quotes_within_quotes_are_loose: "\"a \"big\" one\",2\n",
        [] (String, u8) says "declare `loose_quotes`"
        => [loose_quotes] (String, u8) gives r#"R("a \"big\" one", 2)"#;
    a_bare_return_is_text: "1,up\rdown,2\n",
        [terminator = "\n"] (u8, String, u8) says "`other_line_ends = \"text\"`" omits "write_terminator"
        => [terminator = "\n", other_line_ends = "text"] (u8, String, u8) gives r#"R(1, "up\rdown", 2)"#;
    a_header_stands_in_a_comment: "~Log\n~Hours\tVolts\n0\t4.1\n",
        [header, comment = '~'] { hours: u8, volts: f64 } says "`header = \"comment\"`" omits "ignore"
        => [header = "comment", comment = '~'] { hours: u8, volts: f64 } gives "R { hours: 0, volts: 4.1 }";
    an_aligned_table_is_delimited_by_blanks: "a   1\n",
        [delimiter = ' '] (String, u8) says "`delimiter = blanks`"
        => [delimiter = blanks] (String, u8) gives r#"R("a", 1)"#;
    a_leading_column_with_no_name_is_mentioned: "\"dose\"\t\"score\"\n\"1\"\t20\t7\n",
        [header] { dose: u8, score: u8 }
        says "leading column with no name" says "`header = \"ignore\"`"
        => [header = "ignore", delimiter = '\t'] { row: u8, dose: u8, score: u8 }
        gives "R { row: 1, dose: 20, score: 7 }";
    so_it_is_where_the_last_column_is_empty: "dose,score\n1,20,\n",
        [header = "ignore"] (u8, Option<u8>) says "leading column with no name, give it a field"
        => [header = "ignore"] (u8, u8, Option<u8>) gives "R(1, 20, None)";
    a_surplus_is_dropped: "1,2,x",
        [] (u8, u8) says "at the row's end" says "`extra_columns`" omits "leading"
        => [extra_columns = "ignore"] (u8, u8) gives "R(1, 2)";
    rows_may_end_in_a_delimiter: "a,b\n1,2,\n",
        [header] { a: u8, b: u8 } says "`trailing_delimiter`"
        => [header, trailing_delimiter] { a: u8, b: u8 } gives "R { a: 1, b: 2 }";
    short_rows_may_be_accepted: "1,2\n3\n",
        [] (u8, Option<u8>) says "`missing_columns`"
        => [missing_columns = "null"] (u8, Option<u8>) gives "R(1, Some(2)) R(3, None)";
    another_delimiter_is_named: "1;2",
        [] (u8, u8) says "`delimiter` seems to be \";\""
        => [delimiter = ';'] (u8, u8) gives "R(1, 2)";
    a_decimal_mark_is_no_delimiter: "12,5",
        [delimiter = ';', decimal = ','] (u8, f64) omits "seems";
    a_title_is_skipped: "Prices\n1,2\n",
        [] (u8, u8) says "if it is a title, declare `skip_rows`"
        => [skip_rows = 1] (u8, u8) gives "R(1, 2)";
    a_second_title_is_skipped_too: "Prices\nMay\n1,2\n",
        [skip_rows = 1] (u8, u8) says "raise `skip_rows`"
        => [skip_rows = 2] (u8, u8) gives "R(1, 2)";
    the_fields_own_names_are_a_header: "Qty,ID\n4,9\n",
        [] { id: u8, qty: u8 } says "names the columns, declare `header`"
        => [header] { id: u8, qty: u8 } gives "R { id: 9, qty: 4 }";
    some_of_their_names_need_renaming: "Qty,No\n4,9\n",
        [] { id: u8, qty: u8 } says "`rename` the fields to match and declare `header`"
        => [header] { #[flatfile(rename = "No")] id: u8, qty: u8 } gives "R { id: 9, qty: 4 }";
    unnamed_fields_ignore_the_header: "id,qty\n9,4\n",
        [] (u8, u8) says "declare `header = \"ignore\"`"
        => [header = "ignore"] (u8, u8) gives "R(9, 4)";
    units_are_skipped: "a,b\nkg,cm\n1,2\n",
        [header] { a: u8, b: u8 } says "`skip_after_header`"
        => [header, skip_after_header = 1] { a: u8, b: u8 } gives "R { a: 1, b: 2 }";
    totals_are_dropped: "1,2\nTotal,2\n",
        [] (u8, u8) says "ends the file, drop it with `footer_rows`"
        => [footer_rows = 1] (u8, u8) gives "R(1, 2)";
    quotes_may_be_data: "\"a,1\n",
        [] (String, u8) says "`quote = false`"
        => [quote = false] (String, u8) gives r#"R("\"a", 1)"#;
    quotes_that_another_option_needs_stay: "\"a,1\n",
        [quote_style = "text"] (String, u8) says "not closed" omits "declare";
    a_quote_may_follow_an_escape: r#""a\"b",1"#,
        [] (String, u8) says "follows the `escape`"
        => [escape = '\\'] (String, u8) gives r#"R("a\"b", 1)"#;
    a_lacking_name_takes_an_alias_or_a_default: "a,c\n1,2\n",
        [header] { a: u8, b: u8 } says "`alias`" says "`default`"
        => [header] { a: u8, #[flatfile(alias = "c")] b: u8 } gives "R { a: 1, b: 2 }"
        => [header] { a: u8, #[flatfile(default)] b: u8 } gives "R { a: 1, b: 0 }";
        other_names_are_given_or_ignored: "x,y\n1,2\n",
        [header] { a: u8 } says "`rename` the fields" says "`header = \"ignore\"`"
        => [header] { #[flatfile(rename = "y")] a: u8 } gives "R { a: 2 }"
        => [header = "ignore"] { a: u8, b: u8 } gives "R { a: 1, b: 2 }";
    names_may_have_another_delimiter: "a:b\n1:2\n",
        [header] { a: u8, b: u8 } says "check the `delimiter`"
        => [header, delimiter = ':'] { a: u8, b: u8 } gives "R { a: 1, b: 2 }";
    names_may_be_in_other_quotes: "'a','b'\n1,2\n",
        [header] { a: u8, b: u8 } says "declare that `quote`"
        => [header, quote = '\''] { a: u8, b: u8 } gives "R { a: 1, b: 2 }";
    a_full_line_above_the_header_is_skipped: "x,y\na,b\n1,2\n",
        [header] { a: u8, b: u8 } says "drop it with `skip_rows`"
        => [header, skip_rows = 1] { a: u8, b: u8 } gives "R { a: 1, b: 2 }";
    a_name_that_stands_twice_has_its_positions: "a,b,a\n1,2,3\n",
        [header] { a: u8, b: u8 } says "positions 1 and 3" says "`repeated`";
    a_name_and_its_alias_are_not_repeated: "a,c\n1,2\n",
        [header] { #[flatfile(alias = "c")] a: u8 } says "positions 1 and 2" omits "repeated";
}

#[test]
fn a_vec_with_a_column_of_its_own_name_has_two_remedies() {
    use flatfile::FlatFile;
    record!([header] { tags: Vec<String> });
    let mut warnings = Vec::new();
    let options = R::options().on_warning(|warning| warnings.push(warning.to_string()));
    assert_eq!(options.reader(&b"id,tags\n7,cold\n"[..]).unwrap().count(), 1);
    assert!(warnings[0].contains("`separator`") && warnings[0].contains("`repeated`"));
}
