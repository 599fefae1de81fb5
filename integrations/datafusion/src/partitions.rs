//! Sharing a table's files among partitions.

use crate::object::{Store, unblock};
use crate::record_type::RecordType;
use datafusion::config::ConfigOptions;
use datafusion::datasource::listing::PartitionedFile;
use datafusion::datasource::physical_plan::FileGroup;
use datafusion::error::Result;
use datafusion::object_store::ObjectMeta;
use futures::{StreamExt, TryStreamExt, stream};

pub struct Planner<'p> {
    pub records: &'p RecordType,
    pub store: &'p Store,
    pub config: &'p ConfigOptions,
    /// Splitting takes a pass over the file, which a query for its first rows need not wait for.
    pub has_limit: bool,
}

impl Planner<'_> {
    /// A file that is split has a `flatfile::Part` as the extension of each piece.
    pub async fn plan(&self, files: Vec<ObjectMeta>) -> Result<Vec<FileGroup>> {
        let partitions = self.config.execution.target_partitions.max(1);
        let share =
            files.iter().map(|file| file.size).sum::<u64>().div_ceil(partitions as u64).max(1);
        let pieces = stream::iter(files).map(|file| self.pieces(file, share)).buffered(partitions);
        let (mut groups, mut bytes_before) = (vec![Vec::new(); partitions], 0);
        for piece in pieces.try_concat().await? {
            let middle = bytes_before + piece.effective_size() / 2;
            bytes_before += piece.effective_size();
            groups[((middle / share) as usize).min(partitions - 1)].push(piece);
        }
        Ok(groups.into_iter().filter(|group| !group.is_empty()).map(FileGroup::new).collect())
    }

    async fn pieces(&self, file: ObjectMeta, share: u64) -> Result<Vec<PartitionedFile>> {
        let optimizer = &self.config.optimizer;
        let smallest = optimizer.repartition_file_min_size.max(1) as u64;
        let count = ((file.size + share / 2) / share).min(file.size / smallest) as usize;
        let whole = PartitionedFile::new_from_meta(file.clone());
        let is_wanted = count > 1 && optimizer.repartition_file_scans && !self.has_limit;
        if !is_wanted || !(self.records.can_split)(&self.store.name_of(&file)) {
            return Ok(vec![whole]);
        }
        let (split, object) = (self.records.split, self.store.open(file));
        let parts = unblock(move || split(object, count)).await??;
        if parts.len() < 2 {
            return Ok(vec![whole]);
        }
        let pieces = parts.into_iter().map(|part| {
            let end = part.byte + part.len;
            whole.clone().with_range(part.byte as i64, end as i64).with_extension(part)
        });
        Ok(pieces.collect())
    }
}
