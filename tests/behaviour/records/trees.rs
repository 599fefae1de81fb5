//! Random trees read back equal, and a spoiled record gives no child to another parent.

use super::groups::{Entry, Head, Note};
use crate::support::Trickle;
use fastrand::Rng;
use flatfile::{FlatFile, Group};

/// With no order, totals or closing record, only the grouping keeps the families apart.
#[derive(FlatFile)]
enum Line {
    #[flatfile(tag = "H")]
    Head(Head),
    #[flatfile(tag = "E")]
    Entry(Entry),
    #[flatfile(tag = "R")]
    Refund(Entry),
    #[flatfile(tag = "N")]
    Note(Note),
}

#[derive(Group, Clone, Debug, PartialEq)]
#[flatfile(of = Line)]
struct Item(#[flatfile(variant = Entry)] Entry, Vec<Note>);

#[derive(Group, Clone, Debug, PartialEq)]
#[flatfile(of = Line)]
enum Child {
    Item(Item),
    #[flatfile(variant = Refund)]
    Refund(Entry),
}

#[derive(Group, Clone, Debug, PartialEq)]
#[flatfile(of = Line)]
struct Tree(Head, Option<Note>, Vec<Child>);

fn tree(random: &mut Rng) -> Tree {
    let note = |random: &mut Rng| Note(format!("n,\"{}", random.u32(..)));
    let child = |random: &mut Rng| match (Entry(random.u32(..)), random.usize(..4)) {
        (entry, 3) => Child::Refund(entry),
        (entry, notes) => Child::Item(Item(entry, (0..notes).map(|_| note(random)).collect())),
    };
    let children = (0..random.usize(..4)).map(|_| child(random)).collect();
    Tree(Head(random.u32(..)), random.bool().then(|| note(random)), children)
}

/// The trees that come back, and how many errors.
fn read(bytes: &[u8], size: usize, rejects: Option<&mut Vec<u8>>) -> (Vec<Tree>, usize) {
    let options = rejects.into_iter().fold(Line::options(), |options, to| options.rejects(to));
    let mut reader = options.reader(Trickle { bytes, size }).unwrap();
    let outcomes = Vec::from_iter(std::iter::from_fn(|| reader.read_group().transpose()));
    assert!(reader.read().unwrap().is_none());
    let errors = outcomes.iter().filter(|outcome| outcome.is_err()).count();
    (outcomes.into_iter().flatten().collect(), errors)
}

#[test]
fn trees_read_back_equal_and_a_spoiled_record_costs_only_whole_trees() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut trees: Vec<_> = (0..random.usize(1..6)).map(|_| tree(random)).collect();
        let (mut writer, mut owners) = (Line::writer(Vec::new()), Vec::new());
        for (index, tree) in trees.iter_mut().enumerate() {
            writer.write_group(tree).unwrap();
            owners.resize(writer.records() as usize, index);
        }
        let file = String::from_utf8(writer.finish().unwrap()).unwrap();
        let size = random.usize(1..200);
        assert_eq!(read(file.as_bytes(), size, None), (trees.clone(), 0), "seed {seed}");

        let mut rows: Vec<_> = file.split_inclusive('\n').map(String::from).collect();
        let at = random.usize(..rows.len());
        let mut lost = owners[at]..=owners[at];
        match random.u8(..3) {
            0 => {
                // An illegible head may as well be a child of the tree before it.
                lost = owners[at.saturating_sub(1)]..=owners[at];
                rows[at].replace_range(..1, "?");
            }
            1 if !rows[at].starts_with('N') => rows[at].insert(2, 'x'),
            _ => rows[at].insert_str(2, "1,"),
        }
        trees.drain(lost.clone());
        let (spoiled, mut rejects) = (rows.concat().into_bytes(), Vec::new());
        assert_eq!(read(&spoiled, size, None), (trees.clone(), 1), "seed {seed}");
        assert_eq!(read(&spoiled, size, Some(&mut rejects)), (trees, 0), "seed {seed}");
        let diverted = rows.into_iter().zip(owners).filter(|(_, owner)| lost.contains(owner));
        assert_eq!(rejects, diverted.map(|(row, _)| row).collect::<String>().as_bytes());
    }
}
