//! US ACH payments. Checks a file, or makes one from a list of payments. It covers the entry classes
//! PPD, CCD, WEB and CTX with their returns, and not IAT or ADV.
//!
//!     cargo run --example nacha [read [FILE]]
//!     cargo run --example nacha write [PAYMENTS]

use flatfile::{FlatFile, Group};
use std::io;
use std::process::ExitCode;

#[derive(FlatFile, Debug)]
#[flatfile(fixed, strict, encoding = "ascii", record_length = 94, block(records = 10, fill = '9'))]
#[flatfile(order = "FileHeader (BatchHeader (Entry Addenda* Return?)+ BatchControl)* FileControl")]
pub(crate) enum Ach {
    FileHeader(FileHeader),
    // The format allows gaps in these numbers. Leave this line out if your files have them.
    #[flatfile(totals(number = BatchHeader.number + 1))]
    BatchHeader(BatchHeader),
    Entry(Entry),
    #[flatfile(totals(number = count(Addenda since Entry), entry = Entry.trace % 10_000_000))]
    Addenda(Addenda),
    #[flatfile(totals(trace = Entry.trace))]
    Return(Return),
    #[flatfile(totals(
        service = BatchHeader.service, company_id = BatchHeader.company_id,
        bank = BatchHeader.bank, number = BatchHeader.number,
        entries = count(Entry, Addenda, Return), hash = sum(Entry.routing) % 10_000_000_000,
        debits = sum(Entry.debit()), credits = sum(Entry.credit()),
    ))]
    BatchControl(BatchControl),
    #[flatfile(totals(
        batches = count(BatchHeader), blocks = div_ceil(count(* since start), 10),
        entries = count(Entry, Addenda, Return), hash = sum(Entry.routing) % 10_000_000_000,
        debits = sum(Entry.debit()), credits = sum(Entry.credit()),
    ))]
    FileControl(FileControl),
}

#[derive(Group)]
#[flatfile(of = Ach)]
struct File(FileHeader, Vec<Batch>, FileControl);

#[derive(Group)]
#[flatfile(of = Ach)]
struct Batch(BatchHeader, Vec<Item>, BatchControl);

#[derive(Group)]
#[flatfile(of = Ach)]
struct Item(Entry, Vec<Addenda>);

#[derive(FlatFile, Debug)]
#[flatfile(fixed, tag = "101", literal(start = 35, value = "094101"))]
pub(crate) struct FileHeader {
    #[flatfile(pic = "X(10)", align = "right")]
    destination: String,
    #[flatfile(pic = "X(10)", align = "right")]
    origin: String,
    #[flatfile(pic = "X(10)")]
    created: String,
    #[flatfile(pic = "X")]
    modifier: String,
    #[flatfile(pic = "X(23)")]
    destination_name: String,
    #[flatfile(pic = "X(23)")]
    origin_name: String,
    #[flatfile(pic = "X(8)")]
    reference: String,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "5")]
pub(crate) struct BatchHeader {
    #[flatfile(pic = "9(3)")]
    service: u16,
    #[flatfile(pic = "X(16)")]
    company: String,
    #[flatfile(pic = "X(20)")]
    discretionary: String,
    #[flatfile(pic = "X(10)")]
    company_id: String,
    #[flatfile(pic = "X(3)")]
    class: String,
    #[flatfile(pic = "X(10)")]
    description: String,
    #[flatfile(pic = "X(6)")]
    descriptive_date: String,
    #[flatfile(pic = "X(6)")]
    effective_date: String,
    #[flatfile(pic = "X(3)")]
    settlement_day: String,
    #[flatfile(pic = "X")]
    status: char,
    #[flatfile(pic = "9(8)")]
    bank: u32,
    #[flatfile(pic = "9(7)")]
    number: u32,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "6", validate = Entry::check_routing)]
pub(crate) struct Entry {
    #[flatfile(pic = "9(2)")]
    code: u8,
    #[flatfile(pic = "9(8)")]
    pub routing: u32,
    #[flatfile(pic = "9")]
    check_digit: u32,
    #[flatfile(pic = "X(17)")]
    account: String,
    #[flatfile(pic = "9(10)")]
    cents: u64,
    #[flatfile(pic = "X(15)")]
    identification: String,
    #[flatfile(pic = "X(22)")]
    name: String,
    #[flatfile(pic = "X(2)")]
    discretionary: String,
    #[flatfile(width = 1)]
    has_addenda: bool,
    #[flatfile(pic = "9(15)")]
    trace: u64,
}

impl Entry {
    pub fn debit(&self) -> u64 {
        if self.code % 10 >= 5 { self.cents } else { 0 }
    }

    pub fn credit(&self) -> u64 {
        self.cents - self.debit()
    }

    fn check_routing(&self) -> Result<(), String> {
        let term = |place| self.routing / 10_u32.pow(place) % 10 * [7, 3, 1][place as usize % 3];
        let due = (10 - (0..8).map(term).sum::<u32>() % 10) % 10;
        if self.check_digit == due { Ok(()) } else { Err(format!("the check digit must be {due}")) }
    }
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "705")]
pub(crate) struct Addenda {
    #[flatfile(pic = "X(80)")]
    text: String,
    #[flatfile(pic = "9(4)")]
    number: u16,
    #[flatfile(pic = "9(7)")]
    entry: u32,
}

