// Reads public files by their own copybooks. The test that builds this puts in the corpus's path.

use flatfile::{FlatFile, Owned};
use rust_decimal::Decimal;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::atomic::{AtomicUsize, Ordering};

#[flatfile::copybook("$CORPUS/ebcdic-aws/COBKS05.cpy", strip_prefix = "CLIENT-")]
#[flatfile(encoding = "ibm037", terminator = "")]
mod aws {
    #[flatfile(by = r#type)]
    enum Main {
        #[flatfile(when = 0)]
        Header,
        #[flatfile(when = 1)]
        Main,
        #[flatfile(when = 2)]
        Address,
    }
}

#[flatfile::copybook("$CORPUS/ebcdic-carddemo/CVACT01Y.cpy")]
#[flatfile(encoding = "ibm037", terminator = "")]
mod carddemo {
    struct AccountRecord {
        #[flatfile(format = "%F")]
        acct_open_date: jiff::civil::Date,
    }
}

#[flatfile::copybook("$CORPUS/ebcdic-cobrix/test1/test1_copybook.cob", occurs = "reserve")]
#[flatfile(encoding = "ibm037", terminator = "")]
mod test1 {
    struct Company {
        #[flatfile(omit)]
        company_id_str: _,
    }
    struct AccountDetail {
        #[flatfile(omit)]
        account_type_x: _,
    }
}

macro_rules! companies {
    ($name:ident, $path:literal, $($rdw:ident),+) => {
        #[flatfile::copybook($path)]
        #[flatfile(encoding = "ibm037", rdw($($rdw),+), pad = [0x00, ' '])]
        mod $name {
            #[flatfile(by = segment_id)]
            enum StaticDetails {
                #[flatfile(when = "C")]
                StaticDetails,
                #[flatfile(when = "P")]
                Contacts,
            }
            #[flatfile(by = taxpayer_type)]
            enum TaxpayerStr {
                #[flatfile(when = "A")]
                TaxpayerStr,
                #[flatfile(when = "N")]
                TaxpayerNum,
            }
        }
    };
}
companies!(test5, "$CORPUS/ebcdic-cobrix/test5/test5_copybook.cob", little_endian, excludes_header);
companies!(test14, "$CORPUS/ebcdic-cobrix/test14/test14_copybook.cob", little_endian);

#[flatfile::copybook("$CORPUS/ebcdic-cobrix/test6/test6_copybook.cob")]
#[flatfile(encoding = "ibm037", terminator = "", ieee_floats)]
mod test6 {}

#[flatfile::copybook("$CORPUS/ebcdic-cobrix/test40/test40_copybook.cob")]
#[flatfile(encoding = "ibm037", terminator = "", ieee_floats)]
mod test40 {}

#[flatfile::copybook("$CORPUS/ebcdic-cobrix/test13a/test13a_file_header_footer.cob")]
#[flatfile(encoding = "ibm037", terminator = "", skip_bytes = 10, footer_bytes = 12)]
mod test13a {}

#[flatfile::copybook("$CORPUS/ebcdic-cobrix/test19/test19_display_num.cob", nullable = [0x40, 0x00])]
#[flatfile(encoding = "ibm037", terminator = "")]
mod test19 {}

#[flatfile::copybook("$CORPUS/ebcdic-cobrix/test21/test21_copybook.cob", occurs = "shift")]
#[flatfile(encoding = "ascii", terminator = "")]
mod test21 {}

#[flatfile::copybook("$CORPUS/cobol-jrecord/mvsCompSync.cbl", sync = 8)]
#[flatfile(encoding = "ascii", terminator = "")]
mod mvs {}

#[flatfile::copybook("$CORPUS/cobol-jrecord/fjCompSync.cbl", sync = 4)]
#[flatfile(encoding = "ascii", terminator = "")]
mod fujitsu {}

#[flatfile::copybook("$CORPUS/cobol-jrecord/mfComp.cbl")]
#[flatfile(encoding = "ascii", terminator = "", compiler = "microfocus")]
mod micro_focus {}

#[flatfile::copybook("$CORPUS/cobol-jrecord/mfComp5Sync.cbl")]
#[flatfile(encoding = "ascii", terminator = "", compiler = "microfocus")]
mod micro_focus_5 {}

#[flatfile::copybook("$CORPUS/cobol-jrecord/amsPoDownload.cbl", nullable = 0x20)]
#[flatfile(encoding = "ascii", line_sequential)]
mod orders {
    #[flatfile(by = record_type)]
    enum Line {
        #[flatfile(when = "H1")]
        PoRecord,
        #[flatfile(when = "D1")]
        ProductRecord,
        #[flatfile(when = "S1")]
        LocationRecord,
    }
    struct PoRecord {
        #[flatfile(align = "left")]
        po: _,
    }
}

