//! Type, const and lifetime parameters.

use crate::support::{assert_both_ways, assert_mentions, read, read_error};
use flatfile::{Field, FlatFile};
use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::str::FromStr;

#[derive(FlatFile, Debug, PartialEq)]
struct Pair<K, V = u8> {
    key: K,
    value: Option<V>,
}

#[test]
fn type_parameters_take_any_field() {
    assert_both_ways(&[Pair { key: 'a', value: Some(1.5) }], "a,1.5\n");
    assert_both_ways::<Pair<String>>(&[Pair { key: "b".into(), value: None }], "b,\n");
}

#[test]
fn const_parameters_size_arrays() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(fixed)]
    struct Samples<T, const N: usize = 2>(#[flatfile(width = 2)] [T; N]);

    assert_both_ways::<Samples<u8>>(&[Samples([1, 22])], " 122\n");
    assert_both_ways(&[Samples(['a', 'b', 'c'])], "a b c \n");
}

#[test]
fn bounds_and_where_clauses_are_kept() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Parsed<T: FromStr + Display, U>
    where
        T::Err: Display,
        U: Copy,
    {
        #[flatfile(with = flatfile::via_str)]
        first: T,
        second: U,
    }

    let first = std::net::Ipv4Addr::new(192, 0, 2, 1);
    assert_both_ways(&[Parsed { first, second: 7 }], "192.0.2.1,7\n");
}

#[test]
fn a_parameter_may_give_only_an_associated_type() {
    trait Schema {
        type Id: Debug + PartialEq;
    }

    #[derive(Debug, PartialEq)]
    struct Numeric;

    impl Schema for Numeric {
        type Id = u16;
    }

    #[derive(FlatFile, Debug, PartialEq)]
    struct Keyed<S: Schema> {
        id: S::Id,
        #[flatfile(skip)]
        schema: PhantomData<S>,
    }

    assert_both_ways(&[Keyed::<Numeric> { id: 300, schema: PhantomData }], "300\n");
}

#[test]
fn a_parameter_may_be_flattened_or_counted() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Batch<G, T> {
        #[flatfile(flatten)]
        head: G,
        len: u8,
        #[flatfile(count = len, max = 3)]
        items: Vec<T>,
        #[flatfile(flatten, count = len, max = 3)]
        groups: Vec<G>,
    }

    let pair = |key| Pair { key, value: Some(0_u8) };
    let batch = Batch { head: pair('h'), len: 1, items: vec![true], groups: vec![pair('g')] };
    assert_both_ways(&[batch], "h,0,1,true,g,0\n");
}

#[test]
fn a_parameter_takes_its_default_for_a_missing_column() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(missing_columns = "default")]
    struct Short<T> {
        id: u8,
        missing: T,
        #[flatfile(default)]
        optional: T,
    }

    assert_eq!(read::<Short<u32>>("1\n"), [Short { id: 1, missing: 0, optional: 0 }]);
}

#[test]
fn several_lifetimes_borrow_from_one_reader() {
    #[derive(FlatFile, Debug, PartialEq)]
    struct Borrowed<'a, 'b: 'a, T>
    where
        T: 'a,
    {
        first: &'a str,
        second: Cow<'b, str>,
        third: T,
        #[flatfile(file_name)]
        file: Option<&'a str>,
    }

    let mut reader = Borrowed::<u8>::reader(&b"a,\"b,\",3\n"[..]);
    let mut writer = Borrowed::<u8>::writer(Vec::new());
    let record = reader.read().unwrap().unwrap();
    assert_eq!(record, Borrowed { first: "a", second: "b,".into(), third: 3, file: None });
    writer.write(&record).unwrap();
    assert_eq!(writer.finish().unwrap(), b"a,\"b,\",3\n");
}

#[test]
fn an_enum_of_records_may_be_generic_and_borrow() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(tag = "D")]
    struct Detail<'a, T> {
        name: &'a str,
        value: T,
        cents: u64,
    }

    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(order = "Header Detail* Trailer")]
    enum Line<'a, T> {
        #[flatfile(tag = "H")]
        Header,
        Detail(Detail<'a, T>),
        #[flatfile(tag = "T", totals(rows = count(Detail), cents = sum(Detail.cents) % 10))]
        Trailer {
            rows: u8,
            cents: u64,
        },
    }

    let mut writer = Line::<bool>::writer(Vec::new());
    let mut trailer = Line::Trailer { rows: 0, cents: 0 };
    writer.write(&Line::Header).unwrap();
    writer.write(&Line::Detail(Detail { name: "a", value: true, cents: 12 })).unwrap();
    writer.fill_totals(&mut trailer).unwrap();
    writer.write(&trailer).unwrap();
    let bytes = writer.finish().unwrap();
    assert_eq!(bytes, b"H\nD,a,true,12\nT,1,2\n");

    let mut reader = Line::<bool>::reader(&bytes[..]);
    assert_eq!(reader.read().unwrap(), Some(Line::Header));
    assert!(matches!(reader.read(), Ok(Some(Line::Detail(Detail { name: "a", .. })))));
    assert_eq!(reader.read().unwrap(), Some(trailer));
    assert_eq!(reader.read().unwrap(), None);
}

#[test]
fn a_parameter_may_be_totalled() {
    #[derive(FlatFile, Debug, PartialEq)]
    enum Line<T> {
        #[flatfile(tag = "D")]
        Detail { amount: T },
        #[flatfile(tag = "T", totals(amount = sum(Detail.amount)))]
        Trailer { amount: T },
    }

    assert_both_ways(&[Line::Detail { amount: 4 }, Line::Trailer { amount: 4 }], "D,4\nT,4\n");
    assert_mentions(&read_error::<Line<i64>>("D,4\nT,5\n"), &["4", "5"]);
}

#[test]
fn derived_fields_may_be_generic_and_borrow() {
    #[derive(Field, Debug, PartialEq)]
    struct Wrapped<T: Debug> {
        inner: T,
    }

    #[derive(Field, Debug, PartialEq)]
    struct Name<'a>(&'a str);

    #[derive(Field, Debug, PartialEq)]
    enum Code<T> {
        Known,
        #[flatfile(other)]
        Other(T),
    }

    #[derive(FlatFile, Debug, PartialEq)]
    struct Row<'a>(Wrapped<u8>, Name<'a>, Code<&'a str>, Code<String>);

    let row = Row(Wrapped { inner: 1 }, Name("n"), Code::Other("x"), Code::Known);
    assert_eq!(Row::reader(&b"1,n,x,Known"[..]).read().unwrap().as_ref(), Some(&row));
    assert_eq!(flatfile::to_vec(&[row]).unwrap(), b"1,n,x,Known\n");
}
