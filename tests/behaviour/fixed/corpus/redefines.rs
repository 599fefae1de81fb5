//! Mainframe files whose records are told apart by a field.

use super::{json_lines, records};
use crate::support::corpus_bytes;
use flatfile::{FlatFile, to_vec};
use rust_decimal::Decimal;

#[test]
#[ignore = "needs the corpus"]
fn a_client_s_key_chooses_the_rest_of_the_record() {
    #[derive(Debug, FlatFile)]
    #[flatfile(fixed)]
    struct Key {
        #[flatfile(pic = "9(009) COMP")]
        id: u32,
        #[flatfile(pic = "9(004) COMP")]
        kind: u16,
    }
    #[derive(Debug, FlatFile)]
    #[flatfile(fixed)]
    enum Body {
        #[flatfile(when = 0, filler_pad = 0x00)]
        Header {
            #[flatfile(pic = "9(009) COMP", filler_after = 490)]
            count: u32,
        },
        #[flatfile(when = 1)]
        Main {
            #[flatfile(pic = "X(030)")]
            name: String,
            #[flatfile(pic = "X(010)")]
            born: String,
            #[flatfile(pic = "X(010)")]
            education: String,
            #[flatfile(pic = "9(007)V99 COMP-3")]
            income: Decimal,
        },
        #[flatfile(when = 2)]
        Address {
            #[flatfile(pic = "9(009) COMP")]
            number: u32,
            #[flatfile(pic = "X(040)")]
            street: String,
        },
    }
    #[derive(Debug, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "", record_length = 500)]
    struct Client {
        #[flatfile(flatten)]
        key: Key,
        #[flatfile(flatten, by = key.kind)]
        body: Body,
    }
    let clients = records::<Client>("ebcdic-aws/CLIENT.EBCDIC.txt");
    let line = |Client { key: Key { id, kind }, body }: &Client| match body {
        Body::Header { count } => format!("{id}|{kind}|{count}|"),
        Body::Main { name, born, education, income } => {
            format!("{id}|{kind}|{name}|{born}|{education}|{income:010.2}|")
        }
        Body::Address { number, street } => format!("{id}|{kind}|{number}|{street}|"),
    };
    let expected = String::from_utf8(corpus_bytes("ebcdic-aws/CLIENT.ASCII.txt")).unwrap();
    assert_eq!(clients.iter().map(line).collect::<Vec<_>>(), expected.lines().collect::<Vec<_>>());
    assert!(to_vec(&clients).unwrap() == corpus_bytes("ebcdic-aws/CLIENT.EBCDIC.txt"));
}

#[test]
#[ignore = "needs the corpus"]
fn a_company_s_taxpayer_is_a_choice_within_a_choice() {
    #[derive(Debug, FlatFile)]
    #[flatfile(fixed, filler_pad = 0x00)]
    enum Taxpayer {
        #[flatfile(when = "A")]
        Text {
            #[flatfile(pic = "X(8)", pad = 0x00)]
            text: String,
        },
        #[flatfile(when = "N")]
        Number {
            #[flatfile(pic = "9(8) COMP")]
            number: u32,
        },
    }
    #[derive(Debug, FlatFile)]
    #[flatfile(fixed)]
    enum Details {
        #[flatfile(when = "C")]
        Static {
            #[flatfile(pic = "X(15)", pad = 0x00)]
            name: String,
            #[flatfile(pic = "X(25)", pad = 0x00)]
            address: String,
            #[flatfile(pic = "X(1)")]
            kind: char,
            #[flatfile(flatten, by = kind, reserve)]
            taxpayer: Taxpayer,
        },
        #[flatfile(when = "P")]
        Contact {
            #[flatfile(pic = "X(17)", pad = 0x00)]
            phone: String,
            #[flatfile(pic = "X(28)", pad = 0x00)]
            person: String,
        },
    }
    #[derive(Debug, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", rdw(little_endian, excludes_header), filler_pad = 0x00)]
    struct Company {
        #[flatfile(pic = "X(5)", pad = 0x00)]
        segment: String,
        #[flatfile(pic = "X(10)")]
        id: String,
        #[flatfile(flatten, by = segment)]
        details: Details,
    }
    let file = "ebcdic-cobrix/test5/COMP.DETAILS.SEP30.DATA.dat";
    let (companies, expected) =
        (records::<Company>(file), json_lines("ebcdic-cobrix/test5/test5.txt"));
    assert_eq!((companies.len(), expected.len()), (1000, 60));
    for (company, expected) in companies.iter().zip(expected) {
        assert_eq!(expected["SEGMENT_ID"], company.segment);
        assert_eq!(expected["COMPANY_ID"], company.id);
        match &company.details {
            Details::Static { name, address, taxpayer, .. } => {
                let expected = &expected["STATIC_DETAILS"];
                assert_eq!(expected["COMPANY_NAME"], *name);
                assert_eq!(expected["ADDRESS"], *address);
                match taxpayer {
                    Taxpayer::Text { text } => {
                        assert_eq!(expected["TAXPAYER"]["TAXPAYER_STR"], *text)
                    }
                    Taxpayer::Number { number } => {
                        assert_eq!(expected["TAXPAYER"]["TAXPAYER_NUM"], *number)
                    }
                }
            }
            Details::Contact { phone, person } => {
                assert_eq!(expected["CONTACTS"]["PHONE_NUMBER"], *phone);
                assert_eq!(expected["CONTACTS"]["CONTACT_PERSON"], *person);
            }
        }
    }
    assert!(to_vec(&companies).unwrap() == corpus_bytes(file));
}

