//! The table.

use crate::locations::{Locations, url_of};
use crate::partitions::Planner;
use crate::record_type::RecordType;
use crate::source::Source;
use async_trait::async_trait;
use datafusion::arrow::datatypes::SchemaRef;
use datafusion::catalog::{Session, TableProvider};
use datafusion::datasource::physical_plan::FileScanConfigBuilder;
use datafusion::datasource::source::DataSourceExec;
use datafusion::error::Result;
use datafusion::logical_expr::{Expr, TableType};
use datafusion::physical_plan::ExecutionPlan;
use flatfile::FlatFile;
use std::fmt::{self, Debug, Formatter};
use std::marker::PhantomData;
use std::sync::Arc;

/// The records of type `T` in some files, as a table.
///
/// The files are listed for each query. A bad record fails the query, even in a column that the
/// query does not use, and so does a file that changes while it runs. Warnings go to the `log` crate.
///
/// A file that is larger than one partition's share is split, as the session's `target_partitions`
/// and `repartition_file_min_size` say, unless [`flatfile::Options::split`] would refuse it.
pub struct FlatFileTable<T> {
    pub(crate) locations: Locations,
    records: RecordType,
    record: PhantomData<fn() -> T>,
}

impl<T: FlatFile + 'static> FlatFileTable<T> {
    /// Takes files, folders, local patterns such as `data/*.csv`, or URLs in one of the session's
    /// object stores. A path that exists is never taken for a pattern.
    ///
    /// A folder has all the files at any depth below it, except under names that begin with a dot.
    /// A location with no file fails the query.
    pub fn new(locations: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let urls = locations.into_iter().map(|location| url_of(location.as_ref()));
        Locations::new(urls.collect::<Result<_>>()?, String::new()).map(Self::at)
    }

    /// Takes from folders only the files whose names end so, as in `".csv"`.
    #[must_use]
    pub fn with_suffix(mut self, suffix: impl Into<String>) -> Self {
        self.locations.suffix = suffix.into();
        self
    }

    pub(crate) fn at(locations: Locations) -> Self {
        FlatFileTable { locations, records: RecordType::of::<T>(), record: PhantomData }
    }
}

#[async_trait]
impl<T: FlatFile + 'static> TableProvider for FlatFileTable<T> {
    fn schema(&self) -> SchemaRef {
        self.records.schema.clone()
    }

    fn table_type(&self) -> TableType {
        TableType::Base
    }

    async fn scan(
        &self,
        session: &dyn Session,
        projection: Option<&Vec<usize>>,
        _filters: &[Expr],
        limit: Option<usize>,
    ) -> Result<Arc<dyn ExecutionPlan>> {
        let (records, store) = (&self.records, &self.locations.store(session)?);
        let planner = Planner {
            records,
            store,
            config: session.config_options(),
            has_limit: limit.is_some(),
        };
        let groups = planner.plan(self.locations.list(store).await?).await?;
        let source = Source::new(Ok(records.clone()), self.schema());
        let scan = FileScanConfigBuilder::new(store.url.clone(), Arc::new(source))
            .with_file_groups(groups)
            .with_projection_indices(projection.cloned())?
            .with_limit(limit);
        Ok(DataSourceExec::from_data_source(scan.build()))
    }
}

impl<T> Debug for FlatFileTable<T> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("FlatFileTable")
            .field("record", &self.records.layout.name())
            .field("locations", &self.locations)
            .finish()
    }
}
