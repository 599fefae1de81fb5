//! The control fields of bank formats, in layouts that leave out the columns of mere data.

use super::{filled, report};
use flatfile::{ErrorKind, FlatFile, Group, Owned};
use rust_decimal::Decimal;
use std::fmt::Debug;

/// The file reads and is written back equal. Changing any digit that `marks` has a `^` under gives
/// an error of totals on that line, and no earlier one.
#[track_caller]
fn assert_guarded<T: Owned + Debug + Send>(file: &str, marks: &[&str]) {
    let (records, errors, warnings) = report::<T>(|options| options, file);
    assert!(errors.is_empty() && warnings.is_empty(), "{errors:?} {warnings:?}");
    assert_eq!(flatfile::to_vec(&records).unwrap(), file.as_bytes());
    assert_eq!(marks.len(), file.lines().count());
    let mut start = 0;
    for ((line, row), marks) in (1..).zip(file.split_inclusive('\n')).zip(marks) {
        for (column, _) in marks.match_indices('^') {
            let mut spoiled = file.as_bytes().to_vec();
            spoiled[start + column] ^= 1;
            let error = flatfile::from_slice::<T>(spoiled).unwrap_err();
            assert_eq!((error.kind(), error.line()), (ErrorKind::Totals, Some(line)), "{error}");
        }
        start += row.len();
    }
}

/// A fixed-width struct, from its options and its fields' pictures.
macro_rules! record {
    ($name:ident($($option:tt)*) { $($field:ident: $type:ty = $picture:tt),* }) => {
        #[derive(FlatFile, Debug, Default)]
        #[flatfile(fixed, $($option)*)]
        struct $name { $(#[flatfile(pic = $picture)] $field: $type),* }
    };
}

record!(FileHeader(tag(start = 4, value = "00000")) { bank: u16 = "9(3)" });
record!(LotHeader(tag(start = 8, value = "1")) { bank: u16 = "9(3)", lot: u16 = "9(4)" });
record!(P(tag(start = 8, value = "3"), tag(start = 14, value = "P")) {
    bank: u16 = "9(3)", lot: u16 = "9(4)", number: u32 = "9(5)", amount: Decimal = "9(3)V99"
});
record!(Q(tag(start = 8, value = "3"), tag(start = 14, value = "Q")) {
    bank: u16 = "9(3)", lot: u16 = "9(4)", number: u32 = "9(5)", payer: String = "X(3)"
});
record!(LotTrailer(tag(start = 8, value = "5")) {
    bank: u16 = "9(3)", lot: u16 = "9(4)", records: u32 = "9(6)", amount: Decimal = "9(4)V99"
});
record!(FileTrailer(tag(start = 4, value = "99999")) {
    bank: u16 = "9(3)", lots: u32 = "9(6)", records: u32 = "9(6)"
});

#[derive(FlatFile, Debug)]
#[flatfile(fixed, strict, order = "FileHeader (LotHeader (P Q?)+ LotTrailer)+ FileTrailer")]
enum Cnab240 {
    FileHeader(FileHeader),
    #[flatfile(totals(bank = FileHeader.bank, lot = count(LotHeader since start)))]
    LotHeader(LotHeader),
    #[flatfile(totals(
        bank = FileHeader.bank, lot = LotHeader.lot, number = count(P, Q since LotHeader),
    ))]
    P(P),
    #[flatfile(totals(
        bank = FileHeader.bank, lot = LotHeader.lot, number = count(P, Q since LotHeader),
    ))]
    Q(Q),
    #[flatfile(totals(
        bank = FileHeader.bank, lot = LotHeader.lot,
        records = count(* since LotHeader) + 1, amount = sum(P.amount),
    ))]
    LotTrailer(LotTrailer),
    #[flatfile(totals(bank = FileHeader.bank, lots = count(LotHeader), records = count(*)))]
    FileTrailer(FileTrailer),
}

#[test]
fn cnab_240_numbers_its_lots_and_their_segments() {
    #[derive(Group)]
    #[flatfile(of = Cnab240)]
    struct Bill(P, Option<Q>);
    #[derive(Group)]
    #[flatfile(of = Cnab240)]
    struct Lot(LotHeader, Vec<Bill>, LotTrailer);
    #[derive(Group)]
    #[flatfile(of = Cnab240)]
    struct File(FileHeader, Vec<Lot>, FileTrailer);

    let bill = |cents, payer: Option<&str>| {
        let payer = payer.map(|payer| Q { payer: payer.into(), ..Q::default() });
        Bill(P { amount: Decimal::new(cents, 2), ..P::default() }, payer)
    };
    let lots = [vec![bill(1050, Some("ANA")), bill(275, None)], vec![bill(99, Some("RUI"))]];
    let lots = lots.map(|bills| Lot(LotHeader::default(), bills, LotTrailer::default()));
    let mut file = File(FileHeader { bank: 341 }, lots.into(), FileTrailer::default());
    let mut writer = Cnab240::writer(Vec::new());
    writer.write_group(&mut file).unwrap();
    let (rows, marks): (String, Vec<_>) = [
        ("34100000\n", ""),
        ("34100011\n", "^^^^^^^"),
        ("3410001300001P01050\n", "^^^^^^^ ^^^^^"),
        ("3410001300002QANA\n", "^^^^^^^ ^^^^^"),
        ("3410001300003P00275\n", "^^^^^^^ ^^^^^"),
        ("34100015000005001325\n", "^^^^^^^ ^^^^^^^^^^^^"),
        ("34100021\n", "^^^^^^^"),
        ("3410002300001P00099\n", "^^^^^^^ ^^^^^"),
        ("3410002300002QRUI\n", "^^^^^^^ ^^^^^"),
        ("34100025000004000099\n", "^^^^^^^ ^^^^^^^^^^^^"),
        ("34199999000002000011\n", "^^^     ^^^^^^^^^^^^"),
    ]
    .into_iter()
    .unzip();
    assert_eq!(String::from_utf8(writer.finish().unwrap()).unwrap(), rows);
    assert_guarded::<Cnab240>(&rows, &marks);
}

