//! `create` replaces a file whole, or not at all.

use super::{Item, item, many_items};
use crate::support::{Folder, assert_mentions};
use flatfile::{ErrorKind, FlatFile};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};

const NEW: &str = "id,name\n1,a\n";

fn create(path: &Path) -> flatfile::Result<()> {
    let mut writer = Item::create(path)?;
    writer.write(&item(1, "a"))?;
    writer.finish().map(drop)
}

#[test]
fn the_old_file_stays_until_finish() {
    let folder = Folder::new();
    let mut writer = Item::create(folder.file("a.csv", "old")).unwrap();
    writer.write(&item(1, "a")).unwrap();
    writer.flush().unwrap();
    assert_eq!(folder.text("a.csv"), "old");
    writer.finish().unwrap();
    assert_eq!((folder.text("a.csv"), folder.names()), (NEW.into(), vec!["a.csv".into()]));
}

#[test]
fn a_file_can_be_rewritten_while_it_is_read() {
    let (folder, (_, text)) = (Folder::new(), many_items(8000));
    let path = folder.file("a.csv", &text);
    let mut writer = Item::options().delimiter(';').create(&path).unwrap();
    Item::open(&path).unwrap().for_each(|item| writer.write(&item.unwrap()).unwrap());
    writer.finish().unwrap();
    assert!(folder.text("a.csv") == text.replace(',', ";"));
}

#[test]
fn a_dropped_writer_leaves_nothing_and_warns() {
    let (folder, mut warnings) = (Folder::new(), Vec::new());
    let options = Item::options().on_warning(|warning| warnings.push(warning.to_string()));
    options.create(folder.path("a.csv")).unwrap().write(&item(1, "a")).unwrap();
    assert_eq!(folder.names(), [""; 0]);
    assert!(matches!(&warnings[..], [one] if one.contains("a.csv") && one.contains("finish")));
}

#[test]
fn a_dropped_writer_of_a_stream_passes_on_its_records_and_warns() {
    let (mut bytes, mut warnings) = (Vec::new(), 0);
    let options = Item::options().on_warning(|_| warnings += 1);
    options.writer(&mut bytes).unwrap().write(&item(1, "a")).unwrap();
    assert_eq!((&bytes[..], warnings), (NEW.as_bytes(), 1));
}

#[test]
fn an_incomplete_file_does_not_replace_the_old_one() {
    let folder = Folder::new();
    let writer = Item::options().footer_rows(1).create(folder.file("a.csv", "old")).unwrap();
    assert_mentions(&writer.finish().unwrap_err(), &["a.csv", "footer_rows"]);
    assert_eq!((folder.text("a.csv"), folder.names().len()), ("old".into(), 1));
}

#[test]
fn a_path_that_cannot_be_written_is_named() {
    let folder = Folder::new();
    for path in [folder.path("no/such.csv"), folder.path("")] {
        let error = create(&path).unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::Io, Some(&*path)));
    }
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_permissions_kept() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(folder.file("real", "old"), Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("near", "real"), ("far", "near"), ("dangling", "new"), ("loop", "loop")]
    {
        symlink(target, folder.path(link)).unwrap();
    }
    create(&folder.path("far")).unwrap();
    assert_eq!((folder.text("real"), mode("real")), (NEW.into(), 0o640));

    create(&folder.path("dangling")).unwrap();
    folder.file("ordinary", "");
    assert_eq!((folder.text("new"), mode("new")), (NEW.into(), mode("ordinary")));
    assert!(folder.path("far").is_symlink() && folder.path("dangling").is_symlink());
    assert_eq!(create(&folder.path("loop")).unwrap_err().kind(), ErrorKind::Io);
}

/// Names the file to write, in the copy of this program that is to be killed.
const VICTIM: &str = "FLATFILE_KILLED_WRITER";

#[test]
fn a_killed_writer_leaves_the_old_file_whole() {
    if let Some(path) = std::env::var_os(VICTIM) {
        let mut writer = Item::create(path).unwrap();
        many_items(8000).0.iter().for_each(|item| writer.write(item).unwrap());
        eprintln!("written");
        std::io::stdin().read_to_end(&mut Vec::new()).unwrap();
        return;
    }
    let folder = Folder::new();
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args(["a_killed_writer_leaves_the_old_file_whole", "--nocapture"])
        .env(VICTIM, folder.file("a.csv", "old"))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let said = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(said.unwrap().unwrap(), "written");
    assert_eq!(folder.text("a.csv"), "old");
    assert!(folder.text(&folder.names()[0]).starts_with("id,name\n"), "it had begun to write");
}
