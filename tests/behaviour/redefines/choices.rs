//! REDEFINES that a field selects.

use crate::support::{assert_both_ways, assert_mentions, outcomes, read, read_error, write_error};
use flatfile::{ErrorKind, Field, FlatFile};

#[derive(FlatFile, Debug, PartialEq, Clone)]
#[flatfile(fixed)]
struct Customer {
    #[flatfile(pic = "X(6)")]
    name: String,
}

#[derive(FlatFile, Debug, PartialEq, Clone)]
#[flatfile(fixed)]
struct Account {
    #[flatfile(pic = "9(3)")]
    balance: u32,
}

#[derive(FlatFile, Debug, PartialEq, Clone)]
enum Body {
    #[flatfile(when = "C")]
    Customer(Customer),
    #[flatfile(when = ["A", "1"..="5"])]
    Account(Account),
    #[flatfile(other)]
    Unknown(Vec<u8>),
}

fn customer(name: &str) -> Body {
    Body::Customer(Customer { name: name.into() })
}

fn account(balance: u32) -> Body {
    Body::Account(Account { balance })
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Export(#[flatfile(pic = "X")] String, #[flatfile(flatten, by = 0, reserve)] Body);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Ragged(#[flatfile(pic = "X")] String, #[flatfile(flatten, by = 0)] Body);

#[test]
fn the_selector_chooses_and_the_widest_variant_gives_the_room() {
    let unknown = Body::Unknown(b"any th".into());
    let records = [("C", customer("Ann")), ("A", account(7)), ("3", account(12)), ("6", unknown)];
    let records = records.map(|(kind, body)| Export(kind.into(), body));
    assert_both_ways(&records, "CAnn   \nA007   \n3012   \n6any th\n");
    assert_eq!(Export::LAYOUT.record_length(), Some(7));
    assert_eq!(read::<Export>("A007xyz\n"), [Export("A".into(), account(7))]);
}

#[test]
fn a_last_choice_is_as_long_as_its_variant() {
    let records = [
        ("C", customer("Ann")),
        ("A", account(7)),
        ("?", Body::Unknown(b"of any length".into())),
        ("!", Body::Unknown(vec![])),
    ];
    assert_both_ways(
        &records.map(|(kind, body)| Ragged(kind.into(), body)),
        "CAnn   \nA007\n?of any length\n!\n",
    );
    assert_mentions(&read_error::<Ragged>("A007xyz\n"), &["has 7 bytes", "has 4", "`reserve`"]);

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed, terminator = "")]
    struct Unlined(#[flatfile(pic = "X")] String, #[flatfile(flatten, by = 0)] Body);
    let records =
        [("A", account(7)), ("?", Body::Unknown(b"widest".into())), ("C", customer("Ann"))];
    assert_both_ways(&records.map(|(kind, body)| Unlined(kind.into(), body)), "A007?widestCAnn   ");
}

#[test]
fn the_writer_refuses_a_selector_that_disagrees() {
    assert_mentions(
        &write_error(Export("C".into(), account(7))),
        &["field `0`", "\"C\" chooses `Customer`, but `1` is `Account`"],
    );
    assert_mentions(
        &write_error(Export("A".into(), Body::Unknown(b"007   ".into()))),
        &["chooses `Account`"],
    );
    assert_mentions(
        &write_error(Export("?".into(), Body::Unknown(b"short".into()))),
        &["5 bytes", "6"],
    );
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
struct Key {
    #[flatfile(pic = "9(2)")]
    id: u8,
    #[flatfile(pic = "S9(3) COMP-3", rename = "KIND")]
    kind: i16,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed)]
enum Cell {
    #[flatfile(when = [-9..=-1, 100])]
    Word {
        #[flatfile(width = 2)]
        word: String,
    },
    #[flatfile(when = 0, literal(start = 1, value = "#"))]
    Digit {
        #[flatfile(width = 1)]
        digit: u8,
    },
    #[flatfile(when = 1)]
    Nothing,
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, terminator = "")]
struct Keyed {
    #[flatfile(flatten)]
    key: Key,
    #[flatfile(flatten, by = key.kind)]
    cells: [Cell; 2],
}

