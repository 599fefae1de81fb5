//! Generated code trips no lint. The compiler checks its own here, and clippy the rest.

#![forbid(unsafe_code)]
#![deny(warnings, clippy::pedantic, rust_2018_idioms, missing_docs)]
#![deny(unused_qualifications, unused_results, unused_lifetimes, single_use_lifetimes)]
#![deny(trivial_casts, trivial_numeric_casts, let_underscore_drop)]

use crate::support::assert_both_ways;
use flatfile::{Field, FlatFile};

super::hygiene::every_feature!();

#[derive(Field, Debug, PartialEq)]
struct Name<'a>(&'a str);

#[derive(FlatFile, Debug, PartialEq)]
#[flatfile(header, missing_columns = "null")]
struct Person<'a> {
    name: Name<'a>,
    #[flatfile(default = "none")]
    title: &'a str,
    #[flatfile(with = flatfile::via_str)]
    age: Option<u8>,
    #[flatfile(rest)]
    others: Vec<(String, String)>,
}

#[test]
fn a_borrowed_record_reads() {
    let mut reader = Person::reader(&b"name,age,pet\nAda,36,cat\n"[..]);
    let others = vec![("pet".into(), "cat".into())];
    let person = Person { name: Name("Ada"), title: "none", age: Some(36), others };
    assert_eq!(reader.read().unwrap(), Some(person));
}

#[test]
fn a_record_may_be_a_tag_alone() {
    #[derive(FlatFile, Debug, PartialEq)]
    #[flatfile(tag = "END")]
    struct End;

    assert_both_ways(&[End], "END\n");
}
