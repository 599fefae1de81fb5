//! A comment on the header or the margins names a flag, which gives the other reading.

use crate::suggest_support::{read_with, suggest};
use crate::support::printed;

/// A file, what its comments say, the flag, and then the first cell of each record.
#[rustfmt::skip]
const CASES: &[(&str, &str, [&str; 2], &[&str])] = &[
    ("Ann,unknown,x\nBob,3,y\nCy,4,z\n", "If it is data, give `--first-line 1`", ["--first-line", "1"], &["Ann", "Bob", "Cy"]),
    ("a,b\na,x\nc,y\n", "If it is a header, give `--first-line 2`", ["--first-line", "2"], &["a", "c"]),
    ("t,len\ns,m\n1,2\n3,4\n5,6\n", "Line 2 is skipped above", ["--first-line", "2"], &["s", "1", "3", "5"]),
    ("id,n\n1,2\n3,4\nnot known\n", "`--last-line` with its number", ["--last-line", "4"], &["1", "3", "not known"]),
    ("item,n\nFig,2\nPear,4\n\nTotal,6\n\n", "If it holds totals, give `--last-line 4`", ["--last-line", "4"], &["Fig", "Pear"]),
    ("ITEM    N\nFig     2\nPear    4\nTotal   6\n", "give `--last-line 3`", ["--last-line", "3"], &["Fig", "Pear"]),
];

#[test]
fn flags_give_the_other_reading() {
    let folder = tempfile::tempdir().unwrap();
    let (mut paths, mut declarations) = (Vec::new(), Vec::new());
    for (index, (text, phrase, [flag, line], _)) in CASES.iter().enumerate() {
        let path = folder.path().join(format!("{index}.txt"));
        std::fs::write(&path, text).unwrap();
        let first = suggest(&path);
        assert!(first.contains(phrase), "{first}");
        declarations.push(printed(&[], &["suggest", path.to_str().unwrap(), flag, line]));
        paths.push(path);
    }
    for ((.., cells), reading) in CASES.iter().zip(read_with(&paths, declarations)) {
        assert_eq!(reading.column(0), *cells, "{}", reading.declaration);
    }
}
