//! What is left of a file when an append to it fails or is abandoned.

use super::{Item, Word, item, many_items, read_path};
use crate::support::Folder;
use flatfile::{Error, ErrorKind, FlatFile, Writer};
use std::panic::catch_unwind;
use std::path::Path;
use std::process::Command;

fn write_all(writer: &mut Writer<Item>, items: &[Item]) -> Result<(), Error> {
    items.iter().try_for_each(|item| writer.write(item))
}

fn append(path: &Path, items: &[Item]) -> Result<(), Error> {
    let mut writer = Item::options().append(path)?;
    write_all(&mut writer, items)?;
    writer.finish().map(drop)
}

/// Names the folder, in the copy of this program whose files cannot grow past 100 KiB.
const CRAMPED: &str = "FLATFILE_CRAMPED_FOLDER";

#[test]
fn a_full_disk_takes_the_file_back_to_the_last_flush() {
    let (items, _) = many_items(30_000);
    if let Some(folder) = std::env::var_os(CRAMPED) {
        for name in ["a", "a.gz"] {
            let path = Path::new(&folder).join(name);
            assert_eq!(append(&path, &items[3..]).unwrap_err().kind(), ErrorKind::Io);
            assert_eq!(read_path::<Item>(&path).unwrap(), items[..3]);

            let mut writer = Item::options().append(&path).unwrap();
            write_all(&mut writer, &items[3..5]).and_then(|()| writer.flush()).unwrap();
            write_all(&mut writer, &items[5..]).unwrap_err();
            assert_eq!(read_path::<Item>(&path).unwrap(), items[..5]);

            let mut writer = Item::options().append(&path).unwrap();
            append(&path, &items[5..7]).unwrap();
            write_all(&mut writer, &items[7..]).unwrap_err();
        }
        return;
    }
    let folder = Folder::new();
    let paths = ["a", "a.gz"].map(|name| folder.path(name));
    paths.iter().for_each(|path| append(path, &items[..3]).unwrap());
    let child = Command::new("sh")
        .args(["-c", "trap '' XFSZ; ulimit -f 200; exec \"$0\" a_full_disk_takes_the_file_back"])
        .arg(std::env::current_exe().unwrap())
        .env(CRAMPED, folder.path(""))
        .output()
        .unwrap();
    assert!(child.status.success(), "{child:?}");
    for path in paths {
        assert_eq!(read_path::<Item>(&path).unwrap(), items[..7], "another writer's rows stay");
        append(&path, &items[7..]).unwrap();
        assert!(read_path::<Item>(&path).unwrap() == items);
    }
}

#[test]
fn a_writer_that_panics_or_never_ends_leaves_a_whole_file() {
    let (items, _) = many_items(8000);
    let endings: [fn(Writer<Item>); 2] =
        [|_writer| panic!("the caller fails"), |writer| _ = Box::leak(Box::new(writer))];
    for (name, end) in ["a", "a.gz"].into_iter().flat_map(|name| endings.map(|end| (name, end))) {
        let folder = Folder::new();
        let path = folder.path(name);
        append(&path, &items[..3]).unwrap();
        _ = catch_unwind(|| {
            let mut writer = Item::options().append(&path).unwrap();
            write_all(&mut writer, &items[3..5]).and_then(|()| writer.flush()).unwrap();
            write_all(&mut writer, &items[5..]).unwrap();
            end(writer);
        });
        append(&path, &[item(0, "last")]).unwrap();
        let mut found = read_path::<Item>(&path).unwrap();
        assert_eq!(found.pop(), Some(item(0, "last")));
        assert!(found.len() > 5 && items.starts_with(&found), "{name}");
    }
}

#[test]
fn a_new_gzip_file_is_whole_after_a_panic() {
    let folder = Folder::new();
    let path = folder.path("a.gz");
    _ = catch_unwind(|| {
        let _writer = Word::options().append(&path).unwrap();
        panic!("the caller fails");
    });
    assert_eq!(read_path::<Word>(&path).unwrap(), []);
}
