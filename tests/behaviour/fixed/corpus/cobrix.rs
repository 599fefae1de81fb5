//! Cobrix's mainframe files, against the JSON that it makes of them.

use super::{Cells, json_lines, records};
use crate::support::{assert_mentions, corpus_bytes, outcomes};
use flatfile::{FlatFile, from_slice, to_vec};
use rust_decimal::Decimal;
use serde_json::{Value, json};

#[test]
#[ignore = "needs the corpus"]
fn accounts_are_counted_within_reserved_slots() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Account(#[flatfile(pic = "X(24)")] String, #[flatfile(pic = "9(5) COMP-3")] u32);
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "", record_length = 2202)]
    struct Company {
        #[flatfile(pic = "S9(4) COMP")]
        id: i16,
        #[flatfile(pic = "X(10)")]
        name: String,
        #[flatfile(pic = "9(5) COMP-3")]
        number: u32,
        #[flatfile(pic = "X(15)")]
        client: String,
        #[flatfile(pic = "X(10)")]
        registration: String,
        #[flatfile(pic = "9(03) COMP-3")]
        len: u16,
        #[flatfile(flatten, count = len, max = 80, reserve)]
        accounts: Vec<Account>,
    }
    let companies = records::<Company>("ebcdic-cobrix/test1/example.bin");
    let expected = json_lines("ebcdic-cobrix/test1/test1.txt");
    assert_eq!((companies.len(), expected.len()), (10, 10));
    for (company, expected) in companies.iter().zip(expected) {
        let Company { id, name, number, client, registration, len, accounts } = company;
        // The fields that end in `_STR` and `_X` redefine packed ones as text.
        let account = |Account(number, kind): &Account| json!({"ACCOUNT_NUMBER": number, "ACCOUNT_TYPE_N": kind, "ACCOUNT_TYPE_X": ""});
        let found = json!({
            "ID": id,
            "COMPANY": {"SHORT_NAME": name, "COMPANY_ID_NUM": number, "COMPANY_ID_STR": ""},
            "METADATA": {
                "CLIENTID": client,
                "REGISTRATION_NUM": registration,
                "NUMBER_OF_ACCTS": len,
                "ACCOUNT": {"ACCOUNT_DETAIL": accounts.iter().map(account).collect::<Value>()},
            },
        });
        assert_eq!(found, expected);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn zoned_numbers_are_values_nulls_or_errors() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "", gap = 1, record_length = 80)]
    struct Row(
        #[flatfile(pic = "9(08)")] Option<u32>,
        #[flatfile(pic = "X(10)")] String,
        #[flatfile(pic = "X(08)")] String,
        #[flatfile(pic = "9(10)")] Option<u64>,
        #[flatfile(pic = "9(8)V9(2)")] Option<Decimal>,
        #[flatfile(pic = "A(10)")] String,
        #[flatfile(pic = "9(8).9(2)", filler_after = 7)] Decimal,
    );
    let mut rows = outcomes::<Row>(corpus_bytes("ebcdic-cobrix/test19/data.dat"));
    let expected = json_lines("ebcdic-cobrix/test19/test19.txt");
    assert_eq!(rows.len(), expected.len());

    // The last has letters in three numbers, for which Cobrix prints nothing.
    let error = rows.pop().unwrap().unwrap_err();
    assert_mentions(&error, &["\"ABCDE   \"", "offset 480"]);
    assert_eq!(error.others().len(), 2);

    let number = |number: Decimal| number.to_string().parse::<Value>().unwrap();
    let keys = [
        "DATE_NUM",
        "DATE_ALPHA",
        "ACCT_ALPHA",
        "AMOUNT_NUMERIC",
        "AMOUNT_FRACTION",
        "NAME_ALPHABET",
        "AMOUNT_FRACTION2",
    ];
    for (row, mut expected) in rows.into_iter().zip(expected) {
        let Row(day, date, account, whole, implied, name, pointed) = row.unwrap();
        if expected["Record_Id"] == 5 {
            // Cobrix makes 0.00 of these blanks.
            expected["WS_AMOUNT_FRACTION"].take();
        }
        let found = json!([day, date, account, whole, implied.map(number), name, number(pointed)]);
        assert_eq!(found, json!(keys.map(|key| &expected[format!("WS_{key}")])));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn nested_counts_set_the_length() {
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed)]
    struct Group {
        #[flatfile(pic = "9(1)")]
        len: u8,
        #[flatfile(pic = "X", count = len, max = 3)]
        fields: Vec<char>,
    }
    #[derive(Debug, PartialEq, FlatFile)]
    #[flatfile(fixed, terminator = "")]
    struct Record {
        #[flatfile(pic = "9(1)")]
        len: u8,
        #[flatfile(flatten, count = len, max = 2)]
        groups: Vec<Group>,
    }
    let file = "ebcdic-cobrix/test21/data.dat";
    let group = |group: &Group| {
        let fields: Value = group.fields.iter().map(|field| json!({"FIELD": field})).collect();
        json!({"INNER_COUNT": group.len, "INNER_GROUP": fields})
    };
    let record = |record: &Record| {
        let groups: Value = record.groups.iter().map(group).collect();
        json!({"RECORD": {"COUNT": record.len, "GROUP": groups}})
    };
    let records = records::<Record>(file);
    let found: Vec<_> = records.iter().map(record).collect();
    assert_eq!(found, json_lines("ebcdic-cobrix/test21/test21.txt"));
    assert_eq!(to_vec(&records).unwrap(), corpus_bytes(file));
}

