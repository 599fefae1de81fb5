//! ISO-2022-JP gives the bytes of `\` and `~` to the yen sign and the overline too.

use crate::support::read;
use flatfile::{FlatFile, QuoteStyle};

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(encoding = "iso-2022-jp", escape = '\\')]
struct Price(String);

/// The text that a program sees which decodes the file before it parses it.
fn decoded(file: &[u8]) -> String {
    #[derive(FlatFile, Debug)]
    #[flatfile(encoding = "iso-2022-jp", delimiter = false, quote = false)]
    struct Line(String);

    read::<Line>(file).into_iter().map(|line| line.0 + "\n").collect()
}

#[test]
fn a_yen_sign_is_no_escape_and_an_escape_no_yen_sign() {
    for (text, style, line) in [
        ("¥100", QuoteStyle::Needed, "¥100\n"),
        ("¥¥", QuoteStyle::Needed, "¥¥\n"),
        ("表¥\\¥", QuoteStyle::Needed, "表¥\\\\¥\n"),
        ("¥\"", QuoteStyle::Needed, "\"¥\\\"\"\n"),
        ("¥", QuoteStyle::Always, "\"¥\"\n"),
        ("‾1,5", QuoteStyle::Never, "‾1\\,5\n"),
    ] {
        // The first record never takes the fast path.
        let prices = [Price(text.into()), Price(text.into())];
        let mut writer = Price::options().quote_style(style).writer(Vec::new()).unwrap();
        prices.iter().for_each(|price| writer.write(price).unwrap());
        let file = writer.finish().unwrap();
        assert_eq!(decoded(&file), line.repeat(2));
        assert_eq!(read::<Price>(file), prices);
    }
}

#[test]
fn the_yen_sign_stands_in_a_shift_of_its_own() {
    assert_eq!(flatfile::to_vec(&[Price("¥100".into())]).unwrap(), b"\x1B(J\\\x1B(B100\n");
}

#[test]
fn a_file_that_doubles_the_yen_sign_still_reads() {
    assert_eq!(read::<Price>(b"\x1B(J\\\\100\x1B(B\n"), [Price("¥100".into())]);
}
