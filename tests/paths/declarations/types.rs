//! A user's own field types.

use crate::generate::{Spoil, spoil_one};
use fastrand::Rng;
use flatfile::{Field, FlatFile};

pub const SIDES: [&str; 4] = ["C", "CR", "D", "10"];
pub const ADDRESSES: [&str; 3] = ["192.0.2.1", "192.0.2.255", "203.0.113.77"];

#[derive(Field, Clone, Copy, Debug)]
pub enum Side {
    #[flatfile(rename = "C", alias = "CR")]
    Credit,
    #[flatfile(rename = "D")]
    Debit,
    #[flatfile(rename = "10")]
    Transfer,
}

#[derive(Field, Debug)]
pub enum Unit {
    #[flatfile(rename = "kg")]
    Kilogram,
    #[flatfile(other)]
    Other(String),
}

#[derive(Field, Debug)]
pub struct Id(u32);

#[derive(FlatFile, Clone, Debug)]
#[flatfile(fixed)]
pub struct Part {
    #[flatfile(width = 4)]
    code: String,
    #[flatfile(width = 5)]
    count: Option<i16>,
}

impl Spoil for Side {
    fn spoil(&mut self, rng: &mut Rng) {
        *self = [Side::Credit, Side::Debit, Side::Transfer][rng.usize(..3)];
    }
}

impl Spoil for Unit {
    fn spoil(&mut self, rng: &mut Rng) {
        let mut code = String::from("kg");
        if rng.bool() {
            code.spoil(rng);
        }
        *self = Unit::Other(code);
    }
}

impl Spoil for Id {
    fn spoil(&mut self, rng: &mut Rng) {
        self.0.spoil(rng);
    }
}

impl Spoil for Part {
    fn spoil(&mut self, rng: &mut Rng) {
        spoil_one(&mut [&mut self.code, &mut self.count], rng);
    }
}
