use flatfile::FlatFile;
use jiff::civil::Date;

#[derive(FlatFile)]
struct Numbers {
    #[flatfile(suffix = " m2")]
    digit_in_suffix: f64,
    #[flatfile(percent, suffix = "%")]
    two_percent_signs: f64,
    #[flatfile(thousands = ',', grouping = "chinese")]
    unknown_grouping: u32,
    #[flatfile(sign = ["always", "sometimes"])]
    unknown_sign: i32,
    #[flatfile(sign(negative = " CR", positive = "CR"))]
    one_mark_for_both: i32,
    #[flatfile(sign(positive = " CR"))]
    no_negative_mark: i32,
}

#[derive(FlatFile)]
struct Dates {
    #[flatfile(epoch = "days")]
    unknown_epoch: Date,
    #[flatfile(epoch = "excel", format = "%F")]
    count_and_pattern: Date,
    #[flatfile(first_year = 9950, format = "%D")]
    late_first_year: Date,
    #[flatfile(format = "%1C%Y%m%d")]
    two_centuries: Date,
}

#[derive(FlatFile)]
#[flatfile(escape_formulas)]
struct Texts {
    #[flatfile(text_formulas)]
    escaped_formula: String,
    #[flatfile(charset = "Z-A")]
    backward_range: String,
}

#[derive(FlatFile)]
#[flatfile(fixed)]
struct FixedFormula(#[flatfile(width = 9, text_formulas)] String);

#[derive(FlatFile)]
struct SuffixOnText(#[flatfile(suffix = " kg")] String);

#[derive(FlatFile)]
struct WholePercent(#[flatfile(percent)] u8);

#[derive(FlatFile)]
struct GroupingWithoutMark(#[flatfile(grouping = "indian")] u32);

#[derive(FlatFile)]
struct EpochOnNumber(#[flatfile(epoch = "seconds")] u64);

#[derive(FlatFile)]
struct ExcelInstant(#[flatfile(epoch = "excel")] jiff::Timestamp);

#[derive(FlatFile)]
struct FirstYearOfFullYears(#[flatfile(first_year = 1930, format = "%F")] Date);

#[derive(FlatFile)]
struct FormulaOfNumber(#[flatfile(text_formulas)] u32);

#[derive(FlatFile)]
struct CharsetOfNumber(#[flatfile(charset = "0-9")] u32);

fn main() {}
