//! Remedies for numbers, booleans and dates.

use jiff::civil::{Date, DateTime, Time};
use rust_decimal::Decimal;

reading! {
    marks_are_found_under_a_declared_delimiter: "1;1.234,5-",
        [delimiter = ';', decimal = ','] (u8, f64)
        says "declare `thousands = '.', sign = \"trailing\"`" omits "delimiter"
        => [delimiter = ';', decimal = ',', thousands = '.', sign = "trailing"] (u8, f64)
        gives "R(1, -1234.5)";
    money_takes_its_currency_and_parentheses: "($1,234.50)",
        [delimiter = false] (Decimal)
        says "declare `currency = \"$\", thousands = ',', sign = \"parentheses\"`"
        => [delimiter = false, currency = "$", thousands = ',', sign = "parentheses"] (Decimal)
        gives "R(-1234.50)";
    an_ambiguous_mark_offers_both_values: "\"1,234\"",
        [] (f64) says "declare `decimal = ','` or `thousands = ','`"
        => [decimal = ','] (f64) gives "R(1.234)"
        => [thousands = ','] (f64) gives "R(1234.0)";
    options_in_the_way_are_taken_off: "-12,5",
        [delimiter = ';', thousands = ',', sign = "trailing", scale = 2] (f64)
        says "`decimal = ',', sign = [\"trailing\", \"always\"]` and no `thousands` and no `scale`"
        => [delimiter = ';', decimal = ',', sign = ["trailing", "always"]] (f64) gives "R(-12.5)";
    an_integer_with_a_point_is_a_float_or_grouped: "1.234",
        [] (u32) says "use a float or a `Decimal`" says "for grouping declare `thousands = '.', decimal = ','`"
        => [] (Decimal) gives "R(1.234)"
        => [] (#[flatfile(thousands = '.', decimal = ',')] u32) gives "R(1234)";
    an_integer_with_a_comma_needs_a_type_and_a_mark: "12,5",
        [delimiter = ';'] (u32) says "a `Decimal`, and declare `decimal = ','`"
        => [delimiter = ';', decimal = ','] (Decimal) gives "R(12.5)";
    a_bool_takes_its_own_words: "ja\nnein",
        [] (bool) says "declare `true_value` and `false_value`"
        => [true_value = "ja", false_value = "nein"] (bool) gives "R(true) R(false)";
    an_ambiguous_date_offers_both_formats: "1/2/2024",
        [] (Date) says "`format = \"%d/%m/%Y\"` or `format = \"%m/%d/%Y\"`"
        => [format = "%d/%m/%Y"] (Date) gives "R(2024-02-01)"
        => [format = "%m/%d/%Y"] (Date) gives "R(2024-01-02)";
    a_format_wider_than_its_column_is_withheld: "1/2/2024",
        [fixed] (#[flatfile(width = 8, format = "%Y%m%d")] Date) omits "declare";
    a_packed_date_takes_a_format_of_digits: b"\x03\x10\x12\x02\x4C",
        [fixed] (#[flatfile(pic = "S9(9) COMP-3", format = "%Y%m%d")] Date)
        says "declare `format = \"%d%m%Y\"`"
        => [fixed] (#[flatfile(pic = "S9(9) COMP-3", format = "%d%m%Y")] Date)
        gives "R(2024-01-31)";
    an_unusual_date_needs_its_format: "2024:032",
        [] (Date) says "declare its `format`"
        => [format = "%Y:%j"] (Date) gives "R(2024-02-01)";
    a_date_with_a_time_needs_another_type: "2024-01-31 10:30",
        [] (Date) says "needs a date-and-time type"
        => [] (DateTime) gives "R(2024-01-31T10:30:00)";
    an_offset_needs_a_timestamp: "2024-01-31T10:30:00+01:00",
        [] (DateTime) says "only a timestamp type holds"
        => [] (jiff::Timestamp) gives "R(2024-01-31T09:30:00Z)";
    a_time_with_no_offset_is_no_timestamp: "2024-01-31T10:30:00",
        [] (jiff::Timestamp) says "use a type that has none"
        => [] (DateTime) gives "R(2024-01-31T10:30:00)";
    a_time_of_day_takes_a_format: "1:05 PM",
        [] (Time) says "declare `format = \"%I:%M %p\"`"
        => [format = "%I:%M %p"] (Time) gives "R(13:05:00)";
    a_day_too_many_is_carried_over: "2023-02-30",
        [] (Date) says "`lenient_dates`" => [lenient_dates] (Date) gives "R(2023-03-02)";
    foreign_names_need_their_locale: "2 mars 2016",
        [format = "%d %B %Y"] (Date) says "`locale`"
        => [format = "%d %B %Y", locale = "fr_FR"] (Date) gives "R(2016-03-02)";
}
