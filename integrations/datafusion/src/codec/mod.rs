//! Sending tables to a Ballista scheduler, and their scans to its executors.

mod logical;
mod physical;

use crate::FlatFileTable;
use crate::locations::Locations;
use crate::record_type::RecordType;
use ballista_core::serde::{BallistaLogicalExtensionCodec, BallistaPhysicalExtensionCodec};
use datafusion::catalog::TableProvider;
use datafusion::error::{DataFusionError, Result};
use flatfile::{FlatFile, Layout};
use prost::Message;
use std::fmt::{self, Debug, Formatter};
use std::sync::Arc;
use twox_hash::XxHash64;

/// Opens each of our messages. No protobuf message, and so none of Ballista's, begins with a zero.
const MARK: &[u8] = b"\0flatfile";

/// Both of the codecs that a Ballista cluster needs, the logical and the physical one. It passes on
/// to Ballista's own whatever is no [`FlatFileTable`].
///
/// Give the client, the scheduler and every executor a codec with the same record types. A program
/// whose type has other attributes refuses the plan. The code that attributes name, such as a `with`
/// module or a `default`, is not compared.
#[derive(Default)]
pub struct FlatFileCodec {
    types: Vec<Known>,
    logical: BallistaLogicalExtensionCodec,
    physical: BallistaPhysicalExtensionCodec,
}

struct Known {
    identity: Identity,
    records: RecordType,
    table_at: fn(Locations) -> Arc<dyn TableProvider>,
    locations_of: fn(&dyn TableProvider) -> Option<&Locations>,
}

/// A record type as one program names it to another.
#[derive(Clone, PartialEq, Message)]
struct Identity {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(fixed64, tag = "2")]
    layout: u64,
}

impl Identity {
    fn of(layout: &Layout) -> Identity {
        let version = env!("CARGO_PKG_VERSION");
        let declaration = format!("{version} {}", flatfile::__outline::declaration(layout));
        Identity {
            name: layout.name().into(),
            layout: XxHash64::oneshot(0, declaration.as_bytes()),
        }
    }
}

impl FlatFileCodec {
    /// A codec that knows no record type yet.
    pub fn new() -> FlatFileCodec {
        FlatFileCodec::default()
    }

    /// Adds the record type of a `FlatFileTable<T>`.
    ///
    /// # Panics
    ///
    /// If the codec has a type of the same name and attributes, which a plan could not tell from `T`.
    #[must_use]
    pub fn with<T: FlatFile + 'static>(mut self) -> FlatFileCodec {
        let identity = Identity::of(T::LAYOUT);
        assert!(self.find(&identity).is_err(), "the codec already has this `{}`", identity.name);
        self.types.push(Known {
            identity,
            records: RecordType::of::<T>(),
            table_at: |locations| Arc::new(FlatFileTable::<T>::at(locations)),
            locations_of: |table| Some(&table.downcast_ref::<FlatFileTable<T>>()?.locations),
        });
        self
    }

    /// Fails with the reason to refuse a plan.
    fn find(&self, identity: &Identity) -> Result<&Known, String> {
        let name = identity.name.escape_debug();
        self.types.iter().find(|known| known.identity == *identity).ok_or_else(|| {
            if self.types.iter().any(|known| known.identity.name == identity.name) {
                format!(
                    "a program in the cluster was built with another layout of `{name}` than the \
                     plan's; build the client, the scheduler and the executors from the same source"
                )
            } else {
                format!(
                    "a program in the cluster has no record type `{name}` in its `FlatFileCodec`"
                )
            }
        })
    }
}

impl Debug for FlatFileCodec {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.types.iter().map(|known| &known.identity.name));
        formatter.debug_struct("FlatFileCodec").field("types", &names).finish_non_exhaustive()
    }
}

fn put(message: &impl Message, bytes: &mut Vec<u8>) {
    bytes.extend(MARK);
    bytes.extend(message.encode_to_vec());
}

/// Gives nothing for a message that is not ours.
fn take<M: Message + Default>(bytes: &[u8]) -> Result<Option<M>> {
    let message = bytes.strip_prefix(MARK).map(M::decode).transpose();
    message.map_err(|error| DataFusionError::External(Box::new(error)))
}