#[test]
#[ignore = "needs the corpus"]
fn purchase_orders_have_three_record_types_and_left_aligned_digits() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Location(#[flatfile(pic = "9(4)")] Option<u16>, #[flatfile(pic = "9(8)")] u32);
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "\r\n", by = kind)]
    enum Line {
        #[flatfile(when = "H1")]
        Order {
            #[flatfile(pic = "X(2)")]
            kind: String,
            #[flatfile(pic = "99v999")]
            sequence: Decimal,
            #[flatfile(pic = "9(10)")]
            vendor: u64,
            #[flatfile(pic = "9(12)", align = "left")]
            number: u64,
            #[flatfile(pic = "X(6)", filler_after = 8)]
            entered: String,
            #[flatfile(pic = "X(45)")]
            terms: String,
        },
        #[flatfile(when = "D1")]
        Product {
            #[flatfile(pic = "xx")]
            kind: String,
            #[flatfile(pic = "9(5)V9999")]
            quantity: Decimal,
            #[flatfile(pic = "9(9)V9999")]
            cost: Decimal,
            #[flatfile(pic = "9(13)", filler_after = 1)]
            article: u64,
            #[flatfile(pic = "9(8)")]
            product: u32,
            #[flatfile(pic = "X(25)")]
            filler: String,
            #[flatfile(pic = "X(15)")]
            keys: [String; 2],
            #[flatfile(pic = "X(50)")]
            name: String,
        },
        #[flatfile(when = "S1")]
        Locations {
            #[flatfile(pic = "xx")]
            kind: String,
            #[flatfile(flatten)]
            locations: [Location; 10],
        },
    }
    let file = "cobol-jrecord/Ams_PODownload_20041231.txt";
    let lines = records::<Line>(file);
    let numbers = lines.iter().filter_map(|line| match line {
        Line::Order { number, .. } => Some(*number),
        _ => None,
    });
    let expected = [286225, 222227, 222243, 294915, 294987, 295139, 303662, 304100];
    assert_eq!((lines.len(), numbers.collect::<Vec<_>>()), (70, expected.into()));
    let [_, Line::Product { quantity, product, .. }, Line::Locations { locations, .. }, ..] =
        &lines[..]
    else {
        panic!("{lines:?}")
    };
    assert_eq!((*quantity, *product), (Decimal::from(7), 43314531));
    assert_eq!(locations[6..8], [Location(Some(5072), 1), Location(None, 0)]);

    // Two orders are padded with zeros, and one line has blanks beyond its record.
    let expected = String::from_utf8(corpus_bytes(file))
        .unwrap()
        .replace("6228000000222227", "6228222227      ")
        .replace("6228000000222243", "6228222243      ")
        .replace("000     \r\n", "000\r\n");
    assert_eq!(String::from_utf8(to_vec(&lines).unwrap()).unwrap(), expected);
}
