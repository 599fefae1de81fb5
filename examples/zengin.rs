//! Japanese bank transfers, in Shift_JIS. Checks a file's order and totals, or makes a file from a
//! list of payments.
//!
//!     cargo run --example zengin [read [FILE]]
//!     cargo run --example zengin write [PAYMENTS]

use flatfile::FlatFile;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(FlatFile, Debug)]
#[flatfile(fixed, strict, encoding = "shift_jis", record_length = 120, write_terminator = "\r\n")]
#[flatfile(order = "(Header Transfer* Trailer)+ End")]
pub(crate) enum Zengin {
    Header(Header),
    Transfer(Transfer),
    #[flatfile(tag = "8", totals(count = count(Transfer), yen = sum(Transfer.yen)))]
    Trailer {
        #[flatfile(pic = "9(6)")]
        count: u32,
        #[flatfile(pic = "9(12)", filler_after = 101)]
        yen: u64,
    },
    #[flatfile(tag = "9")]
    End {
        #[flatfile(pic = "X(119)")]
        spare: String,
    },
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed)]
pub(crate) struct Branch {
    #[flatfile(pic = "9(4)")]
    pub bank_code: u16,
    #[flatfile(pic = "X(15)")]
    pub bank_name: String,
    #[flatfile(pic = "9(3)")]
    pub code: u16,
    #[flatfile(pic = "X(15)")]
    pub name: String,
}

/// The literal says that the file is in JIS, and not in EBCDIC.
#[derive(FlatFile, Debug)]
#[flatfile(fixed, tag = "1", literal(start = 4, value = "0"))]
pub(crate) struct Header {
    /// 21 is a general transfer, 11 a payroll.
    #[flatfile(pic = "9(2)")]
    pub kind: u8,
    #[flatfile(pic = "9(10)")]
    pub client_code: u64,
    #[flatfile(pic = "X(40)")]
    pub client_name: String,
    #[flatfile(pic = "9(4)")]
    pub month_and_day: u16,
    #[flatfile(flatten, prefix = "branch_")]
    pub branch: Branch,
    #[flatfile(pic = "9")]
    pub account_type: u8,
    #[flatfile(pic = "9(7)", filler_after = 17)]
    pub account: u32,
}

#[derive(FlatFile, Debug, Default)]
#[flatfile(fixed, tag = "2")]
pub(crate) struct Transfer {
    #[flatfile(flatten, prefix = "branch_")]
    pub branch: Branch,
    #[flatfile(pic = "X(4)")]
    pub clearing_house: String,
    #[flatfile(pic = "9")]
    pub account_type: u8,
    #[flatfile(pic = "9(7)")]
    pub account: u32,
    #[flatfile(pic = "X(30)")]
    pub name: String,
    #[flatfile(pic = "9(10)")]
    pub yen: u64,
    /// 1 is a first payment, 2 one to a changed account.
    #[flatfile(pic = "9")]
    pub novelty: u8,
    #[flatfile(pic = "X(10)")]
    pub customer_codes: [String; 2],
    #[flatfile(pic = "X")]
    pub method: String,
    #[flatfile(pic = "X", filler_after = 7)]
    pub mark: String,
}

/// A row of the plain list. Banks take names in half-width katakana.
#[derive(FlatFile)]
#[flatfile(header)]
struct Payment {
    name: String,
    bank: u16,
    branch: u16,
    account: u32,
    yen: u64,
}

const ORDINARY_ACCOUNT: u8 = 1;

fn write(path: &str) -> flatfile::Result<()> {
    let mut writer = Zengin::writer(Vec::new());
    writer.write(&Zengin::Header(Header {
        kind: 21,
        client_code: 12345,
        client_name: "ｶ)ﾐﾎﾝｼﾖｳｼﾞ".into(),
        month_and_day: 325,
        branch: Branch {
            bank_code: 9999, bank_name: "ﾐﾎﾝ".into(), code: 1, name: "ﾎﾝﾃﾝ".into()
        },
        account_type: ORDINARY_ACCOUNT,
        account: 7654321,
    }))?;
    for payment in Payment::open(path)? {
        let Payment { name, bank, branch, account, yen } = payment?;
        writer.write(&Zengin::Transfer(Transfer {
            branch: Branch { bank_code: bank, code: branch, ..Default::default() },
            account_type: ORDINARY_ACCOUNT,
            account,
            name,
            yen,
            ..Default::default()
        }))?;
    }
    let mut trailer = Zengin::Trailer { count: 0, yen: 0 };
    writer.fill_totals(&mut trailer)?;
    writer.write(&trailer)?;
    writer.write(&Zengin::End { spare: String::new() })?;
    Ok(io::stdout().write_all(&writer.finish()?)?)
}

fn read(path: &str) -> flatfile::Result<()> {
    for record in Zengin::open(path)? {
        match record? {
            Zengin::Header(header) => println!("from {}", header.client_name),
            Zengin::Transfer(transfer) => println!("  ¥{} to {}", transfer.yen, transfer.name),
            Zengin::Trailer { count, yen } => println!("{count} transfers, ¥{yen}"),
            Zengin::End { .. } => {}
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let sample = |name| format!("{}/examples/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut arguments = std::env::args().skip(1);
    let outcome = match (arguments.next().as_deref(), arguments.next()) {
        (None | Some("read"), path) => read(&path.unwrap_or(sample("zengin.txt"))),
        (Some("write"), path) => write(&path.unwrap_or(sample("zengin-payments.csv"))),
        _ => Err(io::Error::other("usage: zengin read [FILE] | zengin write [PAYMENTS]").into()),
    };
    if let Err(error) = outcome {
        eprintln!("{error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
