use flatfile::FlatFile;
use jiff::civil::Date;

#[derive(FlatFile)]
#[flatfile(decimal = ',', thousands = ',')]
struct OneMarkForBoth(f64);

#[derive(FlatFile)]
#[flatfile(decimal = ',')]
struct Values {
    #[flatfile(thousands = ',')]
    inherited_mark: f64,
    #[flatfile(decimals = 2, scale = 2)]
    twice_rounded: f64,
    #[flatfile(true_value = "Y", false_value = "Y")]
    flag: bool,
    #[flatfile(locale = "fr_XX", format = "%d %B %Y")]
    unknown_locale: Date,
    #[flatfile(format = "%Y-%m-%Q")]
    unknown_letter: Date,
    #[flatfile(format = "%Y-%M-%d")]
    minutes_for_months: Date,
    #[flatfile(format = ["%F", "yyyy-MM-dd"])]
    another_notation: Date,
}

fn main() {}
