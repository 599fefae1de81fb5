//! What `suggest` makes of particular files.

use crate::suggest_support::read_texts;

/// A file, its last record, how many it has, and what the declaration must say.
type Case<'c> = (&'c str, &'c [&'c str], usize, &'c [&'c str]);

#[rustfmt::skip]
const VALUES: &[Case] = &[
    ("zip,card,phone,n\n10115,4111111111111111,+4930123456,1\n01067,5500000000000004,+4940654321,-2\n",
     &["01067", "5500000000000004", "+4940654321", "-2"], 2, &["zip: String", "card: String", "n: i64"]),
    ("price,loss,share,tiny\n\"$1,200.50\",(3.10),5%,1e-3\n$7,4.00,12.5%,2.5e-1\n",
     &["7", "4.00", "0.125", "0.25"], 2, &["price: rust_decimal::Decimal", "sign = \"parentheses\"", "tiny: f64"]),
    ("Betrag;Rest\n1.234,50;1,234\n12,00-;5,678\n", &["-12.00", "5.678"], 2, &["The other reading is `decimal = '.', thousands = ','`"]),
    ("id\tn\n1\t1,234\n2\t5,678\n", &["2", "5678"], 2, &["The other reading is `decimal = ','`"]),
    ("id,n\n1,\"0,123\"\n2,\"5,678\"\n", &["2", "5.678"], 2, &[]),
    ("id,on\n1,03/04/2024\n2,05/06/2024\n", &["2", "2024-06-05"], 2, &["Another reading is `format = \"%m/%d/%Y\"`"]),
    ("from,to\n12/31/2023,03/04/2024\n01/02/2024,05/06/2024\n", &["2024-01-02", "2024-05-06"], 2, &["Another reading"]),
    ("at,zoned,time,date,n\n2024-01-05 10:00:00,2024-01-05T10:00:00Z,09:30,20240105,20240105\n2024-01-05 10:00:00.25,2024-01-05T10:00:00+01:00,17:05,20240106,20240106\n",
     &["2024-01-05T10:00:00.25", "2024-01-05T09:00:00Z", "17:05:00", "2024-01-06", "20240106"], 2, &["These may be dates"]),
    ("n,ok,country,part,version\n1,yes,NO,12E3,1.2.10\n2,no,NO,4E1,1.3.11\n", &["2", "false", "NO", "4E1", "1.3.11"], 2, &[]),
    ("n,m,k,note\n1,2,3,a\n4,5,6,b\nNA,\"n/a\",-9999,\\N\n", &["∅", "∅", "∅", "∅"], 3, &["quoted_null", "-9999 is taken for no value"]),
    ("n,country\n1,FR\nNA,NA\n", &["∅", "NA"], 2, &["NA is kept as text"]),
    ("n,name\n1,Ann\n2,NULL\n", &["2", "∅"], 2, &["NULL is taken for no value"]),
    ("Zip code,phone,zipped\n10115,5551234,1\n20095,5554321,2\n", &["20095", "5554321", "2"], 2, &["zip_code: String", "phone: String", "zipped: i64"]),
    ("share,at\n5%,2024-01-05T10:00:00+01:00\n", &["0.05", "2024-01-05T09:00:00Z"], 1, &["5% is 0.05", "not the offset"]),
    ("host,n\n10.100.200.100,1\n192.168.100.200,2\n", &["192.168.100.200", "2"], 2, &[]),
    ("n,x\n1,1.5\n2,0.12345678901234567890123456789012\n", &["2", "0.12345678901234567890123456789012"], 2, &[]),
];