static FILES: AtomicUsize = AtomicUsize::new(0);

fn bytes(file: &str) -> Vec<u8> {
    std::fs::read(format!("$CORPUS/{file}")).unwrap()
}

fn lines(file: &str) -> Vec<String> {
    String::from_utf8(bytes(file)).unwrap().lines().map(String::from).collect()
}

fn outcomes<T: Owned>(file: &str) -> Vec<flatfile::Result<T>> {
    FILES.fetch_add(1, Ordering::Relaxed);
    T::reader(&bytes(file)[..]).collect()
}

fn read<T: Owned>(file: &str) -> Vec<T> {
    outcomes(file)
        .into_iter()
        .map(|it| it.unwrap_or_else(|error| panic!("{file}: {error}")))
        .collect()
}

/// The values of each name, without padding or zeros after the point.
type Leaves = BTreeMap<String, Vec<String>>;

fn add(leaves: &mut Leaves, name: &str, value: &str) {
    let value = value.trim_matches('"').replace("\\0", "").replace("\\u0000", "");
    let value = match value.trim() {
        float if float.contains(['e', 'E']) && float.parse::<f64>().is_ok() => {
            float.parse::<f64>().unwrap().to_string()
        }
        number if number.contains('.') && number.parse::<f64>().is_ok() => {
            number.trim_end_matches('0').trim_end_matches('.').into()
        }
        text => text.into(),
    };
    leaves.entry(name.to_uppercase()).or_default().push(value);
}

fn leaves(record: &impl Debug) -> Leaves {
    let (text, mut leaves) = (format!("{record:#?}"), Leaves::new());
    for (name, value) in
        text.replace("Some(\n", "").lines().filter_map(|line| line.split_once(": "))
    {
        if let Some(value) =
            value.trim().strip_suffix(',').filter(|it| !["None", "[]"].contains(it))
        {
            add(&mut leaves, name.trim(), value);
        }
    }
    leaves
}

fn json_leaves(name: &str, value: &Value, leaves: &mut Leaves) {
    match value {
        Value::Object(members) => {
            members.iter().for_each(|(name, it)| json_leaves(name, it, leaves))
        }
        Value::Array(items) => items.iter().for_each(|it| json_leaves(name, it, leaves)),
        _ => add(leaves, name, &value.to_string()),
    }
}

/// Cobrix adds some names of its own, and prints the redefinitions that a record does not hold.
fn cobrix<T: Debug>(records: &[T], test: &str, extra: &[&str]) -> [Vec<Leaves>; 2] {
    let expected = lines(&format!("ebcdic-cobrix/{test}/{test}.txt"));
    let pair = |(record, line): (&T, &String)| {
        let (found, mut expected) = (leaves(record), Leaves::new());
        json_leaves("", &serde_json::from_str(line).unwrap(), &mut expected);
        let is_extra = |name: &str| {
            ["FILE_ID", "RECORD_", "SEG_ID"].iter().chain(extra).any(|it| name.starts_with(it))
        };
        expected.retain(|name, _| found.contains_key(name) || !is_extra(name));
        (found, expected)
    };
    assert!(records.len() >= expected.len(), "{test}");
    <(Vec<_>, Vec<_>)>::into(records.iter().zip(&expected).map(pair).unzip())
}

fn assert_cobrix<T: Debug>(records: &[T], test: &str, extra: &[&str]) {
    let [found, expected] = cobrix(records, test, extra);
    for (found, expected) in found.iter().zip(&expected) {
        assert!(found.keys().eq(expected.keys()), "{test}: {found:?}, not {expected:?}");
        found
            .iter()
            .for_each(|(name, values)| assert_eq!(values, &expected[name], "{test}: {name}"));
    }
}