#[test]
fn integers_are_compared_by_value_and_choices_stand_in_arrays() {
    let word = |word: &str| Cell::Word { word: word.into() };
    let records = [
        Keyed { key: Key { id: 1, kind: -3 }, cells: [word("ab"), word("c")] },
        Keyed {
            key: Key { id: 2, kind: 0 },
            cells: [Cell::Digit { digit: 4 }, Cell::Digit { digit: 5 }],
        },
        Keyed { key: Key { id: 3, kind: 1 }, cells: [Cell::Nothing, Cell::Nothing] },
    ];
    assert_both_ways(&records, b"01\x00\x3Dabc 02\x00\x0C#4#503\x00\x1C    ");
    assert_eq!(read::<Keyed>(b"03\x00\x1F....")[0], records[2]);
    assert_mentions(&read_error::<Keyed>(b"02\x00\x0C#4-5"), &["the literal \"#\""]);
}

#[test]
fn an_unknown_selector_is_one_error_and_the_next_record_reads() {
    let outcomes = outcomes::<Keyed>(b"01\x00\x1C    02\x04\x2C    03\x00\x1C    ");
    let [Ok(_), Err(error), Ok(_)] = &outcomes[..] else { panic!("{outcomes:?}") };
    assert_eq!(
        (error.kind(), error.field(), error.others().len()),
        (ErrorKind::Value, Some("KIND"), 0)
    );
    assert_mentions(
        error,
        &["\"42\" chooses no variant of `Cell`", "04 2C at offset 10", "-9..=-1, 100 (Word)"],
    );
}

#[derive(Field, Debug, PartialEq)]
enum Sort {
    #[flatfile(rename = "C", alias = "K")]
    Customer,
    #[flatfile(rename = "A")]
    Account,
}

#[derive(FlatFile, Debug, PartialEq)]
enum Party {
    #[flatfile(when = "C")]
    Customer(Customer),
    #[flatfile(when = "A")]
    Account(Account),
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header)]
struct Listed {
    sort: Sort,
    #[flatfile(flatten, by = sort)]
    party: Party,
    last: u8,
}

#[test]
fn a_delimited_file_has_the_columns_of_all_variants() {
    let records = [
        Listed {
            sort: Sort::Customer,
            party: Party::Customer(Customer { name: "Ann".into() }),
            last: 1,
        },
        Listed { sort: Sort::Account, party: Party::Account(Account { balance: 7 }), last: 2 },
    ];
    assert_both_ways(&records, "sort,name,balance,last\nC,Ann,,1\nA,,7,2\n");
    assert_eq!(read::<Listed>("last,balance,name,sort\n1,,Ann,K\n2,7,,A\n"), records);
    let error = read_error::<Listed>("sort,name,balance,last\nC,Ann,,1\nC,Ann,7,1\n");
    assert_mentions(&error, &["line 3", "field `balance`", "\"7\"", "not chosen"]);
}

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(fixed, by = kind, order = "Head Item* Rest?", record_length = 4)]
enum Line {
    #[flatfile(when = 0)]
    Head {
        #[flatfile(width = 2)]
        text: String,
        #[flatfile(width = 2)]
        kind: u8,
    },
    #[flatfile(when = 1..=20, totals(number = count(Item since start)))]
    Item {
        #[flatfile(width = 2)]
        number: u8,
        #[flatfile(width = 2)]
        kind: u8,
    },
    #[flatfile(other)]
    Rest(Vec<u8>),
}

#[test]
fn a_selector_chooses_the_record_types_of_a_whole_file() {
    let (head, item) =
        (|| Line::Head { text: "ab".into(), kind: 0 }, |number, kind| Line::Item { number, kind });
    assert_both_ways(
        &[head(), item(1, 7), item(2, 7), item(3, 20), Line::Rest(b"xy21".into())],
        "ab 0\n 1 7\n 2 7\n 320\nxy21\n",
    );
    assert_eq!(read::<Line>("ab00\n 107\n"), [head(), item(1, 7)]);
    assert_eq!(read_error::<Line>("ab 0\n 1 7\nab 0\n").kind(), ErrorKind::Order);
    assert_eq!(read_error::<Line>("ab 0\n 1 7\n 1 7\n").kind(), ErrorKind::Totals);
    assert!(flatfile::to_vec(&[head(), item(1, 7), item(2, 21)]).is_err());
}

