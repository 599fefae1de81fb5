//! Runs of records as trees.

use crate::support::{assert_mentions, assert_warns, block_on};
use flatfile::{ErrorKind, FlatFile, Group};
use std::pin::pin;
use std::task::{Context, Waker};
use tokio::io::AsyncWriteExt;

#[derive(FlatFile, Clone, Debug, PartialEq)]
pub struct Head(pub u32);
#[derive(FlatFile, Clone, Debug, PartialEq)]
pub struct Entry(pub u32);
#[derive(FlatFile, Clone, Debug, PartialEq)]
pub struct Note(pub String);
#[derive(FlatFile, Clone, Debug, Default, PartialEq)]
pub struct Foot {
    pub id: u32,
    pub sum: u16,
    pub line: u32,
}

#[derive(FlatFile, Clone, Debug, PartialEq)]
#[flatfile(order = "(Head (Entry Note*)* Foot)* End?")]
pub enum Line {
    #[flatfile(tag = "H")]
    Head(Head),
    #[flatfile(tag = "E")]
    Entry(Entry),
    #[flatfile(tag = "N")]
    Note(Note),
    #[flatfile(tag = "F", totals(id = Head.0, sum = sum(Entry.0), line = count(* since start)))]
    Foot(Foot),
    #[flatfile(tag = "Z")]
    End,
}

/// This would not compile if the derive had a conversion of its own.
impl From<Head> for Line {
    fn from(head: Head) -> Line {
        Line::Head(head)
    }
}

#[derive(Group, Clone, Debug, PartialEq)]
#[flatfile(of = Line)]
pub struct Item(pub Entry, pub Vec<Note>);

#[derive(Group, Clone, Debug, PartialEq)]
#[flatfile(of = Line)]
pub struct Batch {
    pub head: Head,
    pub items: Vec<Item>,
    pub foot: Foot,
}

pub fn batch(id: u32, items: &[(u32, &[&str])]) -> Batch {
    let notes = |notes: &[&str]| notes.iter().map(|&note| Note(note.into())).collect();
    let items = items.iter().map(|(cents, texts)| Item(Entry(*cents), notes(texts))).collect();
    Batch { head: Head(id), items, foot: Foot::default() }
}

pub const FILE: &str = "H,1\nE,40\nN,a\nN,b\nE,2\nF,1,42,6\nH,2\nF,2,0,8\n";

fn batches() -> [Batch; 2] {
    [batch(1, &[(40, &["a", "b"]), (2, &[])]), batch(2, &[])]
}

#[test]
fn a_tree_is_filled_in_and_written_and_reads_back() {
    let (mut batches, mut writer) = (batches(), Line::writer(Vec::new()));
    batches.iter_mut().for_each(|batch| writer.write_group(batch).unwrap());
    assert_eq!(writer.finish().unwrap(), FILE.as_bytes());
    assert_eq!(batches[0].foot, Foot { id: 1, sum: 42, line: 6 });
    let mut reader = Line::reader(FILE.as_bytes());
    assert_eq!(
        Vec::from_iter(std::iter::from_fn(|| reader.read_group::<Batch>().unwrap())),
        batches
    );
}

#[test]
fn a_record_that_opens_no_group_is_left_for_read() {
    let mut reader = Line::reader(FILE.as_bytes());
    assert_eq!(reader.read_group::<Item>().unwrap(), None);
    assert_eq!(reader.read().unwrap(), Some(Line::Head(Head(1))));
    let items = Vec::from_iter(std::iter::from_fn(|| reader.read_group::<Item>().unwrap()));
    assert_eq!(items, batches()[0].items);
    assert!(matches!(reader.read().unwrap(), Some(Line::Foot(_))));
    assert_eq!(reader.read_group::<Batch>().unwrap().unwrap().head, Head(2));
}

#[test]
fn a_reader_that_is_dropped_before_that_record_warns() {
    let warnings = |input: &str, reads_on: bool| {
        let mut warnings = Vec::new();
        let options = Line::options().on_warning(|warning| warnings.push(warning.to_string()));
        let mut reader = options.reader(input.as_bytes()).unwrap();
        while reader.read_group::<Batch>().unwrap().is_some() {}
        if reads_on {
            assert_eq!(reader.read().unwrap(), Some(Line::End));
        }
        drop(reader);
        warnings
    };
    assert_warns(&warnings(&format!("{FILE}Z\n"), false), &["line 9", "End unread", "`Batch`"]);
    assert_eq!(warnings(&format!("{FILE}Z\n"), true), [""; 0]);
    assert_eq!(warnings(FILE, false), [""; 0]);
}

