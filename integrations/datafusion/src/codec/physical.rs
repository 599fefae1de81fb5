//! A scan, on its way from the scheduler to an executor.

use super::{FlatFileCodec, Identity, put, take};
use crate::source::Source;
use datafusion::common::internal_err;
use datafusion::datasource::listing::PartitionedFile;
use datafusion::datasource::physical_plan::{FileGroup, FileScanConfig};
use datafusion::datasource::source::DataSourceExec;
use datafusion::error::{DataFusionError, Result};
use datafusion::execution::TaskContext;
use datafusion::physical_plan::ExecutionPlan;
use datafusion_proto::physical_plan::from_proto::{
    parse_protobuf_file_scan_config, parse_table_schema_from_proto,
};
use datafusion_proto::physical_plan::to_proto::serialize_file_scan_config;
use datafusion_proto::physical_plan::{
    PhysicalExtensionCodec, PhysicalPlanDecodeContext, PhysicalProtoConverterExtension,
};
use datafusion_proto::protobuf::FileScanExecConf;
use flatfile::Part;
use prost::Message;
use std::sync::Arc;

#[derive(Message)]
struct Scan {
    #[prost(message, required, tag = "1")]
    records: Identity,
    #[prost(message, required, tag = "2")]
    config: FileScanExecConf,
    /// One for each file of the `config`, in its order.
    #[prost(message, repeated, tag = "3")]
    pieces: Vec<Piece>,
    /// The `config` keeps only 32 bits of it.
    #[prost(uint64, optional, tag = "4")]
    limit: Option<u64>,
}

/// What DataFusion leaves out of a file that it sends.
#[derive(Message)]
struct Piece {
    #[prost(string, optional, tag = "1")]
    e_tag: Option<String>,
    /// The numbers of the `Part`, if it is one.
    #[prost(uint64, repeated, tag = "2")]
    part: Vec<u64>,
}

impl Piece {
    fn of(file: &PartitionedFile) -> Piece {
        let part =
            file.extension().map(|part: &Part| vec![part.byte, part.len, part.line, part.record]);
        Piece { e_tag: file.object_meta.e_tag.clone(), part: part.unwrap_or_default() }
    }

    fn complete(self, mut file: PartitionedFile) -> PartitionedFile {
        file.object_meta.e_tag = self.e_tag;
        match self.part[..] {
            [byte, len, line, record] => file.with_extension(Part { byte, len, line, record }),
            _ => file,
        }
    }
}

fn files(config: &FileScanConfig) -> impl Iterator<Item = &PartitionedFile> {
    config.file_groups.iter().flat_map(FileGroup::iter)
}

impl PhysicalExtensionCodec for FlatFileCodec {
    fn try_encode(
        &self,
        plan: Arc<dyn ExecutionPlan>,
        bytes: &mut Vec<u8>,
        converter: &dyn PhysicalProtoConverterExtension,
    ) -> Result<()> {
        let scan = plan.downcast_ref().and_then(DataSourceExec::downcast_to_file_source::<Source>);
        let Some((config, source)) = scan else {
            return self.physical.try_encode(plan, bytes, converter);
        };
        let records = source.records.clone().map_err(DataFusionError::Plan)?;
        let message = Scan {
            records: Identity::of(records.layout),
            config: serialize_file_scan_config(config, self, converter)?,
            pieces: files(config).map(Piece::of).collect(),
            limit: config.limit.map(|limit| limit as u64),
        };
        put(&message, bytes);
        Ok(())
    }

    fn try_decode(
        &self,
        bytes: &[u8],
        inputs: &[Arc<dyn ExecutionPlan>],
        context: &TaskContext,
        converter: &dyn PhysicalProtoConverterExtension,
    ) -> Result<Arc<dyn ExecutionPlan>> {
        let Some(Scan { records, config, pieces, limit }) = take(bytes)? else {
            return self.physical.try_decode(bytes, inputs, context, converter);
        };
        let records = self.find(&records).map(|known| known.records.clone());
        let schema = parse_table_schema_from_proto(&config)?.file_schema().clone();
        let (source, context) =
            (Arc::new(Source::new(records, schema)), PhysicalPlanDecodeContext::new(context, self));
        let mut config = parse_protobuf_file_scan_config(&config, &context, converter, source)?;
        if files(&config).count() != pieces.len() {
            return internal_err!("the scan of flat files is damaged");
        }
        let mut pieces = pieces.into_iter();
        for group in &mut config.file_groups {
            let files = group.iter().cloned().zip(&mut pieces);
            *group = files.map(|(file, piece)| piece.complete(file)).collect();
        }
        config.limit = limit.map(|limit| limit.try_into().unwrap_or(usize::MAX));
        Ok(DataSourceExec::from_data_source(config))
    }
}
