//! The scan of a table's files.
//!
//! It is a `FileSource`, and no plan of its own, because Ballista gives each task its share of the
//! partitions only where a plan's leaf is one of DataFusion's. Any other leaf is read too often.

use crate::object::{Store, unblock};
use crate::record_type::{BoxedBatches, RecordType, Request};
use datafusion::arrow::datatypes::SchemaRef;
use datafusion::arrow::record_batch::RecordBatch;
use datafusion::common::tree_node::TreeNodeRecursion;
use datafusion::datasource::listing::PartitionedFile;
use datafusion::datasource::physical_plan::{
    FileOpenFuture, FileOpener, FileScanConfig, FileSource,
};
use datafusion::datasource::projection::{ProjectionOpener, SplitProjection};
use datafusion::datasource::table_schema::TableSchema;
use datafusion::error::{DataFusionError, Result};
use datafusion::object_store::ObjectStore;
use datafusion::physical_expr::expressions::Column;
use datafusion::physical_expr::projection::ProjectionExprs;
use datafusion::physical_plan::metrics::ExecutionPlanMetricsSet;
use datafusion::physical_plan::{PhysicalExpr, apply_expression_roots};
use futures::{StreamExt, stream};
use std::sync::Arc;

#[derive(Clone)]
pub struct Source {
    /// Or why this program refuses the plan. Ballista tells the client why a task has failed, but
    /// not why it could not be decoded.
    pub records: Result<RecordType, String>,
    schema: TableSchema,
    projection: SplitProjection,
    batch_size: usize,
    metrics: ExecutionPlanMetricsSet,
}

impl Source {
    pub fn new(records: Result<RecordType, String>, schema: SchemaRef) -> Source {
        let schema = TableSchema::builder(schema).build();
        let (projection, metrics) = (SplitProjection::unprojected(&schema), Default::default());
        Source { records, schema, projection, batch_size: 1, metrics }
    }
}

impl FileSource for Source {
    fn create_file_opener(
        &self,
        objects: Arc<dyn ObjectStore>,
        config: &FileScanConfig,
        _: usize,
    ) -> Result<Arc<dyn FileOpener>> {
        let schema = self.schema.file_schema();
        let names = self.projection.file_indices.iter().map(|&index| schema.field(index).name());
        let opener = Opener {
            records: self.records.clone().map_err(DataFusionError::Execution)?,
            store: Store { url: config.object_store_url.clone(), objects },
            columns: names.cloned().collect(),
            batch_size: self.batch_size.min(config.limit.unwrap_or(usize::MAX)),
        };
        ProjectionOpener::try_new(self.projection.clone(), Arc::new(opener), schema)
    }

    fn table_schema(&self) -> &TableSchema {
        &self.schema
    }

    fn with_batch_size(&self, batch_size: usize) -> Arc<dyn FileSource> {
        Arc::new(Source { batch_size, ..self.clone() })
    }

    fn projection(&self) -> Option<&ProjectionExprs> {
        Some(&self.projection.source)
    }

    /// Takes only columns, as a codec is not given all that some expressions need to be decoded.
    fn try_pushdown_projection(
        &self,
        projection: &ProjectionExprs,
    ) -> Result<Option<Arc<dyn FileSource>>> {
        if !projection.iter().all(|each| each.expr.is::<Column>()) {
            return Ok(None);
        }
        let merged = self.projection.source.try_merge(projection)?;
        let projection = SplitProjection::new(self.schema.file_schema(), &merged);
        Ok(Some(Arc::new(Source { projection, ..self.clone() })))
    }

    fn metrics(&self) -> &ExecutionPlanMetricsSet {
        &self.metrics
    }

    fn file_type(&self) -> &str {
        "flatfile"
    }

    /// DataFusion would cut files at any byte.
    fn supports_repartitioning(&self) -> bool {
        false
    }

    fn apply_expressions(
        &self,
        visit: &mut dyn FnMut(&Arc<dyn PhysicalExpr>) -> Result<TreeNodeRecursion>,
    ) -> Result<TreeNodeRecursion> {
        apply_expression_roots(self.projection.source.iter(), visit)
    }
}

struct Opener {
    records: RecordType,
    store: Store,
    columns: Vec<String>,
    batch_size: usize,
}

impl FileOpener for Opener {
    fn open(&self, file: PartitionedFile) -> Result<FileOpenFuture> {
        let (part, columns) = (file.extension().copied(), self.columns.clone());
        let request = Request { part, columns, batch_size: self.batch_size };
        let (read, store) = (self.records.read, self.store.clone());
        Ok(Box::pin(async move {
            let object = store.open(file.object_meta);
            let batches = unblock(move || read(object, request)).await??;
            Ok(stream::try_unfold(batches, next_batch).boxed())
        }))
    }
}

/// A thread is held for one batch at a time, so that streams which wait cannot use them all up.
async fn next_batch(mut batches: BoxedBatches) -> Result<Option<(RecordBatch, BoxedBatches)>> {
    unblock(move || Ok(batches.next().transpose()?.map(|batch| (batch, batches)))).await?
}
