//! The terms and operators of `totals`.

use super::{errors, filled, report};
use crate::support::{assert_mentions, read, read_error, write_error};
use flatfile::ErrorKind::Totals;
use flatfile::FlatFile;
use rust_decimal::Decimal;

/// A file of one row `a,b,result`, whose result must equal the expression.
macro_rules! assert_works_out {
    ($number:ty: $($expression:tt)*) => {{
        #[derive(FlatFile, Debug)]
        #[flatfile(totals(result = $($expression)*))]
        struct R {
            a: $number,
            b: $number,
            result: $number,
        }

        |a: &str, b: &str, due: Option<&str>| {
            let (a, b, one) = (a.parse().unwrap(), b.parse().unwrap(), <$number>::from(1));
            let mut record = R { a, b, result: one };
            let outcome = R::writer(Vec::new()).fill_totals(&mut record);
            let Some(due) = due else {
                assert_mentions(&outcome.unwrap_err(), &["`result`", "overflows"]);
                return assert_mentions(&read_error::<R>(format!("{a},{b},0")), &["overflows"]);
            };
            outcome.unwrap();
            assert_eq!(record.result, due.parse::<$number>().unwrap());
            assert_eq!(errors::<R>(format!("{a},{b},{due}")), []);
            assert_eq!(errors::<R>(format!("{a},{b},{}", record.result - one)), [(Totals, 1)]);
        }
    }};
}

#[test]
fn operators_have_the_precedence_and_the_remainder_of_rust() {
    assert_works_out!(i64: sum(R.a) + sum(R.b) * 3)("2", "5", Some("17"));
    assert_works_out!(i64: (sum(R.a) + sum(R.b)) * 3)("2", "5", Some("21"));
    assert_works_out!(i64: 100 - sum(R.a) - sum(R.b))("2", "5", Some("93"));
    assert_works_out!(i64: sum(R.a) * sum(R.b) % 7 * 2)("4", "5", Some("12"));
    let remainder = assert_works_out!(i64: sum(R.a) + sum(R.b) % 7);
    remainder("10", "9", Some("12"));
    remainder("0", "-9", Some("-2"));
    let distance = assert_works_out!(i64: abs(sum(R.a) - sum(R.b)));
    distance("2", "5", Some("3"));
    distance("5", "2", Some("3"));
    let tens = assert_works_out!(i64: div_ceil(sum(R.a, R.b), 10));
    for (a, due) in [("0", "0"), ("1", "1"), ("10", "1"), ("11", "2"), ("-9", "0"), ("-11", "-1")] {
        tens(a, "0", Some(due));
    }
}

#[test]
fn decimals_are_worked_out_exactly() {
    assert_works_out!(Decimal: sum(R.a) * sum(R.b) - 1)("1.25", "0.2", Some("-0.75"));
    assert_works_out!(Decimal: sum(R.a, R.b) % 2)("5.25", "0.1", Some("1.35"));
    assert_works_out!(Decimal: div_ceil(sum(R.a, R.b), 2))("4", "0.001", Some("3"));
}

#[test]
fn a_total_with_more_trailing_zeros_than_a_decimal_holds_still_fits() {
    let product = assert_works_out!(Decimal: sum(R.a) * sum(R.b));
    product("1.500000000000000", "2.000000000000000", Some("3"));
    product("1.50000000000000000000", "2.00000000000000000000", Some("3"));
}

#[test]
fn overflow_in_any_operator_is_an_error() {
    let (most, least) = (&i128::MAX.to_string(), &i128::MIN.to_string());
    assert_works_out!(i128: sum(R.a) + sum(R.b))(most, "1", None);
    assert_works_out!(i128: sum(R.a) - sum(R.b))(least, "1", None);
    assert_works_out!(i128: sum(R.a) * sum(R.b) % 10)(most, "2", None);
    assert_works_out!(i128: abs(sum(R.a, R.b)))(least, "0", None);
    assert_works_out!(i128: div_ceil(sum(R.a, R.b), 1))(most, "0", Some(most));
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
enum Lot {
    #[flatfile(tag = "H", totals(number = Head.number + 1))]
    Head { number: u8, name: String },
    #[flatfile(tag = "I")]
    #[flatfile(totals(name = Head.name, running = sum(Item.cents since Head)))]
    Item { name: String, cents: i32, is_urgent: bool, running: i64 },
    #[flatfile(tag = "N")]
    #[flatfile(totals(
        in_lot = count(* since Head),
        items = count(Item since start),
        urgent = sum(Item.is_urgent since start),
    ))]
    Note { in_lot: u32, items: u32, urgent: u32 },
}

const LOTS: &str = "H,7,a\nI,a,5,true,5\nI,a,-2,false,3\nN,3,2,1\nH,8,b\nN,1,2,1\nI,b,4,true,4\n";

fn item(cents: i32, is_urgent: bool) -> Lot {
    Lot::Item { name: "?".into(), cents, is_urgent, running: 0 }
}

#[test]
fn terms_with_since_and_earlier_fields_are_filled_in_and_demand_no_control_record() {
    let head = |name: &str| Lot::Head { number: 7, name: name.into() };
    let note = || Lot::Note { in_lot: 0, items: 0, urgent: 0 };
    let records =
        [head("a"), item(5, true), item(-2, false), note(), head("b"), note(), item(4, true)];
    assert_eq!(filled(records), LOTS);
    assert_eq!(read::<Lot>(LOTS).len(), 7);
}

