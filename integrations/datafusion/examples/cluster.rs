//! A Ballista scheduler or executor on this machine, which knows the table of the example `sql`.
//!
//! `cargo run --features ballista --example cluster scheduler`

mod sales;

use clap::Parser;
use flatfile_datafusion::ballista_core::error::Result;
use flatfile_datafusion::ballista_executor::executor_process::{
    ExecutorProcessConfig, start_executor_process,
};
use flatfile_datafusion::ballista_scheduler::{
    cluster::BallistaCluster, config::SchedulerConfig, scheduler_process::start_server,
};
use std::{net::Ipv4Addr, sync::Arc};

/// Runs one member of a cluster.
#[derive(Parser)]
enum Role {
    /// Plans queries, and hands their tasks to the executors
    Scheduler {
        #[arg(long, default_value_t = 50050)]
        port: u16,
    },
    /// Reads files and computes
    Executor {
        #[arg(long, default_value_t = 50050)]
        scheduler_port: u16,
        /// Where it gives out results
        #[arg(long, default_value_t = 50051)]
        port: u16,
        /// Where it takes tasks
        #[arg(long, default_value_t = 50052)]
        grpc_port: u16,
    },
}

#[tokio::main]
async fn main() -> Result<()> {
    match Role::parse() {
        Role::Scheduler { port } => {
            let config = SchedulerConfig {
                bind_port: port,
                override_logical_codec: Some(sales::codec()),
                override_physical_codec: Some(sales::codec()),
                ..SchedulerConfig::default()
            };
            let cluster = BallistaCluster::new_from_config(&config).await?;
            start_server(cluster, (Ipv4Addr::LOCALHOST, port).into(), Arc::new(config)).await
        }
        Role::Executor { scheduler_port, port, grpc_port } => {
            let config = ExecutorProcessConfig {
                scheduler_port,
                scheduler_connect_timeout_seconds: 60,
                port,
                grpc_port,
                override_logical_codec: Some(sales::codec()),
                override_physical_codec: Some(sales::codec()),
                ..ExecutorProcessConfig::default()
            };
            start_executor_process(Arc::new(config)).await
        }
    }
}
