//! A table, on its way from the client to the scheduler.

use super::{FlatFileCodec, Identity, put, take};
use crate::locations::Locations;
use datafusion::arrow::datatypes::SchemaRef;
use datafusion::catalog::TableProvider;
use datafusion::common::TableReference;
use datafusion::datasource::file_format::FileFormatFactory;
use datafusion::datasource::listing::ListingTableUrl;
use datafusion::error::{DataFusionError, Result};
use datafusion::execution::TaskContext;
use datafusion::logical_expr::{Extension, LogicalPlan};
use datafusion_proto::logical_plan::LogicalExtensionCodec;
use prost::Message;
use std::sync::Arc;

#[derive(Message)]
struct Table {
    #[prost(message, required, tag = "1")]
    records: Identity,
    #[prost(message, repeated, tag = "2")]
    locations: Vec<Location>,
    #[prost(string, tag = "3")]
    suffix: String,
}

#[derive(Message)]
struct Location {
    #[prost(string, tag = "1")]
    url: String,
    #[prost(string, optional, tag = "2")]
    glob: Option<String>,
}

impl Location {
    fn of(url: &ListingTableUrl) -> Location {
        Location {
            url: url.as_str().into(),
            glob: url.get_glob().as_ref().map(ToString::to_string),
        }
    }

    fn url(&self) -> Result<ListingTableUrl> {
        let url = ListingTableUrl::parse(&self.url)?;
        match &self.glob {
            Some(glob) => url.with_glob(glob),
            None => Ok(url),
        }
    }
}

impl LogicalExtensionCodec for FlatFileCodec {
    fn try_encode_table_provider(
        &self,
        name: &TableReference,
        table: Arc<dyn TableProvider>,
        bytes: &mut Vec<u8>,
    ) -> Result<()> {
        let found =
            self.types.iter().find_map(|known| Some((known, (known.locations_of)(&*table)?)));
        let Some((known, locations)) = found else {
            let context = format!("the table {name} is of no record type in the `FlatFileCodec`");
            let outcome = self.logical.try_encode_table_provider(name, table, bytes);
            return outcome.map_err(|error| error.context(context));
        };
        let message = Table {
            records: known.identity.clone(),
            locations: locations.urls().iter().map(Location::of).collect(),
            suffix: locations.suffix.clone(),
        };
        put(&message, bytes);
        Ok(())
    }

    fn try_decode_table_provider(
        &self,
        bytes: &[u8],
        name: &TableReference,
        schema: SchemaRef,
        context: &TaskContext,
    ) -> Result<Arc<dyn TableProvider>> {
        let Some(Table { records, locations, suffix }) = take(bytes)? else {
            return self.logical.try_decode_table_provider(bytes, name, schema, context);
        };
        let known = self.find(&records).map_err(DataFusionError::Plan)?;
        let urls = locations.iter().map(Location::url).collect::<Result<_>>()?;
        Locations::new(urls, suffix).map(known.table_at)
    }

    fn try_encode(&self, node: &Extension, bytes: &mut Vec<u8>) -> Result<()> {
        self.logical.try_encode(node, bytes)
    }

    fn try_decode(
        &self,
        bytes: &[u8],
        inputs: &[LogicalPlan],
        context: &TaskContext,
    ) -> Result<Extension> {
        self.logical.try_decode(bytes, inputs, context)
    }

    fn try_encode_file_format(
        &self,
        bytes: &mut Vec<u8>,
        format: Arc<dyn FileFormatFactory>,
    ) -> Result<()> {
        self.logical.try_encode_file_format(bytes, format)
    }

    fn try_decode_file_format(
        &self,
        bytes: &[u8],
        context: &TaskContext,
    ) -> Result<Arc<dyn FileFormatFactory>> {
        self.logical.try_decode_file_format(bytes, context)
    }
}