#[rustfmt::skip]
const LAYOUTS: &[Case] = &[
    ("Sales report\n\nid,name,kg\n,,\n-----\n1,Ann,2.5\n2,Bo,3\n\nPrinted on Monday\n2 rows\n\n", &["2", "Bo", "3"], 2,
     &["skip_rows = 2", "skip_after_header = 2", "footer_rows = 2", "Line 9 is skipped below the data: Printed on Monday"]),
    ("t,len\ns,m\n1,2\n3,4\n5,6\n", &["5", "6"], 3, &["skip_after_header = 1"]),
    ("name,a,b\nAnn,unknown,unknown\nBo,1,2\nCy,3,4\nDi,5,6\n", &["Di", "5", "6"], 4, &["a: String"]),
    ("sep=;\nid;name\n1;Ann\n2;Bo\n", &["2", "Bo"], 2, &[]),
    ("country,2019,2020\nChad,1,2\nPeru,3,4\n", &["Peru", "3", "4"], 2, &["taken for a header"]),
    ("id,a,b\n1,x,2\n2,y\n3,z,4,more\n4,w,5\n", &["4", "w", "5", "∅"], 4, &["first on line 3"]),
    ("name,city\nAnn,Paris\nBo,Rome\nCyrus\n", &["Cyrus", "∅"], 3, &[]),
    ("id,n\n1,2\n,\n3,4\n", &["3", "4"], 3, &[]),
    ("1|'a|b'\n2|'c'\n3|'it''s'\n", &["3", "it's"], 3, &[]),
    ("1,\"plain\"\n2,\"a \\\"b\\\", c\"\n", &["2", "a \"b\", c"], 2, &["escape = '\\\\'"]),
    ("1,\"open\n2,b\n3,c\n", &["3", "c"], 3, &["quote = false"]),
    ("x y z\n1 22 3.5\n444 5 6\n7 8 9.25\n", &["7", "8", "9.25"], 3, &["delimiter = blanks"]),
    ("name\nAnn Lee\nBo\nCyrus Vance Jr\n", &["Cyrus Vance Jr"], 3, &["delimiter = false"]),
    ("id,name\n1,O'Neil\n2,'Ann'\n", &["2", "Ann"], 2, &["taken for quotes"]),
    ("1,234\n12,000\n", &["12", "000"], 2, &["may be one number"]),
    ("a,b\n1,2,\n3,4,\n", &["3", "4", ""], 2, &["Line 1 is taken for a header"]),
    ("Report,,\n,,\nName,Qty,P\nA,1,2\nB,2,3\n", &["B", "2", "3"], 2, &["Line 3 is taken for a header", "`--first-line` with"]),
    ("NAME       CITY        AMOUNT\nAnn Lee    New York     12.50\nCy         Los Angeles   3.00\nBob Ray    Paris       100.00\n",
     &["Bob Ray", "Paris", "100.00"], 3, &[]),
    ("Li    4711  INV001\nMiller4712  INV002\nJansen4713  INV003\nBo    4714  INV004\n", &["Bo", "4714", "INV004"], 4, &["may be several columns"]),
    ("EAST4711  x\nWEST4712  y\nEAST4713  z\n", &["EAST", "4713", "z"], 3, &[]),
    ("2024-01-02 10:00:01 Up\n2024-01-02 10:00:02 Low\n2024-01-02 10:00:05 Down\n", &["2024-01-02", "10:00:05", "Down"], 3, &[]),
    ("12:30:00\n13:45:10\n", &["13:45:10"], 2, &[]),
    ("Stock\nITEM      COUNT  NOTE\n--------  -----  ----\nCafé         12  ok\nTea         345\nGreen tea     6  low\nMilk         78\n",
     &["Milk", "78", ""], 4, &["fixed", "unit = \"chars\"", "line_sequential", "count: i64"]),
    ("\"two\nlines\",n\n---\na,1\nb,2\n", &["b", "2"], 2, &["skip_after_header = 1"]),
];

#[rustfmt::skip]
const HOSTILE: &[Case] = &[
    ("type,Self,1st,\"a\"\")] b\",名前,*/ c,\u{202E}d,r#e,gen\n1,2,3,4,5,6,7,8,9\n", &["1", "2", "3", "4", "5", "6", "7", "8", "9"], 1, &["header"]),
    ("a,A,,_,\"x\r\ncompile_error!(\"\"no\"\");\",\u{1B}[2J\n1,2,3,4,5,6\n", &["1", "2", "3", "4", "5", "6"], 1, &["header = \"ignore\""]),
    ("*/ } compile_error!(); \u{202E}///\u{1}\nid,n,m\n1,1,1\n2,2,2\n3,\"\n}compile_error!();\",3\n4,4,4\n5,5,5\n", &["5", "5", "5"], 5, &["line 5 has: \\n}compile_error!();"]),
];

#[test]
fn declarations_read_their_samples() {
    // What lies beyond the rows that choose the dialect still counts.
    let many: String = (1..3000).map(|id| format!("{id},{id},13/01/2024,x\n")).collect();
    let late_code = format!("{many}007,0.5,,x\n");
    let late_escape = format!("{many}1,2,14/01/2024,\"a \\\"b\\\" c\"\n");
    let late_letter = format!("{many}1,2,14/01/2024,Grüße\n");
    let late: &[Case] = &[
        (&late_code, &["007", "0.5", "∅", "x"], 3000, &[]),
        (&late_escape, &["1", "2", "2024-01-14", "a \"b\" c"], 3000, &[]),
        (&late_letter, &["1", "2", "2024-01-14", "Grüße"], 3000, &[]),
    ];
    let cases = [VALUES, LAYOUTS, HOSTILE, late].concat();
    let readings = read_texts(cases.iter().map(|case| case.0.as_bytes()));
    let mut faults = Vec::new();
    for ((_, last, count, phrases), reading) in cases.into_iter().zip(readings) {
        let (declaration, records) = (reading.declaration, reading.records);
        let is_right = records.len() == count
            && records[count - 1] == last
            && phrases.iter().all(|phrase| declaration.contains(phrase))
            && !declaration.contains(['\u{1B}', '\u{202E}', '\r']);
        if !is_right {
            faults.push(format!(
                "{declaration}gave {} to {:?}, not {count} to {last:?} with {phrases:?}",
                records.len(),
                records.last()
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
