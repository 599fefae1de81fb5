//! The example programs.

use std::process::Command;

const BY_SHOP: &str = "\
+-------+---------+
| shop  | amount  |
+-------+---------+
| East  | 9.99    |
| North | 1200.00 |
| South | 97.25   |
+-------+---------+
";

fn example(name: &str) -> Command {
    Command::new(std::env::current_exe().unwrap().with_file_name("../examples").join(name))
}

fn printed(command: &mut Command) -> String {
    let output = command.output().expect("`cargo test` builds the examples");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn sql_runs_in_process_by_default() {
    assert_eq!(printed(&mut example("sql")), BY_SHOP);
}

#[cfg(feature = "ballista")]
#[tokio::test]
async fn sql_runs_on_the_example_cluster() {
    use crate::support::{Process, free_port, wait_for_port};

    let folder = tempfile::tempdir().unwrap();
    let start = |arguments: String| {
        Process(
            example("cluster")
                .args(arguments.split(' '))
                .env("TMPDIR", folder.path())
                .spawn()
                .unwrap(),
        )
    };
    let [scheduler, port, grpc] = [(); 3].map(|()| free_port());
    let _scheduler = start(format!("scheduler --port {scheduler}"));
    wait_for_port(scheduler).await;
    let _executor =
        start(format!("executor --scheduler-port {scheduler} --port {port} --grpc-port {grpc}"));
    wait_for_port(port).await;
    assert_eq!(
        printed(example("sql").arg(format!("--scheduler=df://127.0.0.1:{scheduler}"))),
        BY_SHOP
    );
}