#[test]
fn a_wrong_field_gives_the_expression_and_both_values() {
    for (good, bad, words) in [
        ("H,8", "H,9", ["line 5", "says 9", "`Head.number + 1` is 8"]),
        ("I,b", "I,a", ["line 7", "says \"a\"", "`Head.name` is \"b\""]),
        ("false,3", "false,4", ["line 3", "says 4", "sum to 3 by `sum(Item.cents since Head)`"]),
        ("N,1,2", "N,2,2", ["line 6", "says 2", "number 1 by `count(* since Head)`"]),
        ("N,1,2", "N,1,0", ["line 6", "says 0", "number 2 by `count(Item since start)`"]),
        ("N,3,2,1", "N,3,2,2", ["line 4", "says 2", "sum to 1"]),
    ] {
        let error = read_error::<Lot>(LOTS.replace(good, bad));
        assert_eq!(error.kind(), Totals);
        assert_mentions(&error, &words);
    }
}

#[test]
fn a_field_of_a_record_that_has_not_come_is_an_error() {
    let words = ["no Head comes before this Item", "`Head.name`"];
    assert_mentions(&read_error::<Lot>("I,a,5,true,5\n"), &words);
    assert_mentions(&write_error(item(0, true)), &words);
    assert_mentions(&Lot::writer(Vec::new()).fill_totals(&mut item(0, true)).unwrap_err(), &words);
}

#[test]
fn every_term_starts_again_with_each_file() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a", "b", "c"].map(|name| folder.path().join(name));
    for (path, text) in paths.iter().zip([LOTS, LOTS, "I,b,4,true,4\n"]) {
        std::fs::write(path, text).unwrap();
    }
    let outcomes: Vec<_> = Lot::options().open_all(&paths).unwrap().collect();
    assert_eq!(outcomes.iter().position(Result::is_err), Some(14));
    assert_mentions(outcomes[14].as_ref().unwrap_err(), &["no Head"]);
}

#[test]
fn a_struct_that_is_a_whole_file_numbers_its_lines_and_carries_a_balance() {
    #[derive(FlatFile, Debug)]
    #[flatfile(header, totals(line = count(* since start), before = Row.before + Row.cents))]
    struct Row {
        line: u32,
        before: i32,
        cents: i32,
    }

    let file = filled([5, -2, 1].map(|cents| Row { line: 0, before: 100, cents }));
    assert_eq!(file, "line,before,cents\n1,100,5\n2,105,-2\n3,103,1\n");
    assert_eq!(errors::<Row>(&file), []);
    assert_eq!(errors::<Row>(file.replace("3,103", "4,103")), [(Totals, 4)]);
    assert_eq!(errors::<Row>(file.replace("2,105", "2,106")), [(Totals, 3)]);
}

#[test]
fn a_repeated_number_may_change_its_type_but_not_its_value() {
    #[derive(FlatFile, Debug)]
    enum File {
        #[flatfile(tag = "H")]
        Head { id: u32 },
        #[flatfile(tag = "T", totals(id = Head.id, rows = count(*)))]
        Tail { id: u8, rows: u8 },
    }

    assert_eq!(filled([File::Head { id: 200 }, File::Tail { id: 0, rows: 0 }]), "H,200\nT,200,2\n");
    assert_eq!(errors::<File>("H,257\nT,1,2\n"), [(Totals, 2)]);
    assert_eq!(errors::<File>("H,1\nT,1,2\nH,1\n"), [(Totals, 4)]);
    let mut writer = File::writer(Vec::new());
    writer.write(&File::Head { id: 257 }).unwrap();
    let error = writer.fill_totals(&mut File::Tail { id: 0, rows: 0 }).unwrap_err();
    assert_mentions(&error, &["257", "does not fit"]);
}

#[test]
fn a_blank_total_is_not_said_to_be_zero() {
    #[derive(FlatFile, Debug)]
    enum File {
        #[flatfile(tag = "I")]
        Item { cents: u8 },
        #[flatfile(tag = "T", totals(cents = sum(Item.cents)))]
        Tail { cents: Option<u8> },
    }

    assert_mentions(&read_error::<File>("I,5\nT,\n"), &["leaves it blank", "sum to 5"]);
}

#[test]
fn threads_check_a_long_file_as_one_reader_does() {
    let lot = |number: u32| {
        let items: String = (1..=400).map(|n| format!("I,n{number},2,true,{}\n", 2 * n)).collect();
        format!("H,{number},n{number}\n{items}N,401,{0},{0}\n", 400 * number)
    };
    let file: String = (1..=100).map(lot).collect();
    let file = file.replace("I,n40,2,true,20\n", "I,n41,2,true,20\n").replace("H,60,", "H,x,");
    let (_, errors, warnings) = report::<Lot>(|options| options, &(file + "N,402,7,7\n"));
    let lines: Vec<_> = errors.iter().map(|error| error.line().unwrap()).collect();
    assert_eq!(lines, [39 * 402 + 11, 59 * 402 + 1, 100 * 402 + 1]);
    assert!(warnings.iter().all(|warning| warning.contains("unchecked")) && !warnings.is_empty());
}
