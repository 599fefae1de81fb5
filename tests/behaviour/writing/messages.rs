//! What the writer says when it refuses or warns.

use crate::support::{assert_both_ways, assert_mentions, write_error};
use flatfile::FlatFile;
use jiff::civil::{Date, date};

#[test]
fn trim_false_is_offered_only_for_text_that_fills_its_column() {
    #[derive(FlatFile)]
    #[flatfile(fixed)]
    struct Account(#[flatfile(width = 7, pad = '0', align = "right")] String);

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Advised(#[flatfile(width = 7, pad = '0', align = "right", trim = false)] String);

    assert_mentions(&write_error(Account("0012345".into())), &["as \"12345\"", "`trim = false`"]);
    assert_both_ways(&[Advised("0012345".into())], "0012345\n");
    let message = write_error(Account("012345".into())).to_string();
    assert!(message.contains("as \"12345\"") && !message.contains("trim"), "{message}");
}

#[test]
fn half_written_text_is_not_blamed() {
    #[derive(FlatFile)]
    struct Due(#[flatfile(format = "%d%m%y")] Date);

    let error = write_error(Due(date(2070, 1, 1)));
    assert_mentions(&error, &["the value is invalid", "year 2070", "1969 to 2068"]);
    assert!(!error.to_string().contains("0101"), "{error}");
}

#[test]
fn a_row_too_long_for_z_os_is_written_with_a_warning() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, rdw, footer_rows = 1)]
    enum Long {
        #[flatfile(tag = "A")]
        Allowed {
            #[flatfile(width = 32_755)]
            text: String,
        },
        #[flatfile(tag = "B")]
        Beyond {
            #[flatfile(width = 32_756)]
            text: String,
        },
    }

    let (allowed, beyond) = (Long::Allowed { text: "a".into() }, Long::Beyond { text: "b".into() });
    let mut warnings = Vec::new();
    let options = Long::options().on_warning(|warning| warnings.push(warning.to_string()));
    let mut writer = options.writer(Vec::new()).unwrap();
    for record in [&beyond, &allowed, &beyond] {
        writer.write(record).unwrap();
    }
    writer.write_line(&"#".repeat(40_000)).unwrap();
    assert_eq!(writer.finish().unwrap().len(), 32_761 + 32_760 + 32_761 + 40_004);
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    for (warning, subject) in warnings.iter().zip(["record 1", "record 3", "40004 bytes"]) {
        assert!(
            warning.contains(subject) && warning.contains("z/OS allows only 32760"),
            "{warning}"
        );
    }
}
