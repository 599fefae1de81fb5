//! Named pipes, and their timeouts.

use super::{Item, item, many_items};
use crate::support::{Folder, assert_mentions};
use flatfile::{ErrorKind, FlatFile, Options};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

const SHORT: Duration = Duration::from_millis(50);
const LONG: Duration = Duration::from_secs(60);

fn pipe(folder: &Folder, name: &str) -> PathBuf {
    assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
    folder.path(name)
}

fn patient() -> Options<'static, Item> {
    Item::options().connect_timeout(LONG).read_timeout(LONG)
}

/// Stands for the other end, without waiting for ours.
fn hold_open(pipe: &Path) -> File {
    File::options().read(true).write(true).open(pipe).unwrap()
}

#[test]
fn a_pipe_that_nobody_opens_times_out_and_nothing_stays_at_it() {
    let folder = Folder::new();
    let (path, options) = (pipe(&folder, "pipe"), || Item::options().connect_timeout(SHORT));
    let start = Instant::now();
    // A thread that still waited at one end would let the next attempt connect to the other.
    for _ in 0..2 {
        for error in [options().open(&path).unwrap_err(), options().create(&path).unwrap_err()] {
            assert_eq!((error.kind(), error.path()), (ErrorKind::TimedOut, Some(&*path)));
        }
    }
    assert!(start.elapsed() >= 4 * SHORT);
}

#[test]
fn a_stalled_writer_times_out_after_its_whole_records() {
    let folder = Folder::new();
    let path = pipe(&folder, "pipe");
    let mut other_end = hold_open(&path);
    other_end.write_all(b"id,name\n1,a\n2,b").unwrap();
    let results: Vec<_> = Item::options().read_timeout(SHORT).open(&path).unwrap().collect();
    let [Ok(first), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!((first, error.kind(), error.line()), (&item(1, "a"), ErrorKind::TimedOut, Some(3)));
}

#[test]
fn a_silent_writer_is_connected() {
    let folder = Folder::new();
    let path = pipe(&folder, "pipe.gz");
    let _other_end = hold_open(&path);
    let mut reader = patient().read_timeout(SHORT).open(&path).unwrap();
    assert_eq!(reader.read().unwrap_err().kind(), ErrorKind::TimedOut);
    assert_eq!(reader.read().unwrap(), None);
}

#[test]
fn a_stalled_reader_times_out() {
    let folder = Folder::new();
    let path = pipe(&folder, "pipe");
    let _other_end = hold_open(&path);
    let mut writer = Item::options().read_timeout(SHORT).create(&path).unwrap();
    let error = (0..1_000_000).find_map(|id| writer.write(&item(id, "name")).err()).unwrap();
    assert_eq!(error.kind(), ErrorKind::TimedOut);
    assert_eq!(writer.finish().unwrap_err().kind(), ErrorKind::TimedOut);
}

#[test]
fn a_reader_that_leaves_is_an_error() {
    let folder = Folder::new();
    let path = pipe(&folder, "pipe");
    let other_end = hold_open(&path);
    let mut writer = patient().create(&path).unwrap();
    drop(other_end);
    let error = (0..1_000_000).find_map(|id| writer.write(&item(id, "name")).err()).unwrap();
    assert_eq!(error.kind(), ErrorKind::Io);
}

#[test]
fn records_pass_through_a_pipe_whichever_end_comes_first() {
    let (folder, (items, _)) = (Folder::new(), many_items(8000));
    let pauses = [(SHORT, Duration::ZERO), (Duration::ZERO, SHORT), (SHORT, SHORT)];
    for (name, (before_writing, before_reading)) in ["a", "b.gz", "c.zip"].into_iter().zip(pauses) {
        let path = pipe(&folder, name);
        thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(before_writing);
                let mut writer = patient().create(&path).unwrap();
                items.iter().for_each(|item| writer.write(item).unwrap());
                writer.finish().unwrap();
            });
            thread::sleep(before_reading);
            let reader = patient().open(&path).unwrap();
            assert_eq!(reader.progress().total_bytes, None);
            assert!(reader.map(Result::unwrap).collect::<Vec<_>>() == items);
        });
        assert!(!path.is_file(), "the pipe has been replaced");
    }
}

#[test]
fn a_writer_that_sends_nothing_is_an_empty_file() {
    let folder = Folder::new();
    let path = pipe(&folder, "pipe");
    thread::scope(|scope| {
        scope.spawn(|| fs::write(&path, "").unwrap());
        assert!(patient().header(false).open(&path).unwrap().next().is_none());
    });
}

#[test]
fn a_record_is_given_as_soon_as_it_has_arrived() {
    let folder = Folder::new();
    let path = pipe(&folder, "pipe");
    let _other_end = hold_open(&path);
    let (mut reader, mut writer) = (Item::open(&path).unwrap(), Item::create(&path).unwrap());
    for id in 0..3 {
        writer.write(&item(id, "a")).unwrap();
        writer.flush().unwrap();
        assert_eq!(reader.read().unwrap(), Some(item(id, "a")));
    }
}

#[test]
fn timeouts_need_a_path_and_leave_regular_files_alone() {
    assert_mentions(&patient().reader(&b""[..]).unwrap_err(), &["named pipes"]);
    assert_mentions(&patient().writer(Vec::new()).unwrap_err(), &["named pipes"]);
    let folder = Folder::new();
    let mut reader = patient().open(folder.file("a", "id,name\n1,a\n")).unwrap();
    assert_eq!(reader.read().unwrap(), Some(item(1, "a")));
}

#[test]
fn a_long_silence_is_waited_out_and_a_close_after_it_is_the_end() {
    let folder = Folder::new();
    let path = pipe(&folder, "pipe");
    let mut other_end = hold_open(&path);
    let reader = patient().open(&path).unwrap();
    thread::spawn(move || {
        thread::sleep(5 * SHORT);
        other_end.write_all(b"id,name\n1,a").unwrap();
        thread::sleep(5 * SHORT);
    });
    assert_eq!(reader.map(Result::unwrap).collect::<Vec<_>>(), [item(1, "a")]);
}
