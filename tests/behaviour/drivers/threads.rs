//! What may move between threads.

use flatfile::{Compression, Error, FlatFile};
use std::thread;

#[derive(FlatFile)]
struct Text<'a>(&'a str);

fn on_another_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| scope.spawn(work).join().unwrap())
}

#[test]
fn readers_and_writers_move_with_their_hooks() {
    let (mut rejects, mut warnings) = (Vec::new(), 0);
    let options = Text::options().compression(Compression::Zip);
    let mut writer = options.writer(Vec::new()).unwrap();
    let bytes =
        on_another_thread(move || writer.write(&Text("abc")).and_then(|()| writer.finish()));

    let (bytes, options) = (bytes.unwrap(), Text::options().compression(Compression::Zip));
    let options = options.rejects(&mut rejects).on_warning(|_| warnings += 1);
    let mut reader = on_another_thread(|| options.reader(&bytes[..])).unwrap();
    assert_eq!(on_another_thread(move || reader.read().unwrap().unwrap().0.len()), 3);
}

#[test]
fn an_error_is_one_word_that_threads_can_share() {
    let error = Text::reader(&b"a,b\n"[..]).read().err().unwrap();
    assert_eq!(on_another_thread(|| error.line()), Some(1));
    assert_eq!(size_of::<Error>(), size_of::<usize>());
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(boxed.to_string().starts_with("line 1"));
}

#[test]
fn futures_can_be_spawned() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let task = runtime.spawn(async {
        let mut reader = Text::options().async_reader(&b"a\nb\n"[..])?;
        let mut writer = Text::options().terminator("\r\n").async_writer(Vec::new())?;
        reader.headers().await?;
        while let Some(text) = reader.read().await? {
            writer.write(&text).await?;
        }
        writer.flush().await?;
        writer.finish().await
    });
    assert_eq!(runtime.block_on(task).unwrap().unwrap(), b"a\r\nb\r\n");
}
