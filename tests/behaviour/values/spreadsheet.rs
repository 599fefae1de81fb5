//! The spreadsheet example, on its sample as people save it.

use crate::support::run_example;

const SAMPLE: &str = include_str!("../../../examples/data/invoices.csv");
const DEBTS: &str = "\u{FEFF}Customer,Owed,Since,Invoices\r\n\
    '=Equals= Design,12400.50,2024-02-09,#1043\r\n\
    Café Añejo,310.25,2024-02-29,#1044\r\n\
    \"Harbour Lights, Ltd\",74.50,2024-01-31,#1042 #1046\r\n";

/// The file that the example writes, or its complaint.
fn run(input: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let [from, to] = ["in.csv", "out.csv"].map(|name| folder.path().join(name));
    std::fs::write(&from, input).unwrap();
    let output = run_example("spreadsheet", &[from.to_str().unwrap(), to.to_str().unwrap()]);
    assert_eq!(output.status.success(), to.exists());
    std::fs::read_to_string(to).map_err(|_| String::from_utf8(output.stderr).unwrap())
}

/// The sample with each row changed, its cells in quotes where they need them.
fn resaved(delimiter: u8, style: csv::QuoteStyle, change: impl Fn(&mut Vec<String>)) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().delimiter(delimiter).quote_style(style).from_writer(Vec::new());
    for row in csv::ReaderBuilder::new().has_headers(false).from_reader(SAMPLE.as_bytes()).records()
    {
        let mut cells = row.unwrap().iter().map(String::from).collect();
        change(&mut cells);
        writer.write_record(cells).unwrap();
    }
    writer.into_inner().unwrap()
}

fn changed(change: impl Fn(&mut Vec<String>)) -> Vec<u8> {
    resaved(b',', csv::QuoteStyle::Necessary, change)
}

#[test]
fn it_prints_the_debts_in_its_own_sample() {
    let output = run_example("spreadsheet", &[]);
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    assert!(printed.contains("74.50 since 2024-01-31 from Harbour Lights, Ltd"), "{printed}");
}

#[test]
fn the_result_is_the_same_however_the_file_was_saved() {
    use csv::QuoteStyle::{Always, Necessary};
    let (header, rows) = SAMPLE.split_once('\n').unwrap();
    let utf16 = format!("\u{FEFF}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ways: [(&str, Vec<u8>); _] = [
        ("as it is", SAMPLE.into()),
        ("CRLF", SAMPLE.replace('\n', "\r\n").into()),
        ("CR", SAMPLE.replace('\n', "\r").into()),
        ("no last line end", SAMPLE.trim_end().into()),
        ("semicolons", resaved(b';', Necessary, |_| {})),
        ("tabs", resaved(b'\t', Necessary, |_| {})),
        ("a byte-order mark", format!("\u{FEFF}{SAMPLE}").into()),
        ("UTF-16", utf16),
        ("everything quoted", resaved(b',', Always, |_| {})),
        (
            "blanks",
            resaved(b';', Necessary, |row| row.iter_mut().for_each(|it| *it = format!(" {it} "))),
        ),
        ("upper-case names", format!("{}\n{rows}", header.to_uppercase()).into()),
        ("another order", changed(|row| row.reverse())),
        ("extra columns", changed(|row| row.insert(1, "note".into()))),
        ("an empty last column", changed(|row| row.push(String::new()))),
        ("empty rows", SAMPLE.replace('\n', "\n\n,,,,\n").into()),
        ("a title", format!("Invoices 2024,,,,\n,,,,\n{SAMPLE}").into()),
        ("named months", SAMPLE.replace("2024-01-31", "31 Jan 2024").into()),
        ("plain numbers", SAMPLE.replace('$', "").replace("12,400.50", "12400.5").into()),
    ];
    for (way, file) in ways {
        assert_eq!(run(file).as_deref(), Ok(DEBTS), "with {way}");
    }
}

#[test]
fn what_it_cannot_read_for_certain_gets_a_message_with_the_cause() {
    let slips = [
        (SAMPLE.replace("2024-02-09", "09/02/2024"), ["in.csv:4", "%d/%m/%Y", "%m/%d/%Y"]),
        (SAMPLE.replace("$89.90", "\"89,90\""), ["in.csv:3", "89,90", "decimal = ','"]),
        (SAMPLE.replace("$1,250.00", "1.250"), ["in.csv:2", "1.250", "two decimals"]),
        (SAMPLE.replace("-$15.40", "($15.40)"), ["in.csv:7", "($15.40)", "parentheses"]),
        (
            SAMPLE.replacen('\n', "\nno.,,date,USD,date\n", 1),
            ["in.csv:2", "no.", "skip_after_header"],
        ),
        (format!("{SAMPLE}Total,,,\"$14,082.25\",\n"), ["in.csv:8", "Total", "footer_rows"]),
    ];
    for (file, words) in slips {
        let message = run(file).unwrap_err();
        assert!(
            words.iter().all(|word| message.contains(word)),
            "{message} lacks one of {words:?}"
        );
    }
}