#[test]
fn variants_that_wrap_one_type_are_chosen_by_name_and_an_enum_is_a_choice() {
    #[derive(FlatFile)]
    enum Move {
        #[flatfile(tag = "C")]
        Credit(Entry),
        #[flatfile(tag = "D")]
        Debit(Entry),
        #[flatfile(tag = "N")]
        Note(Note),
    }
    #[derive(Group, Debug, PartialEq)]
    #[flatfile(of = Move)]
    struct Explained(#[flatfile(variant = Debit)] Entry, Option<Note>);
    #[derive(Group, Debug, PartialEq)]
    #[flatfile(of = Move)]
    enum Either {
        #[flatfile(variant = Credit)]
        In(Entry),
        Out(Explained),
    }

    let out = |cents, note| Either::Out(Explained(Entry(cents), note));
    let mut moves = [out(1, None), Either::In(Entry(2)), out(3, Some(Note("fee".into())))];
    let mut writer = Move::writer(Vec::new());
    moves.iter_mut().for_each(|each| writer.write_group(each).unwrap());
    let file = writer.finish().unwrap();
    assert_eq!(file, b"D,1\nC,2\nD,3\nN,fee\n");
    let mut reader = Move::reader(&file[..]);
    assert_eq!(
        Vec::from_iter(std::iter::from_fn(|| reader.read_group::<Either>().unwrap())),
        moves
    );
}

#[test]
fn a_group_that_fails_to_write_leaves_no_trace() {
    let long = "x".repeat(40);
    let failures = [
        (batch(7, &[(60_000, &["a"]), (60_000, &[])]), "does not fit"),
        (batch(7, &[(1, &["a", "€"])]), "€"),
        (batch(7, &[(1, &[&long, &long])]), "`Batch` is longer than 80 bytes"),
    ];
    for encoding in ["latin1", "ibm037"] {
        let options = || Line::options().encoding(encoding).max_record_bytes(80);
        let [mut writer, mut plain] = [(); 2].map(|()| options().writer(Vec::new()).unwrap());
        for mut good in batches() {
            for (mut bad, cause) in failures.clone() {
                assert_mentions(&writer.write_group(&mut bad).unwrap_err(), &[cause]);
            }
            let error = writer.write_group(&mut Item(Entry(1), Vec::new())).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Order);
            writer.write_group(&mut good).unwrap();
            plain.write_group(&mut good).unwrap();
        }
        assert_eq!(writer.records(), 8);
        assert_eq!(writer.finish().unwrap(), plain.finish().unwrap());
    }
}

#[test]
fn a_group_longer_than_the_writers_buffer_is_taken_back_whole() {
    let mut writer = Line::writer(Vec::new());
    let [mut first, mut second] = batches();
    writer.write_group(&mut first).unwrap();
    writer.write_group(&mut batch(7, &vec![(2, &["a note"][..]); 40_000])).unwrap_err();
    writer.write_group(&mut second).unwrap();
    assert_eq!(writer.finish().unwrap(), FILE.as_bytes());
}

#[test]
fn a_group_that_would_read_as_more_of_the_one_before_is_refused() {
    #[derive(Group)]
    #[flatfile(of = Line)]
    struct Run(Vec<Item>);

    let (mut writer, mut run) = (Line::writer(Vec::new()), Run(batches()[0].items.clone()));
    writer.write(&Line::from(Head(1))).unwrap();
    writer.write_group(&mut run).unwrap();
    assert_mentions(&writer.write_group(&mut run).unwrap_err(), &["more of the group before"]);
}

#[test]
fn groups_pass_through_a_narrow_async_pipe() {
    let (near, far) = tokio::io::duplex(3);
    let read = block_on(async {
        tokio::spawn(async {
            let mut writer = Line::options().async_writer(near).unwrap();
            for mut good in batches() {
                writer.write_group(&mut batch(7, &[(70_000, &[])])).await.unwrap_err();
                writer.write_group(&mut good).await.unwrap();
            }
            writer.finish().await.unwrap();
        });
        let (mut reader, mut read) = (Line::options().async_reader(far).unwrap(), Vec::new());
        while let Some(batch) = reader.read_group::<Batch>().await.unwrap() {
            read.push(Batch { foot: Foot::default(), ..batch });
        }
        read
    });
    assert_eq!(read, batches());
}

#[test]
fn an_async_read_that_is_dropped_within_a_group_ends_the_reading() {
    for (sent, is_within) in [(0, false), (17, true)] {
        let (mut near, far) = tokio::io::duplex(100);
        let mut reader = Line::options().async_reader(far).unwrap();
        block_on(near.write_all(&FILE.as_bytes()[..sent])).unwrap();
        let context = &mut Context::from_waker(Waker::noop());
        assert!(pin!(reader.read_group::<Batch>()).poll(context).is_pending());
        block_on(near.write_all(&FILE.as_bytes()[sent..])).unwrap();
        drop(near);
        let outcome = block_on(reader.read_group::<Batch>());
        if is_within {
            assert_mentions(&outcome.unwrap_err(), &["dropped"]);
            assert_eq!(block_on(reader.read()).unwrap(), None);
        } else {
            assert_eq!(outcome.unwrap().unwrap().items.len(), 2);
        }
    }
}
