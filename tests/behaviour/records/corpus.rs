//! Other projects' bank and host files, the former through the examples' layouts.

#[allow(dead_code, reason = "only the layout is used")]
#[path = "../../../examples/nacha.rs"]
mod nacha;
#[allow(dead_code, reason = "only the layout is used")]
#[path = "../../../examples/zengin.rs"]
mod zengin;

use crate::support::{corpus, corpus_bytes, read, run_example};
use flatfile::{ErrorKind, FlatFile, Options, Owned};
use nacha::Ach;
use rust_decimal::Decimal;
use serde_json::{Value, json};
use zengin::Zengin;

fn text(file: &str) -> String {
    String::from_utf8(corpus_bytes(file)).unwrap()
}

const FULL_WIDTH: [&str; 7] = [
    "ccd-debit",
    "ctx-debit",
    "ppd-credit",
    "ppd-mixedDebitCredit",
    "return-WEB",
    "web-credit",
    "web-debit",
];

/// For files whose lines have lost their trailing blanks, or run on.
#[derive(FlatFile, Debug)]
#[flatfile(fixed, line_sequential, extra_columns = "ignore")]
#[flatfile(order = "FileHeader (BatchHeader Entry+ BatchControl)* FileControl Padding*")]
enum RaggedAch {
    FileHeader(nacha::FileHeader),
    BatchHeader(nacha::BatchHeader),
    Entry(nacha::Entry),
    #[flatfile(totals(
        entries = count(Entry),
        hash = sum(Entry.routing) % 10_000_000_000,
        debits = sum(Entry.debit()),
        credits = sum(Entry.credit()),
    ))]
    BatchControl(nacha::BatchControl),
    #[flatfile(totals(
        batches = count(BatchHeader),
        entries = count(Entry),
        hash = sum(Entry.routing) % 10_000_000_000,
        debits = sum(Entry.debit()),
        credits = sum(Entry.credit()),
    ))]
    FileControl(nacha::FileControl),
    #[flatfile(tag = "9999999999")]
    Padding,
}

/// The file reads, and no longer does once any one digit of any amount is changed.
fn assert_amounts_are_guarded<T: Owned>(options: fn() -> Options<'static, T>, rows: &[&str]) {
    // Under `strict`, the file's totals that a bad batch leaves unchecked would be a second error.
    let errors = |input: &[u8]| -> Vec<_> {
        options().strict(false).reader(input).unwrap().filter_map(Result::err).collect()
    };
    let (whole, mut start) = (rows.concat().into_bytes(), 0);
    options().reader(&whole[..]).unwrap().collect::<Result<Vec<_>, _>>().unwrap();
    for row in rows {
        let amounts = match row.as_bytes() {
            [b'6', ..] => 29..39,
            [b'8', ..] => 20..44,
            [b'9', b'0', ..] => 31..55,
            _ => 0..0,
        };
        for at in amounts {
            let mut changed = whole.clone();
            changed[start + at] ^= 1;
            let kinds: Vec<_> = errors(&changed).iter().map(flatfile::Error::kind).collect();
            assert_eq!(kinds, [ErrorKind::Totals], "column {} of {row}", at + 1);
        }
        start += row.len();
    }
}

#[test]
#[ignore = "needs the corpus"]
fn nacha_files_read_and_any_changed_amount_is_caught() {
    let ach = |name: &str| text(&format!("nacha-moov/{name}.ach"));
    for text in FULL_WIDTH.map(ach) {
        assert_amounts_are_guarded(Ach::options, &text.split_inclusive('\n').collect::<Vec<_>>());
    }
    let ragged =
        ["ppd-debit", "short-line", "long-line", "FISERV-ZEROFILE-PIMRET825324_032720_110221"];
    for text in ragged.map(ach) {
        let rows: Vec<_> = text.split_inclusive('\n').collect();
        assert_amounts_are_guarded(RaggedAch::options, &rows);
    }
    // This one has no line ends, and lacks the five fillers that would make its block whole.
    let unterminated = ach("ppd-debit-fixedLength");
    let reader = Ach::options().terminator("").reader(unterminated.as_bytes()).unwrap();
    let outcomes: Vec<_> = reader.map(|outcome| outcome.is_ok()).collect();
    assert_eq!(outcomes, [true, true, true, true, true, false]);
    let unterminated = unterminated.replace('\n', &"9".repeat(5 * 94));
    let rows: Vec<_> =
        unterminated.as_bytes().chunks(94).map(|row| str::from_utf8(row).unwrap()).collect();
    assert_amounts_are_guarded(|| Ach::options().terminator(""), &rows);
}

