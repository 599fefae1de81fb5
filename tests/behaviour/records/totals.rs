//! Control totals: checked on read and write, and filled in.

use super::{Payment, errors};
use crate::support::{assert_both_ways, assert_mentions, read_error};
use flatfile::ErrorKind::{Row, Totals, Value};
use flatfile::FlatFile;
use rust_decimal::Decimal;

#[test]
fn a_wrong_total_gives_both_figures() {
    let error = read_error::<Payment>("H\nD|5\nD|7\nT|2|13\n");
    assert_eq!((error.kind(), error.line(), error.field()), (Totals, Some(4), Some("cents")));
    assert_mentions(&error, &["Trailer says 13", "sum to 12"]);
}

#[test]
fn each_wrong_total_of_a_record_is_reported() {
    let error = read_error::<Payment>("H\nD|-5\nT|2|5\n");
    let [other] = error.others() else { panic!("{error}") };
    assert_mentions(&error, &["line 3", "`rows`", "says 2", "number 1"]);
    assert_mentions(other, &["line 3", "`cents`", "says 5", "sum to -5"]);
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
struct Money {
    amount: Option<Decimal>,
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(tag = "S")]
struct Sale {
    account: u64,
    #[flatfile(flatten)]
    money: Money,
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(tag = "R")]
struct Refund(Decimal);

impl Refund {
    fn signed(&self) -> Decimal {
        -self.0
    }
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
enum Journal {
    Sale(Sale),
    Refund(Refund),
    #[flatfile(tag = "Z")]
    #[flatfile(totals(
        lines = count(Sale, Refund, Close) % 4,
        net = sum(Sale.money.amount, Refund.signed()),
        hash = sum(Sale.account) % 100,
    ))]
    Close {
        lines: u8,
        net: Decimal,
        hash: u8,
    },
}

fn sale(account: u64, amount: &str) -> Journal {
    Journal::Sale(Sale { account, money: Money { amount: amount.parse().ok() } })
}

fn close(lines: u8, net: &str, hash: u8) -> Journal {
    Journal::Close { lines, net: net.parse().unwrap(), hash }
}

#[test]
fn totals_take_nested_fields_methods_and_a_modulus_and_start_again() {
    let refund = Journal::Refund(Refund("0.125".parse().unwrap()));
    let records = [sale(160, "1.5"), sale(75, ""), refund, close(0, "1.375", 35), close(1, "0", 0)];
    assert_both_ways(&records, "S,160,1.5\nS,75,\nR,0.125\nZ,0,1.375,35\nZ,1,0,0\n");

    let mut writer = Journal::writer(Vec::new());
    for record in records {
        let is_control = matches!(record, Journal::Close { .. });
        let mut filled = if is_control { close(9, "9", 9) } else { record.clone() };
        writer.fill_totals(&mut filled).unwrap();
        assert_eq!(filled, record);
        writer.write(&filled).unwrap();
    }
    writer.finish().unwrap();
}

#[test]
fn decimals_compare_by_value() {
    assert_eq!(errors::<Journal>("S,1,1.50\nZ,2,1.5,1\nS,1,2\nZ,2,2.000,1\n"), []);
    assert_mentions(&read_error::<Journal>("S,1,1.50\nZ,2,1.501,1\n"), &["1.501", "1.50"]);
}

#[test]
fn counted_records_after_the_last_control_record_are_an_error() {
    assert_eq!(errors::<Journal>(""), []);
    assert_eq!(errors::<Journal>("Z,1,0,0\nS,1,1\n"), [(Totals, 3)]);
    assert_mentions(&flatfile::to_vec(&[sale(1, "1")]).unwrap_err(), &["Close"]);
    let limited = Journal::options().limit(1).reader(&b"S,1,1\n"[..]).unwrap();
    assert_eq!(limited.map(Result::unwrap).count(), 1);
}

#[test]
fn a_bad_record_does_not_hide_that_the_control_record_is_missing() {
    assert_eq!(errors::<Journal>("S,1,1\nS,x,1\n"), [(Value, 2), (Totals, 3)]);
    assert_eq!(errors::<Journal>("?,1,1\nS,1,1\n"), [(Row, 1), (Totals, 3)]);
    assert_eq!(errors::<Journal>("S,1,1\n?,2,1,1\n"), [(Row, 2)]);
}

