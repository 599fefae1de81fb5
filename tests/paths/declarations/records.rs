//! Several record types, repeated columns and nested structs.

use super::types::Part;

declare!(enum tagged {
    Item(tag = "I") { id: u32, name: String }
    Index(tag = "IX") { id: i64 }
    Mark(tag = "M") {}
    Other { first: String, second: Option<f64>, third: String }
});
declare!(enum batches(order = "(Head (Item | Note)* Tail)*") {
    Head(tag = "H") { id: u16 }
    Item(tag = "I") { cents: i32, name: String }
    Note(tag = "N") { text: Option<String> }
    Tail(tag = "T", totals(items = count(Item), cents = sum(Item.cents))) { items: u32, cents: i64 }
});
declare!(enum fixed_batches(fixed, order = "(Head Item* Tail)*") {
    Head(tag = "1") { name(width = 9): String }
    Item(tag = "6") { cents(width = 7, pad = '0'): u32, code(width = 5): String }
    Tail(tag = "9", totals(hash = sum(Item.cents) % 1000)) { hash(width = 3, pad = '0'): u16 }
});
declare!(enum described(fixed, rdw, encoding = "ibm037") {
    Short(tag = "A") { a(pic = "S9(3) COMP-3"): i16 }
    Long(tag = "B") { n(pic = "9"): u8, items(count = n, max = 4, width = 3): Vec<String> }
});
declare!(described_little_endian(fixed, rdw(little_endian, excludes_header)) {
    a(width = 6): String, b(width = 4): Option<i16>,
});
declare!(arrays { a: [u16; 4], b: [Option<String>; 2], c: [f64; 4] });
declare!(trailing_items { name: String, items: Vec<Option<i32>> });
declare!(counted_items { n: u8, items(count = n, max = 3): Vec<f32>, last: String });
declare!(nested { id: u8, one(flatten, prefix = "one_"): Part, two(flatten, prefix = "two_"): Part });
declare!(fixed_items(fixed) {
    pair(width = 3): [i8; 2],
    n(width = 1): u8,
    items(count = n, max = 3, width = 4): Vec<Option<u16>>,
    part(flatten, prefix = "part_"): Part,
});
declare!(reserved_items(fixed, unit = "chars") {
    n(width = 2): u8, items(count = n, max = 3, reserve, width = 4): Vec<String>, z(width = 2): u8,
});
declare!(numbered(comment = '#') { a: String, row(row_number): u64, line(line_number): u64, b: i32 });
