//! Ordinary files: no allocation for a record, and no more memory for a longer file.

use crate::Cycle;
use crate::heap::{Usage, measure};
use flatfile::{FlatFile, Options};
use std::io::{self, Read};

/// Reads a stream of `rows`, so many times over, between a head and a foot. Returns what that
/// took, and the number of records.
fn read<T: FlatFile>(
    options: Options<T>,
    [head, rows, foot]: [&[u8]; 3],
    times: u64,
) -> (Usage, u64) {
    let body = Cycle { bytes: rows, at: 0 }.take(rows.len() as u64 * times);
    measure(|| {
        let mut reader = options.reader(head.chain(body).chain(foot)).unwrap();
        while reader.read().unwrap().is_some() {}
        reader.progress().records
    })
}

#[track_caller]
fn assert_no_allocation_per_record<T: FlatFile>(head: &[u8], rows: &[u8]) {
    // The shorter stream fills a few blocks, which brings the buffers to their size.
    let times = 200_000 / rows.len() as u64;
    let [(short, few), (long, many)] =
        [times, 4 * times].map(|times| read(T::options(), [head, rows, b""], times));
    assert!(few >= times && many == 4 * few && short.allocations > 0);
    let more = long.allocations.saturating_sub(short.allocations);
    assert!(more < 5, "{more} more allocations for {} more records", many - few);
}

#[derive(FlatFile)]
#[flatfile(header, escape = '\\')]
struct Trade<'a> {
    id: u64,
    name: &'a str,
    price: f64,
    note: Option<&'a str>,
}

#[test]
fn borrowed_delimited_records_allocate_nothing() {
    let rows = b"1,plain,2.5,\n2,\"a,\nb\",1e3,\"say \"\"x\"\"\"\r\n3,c\\,d,0.1,5\" nail\n";
    assert_no_allocation_per_record::<Trade>(b"id,name,price,note\n", rows);
    assert_no_allocation_per_record::<Trade>(b"id,note,price,name\n", b"1,a,2,b\n");
}

#[test]
fn borrowed_transcoded_records_allocate_nothing() {
    #[derive(FlatFile)]
    #[flatfile(encoding = "shift_jis", delimiter = '|')]
    struct Japanese<'a>(&'a str, u32);

    #[derive(FlatFile)]
    #[flatfile(encoding = "windows-1252")]
    struct Western<'a>(&'a str, u32);

    assert_no_allocation_per_record::<Japanese>(b"", b"\x83\x7C\x93\x8C\x8B\x9E|42\n");
    assert_no_allocation_per_record::<Western>(b"", b"\"caf\xE9 \"\"\x80\"\"\",42\n");
}

#[test]
fn borrowed_fixed_records_allocate_nothing() {
    #[derive(FlatFile)]
    #[flatfile(fixed)]
    struct Line<'a>(#[flatfile(width = 8)] &'a str, #[flatfile(width = 6, pad = '0')] i32);

    #[derive(FlatFile)]
    #[flatfile(fixed, encoding = "ibm037", terminator = "")]
    struct Host<'a>(#[flatfile(width = 8)] &'a str, #[flatfile(pic = "S9(3) COMP-3")] i32);

    assert_no_allocation_per_record::<Line>(b"", "José   -00042\nplain   000007\n".as_bytes());
    assert_no_allocation_per_record::<Host>(b"", b"\xC3\x81\x86\x51\x40\x40\x40\x40\x45\x6D");
}

#[derive(FlatFile)]
#[flatfile(order = "(Open Entry* Close)+")]
enum Batch<'a> {
    #[flatfile(tag = "O")]
    Open,
    #[flatfile(tag = "E")]
    Entry { name: &'a str, cents: u64 },
    #[flatfile(tag = "C", totals(count = count(Entry), cents = sum(Entry.cents)))]
    Close { count: u32, cents: u64 },
}

#[test]
fn checking_order_and_totals_allocates_nothing() {
    assert_no_allocation_per_record::<Batch>(b"", b"O\nE,first,5\nE,second,7\nC,2,12\n");
}

fn assert_constant_memory_with_a_footer(bytes: u64) {
    let rows = b"1234567,\"Tools, nails and \"\"more\"\"\",19.99,sent by the night train\n";
    let [short, long] = [bytes, 10 * bytes].map(|bytes| {
        let (options, times) = (Trade::options().footer_rows(2), bytes / rows.len() as u64);
        let (usage, records) = read(options, [b"id,name,price,note\n", rows, b"--\nend\n"], times);
        assert_eq!(records, times);
        usage.peak
    });
    assert!(short > 0 && long < 8 << 20, "the peak is {long} bytes");
    assert!(short.abs_diff(long) < 1024, "the peak grows from {short} to {long} bytes");
}

#[test]
fn a_stream_with_a_footer_reads_in_constant_memory() {
    assert_constant_memory_with_a_footer(400_000);
}

#[test]
#[ignore = "slow unless built for release"]
fn a_gigabyte_stream_with_a_footer_takes_the_memory_of_100_megabytes() {
    assert_constant_memory_with_a_footer(100_000_000);
}

#[test]
fn bad_records_leave_nothing_behind() {
    let [short, long] = [5000, 20_000].map(|times| {
        let rows = b"O\nE,a name that fills some of the block,x\nC,1,0\n";
        read(Batch::options().rejects(io::sink()), [b"", rows, b""], times).0.peak
    });
    assert!(short.abs_diff(long) < 1024, "the peak grows from {short} to {long} bytes");
}