fn check_cobrix() {
    let extra = ["COMPANY_ID_STR", "ACCOUNT_TYPE_X"];
    assert_cobrix(&read::<test1::Record>("ebcdic-cobrix/test1/example.bin"), "test1", &extra);
    let extra = ["COMPANY_NAME", "ADDRESS", "TAXPAYER", "PHONE", "CONTACT"];
    let records = read::<test5::CompanyDetails>("ebcdic-cobrix/test5/COMP.DETAILS.SEP30.DATA.dat");
    assert_cobrix(&records, "test5", &extra);
    let records =
        read::<test14::CompanyDetails>("ebcdic-cobrix/test14/COMP.DETAILS.JUL02.DATA.dat");
    assert_cobrix(&records, "test14", &extra);
    let mut records = read::<test6::Record>("ebcdic-cobrix/test6/INTEGR.TYPES.NOV28.DATA.dat");
    records.sort_by_key(|record| record.id);
    assert_cobrix(&records, "test6", &[]);
    let mut records = read::<test40::Record>("ebcdic-cobrix/test40/example.dat");
    records.sort_by_key(|record| record.id);
    assert_cobrix(&records, "test40", &[]);
    assert_cobrix(&read::<test21::Record>("ebcdic-cobrix/test21/data.dat"), "test21", &[]);

    let records = read::<test13a::Transdata>("ebcdic-cobrix/test13a/TRAN2.JUN24.DATA.dat");
    let [mut found, mut expected] = cobrix(&records, "test13a", &[]);
    found.sort();
    expected.sort();
    assert_eq!(found, expected);

    // The last record has letters in its numbers, and Cobrix makes 0.00 of blanks in the one before.
    let mut records = outcomes::<test19::WsInputRecord>("ebcdic-cobrix/test19/data.dat");
    assert!(records.pop().unwrap().is_err());
    let mut records: Vec<_> = records.into_iter().map(Result::unwrap).collect();
    assert_eq!(records[5].ws_amount_fraction.replace(Decimal::ZERO), None);
    records.push(test19::WsInputRecord::default());
    let [found, expected] = cobrix(&records, "test19", &[]);
    assert_eq!(found[..6], expected[..6]);
}

fn check_aws() {
    let line = |aws::RecClient { key, main }: aws::RecClient| {
        let rest = match main {
            aws::Main::Header(it) => it.record_count.to_string(),
            aws::Main::Main(it) => {
                format!("{}|{}|{}|{:0>10}", it.name, it.bdate, it.ed_lvl, it.income.to_string())
            }
            aws::Main::Address(it) => format!("{}|{}", it.addr_number, it.addr_street),
        };
        format!("{}|{}|{rest}|", key.id, key.r#type)
    };
    let found: Vec<_> = read("ebcdic-aws/CLIENT.EBCDIC.txt").into_iter().map(line).collect();
    assert_eq!(found, lines("ebcdic-aws/CLIENT.ASCII.txt"));

    let accounts = read::<carddemo::AccountRecord>("ebcdic-carddemo/AWS.M2.CARDDEMO.ACCTDATA.PS");
    let text = lines("ebcdic-carddemo/acctdata.txt").concat();
    let reader =
        carddemo::AccountRecord::options().encoding("ascii").reader(text.as_bytes()).unwrap();
    let mut expected: Vec<_> = reader.map(Result::unwrap).collect();
    expected[48].acct_addr_zip = accounts[48].acct_addr_zip.clone();
    assert_eq!((accounts.len(), accounts[0].acct_curr_bal), (50, Decimal::new(19400, 2)));
    assert_eq!(accounts[0].acct_open_date, jiff::civil::date(2014, 11, 20));
    assert_eq!(accounts, expected);
}

fn check_jrecord() {
    macro_rules! check {
        ($($module:ident $file:literal)+) => {$(
            let records = read::<$module::Compfields>(concat!("cobol-jrecord/", $file));
            assert_eq!((records.len(), records[1].numa), (40, Decimal::new(-123, 2)));
            assert_eq!(records[0].num17, Decimal::new(123, 2));
            assert!(records.iter().all(|it| it.num16 == it.numa && it.sep17 == ";"));
        )+};
    }
    check!(mvs "mvsCompSync.bin" fujitsu "fjCompSync.bin" micro_focus "mfComp.bin" micro_focus_5 "mfComp5Sync.bin");

    use orders::Line::{LocationRecord, PoRecord, ProductRecord};
    let lines = read::<orders::Line>("cobol-jrecord/Ams_PODownload_20041231.txt");
    let [PoRecord(order), ProductRecord(product), LocationRecord(stores), ..] = &lines[..] else {
        panic!()
    };
    assert_eq!((lines.len(), order.po, &*order.department_name), (70, Some(286225), "LADIES KNI"));
    assert_eq!(product.pack_qty, Some(Decimal::from(7)));
    assert_eq!((stores.location[0].dc_number, stores.location[9].dc_number), (Some(5043), None));
}

fn main() {
    check_aws();
    check_cobrix();
    check_jrecord();
    println!("{} copybooks", FILES.load(Ordering::Relaxed));
}