/// Declares `Stored`, with a field for each picture.
macro_rules! stored {
    ($($type:ty: $($picture:literal)+;)+) => {
        #[derive(FlatFile)]
        #[flatfile(fixed)]
        struct Stored($($(#[flatfile(pic = $picture)] $type,)+)+);
    };
}

stored! {
    i128: "9(1)" "9(2)" "9(3)" "9(4)" "9(5)" "9(8)" "9(9)" "9(10)" "9(11)" "9(17)" "9(18)" "9(19)"
        "9(20)" "9(37)" "S9(2)" "S9(3)" "S9(4)" "S9(5)" "S9(8)" "S9(9)" "S9(10)" "S9(11)" "S9(17)"
        "S9(18)" "S9(19)" "S9(20)" "S9(37)";
    Decimal: "99V9" "99V99" "9(3)V99" "9(4)V9(4)" "9(5)V9(4)" "9(5)V9(5)" "9(15)V99" "9(16)V99"
        "9(17)V99" "9(18)V9(10)" "S99V9" "S99V99" "S9(3)V99" "S9(4)V9(4)" "S9(5)V9(4)" "S9(5)V9(5)"
        "S9(15)V99" "S9(16)V99" "S9(17)V99" "S9(18)V9(10)" "S9(3).99" "S9(4).9(4)" "S9(5).9(4)"
        "S9(5).9(5)";
    i128: "9(1) COMP" "9(2) COMP" "9(3) COMP" "9(4) COMP-4" "9(5) COMP-5" "9(8) BINARY"
        "9(9) BINARY" "9(10) BINARY" "9(11) BINARY" "9(17) BINARY" "9(18) BINARY" "9(19) BINARY"
        "9(20) BINARY" "9(37) BINARY" "S9(1) COMP" "S9(2) COMP" "S9(3) COMP" "S9(4) COMP"
        "S9(5) COMP" "S9(8) BINARY" "S9(9) BINARY" "S9(10) BINARY" "S9(11) BINARY" "S9(17) BINARY"
        "S9(18) BINARY" "S9(19) BINARY" "S9(20) BINARY" "S9(37) BINARY";
    Decimal: "99V9 COMP" "99V99 COMP" "9(3)V99 COMP" "9(4)V9(4) COMP" "9(5)V9(4) COMP"
        "9(5)V9(5) COMP" "9(15)V99 COMP" "9(16)V99 COMP" "9(17)V99 COMP" "9(18)V9(10) COMP"
        "S99V9 COMP" "S99V99 COMP" "S9(3)V99 COMP" "S9(4)V9(4) COMP" "S9(5)V9(4) COMP"
        "S9(5)V9(5) COMP" "S9(15)V99 COMP" "S9(16)V99 COMP" "S9(17)V99 COMP" "S9(18)V9(10) COMP";
    i128: "9(1) COMP-3" "9(2) COMP-3" "9(3) COMP-3" "9(4) COMP-3" "9(5) COMP-3" "9(8) COMP-3"
        "9(9) COMP-3" "9(10) COMP-3" "9(11) COMP-3" "9(17) COMP-3" "9(18) COMP-3" "9(19) COMP-3"
        "9(20) COMP-3" "9(37) COMP-3" "S9(1) COMP-3" "S9(2) COMP-3" "S9(3) COMP-3" "S9(4) COMP-3"
        "S9(5) COMP-3" "S9(8) COMP-3" "S9(9) COMP-3" "S9(10) COMP-3" "S9(11) COMP-3" "S9(17) COMP-3"
        "S9(18) COMP-3" "S9(19) COMP-3" "S9(20) COMP-3" "S9(37) COMP-3";
    Decimal: "99V9 COMP-3" "99V99 COMP-3" "9(3)V99 COMP-3" "9(4)V9(4) COMP-3" "9(5)V9(4) COMP-3"
        "9(5)V9(5) COMP-3" "9(15)V99 COMP-3" "9(16)V99 COMP-3" "9(17)V99 COMP-3"
        "9(18)V9(10) COMP-3" "S99V9 COMP-3" "S99V99 COMP-3" "S9(3)V99 COMP-3" "S9(4)V9(4) COMP-3"
        "S9(5)V9(4) COMP-3" "S9(5)V9(5) COMP-3" "S9(15)V99 COMP-3" "S9(16)V99 COMP-3"
        "S9(17)V99 COMP-3" "S9(18)V9(10) COMP-3";
    i128: "S9(9) SIGN LEADING SEPARATE";
    Decimal: "99V99 SIGN LEADING SEPARATE";
    i128: "S9(9) SIGN TRAILING SEPARATE";
    Decimal: "99V99 SIGN TRAILING SEPARATE" "SV9(7) SIGN LEADING" "SV9(7) SIGN TRAILING";
    String: "X(7)" "X(7)";
    f32: "COMP-1";
    f64: "COMP-2";
    i128: "9(8) BINARY" "S9(3) BINARY" "S9(04) COMP" "S9(8) BINARY";
    Decimal: "S9V9(7) BINARY";
    i128: "9(07) COMP-3" "9(15) COMP-3" "S9(5) COMP-3";
    Decimal: "S9(09)V99 COMP-3";
    i128: "S9(13) COMP-3";
    Decimal: "S9(13)V99 COMP-3" "S9(11)V99 COMP-3" "S9(10)V999 COMP-3" "SV9(5) COMP-3"
        "V9(5) COMP-3" "PPP9(5) COMP-3" "SPP99999 COMP-3";
    i128: "9(5)PPP COMP-3" "S99999PPP COMP-3";
    Decimal: "SPPP9(5)";
    i128: "S9(5)PPP";
    Decimal: "SPPP9 COMP";
    i128: "S9PPPV COMP";
    Decimal: "SPPP9(3) COMP";
    i128: "S9(3)PPP COMP";
    Decimal: "SPPP9(5) COMP";
    i128: "S9(5)PPP COMP";
    Decimal: "SPPP9(10) COMP";
    i128: "S9(10)PPP COMP";
}

#[derive(FlatFile)]
#[flatfile(fixed, encoding = "ibm037", terminator = "", ieee_floats, record_length = 1493)]
struct EveryUsage {
    #[flatfile(pic = "9(7) BINARY")]
    id: u32,
    #[flatfile(pic = "X(10)", pad = [0x00, ' '])]
    name: String,
    #[flatfile(flatten)]
    stored: Stored,
    // Simple edited pictures can also be declared as plain numbers.
    #[flatfile(width = 9)]
    leading_plus: i32,
    #[flatfile(width = 9, sign = "trailing")]
    trailing_plus: i32,
    #[flatfile(width = 9)]
    leading_minus: i32,
    #[flatfile(width = 9, sign = "trailing")]
    trailing_minus: i32,
    #[flatfile(width = 9, scale = 2)]
    leading_implied: Decimal,
    #[flatfile(width = 9, scale = 2, sign = "trailing")]
    trailing_implied: Decimal,
    #[flatfile(width = 10, sign = "trailing")]
    trailing_pointed: Decimal,
}

#[derive(FlatFile)]
struct AsCsv(#[flatfile(flatten)] EveryUsage);

/// The values of a flat JSON object, in their order.
fn values(object: &str) -> impl Iterator<Item = &str> {
    let members = object.trim_matches(['{', '}']).split(',');
    members.map(|member| member.split_once(':').unwrap().1.trim_matches('"'))
}

#[test]
#[ignore = "needs the corpus"]
fn every_numeric_usage_gives_cobrix_s_values() {
    let mut records =
        from_slice::<EveryUsage>(corpus_bytes("ebcdic-cobrix/test40/example.dat")).unwrap();
    records.sort_by_key(|record| record.id);
    let csv = to_vec(&records.into_iter().map(AsCsv).collect::<Vec<_>>()).unwrap();
    let expected = String::from_utf8(corpus_bytes("ebcdic-cobrix/test40/test40.txt")).unwrap();
    let rows = from_slice::<Cells>(csv).unwrap();
    assert_eq!((rows.len(), expected.lines().count()), (100, 20));
    for (Cells(mut row), expected) in rows.into_iter().zip(expected.lines()) {
        let edited = row.len() - 7;
        row[edited..].iter_mut().for_each(|cell| *cell = plain_sign(cell));
        // The two with implied decimals keep their `scale` in the CSV.
        row[edited + 4..edited + 6].iter_mut().for_each(|cell| cell.insert(cell.len() - 2, '.'));
        assert_values(&row, expected);
    }
}

fn assert_values(row: &[String], object: &str) {
    assert_eq!(row.len(), values(object).count());
    for (column, (found, expected)) in row.iter().zip(values(object)).enumerate() {
        let is_same_float =
            expected.contains('E') && found.parse() == Ok(expected.parse().unwrap_or(f64::NAN));
        assert!(found == expected || is_same_float, "column {column}: {found}, not {expected}");
    }
}

fn plain_sign(number: &str) -> String {
    number.strip_suffix('-').map_or(number.into(), |size| format!("-{size}"))
}

#[test]
#[ignore = "needs the corpus"]
fn transactions_stand_between_a_header_and_a_footer_of_bytes() {
    #[derive(Debug, FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "", record_length = 45)]
    #[flatfile(skip_bytes = 10, footer_bytes = 12)]
    struct Transaction(
        #[flatfile(pic = "X(3)")] String,
        #[flatfile(pic = "X(8)")] String,
        #[flatfile(pic = "X(15)", pad = 0x00)] String,
        #[flatfile(pic = "X(10)")] String,
        #[flatfile(pic = "9(1)")] u8,
        #[flatfile(pic = "S9(09)V99 BINARY")] Decimal,
    );
    let file = corpus_bytes("ebcdic-cobrix/test13a/TRAN2.JUN24.DATA.dat");
    let mut reader = Transaction::reader(&file[..]);
    let transactions: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
    assert_eq!((reader.skipped_bytes(), reader.footer_bytes()), (&[1; 10][..], &[2; 12][..]));

    let as_json = |Transaction(currency, signature, name, id, wealth, amount): &Transaction| {
        json!({
            "CURRENCY": currency,
            "SIGNATURE": signature,
            "COMPANY_NAME": name,
            "COMPANY_ID": id,
            "WEALTH_QFY": wealth,
            "AMOUNT": amount.to_string().parse::<Value>().unwrap(),
        })
    };
    // Cobrix lists them in another order.
    let sorted = |mut rows: Vec<Value>| {
        rows.sort_by_key(Value::to_string);
        rows
    };
    let expected = sorted(json_lines("ebcdic-cobrix/test13a/test13a.txt"));
    assert_eq!(sorted(transactions.iter().map(as_json).collect()), expected);

    let mut writer = Transaction::writer(Vec::new());
    writer.write_bytes(reader.skipped_bytes()).unwrap();
    transactions.iter().for_each(|transaction| writer.write(transaction).unwrap());
    writer.write_bytes(reader.footer_bytes()).unwrap();
    assert_eq!(writer.finish().unwrap(), file);
}

#[test]
#[ignore = "needs the corpus"]
fn edited_pictures_give_cobrix_s_values() {
    #[derive(FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "", ieee_floats, record_length = 1493)]
    struct Record(
        #[flatfile(pic = "9(7) BINARY")] u32,
        #[flatfile(pic = "X(10)", pad = [0x00, ' '])] String,
        #[flatfile(flatten)] Stored,
        #[flatfile(pic = "+9(8)")] i32,
        #[flatfile(pic = "9(8)+")] i32,
        #[flatfile(pic = "-9(8)")] i32,
        #[flatfile(pic = "Z(8)-")] i32,
        #[flatfile(pic = "+9(6)V99")] Decimal,
        #[flatfile(pic = "Z(6)VZZ-")] Decimal,
        #[flatfile(pic = "9(6).99-")] Decimal,
    );
    #[derive(FlatFile)]
    struct AsCsv(#[flatfile(flatten)] Record);
    let as_rows = |file: &[u8]| {
        let mut records = from_slice::<Record>(file).unwrap();
        let written = to_vec(&records).unwrap();
        records.sort_by_key(|record| record.0);
        let csv = to_vec(&records.into_iter().map(AsCsv).collect::<Vec<_>>()).unwrap();
        (from_slice::<Cells>(csv).unwrap(), written)
    };
    let file = corpus_bytes("ebcdic-cobrix/test6/INTEGR.TYPES.NOV28.DATA.dat");
    let (rows, written) = as_rows(&file);
    let expected = String::from_utf8(corpus_bytes("ebcdic-cobrix/test6/test6.txt")).unwrap();
    assert_eq!((rows.len(), expected.lines().count()), (100, 100));
    rows.iter().zip(expected.lines()).for_each(|(Cells(row), json)| assert_values(row, json));
    assert_eq!(as_rows(&written).0, rows);
    // The file has a plus on three packed numbers that have no sign, and under each edited `-`.
    assert_eq!(written.len(), file.len());
    for (at, (&theirs, &ours)) in file.iter().zip(&written).enumerate() {
        let expected = match at % 1493 {
            1374 | 1377 | 1383 => theirs | 0x0F,
            1447 | 1464 | 1482 | 1492 if theirs == 0x4E => 0x40,
            _ => theirs,
        };
        assert_eq!(ours, expected, "at offset {at}");
    }
}
