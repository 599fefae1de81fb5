//! REDEFINES as choices and views, and files of several records.

use flatfile::{from_slice, to_vec};

macro_rules! chosen {
    ($name:ident, $terminator:literal) => {
        #[flatfile::copybook("tests/copybook/books/AREA.cpy")]
        #[flatfile(encoding = "latin1", terminator = $terminator)]
        mod $name {
            #[flatfile(by = kind)]
            enum Body {
                #[flatfile(when = "C")]
                Customer,
                #[flatfile(when = "T")]
                Total { total: Option<_> },
                #[flatfile(other)]
                Unknown,
            }
        }
    };
}
chosen!(reserved, "");
chosen!(lines, "\n");

#[test]
fn a_choice_has_the_room_of_the_whole_area() {
    use reserved::{Body, Customer, Export};
    let file = b"CAnn  T\x12\x3F   ?abcde";
    let records = from_slice::<Export>(file).unwrap();
    let bodies = [
        Body::Customer(Customer { name: "Ann".into() }),
        Body::Total { total: Some(123) },
        Body::Unknown(b"abcde".into()),
    ];
    assert!(records.iter().map(|it| &it.body).eq(&bodies), "{records:?}");
    assert_eq!(to_vec(&records).unwrap(), file);
}

#[test]
fn a_choice_that_ends_a_line_is_as_long_as_its_variant() {
    let file = b"CAnn\nT\x12\x3F\n?ab\n";
    let records = from_slice::<lines::Export>(file).unwrap();
    assert_eq!(records[2].body, lines::Body::Unknown(b"ab".into()));
    assert_eq!(to_vec(&records).unwrap(), file);
}

#[flatfile::copybook("tests/copybook/books/AREA.cpy")]
#[flatfile(encoding = "latin1", terminator = "")]
mod one {
    struct Export {
        body: omit,
        customer: omit,
        #[flatfile(omit)]
        total: _,
    }
}

#[test]
fn the_one_that_is_not_omitted_is_a_field() {
    assert_eq!(from_slice::<one::Export>(b"A1\x01\x02  ").unwrap()[0].account.codes, [258]);
}

#[flatfile::copybook("tests/copybook/books/AREA.cpy", redefines = "views")]
#[flatfile(encoding = "latin1", terminator = "")]
mod raw {
    struct Export {
        account: omit,
    }
}

#[test]
fn views_over_raw_bytes_read_what_they_can() {
    let file = b"CIan..T\x12\x3F\0\0\0";
    let records = from_slice::<raw::Export>(file).unwrap();
    assert_eq!((records[0].body.as_deref(), records[0].total), (Some("Ian."), None));
    assert_eq!((&records[1].body_bytes[..], records[1].total), (&b"\x12\x3F\0\0\0"[..], Some(123)));
    assert_eq!(to_vec(&records).unwrap(), file);
}

#[flatfile::copybook("tests/copybook/books/VIEWS.cpy")]
#[flatfile(encoding = "ascii", terminator = "\n")]
mod stamps {
    #[flatfile(by = day_text)]
    enum Line {
        #[flatfile(when = "0"..="9")]
        Stamp,
        #[flatfile(when = "END")]
        Trailer,
        #[flatfile(other)]
        Unknown,
    }
}

#[test]
fn display_data_over_text_is_a_view_and_an_enum_joins_records() {
    use stamps::{DayTextView, Line, Stamp, Trailer};
    let stamp = |text: &str, digits| {
        Line::Stamp(Stamp {
            day_text: text.into(),
            day_text_view: Some(DayTextView { month: 12, day: 31 }),
            digits,
        })
    };
    let expected = [
        stamp("12319", Some([1, 2, 3, 1, 9])),
        stamp("1231x", None),
        Line::Trailer(Trailer { day_text: "END".into() }),
        Line::Unknown(b"other".into()),
    ];
    assert_eq!(from_slice::<Line>("12319\n1231x\nEND   \nother\n").unwrap(), expected);
}

#[flatfile::copybook("tests/copybook/books/BATCH.cpy", record = "BATCH-HEAD")]
#[flatfile(encoding = "ascii", terminator = "")]
mod back_to_back {}

#[flatfile::copybook("tests/copybook/books/BATCH.cpy")]
#[flatfile(encoding = "ascii", terminator = "\n")]
mod in_lines {}

#[test]
fn a_record_takes_the_room_of_the_one_it_redefines_unless_something_ends_it() {
    let heads = from_slice::<back_to_back::BatchHead>("H1...H2...").unwrap();
    assert_eq!((heads[0].is_first_batch(), heads[1].serial), (true, 2));
    assert_eq!(to_vec(&heads).unwrap(), b"H1   H2   ");
    assert_eq!(to_vec(&[in_lines::BatchHead::default()]).unwrap(), b" 0\n");
}