#[test]
fn cnab_400_numbers_every_line() {
    record!(Header(tag = "0") { line: u32 = "9(6)" });
    record!(Bill(tag = "1") { cents: u32 = "9(4)", line: u32 = "9(6)" });
    record!(Trailer(tag = "9") { line: u32 = "9(6)" });

    #[derive(FlatFile, Debug)]
    #[flatfile(fixed, write_terminator = "\r\n", order = "Header Bill* Trailer")]
    enum Cnab400 {
        #[flatfile(totals(line = count(* since start)))]
        Header(Header),
        #[flatfile(totals(line = count(* since start)))]
        Bill(Bill),
        #[flatfile(totals(line = count(* since start)))]
        Trailer(Trailer),
    }

    let bill = |cents| Cnab400::Bill(Bill { cents, line: 0 });
    let (header, trailer) = (Header::default(), Trailer::default());
    let file = filled([Cnab400::Header(header), bill(70), bill(8), Cnab400::Trailer(trailer)]);
    assert_eq!(file, "0000001\r\n10070000002\r\n10008000003\r\n9000004\r\n");
    assert_guarded::<Cnab400>(&file, &[" ^^^^^^", "     ^^^^^^", "     ^^^^^^", " ^^^^^^"]);
    assert_eq!(super::errors::<Cnab400>(file.replace("10008000003\r\n", "")).len(), 1);
}

#[test]
fn aba_has_the_net_of_its_credits_and_debits_without_a_sign() {
    record!(Detail(tag = "1") { code: u8 = "9(2)", cents: u32 = "9(4)" });
    record!(Total(tag = "7999-999") {
        net: u32 = "9(4)", credit: u32 = "9(4)", debit: u32 = "9(4)", count: u8 = "9(2)"
    });

    impl Detail {
        fn debit(&self) -> u32 {
            if self.code == 13 { self.cents } else { 0 }
        }

        fn credit(&self) -> u32 {
            self.cents - self.debit()
        }
    }

    #[derive(FlatFile, Debug)]
    #[flatfile(fixed, order = "Detail+ Total")]
    enum Aba {
        Detail(Detail),
        #[flatfile(totals(
            net = abs(sum(Detail.credit()) - sum(Detail.debit())),
            credit = sum(Detail.credit()), debit = sum(Detail.debit()), count = count(Detail),
        ))]
        Total(Total),
    }

    let detail = |code, cents| Aba::Detail(Detail { code, cents });
    let file =
        filled([detail(53, 120), detail(13, 500), detail(50, 30), Aba::Total(<_>::default())]);
    assert_eq!(file, "1530120\n1130500\n1500030\n7999-99903500150050003\n");
    assert_guarded::<Aba>(&file, &["", "", "", "        ^^^^^^^^^^^^^^"]);
}

#[test]
fn a_statement_closes_each_account_with_its_opening_balance_and_movements() {
    #[derive(FlatFile, Debug)]
    #[flatfile(order = "(Opening Movement* Closing)*")]
    enum Statement {
        #[flatfile(tag = "11")]
        Opening { account: String, balance: Decimal },
        #[flatfile(tag = "22")]
        Movement { amount: Decimal },
        #[flatfile(tag = "33")]
        #[flatfile(totals(
            account = Opening.account, balance = Opening.balance + sum(Movement.amount),
        ))]
        Closing { account: String, balance: Decimal },
    }

    let euros = |cents| Decimal::new(cents, 2);
    let opening = |account: &str, cents| Statement::Opening {
        account: account.into(),
        balance: euros(cents),
    };
    let movement = |cents| Statement::Movement { amount: euros(cents) };
    let closing = || Statement::Closing { account: String::new(), balance: Decimal::ZERO };
    let file = filled([
        opening("07", 1000),
        movement(-1275),
        movement(50),
        closing(),
        opening("08", 5),
        closing(),
    ]);
    assert_eq!(file, "11,07,10.00\n22,-12.75\n22,0.50\n33,07,-2.25\n11,08,0.05\n33,08,0.05\n");
    assert_guarded::<Statement>(&file, &["", "", "", "   ^^  ^ ^^", "", "   ^^ ^ ^^"]);
}
