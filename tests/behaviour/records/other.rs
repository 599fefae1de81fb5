//! The variant that takes the rows which no other's tags match.

use super::errors;
use crate::support::{assert_both_ways, write_error};
use flatfile::ErrorKind::{Order, Row, Value};
use flatfile::FlatFile;

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, order = "Head (Known | Segment | Unknown)*")]
enum Line {
    #[flatfile(tag = "0")]
    Head,
    #[flatfile(tag = "3P")]
    Known {
        #[flatfile(width = 2)]
        cents: u8,
    },
    #[flatfile(other, tag = "3", tag(start = 3, value = "00"))]
    Segment {
        #[flatfile(width = 1)]
        code: char,
    },
    #[flatfile(other)]
    Unknown {
        #[flatfile(width = 4)]
        text: String,
    },
}

#[test]
fn it_takes_only_what_no_other_tags_match_however_long_its_own() {
    let records = [
        Line::Head,
        Line::Known { cents: 12 },
        Line::Segment { code: 'Q' },
        Line::Unknown { text: "3Q01".into() },
    ];
    assert_both_ways(&records, "0\n3P12\n3Q00\n3Q01\n");
    assert_eq!(flatfile::from_slice::<Line>("0\n3P00\n").unwrap()[1], Line::Known { cents: 0 });
}

#[test]
fn it_hides_no_bad_or_misplaced_record_of_another_type() {
    #[derive(FlatFile, Debug)]
    #[flatfile(order = "Head Rest*")]
    enum Delimited {
        #[flatfile(tag = "H", tag(start = 2, value = "1"))]
        Head,
        #[flatfile(other, tag = "H")]
        Rest { text: String },
    }

    assert_eq!(errors::<Line>("0\n3Pxx\n"), [(Value, 2)]);
    assert_eq!(errors::<Line>("0\n0\n"), [(Order, 2)]);
    assert_eq!(errors::<Delimited>("H,1\nH,2\nH,1\nX,2\n"), [(Order, 3), (Row, 4)]);
}

#[test]
fn a_record_that_would_read_as_another_type_is_not_written() {
    for record in [Line::Segment { code: 'P' }, Line::Unknown { text: "3P12".into() }] {
        let mut writer = Line::writer(Vec::new());
        writer.write(&Line::Head).unwrap();
        writer.write(&Line::Known { cents: 1 }).unwrap();
        crate::support::assert_mentions(&writer.write(&record).unwrap_err(), &["Known"]);
    }
    assert_eq!(write_error(Line::Segment { code: 'Q' }).kind(), Order);
}
