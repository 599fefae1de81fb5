//! From a table's locations to its files.

use crate::object::Store;
use datafusion::catalog::Session;
use datafusion::common::plan_err;
use datafusion::datasource::listing::ListingTableUrl;
use datafusion::error::Result;
use datafusion::object_store::{self, ObjectMeta, ObjectStoreExt};
use futures::TryStreamExt;
use std::path::{Component, Path};

/// DataFusion alone would take the file `a[1].csv` for a pattern, and read `a1.csv`.
pub fn url_of(location: &str) -> Result<ListingTableUrl> {
    if !(location.contains(['*', '?', '[']) && Path::new(location).exists()) {
        return ListingTableUrl::parse(location);
    }
    let mut url = ListingTableUrl::parse("file:///")?.get_url().clone();
    if let Ok(mut segments) = url.path_segments_mut() {
        for component in std::path::absolute(location)?.components() {
            match component {
                Component::RootDir => segments.pop_if_empty(),
                Component::ParentDir => segments.pop(),
                name => segments.push(&name.as_os_str().to_string_lossy()),
            };
        }
    }
    ListingTableUrl::try_new(url, None)
}

#[derive(Clone, Debug)]
pub struct Locations {
    urls: Vec<ListingTableUrl>,
    /// How the names of the files in a folder must end.
    pub suffix: String,
}

impl Locations {
    pub fn new(urls: Vec<ListingTableUrl>, suffix: String) -> Result<Locations> {
        let Some(first) = urls.first() else { return plan_err!("a table needs a location") };
        match urls.iter().find(|url| url.object_store() != first.object_store()) {
            Some(other) => {
                plan_err!("{first} and {other} are in different stores, and a table has one")
            }
            None => Ok(Locations { urls, suffix }),
        }
    }

    #[cfg(feature = "ballista")]
    pub fn urls(&self) -> &[ListingTableUrl] {
        &self.urls
    }

    pub fn store(&self, session: &dyn Session) -> Result<Store> {
        let url = self.urls[0].object_store();
        Ok(Store { objects: session.runtime_env().object_store(&url)?, url })
    }

    /// Each file once, by name. DataFusion's own listing is cached, and would miss new files.
    pub async fn list(&self, store: &Store) -> Result<Vec<ObjectMeta>> {
        let mut files = Vec::new();
        for url in &self.urls {
            let found = self.files_at(url, store).await?;
            if found.is_empty() {
                let pattern = url.get_glob().as_ref().map_or("", |glob| glob.as_str());
                return match self.suffix.as_str() {
                    "" => plan_err!("there is no file at {url}{pattern}"),
                    suffix => {
                        plan_err!("there is no file at {url}{pattern} that ends in {suffix:?}")
                    }
                };
            }
            files.extend(found);
        }
        files.sort_by(|first, second| first.location.cmp(&second.location));
        files.dedup_by(|second, first| first.location == second.location);
        Ok(files)
    }

    async fn files_at(&self, url: &ListingTableUrl, store: &Store) -> Result<Vec<ObjectMeta>> {
        if !url.is_collection() {
            match store.objects.head(url.prefix()).await {
                // In an object store, a folder that is named without its slash looks like this.
                Err(object_store::Error::NotFound { .. }) => {}
                file => return Ok(vec![file?]),
            }
        }
        let mut files: Vec<_> = store.objects.list(Some(url.prefix())).try_collect().await?;
        files.retain(|ObjectMeta { location, .. }| {
            let Some(names) = url.strip_prefix(location).map(Vec::from_iter) else { return false };
            // `ListingTableUrl::contains` would leave out of the match every name that has a `=`.
            url.get_glob().as_ref().is_none_or(|glob| glob.matches(&names.join("/")))
                && location.as_ref().ends_with(&self.suffix)
                && !names.iter().any(|name| name.starts_with('.'))
        });
        Ok(files)
    }
}
