//! Blocking reads from one version of a file in an object store.

use bytes::{Buf, Bytes};
use datafusion::common::runtime::SpawnedTask;
use datafusion::error::DataFusionError;
use datafusion::execution::object_store::ObjectStoreUrl;
use datafusion::object_store::{
    self, GetOptions, GetRange, GetResultPayload, ObjectMeta, ObjectStore,
};
use futures::TryStreamExt;
use futures::stream::BoxStream;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::time::SystemTime;
use tokio::runtime::Handle;

#[derive(Clone)]
pub struct Store {
    pub url: ObjectStoreUrl,
    pub objects: Arc<dyn ObjectStore>,
}

impl Store {
    /// Needs a runtime, and gives a reader for one of its blocking threads.
    pub fn open(&self, listed: ObjectMeta) -> Object {
        Object { store: self.clone(), listed, runtime: Handle::current(), position: 0, body: None }
    }

    /// What errors call the file.
    pub fn name_of(&self, file: &ObjectMeta) -> String {
        let is_local = self.url == ObjectStoreUrl::local_filesystem();
        format!("{}{}", if is_local { "/" } else { self.url.as_str() }, file.location)
    }
}

/// Gives the bytes of the file as it was listed, or an error.
pub struct Object {
    store: Store,
    listed: ObjectMeta,
    runtime: Handle,
    position: u64,
    /// The bytes from `position` on.
    body: Option<Body>,
}

enum Body {
    File(File),
    Stream { chunk: Bytes, rest: BoxStream<'static, object_store::Result<Bytes>> },
}

impl Object {
    pub fn name(&self) -> String {
        self.store.name_of(&self.listed)
    }

    fn request(&self) -> io::Result<Body> {
        let ObjectMeta { location, last_modified, size, e_tag, .. } = &self.listed;
        let options = GetOptions {
            if_match: e_tag.clone(),
            if_unmodified_since: e_tag.is_none().then_some(*last_modified),
            range: (self.position > 0).then_some(GetRange::Offset(self.position)),
            ..GetOptions::default()
        };
        let answer = self.runtime.block_on(self.store.objects.get_opts(location, options));
        let answer = answer.map_err(of_store)?;
        match answer.payload {
            _ if answer.meta.size != *size => Err(changed()),
            GetResultPayload::File(mut file, _) => {
                file.seek(SeekFrom::Start(self.position))?;
                Ok(Body::File(file))
            }
            GetResultPayload::Stream(rest) => Ok(Body::Stream { chunk: Bytes::new(), rest }),
        }
    }

    fn read_from(&self, body: &mut Body, room: &mut [u8]) -> io::Result<usize> {
        match body {
            // Unlike an object, a local file can be written to while it is open.
            Body::File(file) => {
                let (count, now) = (file.read(room)?, file.metadata()?);
                let is_same = now.len() == self.listed.size
                    && now.modified()? == SystemTime::from(self.listed.last_modified);
                if is_same { Ok(count) } else { Err(changed()) }
            }
            Body::Stream { chunk, rest } => {
                while chunk.is_empty() {
                    match self.runtime.block_on(rest.try_next()).map_err(of_store)? {
                        Some(next) => *chunk = next,
                        None if self.position == self.listed.size => return Ok(0),
                        None => return Err(io::ErrorKind::UnexpectedEof.into()),
                    }
                }
                chunk.reader().read(room)
            }
        }
    }
}

impl Read for Object {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let mut body = match self.body.take() {
            Some(body) => body,
            // Stores refuse a range of no bytes.
            None if self.position > 0 && self.position >= self.listed.size => return Ok(0),
            None => self.request()?,
        };
        let count = self.read_from(&mut body, room)?;
        (self.position, self.body) = (self.position + count as u64, Some(body));
        Ok(count)
    }
}

impl Seek for Object {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(distance) => self.listed.size.checked_add_signed(distance),
            SeekFrom::Current(distance) => self.position.checked_add_signed(distance),
        };
        (self.position, self.body) = (position.ok_or(io::ErrorKind::InvalidInput)?, None);
        Ok(self.position)
    }
}

/// Runs blocking work on a thread that is meant for it.
pub async fn unblock<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, DataFusionError> {
    let outcome = SpawnedTask::spawn_blocking(work).join_unwind().await;
    outcome.map_err(|error| DataFusionError::ExecutionJoin(Box::new(error)))
}

fn changed() -> io::Error {
    io::Error::other("the file has changed since the query was planned")
}

fn of_store(error: object_store::Error) -> io::Error {
    match error {
        object_store::Error::Precondition { .. } => changed(),
        error => error.into(),
    }
}
