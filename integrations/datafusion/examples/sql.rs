//! Runs SQL over a folder of files, in this process or on the cluster of the example `cluster`.
//!
//! `cargo run --example sql`

mod sales;

use clap::Parser;
use flatfile_datafusion::FlatFileTable;
use flatfile_datafusion::datafusion::{error::Result, prelude::SessionContext};
use std::{process::ExitCode, sync::Arc};

/// Runs SQL over the table `sales`.
#[derive(Parser)]
struct Arguments {
    #[arg(
        default_value = "SELECT shop, sum(amount) AS amount FROM sales GROUP BY shop ORDER BY shop"
    )]
    query: String,
    /// Where the files are
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/sales"))]
    folder: String,
    /// A Ballista scheduler to send the query to, such as df://localhost:50050
    #[cfg(feature = "ballista")]
    #[arg(long)]
    scheduler: Option<String>,
}

#[cfg(feature = "ballista")]
async fn connect(scheduler: &str) -> Result<SessionContext> {
    use flatfile_datafusion::ballista::prelude::{SessionConfigExt, SessionContextExt};
    use flatfile_datafusion::datafusion::{execution::SessionStateBuilder, prelude::SessionConfig};

    let config = SessionConfig::new_with_ballista()
        .with_ballista_logical_extension_codec(sales::codec())
        .with_ballista_physical_extension_codec(sales::codec());
    let state = SessionStateBuilder::new().with_config(config).with_default_features().build();
    SessionContext::remote_with_state(scheduler, state).await
}

async fn run(arguments: Arguments) -> Result<()> {
    let context = SessionContext::new();
    #[cfg(feature = "ballista")]
    let context = match &arguments.scheduler {
        Some(scheduler) => connect(scheduler).await?,
        None => context,
    };
    let table = FlatFileTable::<sales::Sale>::new([arguments.folder])?;
    context.register_table("sales", Arc::new(table))?;
    context.sql(&arguments.query).await?.show().await
}

#[tokio::main]
async fn main() -> ExitCode {
    let outcome = run(Arguments::parse()).await.inspect_err(|error| eprintln!("{error}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