#[test]
fn totals_that_span_a_bad_record_are_left_unchecked_with_a_warning() {
    let input = "S,1,x\nZ,2,5,1\nS,1,1\nZ,2,5,1\n";
    let mut warnings = Vec::new();
    let options = Journal::options().max_errors(1);
    let options = options.on_warning(|warning| warnings.push((warning.kind(), warning.line())));
    let results: Vec<_> = options.reader(input.as_bytes()).unwrap().collect();
    let [Ok(_), Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((error.kind(), error.line()), (Totals, Some(4)));
    assert_eq!(warnings, [(Value, Some(1)), (Totals, Some(2))]);
}

#[test]
fn overflow_is_an_error() {
    #[derive(FlatFile, Debug)]
    enum Huge {
        #[flatfile(tag = "V")]
        Value { value: i128 },
        #[flatfile(tag = "T", totals(sum = sum(Value.value)))]
        Total { sum: i128 },
    }

    let input = format!("V,{0}\nV,{0}\nT,-2\n", i128::MAX);
    assert_mentions(&read_error::<Huge>(input), &["overflows"]);

    let mut writer = Payment::writer(Vec::new());
    writer.write(&Payment::Header).unwrap();
    (0..256).for_each(|_| writer.write(&Payment::Detail { cents: 1 }).unwrap());
    let mut trailer = Payment::Trailer { rows: 0, cents: 256 };
    assert_mentions(&writer.fill_totals(&mut trailer).unwrap_err(), &["`rows`", "256"]);
    assert_eq!(writer.write(&trailer).unwrap_err().kind(), Totals);
}

#[test]
fn a_refused_record_is_not_counted() {
    let mut writer = Journal::options().max_record_bytes(12).writer(Vec::new()).unwrap();
    writer.write(&sale(1, "2")).unwrap();
    writer.write(&sale(u64::MAX, "3")).unwrap_err();
    assert_mentions(&writer.write(&close(2, "5", 1)).unwrap_err(), &["says 5", "sum to 2"]);
    writer.write(&close(2, "2", 1)).unwrap();
    assert_eq!(writer.finish().unwrap(), b"S,1,2\nZ,2,2,1\n");
}

#[test]
fn totals_that_are_known_to_be_wrong_can_be_read_and_written() {
    let (input, options) =
        (b"S,1,1\nZ,7,7,7\nS,x,1\nZ,7,7,7\nS,1,1\n", || Journal::options().check_totals(false));
    let mut warnings = 0;
    let reader = options().on_warning(|_| warnings += 1).reader(&input[..]).unwrap();
    let (good, bad): (Vec<_>, Vec<_>) = reader.partition(Result::is_ok);
    assert_eq!((good.len(), bad.len(), warnings), (4, 1, 0));

    let mut writer = options().writer(Vec::new()).unwrap();
    good.into_iter().for_each(|record| writer.write(&record.unwrap()).unwrap());
    assert_eq!(writer.finish().unwrap(), b"S,1,1\nZ,7,7,7\nZ,7,7,7\nS,1,1\n");
}

#[test]
fn totals_add_up_across_many_blocks() {
    let details: String = (1..=30_000).map(|number| format!("S,{number},0.01\n")).collect();
    let input = |net| format!("{details}Z,1,{net},0\n");
    assert_eq!(flatfile::from_slice::<Journal>(input("300")).unwrap().len(), 30_001);
    assert_eq!(flatfile::from_slice::<Journal>(input("299.99")).unwrap_err().kind(), Totals);
}

#[test]
fn a_rejected_control_record_warns_that_its_totals_are_unchecked() {
    #[derive(FlatFile, Debug)]
    enum File {
        #[flatfile(tag = "I")]
        Item { cents: u8 },
        #[flatfile(tag = "E", totals(rows = count(Item), cents = sum(Item.cents)))]
        End { rows: u8, cents: u8 },
    }

    let mut kinds = Vec::new();
    let options = File::options().max_errors(1).on_warning(|warning| kinds.push(warning.kind()));
    assert_eq!(options.reader(&b"I,1\nE,9"[..]).unwrap().map(Result::unwrap).count(), 1);
    assert_eq!(kinds, [Row, Totals]);
}
