//! A cluster of real processes on loopback, each of which is this program.

use crate::support::{Process, free_port, sales, splitting, wait_for_port};
use ballista::prelude::{SessionConfigExt, SessionContextExt};
use ballista_executor::executor_process::{ExecutorProcessConfig, start_executor_process};
use ballista_scheduler::{cluster::BallistaCluster, config::SchedulerConfig, scheduler_process};
use datafusion::execution::SessionStateBuilder;
use datafusion::prelude::{SessionConfig, SessionContext};
use flatfile_datafusion::FlatFileCodec;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const ROLE: &str = "FLATFILE_TEST_ROLE";
const FOLDER: &str = "FLATFILE_TEST_FOLDER";
const LOOPBACK: &str = "127.0.0.1";

sales!(validate = note_work);

/// The same names with another layout.
mod other {
    crate::support::sales!(thousands = '.', decimal = ',');
}

/// In an executor, leaves a file that says which type it has read, and waits while told to.
fn note_work<T>(_: &T) -> Result<(), &'static str> {
    static NOTED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let name = std::any::type_name::<T>().rsplit("::").next().unwrap();
    if NOTED.lock().unwrap().insert(name)
        && let Some(folder) = std::env::var_os(FOLDER).map(PathBuf::from)
    {
        std::fs::write(folder.join(format!("{name}-{}", std::process::id())), "").unwrap();
        while folder.join("wait").exists() {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
    Ok(())
}

fn codec(layouts: &str) -> Arc<FlatFileCodec> {
    Arc::new(match layouts {
        "same" => FlatFileCodec::new().with::<Sale>().with::<FixedSale>(),
        _ => FlatFileCodec::new().with::<other::FixedSale>().with::<other::Sale>(),
    })
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "no test, but the body of the processes that `Cluster` starts"]
async fn member() {
    let Ok(role) = std::env::var(ROLE) else { return };
    let (layouts, ports) = role.split_once(' ').unwrap();
    let (logical, physical) = (codec(layouts), codec(layouts));
    match Vec::from_iter(ports.split(' ').map(|port| port.parse().unwrap()))[..] {
        [scheduler_port, port, grpc_port] => {
            let config = ExecutorProcessConfig {
                scheduler_host: LOOPBACK.into(),
                external_host: Some(LOOPBACK.into()),
                scheduler_port,
                port,
                grpc_port,
                vcores: 1,
                work_dir: std::env::var(FOLDER).ok().map(|folder| format!("{folder}/{port}")),
                executor_heartbeat_interval_seconds: 1,
                override_logical_codec: Some(logical),
                override_physical_codec: Some(physical),
                ..ExecutorProcessConfig::default()
            };
            start_executor_process(Arc::new(config)).await.unwrap();
        }
        ref ports => {
            let config = SchedulerConfig {
                external_host: LOOPBACK.into(),
                bind_port: ports[0],
                executor_timeout_seconds: 10,
                expire_dead_executor_interval_seconds: 1,
                override_logical_codec: Some(logical),
                override_physical_codec: Some(physical),
                ..SchedulerConfig::default()
            };
            let cluster = BallistaCluster::new_from_config(&config).await.unwrap();
            let address = (std::net::Ipv4Addr::LOCALHOST, ports[0]).into();
            scheduler_process::start_server(cluster, address, Arc::new(config)).await.unwrap();
        }
    }
}

pub struct Cluster {
    pub client: SessionContext,
    pub executors: Vec<Process>,
    _scheduler: Process,
    pub folder: tempfile::TempDir,
}

impl Cluster {
    /// Each member has the `"same"` layouts as the client, or `"other"` ones.
    pub async fn start(scheduler: &str, executors: &[&str]) -> Cluster {
        let (folder, port) = (tempfile::tempdir().unwrap(), free_port());
        let spawn = |role: String| {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["--exact", "members::member", "--ignored", "--nocapture"]);
            Process(
                command
                    .env(ROLE, role)
                    .env(FOLDER, folder.path())
                    .stdout(Stdio::null())
                    .spawn()
                    .unwrap(),
            )
        };
        let _scheduler = spawn(format!("{scheduler} {port}"));
        wait_for_port(port).await;
        let mut processes = Vec::new();
        for layouts in executors {
            let (results, tasks) = (free_port(), free_port());
            processes.push(spawn(format!("{layouts} {port} {results} {tasks}")));
            wait_for_port(results).await;
        }
        let config = splitting(SessionConfig::new_with_ballista(), 6)
            .with_ballista_logical_extension_codec(codec("same"))
            .with_ballista_physical_extension_codec(codec("same"));
        let state = SessionStateBuilder::new().with_config(config).with_default_features().build();
        let client =
            SessionContext::remote_with_state(&format!("df://{LOOPBACK}:{port}"), state).await;
        Cluster { client: client.unwrap(), executors: processes, _scheduler, folder }
    }

    /// Whether every executor has read a record of the type with this name.
    pub fn have_all_read(&self, name: &str) -> bool {
        let note =
            |executor: &Process| self.folder.path().join(format!("{name}-{}", executor.0.id()));
        self.executors.iter().all(|executor| note(executor).exists())
    }

    /// Makes each executor wait at its first record of a type, until the file is dropped.
    pub fn hold(&self) -> tempfile::NamedTempFile {
        tempfile::Builder::new().prefix("wait").rand_bytes(0).tempfile_in(&self.folder).unwrap()
    }
}
