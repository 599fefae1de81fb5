//! A whole crate that forbids what generated code might be tempted to allow.

#![forbid(unsafe_code, unused, nonstandard_style, missing_docs, deprecated)]

use flatfile::{Field, FlatFile};

#[derive(Field)]
struct Id(u8);

#[derive(FlatFile)]
struct Row<T> {
    id: Id,
    value: T,
}

fn main() {
    let rows: Vec<Row<char>> = flatfile::from_slice("1,a\n").unwrap();
    assert_eq!((rows[0].id.0, rows[0].value), (1, 'a'));
}