#[test]
fn ranges_of_text_follow_the_encoding() {
    #[derive(FlatFile, Debug, PartialEq)]
    enum Class {
        #[flatfile(when = "A"..="z")]
        Letter,
        #[flatfile(when = "0"..="9")]
        Digit,
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Classed(#[flatfile(width = 1)] char, #[flatfile(flatten, by = 0)] Class);
    assert_both_ways(&[Classed('_', Class::Letter), Classed('4', Class::Digit)], "_\n4\n");
    let error = Classed::options().encoding("ibm037").reader(&b""[..]).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Options);
    assert_mentions(&error, &["\"A\"..=\"z\"", "backwards"]);
}

#[test]
fn ranges_that_overlap_only_in_ebcdic_are_refused_there() {
    #[derive(FlatFile, Debug, PartialEq)]
    enum Class {
        #[flatfile(when = "A"..="Z")]
        Capital,
        #[flatfile(when = "}")]
        Brace,
    }
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Classed(#[flatfile(width = 1)] char, #[flatfile(flatten, by = 0)] Class);

    assert_both_ways(&[Classed('}', Class::Brace), Classed('Q', Class::Capital)], "}\nQ\n");
    let error = Classed::options().encoding("ibm037").reader(&b""[..]).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Options);
    assert_mentions(&error, &["Capital", "Brace"]);
}

#[test]
fn the_layout_shows_each_variant() {
    let table = "\
Export: fixed width, 7 long
start  end  width  name       type
    1    1      1  0          String, pic X
    2    7      6  Customer   1, when 0 is \"C\"
    2    7      6    name     String, pic X(6)
    2    4      3  Account    1, when 0 is \"A\", \"1\"..=\"5\"
    2    4      3    balance  u32, pic 9(3)
    2    7      6  Unknown    1, when 0 is any other
    2    7      6    Unknown  Vec<u8>
";
    assert_eq!(Export::LAYOUT.to_string(), table);
}

/// Writes the good records three times over, and gives the detours of the last time.
#[track_caller]
fn later_detours<T: FlatFile>(good: &[T], bad: &[T], bytes: &str) -> u64 {
    let (mut writer, mut detours) = (T::writer(Vec::new()), 0);
    for _ in 0..3 {
        bad.iter().for_each(|record| assert!(writer.write(record).is_err()));
        detours = writer.__detours();
        good.iter().for_each(|record| writer.write(record).unwrap());
    }
    detours = writer.__detours() - detours;
    assert_eq!(String::from_utf8(writer.finish().unwrap()).unwrap(), bytes.repeat(3));
    detours
}

#[test]
fn the_fast_writer_takes_choices_and_still_refuses_a_wrong_selector() {
    let export = |kind: &str, body| Export(kind.into(), body);
    let good = [export("C", customer("Ann")), export("A", account(7)), export("3", account(12))];
    let bad = [export("C", account(7)), export("3", customer("Ann")), export("", account(7))];
    assert_eq!(later_detours(&good, &bad, "CAnn   \nA007   \n3012   \n"), 0);

    #[derive(FlatFile)]
    #[flatfile(fixed, by = kind)]
    enum Entry {
        #[flatfile(when = 1)]
        Short {
            #[flatfile(width = 1)]
            kind: u8,
        },
        #[flatfile(when = 2..=3)]
        Long {
            #[flatfile(width = 1)]
            kind: u8,
            #[flatfile(width = 1)]
            mark: char,
        },
    }
    let long = |kind| Entry::Long { kind, mark: 'x' };
    let (good, bad) = (
        [Entry::Short { kind: 1 }, long(2), long(3)],
        [Entry::Short { kind: 2 }, long(1), long(4)],
    );
    assert_eq!(later_detours(&good, &bad, "1\n2x\n3x\n"), 0);
}
