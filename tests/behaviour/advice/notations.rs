//! Remedies that name a suffix, a percentage, a grouping, signs or an epoch.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, date};
use rust_decimal::Decimal;

reading! {
    a_percentage_is_a_fraction: "12.5%", [] (Decimal) says "declare `percent`"
        => [percent] (Decimal) gives "R(0.125)";
    a_percentage_may_have_a_decimal_comma: "12,5 %", [delimiter = ';'] (f64) says "`percent, decimal = ','`"
        => [delimiter = ';', percent, decimal = ','] (f64) gives "R(0.125)";
    a_whole_percentage_has_two_readings: "12%", [] (u8) says "with `percent`" says "`suffix = \"%\"`"
        => [percent] (f64) gives "R(0.12)"
        => [suffix = "%"] (u8) gives "R(12)";
    a_percentage_with_decimals_is_no_integer: "12.5%", [] (u8) says "a float or a `Decimal`" says "`percent`"
        => [percent] (f64) gives "R(0.125)";
    a_unit_is_a_suffix: "12.5 kg", [] (f64) says "declare `suffix = \" kg\"`"
        => [suffix = " kg"] (f64) gives "R(12.5)";
    lakhs_need_their_grouping: "12,34,567", [delimiter = '|'] (u32)
        says "declare `thousands = ',', grouping = \"indian\"`"
        => [delimiter = '|', thousands = ',', grouping = "indian"] (u32) gives "R(1234567)";
    a_second_sign_joins_the_first: "$+15\n($9.10)", [currency = "$", sign = "parentheses"] (Decimal)
        says "declare `sign = [\"parentheses\", \"always\"]`"
        => [currency = "$", sign = ["parentheses", "always"]] (Decimal) gives "R(15) R(-9.10)";
    sides_of_an_account_are_marks: "5.00 DR\n7.00 CR", [] (Decimal)
        says "declare `sign(negative = \" DR\", positive = \" CR\")`" says "swap"
        => [sign(negative = " DR", positive = " CR")] (Decimal) gives "R(-5.00) R(7.00)"
        => [sign(negative = " CR", positive = " DR")] (Decimal) gives "R(5.00) R(-7.00)";
    sides_are_found_beside_undeclared_marks: "1,234.50 DR", [delimiter = '|'] (Decimal)
        says "`thousands = ','`" says "`sign(negative = \" DR\", positive = \" CR\")`"
        => [delimiter = '|', thousands = ',', sign(negative = " DR", positive = " CR")] (Decimal) gives "R(-1234.50)";
    a_list_keeps_the_sign_that_is_declared: "$+15\n($9.10)",
        [currency = "$", sign = "always"] (Decimal)
        says "declare `sign = [\"always\", \"parentheses\"]`"
        => [currency = "$", sign = ["always", "parentheses"]] (Decimal) gives "R(15) R(-9.10)";
    a_formula_is_no_number: "=\"00417\"",
        [] (u32) says "`String`" says "declare `text_formulas`"
        => [text_formulas] (String) gives "R(\"00417\")";
    a_formula_is_no_stray_quote: "=\"007\"", [strict] (String) says "`text_formulas`"
        => [strict, text_formulas] (String) gives "R(\"007\")";

    seconds_count_from_1970: "1000000000", [] (Timestamp) says "declare `epoch = \"seconds\"`"
        => [epoch = "seconds"] (Timestamp) gives "R(2001-09-09T01:46:40Z)";
    so_do_millis: "1000000000001", [] (Timestamp) says "declare `epoch = \"millis\"`"
        => [epoch = "millis"] (Timestamp) gives "R(2001-09-09T01:46:40.001Z)";
    so_do_micros: "1000000000000001", [] (DateTime) says "declare `epoch = \"micros\"`"
        => [epoch = "micros"] (DateTime) gives "R(2001-09-09T01:46:40.000001)";
    so_do_nanos: "1000000000000000001", [] (Timestamp) says "declare `epoch = \"nanos\"`"
        => [epoch = "nanos"] (Timestamp) gives "R(2001-09-09T01:46:40.000000001Z)";
    a_count_too_large_has_a_finer_unit: "1000000000001", [epoch = "seconds"] (Timestamp)
        says "declare `epoch = \"millis\"`"
        => [epoch = "millis"] (Timestamp) gives "R(2001-09-09T01:46:40.001Z)";
    a_spreadsheet_counts_days: "45292", [] (Date) says "declare `epoch = \"excel\"`"
        => [epoch = "excel"] (Date) gives "R(2024-01-01)";
    its_fraction_needs_a_time: "45292.5", [] (Date) says "use a date-and-time type and declare `epoch = \"excel\"`"
        => [epoch = "excel"] (DateTime) gives "R(2024-01-01T12:00:00)";
    an_epoch_takes_the_place_of_a_format: "45292", [] (#[flatfile(format = "%d.%m.%Y")] Date)
        says "`epoch = \"excel\"` and no `format`"
        => [] (#[flatfile(epoch = "excel")] Date) gives "R(2024-01-01)";
    its_day_zero_is_a_null: "0\n61", [epoch = "excel"] (Date) says "`null = \"0\"`"
        => [epoch = "excel", null = "0"] (Option<Date>) gives "R(None) R(Some(1900-03-01))";
    seven_digits_may_begin_with_a_century: "1240131", [] (Date) says "`format = \"%1C%y%m%d\"`"
        => [format = "%1C%y%m%d"] (Date) gives "R(2024-01-31)";
    an_hour_too_many_is_carried_over: "2024-01-31T25:00:00", [] (DateTime) says "`lenient_dates`"
        => [lenient_dates] (DateTime) gives "R(2024-02-01T01:00:00)";
}

writing! {
    a_year_beyond_the_hundred_needs_others: R(date(2070, 1, 1)), [format = "%d%m%y"] (Date)
        says "1969" says "`first_year`" omits "0101"
        => [format = "%d%m%y", first_year = 2000] (Date) writes b"010170\n" gives "R(2070-01-01)";
}