#[derive(FlatFile, Debug)]
#[flatfile(fixed, tag = "799")]
pub(crate) struct Return {
    #[flatfile(pic = "X(76)")]
    reason: String,
    #[flatfile(pic = "9(15)")]
    trace: u64,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "8")]
pub(crate) struct BatchControl {
    #[flatfile(pic = "9(3)")]
    service: u16,
    #[flatfile(pic = "9(6)")]
    pub entries: u32,
    #[flatfile(pic = "9(10)")]
    pub hash: u64,
    #[flatfile(pic = "9(12)")]
    pub debits: u64,
    #[flatfile(pic = "9(12)")]
    pub credits: u64,
    #[flatfile(pic = "X(10)", trim)]
    company_id: String,
    #[flatfile(pic = "X(19)")]
    authentication: String,
    #[flatfile(start = 80, pic = "9(8)")]
    bank: u32,
    #[flatfile(pic = "9(7)")]
    number: u32,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "9")]
pub(crate) struct FileControl {
    #[flatfile(pic = "9(6)")]
    pub batches: u32,
    #[flatfile(pic = "9(6)")]
    blocks: u64,
    #[flatfile(pic = "9(8)")]
    pub entries: u32,
    #[flatfile(pic = "9(10)")]
    pub hash: u64,
    #[flatfile(pic = "9(12)")]
    pub debits: u64,
    #[flatfile(pic = "9(12)", filler_after = 39)]
    pub credits: u64,
}

/// A row of the plain list. Each run of one purpose becomes a batch.
#[derive(FlatFile)]
#[flatfile(header)]
struct Payment {
    purpose: String,
    name: String,
    routing: u32,
    account: String,
    /// Negative to collect money.
    cents: i64,
    note: Option<String>,
    trace: u64,
}

const BANK: u32 = 12345678;
const COMPANY: &str = "EXAMPLE TOOLS";
const COMPANY_ID: &str = "1000000001";

fn item(payment: &Payment) -> Item {
    let entry = Entry {
        code: if payment.cents < 0 { 27 } else { 22 },
        routing: payment.routing / 10,
        check_digit: payment.routing % 10,
        account: payment.account.clone(),
        cents: payment.cents.unsigned_abs(),
        name: payment.name.clone(),
        has_addenda: payment.note.is_some(),
        trace: payment.trace,
        ..Default::default()
    };
    let addenda = payment.note.clone().map(|text| Addenda { text, ..Default::default() });
    Item(entry, Vec::from_iter(addenda))
}

fn batch(payments: &[Payment]) -> Batch {
    let header = BatchHeader {
        service: 200, // Credits and debits.
        company: COMPANY.into(),
        company_id: COMPANY_ID.into(),
        class: "CCD".into(),
        description: payments[0].purpose.clone(),
        effective_date: "260302".into(),
        status: '1',
        bank: BANK,
        number: 1,
        ..Default::default()
    };
    Batch(header, payments.iter().map(item).collect(), BatchControl::default())
}

fn write(path: &str) -> flatfile::Result<()> {
    let payments: Vec<Payment> = Payment::open(path)?.collect::<Result<_, _>>()?;
    let header = FileHeader {
        destination: "123456780".into(),
        origin: COMPANY_ID.into(),
        created: "2602271800".into(),
        modifier: "A".into(),
        destination_name: "EXAMPLE BANK".into(),
        origin_name: COMPANY.into(),
        reference: String::new(),
    };
    let batches = payments.chunk_by(|one, next| one.purpose == next.purpose).map(batch);
    let mut writer = Ach::writer(io::stdout());
    writer.write_group(&mut File(header, batches.collect(), FileControl::default()))?;
    writer.finish().map(drop)
}

fn read(path: &str) -> flatfile::Result<()> {
    let dollars = |cents: u64| format!("${}.{:02}", cents / 100, cents % 100);
    let mut outcome = Ok(());
    for record in Ach::open(path)? {
        match record {
            Ok(Ach::Entry(entry)) => println!("{} {}", dollars(entry.cents), entry.name),
            Ok(Ach::FileControl(FileControl { debits, credits, .. })) => {
                println!("debits {}, credits {}", dollars(debits), dollars(credits));
            }
            Ok(_) => {}
            Err(error) => {
                eprintln!("{error:#}");
                outcome = Err(io::Error::other("the file is not valid").into());
            }
        }
    }
    outcome
}

fn main() -> ExitCode {
    let sample = |name| format!("{}/examples/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut arguments = std::env::args().skip(1);
    let outcome = match (arguments.next().as_deref(), arguments.next()) {
        (None | Some("read"), path) => read(&path.unwrap_or(sample("nacha.ach"))),
        (Some("write"), path) => write(&path.unwrap_or(sample("nacha-payments.csv"))),
        _ => Err(io::Error::other("usage: nacha read [FILE] | nacha write [PAYMENTS]").into()),
    };
    if let Err(error) = outcome {
        eprintln!("{error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