#[test]
#[ignore = "needs the corpus"]
fn full_width_nacha_files_are_written_back_equal() {
    for name in FULL_WIDTH {
        let original = text(&format!("nacha-moov/{name}.ach"));
        let written =
            String::from_utf8(flatfile::to_vec(&read::<Ach>(&original)).unwrap()).unwrap();
        // One control record has its company's number at the right, which the layout trims.
        let original = original.replace("0 123456789 ", "0123456789  ");
        let original = original.replace("5 123456789 ", "5123456789  ");
        assert_eq!(written.lines().collect::<Vec<_>>(), original.lines().collect::<Vec<_>>());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_wrong_block_count_of_a_tax_payment_is_reported_after_its_misplaced_addenda() {
    let path = corpus("nacha-moov/txp-debit.ach");
    let errors: Vec<_> = Ach::open(&path).unwrap().filter_map(Result::err).collect();
    assert_eq!(errors.iter().map(|error| error.line().unwrap()).collect::<Vec<_>>(), [4, 5, 6]);
    let output = run_example("nacha", &["read", path.to_str().unwrap()]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert!(message.contains("says 2, but `div_ceil(count(* since start), 10)` is 1"), "{message}");
}

/// The values of a record, as the corpus lists them: with its tag and its filler.
fn zengin_values(record: &Zengin) -> String {
    let branch = |zengin::Branch { bank_code, bank_name, code, name }: &zengin::Branch| {
        format!("{bank_code:04}|{bank_name}|{code:03}|{name}")
    };
    match record {
        Zengin::Header(header) => format!(
            "1|{}|0|{:010}|{}|{:04}|{}|{}|{:07}|",
            header.kind,
            header.client_code,
            header.client_name,
            header.month_and_day,
            branch(&header.branch),
            header.account_type,
            header.account,
        ),
        Zengin::Transfer(transfer) => format!(
            "2|{}|{}|{}|{:07}|{}|{:010}|{}|{}|{}|{}|",
            branch(&transfer.branch),
            transfer.clearing_house,
            transfer.account_type,
            transfer.account,
            transfer.name,
            transfer.yen,
            transfer.novelty,
            transfer.customer_codes.join("|"),
            transfer.method,
            transfer.mark,
        ),
        Zengin::Trailer { count, yen } => format!("8|{count:06}|{yen:012}|"),
        Zengin::End { spare } => format!("9|{spare}"),
    }
}

#[test]
#[ignore = "needs the corpus"]
fn zengin_matches_every_expected_field_and_is_written_back_equal() {
    let values = |listing: &str| {
        let values = listing.lines().filter_map(|line| Some(line.split_once("] ")?.1));
        values.collect::<Vec<_>>().join("|").replace("(empty)", "")
    };
    let listing = text("zengin/sougou-furikomi.expected.txt");
    let expected: Vec<_> = listing.split("-- record").skip(1).map(values).collect();
    let original = corpus_bytes("zengin/sougou-furikomi.txt");
    let records = read::<Zengin>(&original);
    assert_eq!(records.iter().map(zengin_values).collect::<Vec<_>>(), expected);

    let mut writer = Zengin::options().terminator("\r").writer(Vec::new()).unwrap();
    records.iter().for_each(|record| writer.write(record).unwrap());
    assert_eq!(writer.finish().unwrap(), original);
}

#[test]
#[ignore = "needs the corpus"]
fn an_ebcdic_extract_with_binary_tags_matches_its_conversion() {
    #[derive(FlatFile, Debug)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "", record_length = 500)]
    #[flatfile(order = "Header (Main Address)*")]
    enum Client {
        #[flatfile(tag(start = 5, value = b"\0\0"))]
        Header {
            #[flatfile(pic = "9(9) COMP")]
            id: u32,
            #[flatfile(pic = "9(9) COMP", filler_after = 490)]
            count: u32,
        },
        #[flatfile(tag(start = 5, value = b"\0\x01"))]
        Main {
            #[flatfile(pic = "9(9) COMP")]
            id: u32,
            #[flatfile(pic = "X(30)")]
            name: String,
            #[flatfile(pic = "X(10)")]
            born: String,
            #[flatfile(pic = "X(10)")]
            education: String,
            #[flatfile(pic = "9(7)V99 COMP-3", filler_after = 439)]
            income: Decimal,
        },
        #[flatfile(tag(start = 5, value = b"\0\x02"))]
        Address {
            #[flatfile(pic = "9(9) COMP")]
            id: u32,
            #[flatfile(pic = "9(9) COMP")]
            number: u32,
            #[flatfile(pic = "X(40)", filler_after = 450)]
            street: String,
        },
    }

    let line = |client| match client {
        Client::Header { id, count } => format!("{id}|0|{count}|"),
        Client::Main { id, name, born, education, income } => {
            format!("{id}|1|{name}|{born}|{education}|{:0>10}|", income.to_string())
        }
        Client::Address { id, number, street } => format!("{id}|2|{number}|{street}|"),
    };
    let found: Vec<_> = read::<Client>(corpus_bytes("ebcdic-aws/CLIENT.EBCDIC.txt"))
        .into_iter()
        .map(line)
        .collect();
    assert_eq!(found.len(), 221);
    assert_eq!(found, text("ebcdic-aws/CLIENT.ASCII.txt").lines().collect::<Vec<_>>());
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, pad = [0x00, ' '])]
struct Company {
    #[flatfile(width = 10)]
    id: String,
    #[flatfile(width = 15)]
    name: String,
    #[flatfile(width = 25)]
    address: String,
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, encoding = "ibm037", rdw(little_endian), pad = [0x00, ' '])]
#[flatfile(order = "((Named | Numbered) Contact*)*")]
enum Segment {
    #[flatfile(tag = "C", tag(start = 56, value = "A"))]
    Named {
        #[flatfile(start = 6, flatten)]
        company: Company,
        #[flatfile(width = 8)]
        taxpayer: String,
    },
    #[flatfile(tag = "C", tag(start = 56, value = "N"))]
    Numbered {
        #[flatfile(start = 6, flatten)]
        company: Company,
        #[flatfile(pic = "9(8) COMP", filler_after = 4)]
        taxpayer: u32,
    },
    #[flatfile(tag = "P")]
    Contact {
        #[flatfile(start = 6, width = 10)]
        company: String,
        #[flatfile(width = 17)]
        phone: String,
        #[flatfile(width = 28)]
        person: String,
    },
}

#[test]
#[ignore = "needs the corpus"]
fn cobrix_segments_behind_little_endian_descriptors_match_their_json() {
    let segments =
        read::<Segment>(corpus_bytes("ebcdic-cobrix/test14/COMP.DETAILS.JUL02.DATA.dat"));
    let expected = text("ebcdic-cobrix/test14/test14.txt");
    assert_eq!((segments.len(), expected.lines().count()), (100, 60));
    for (segment, line) in segments.iter().zip(expected.lines()) {
        let line: Value = serde_json::from_str(line).unwrap();
        let (id, details, contacts) =
            (&line["COMPANY_ID"], &line["STATIC_DETAILS"], &line["CONTACTS"]);
        let assert_company = |company: &Company, key: &str, taxpayer: Value| {
            assert_eq!(
                json!([company.id, company.name, company.address, taxpayer]),
                json!([id, details["COMPANY_NAME"], details["ADDRESS"], details["TAXPAYER"][key]])
            );
        };
        match segment {
            Segment::Named { company, taxpayer } => {
                assert_company(company, "TAXPAYER_STR", json!(taxpayer))
            }
            Segment::Numbered { company, taxpayer } => {
                assert_company(company, "TAXPAYER_NUM", json!(taxpayer))
            }
            Segment::Contact { company, phone, person } => assert_eq!(
                json!([company, phone, person]),
                json!([id, contacts["PHONE_NUMBER"], contacts["CONTACT_PERSON"]])
            ),
        }
    }
}
