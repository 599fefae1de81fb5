//! Files that change under a query.

use crate::support::*;
use datafusion::execution::object_store::ObjectStoreUrl;
use datafusion::object_store::{ObjectStoreExt, memory::InMemory};
use datafusion::physical_plan::{ExecutionPlan, collect};
use datafusion::prelude::SessionContext;
use futures::{StreamExt, TryStreamExt};
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

const CHANGED: &str = "the file has changed since the query was planned";
const HEADER: &str = "shop,cents,note\n";

fn rows(cents: u8, count: usize) -> String {
    HEADER.to_owned() + &format!("east,{cents},paid\n").repeat(count)
}

/// The file is dated long ago, since a clock may not tell two quick writes apart.
fn write_old(path: &Path, text: &str) {
    std::fs::write(path, text).unwrap();
    File::options().write(true).open(path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
}

async fn plan(context: &SessionContext) -> Arc<dyn ExecutionPlan> {
    context.sql("SELECT * FROM t").await.unwrap().create_physical_plan().await.unwrap()
}

#[tokio::test]
async fn a_change_after_planning_is_an_error() {
    type Change = fn(&Path);
    let changes: [(&str, Change); 5] = [
        (CHANGED, |path| std::fs::write(path, rows(2, 500)).unwrap()),
        (CHANGED, |path| write_old(path, &rows(1, 501))),
        (CHANGED, |path| write_old(path, &rows(1, 499))),
        (CHANGED, |path| {
            write_old(&path.with_extension("new"), &rows(2, 500));
            std::fs::rename(path.with_extension("new"), path).unwrap();
        }),
        ("not found", |path| std::fs::remove_file(path).unwrap()),
    ];
    for (cause, change) in changes {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        write_old(&path, &rows(1, 500));
        let context = session::<Sale>(&path);
        let plan = plan(&context).await;
        change(&path);
        let message = collect(plan, context.task_ctx()).await.unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("a.csv"), "{message}");
    }
}

#[tokio::test]
async fn a_write_into_a_file_that_is_being_read_is_an_error() {
    let (file, text) = (tempfile::NamedTempFile::new().unwrap(), rows(1, 400_000));
    write_old(file.path(), &text);
    let context = session::<Sale>(file.path());
    let mut batches = plan(&context).await.execute(0, context.task_ctx()).unwrap();
    batches.next().await.unwrap().unwrap();

    let mut file = file.as_file();
    file.seek(SeekFrom::End(-7)).and_then(|_| file.write_all(b"2")).unwrap();
    let message = batches.try_collect::<Vec<_>>().await.unwrap_err().to_string();
    assert!(message.contains(CHANGED), "{message}");
}

#[tokio::test]
async fn an_object_that_is_replaced_is_an_error() {
    let (store, context) = (Arc::new(InMemory::new()), session::<Sale>("memory://bucket/a.csv"));
    context.register_object_store(
        ObjectStoreUrl::parse("memory://bucket").unwrap().as_ref(),
        store.clone(),
    );
    store.put(&"a.csv".into(), rows(1, 500).into()).await.unwrap();
    let plan = plan(&context).await;
    store.put(&"a.csv".into(), rows(2, 500).into()).await.unwrap();
    let message = collect(plan, context.task_ctx()).await.unwrap_err().to_string();
    assert!(message.contains(CHANGED), "{message}");
}
