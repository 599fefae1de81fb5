//! Opening a path for writing, so that a failure leaves the old file whole.

use super::{IoOptions, Retrying};
use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const MOST_LINKS: usize = 40;

pub(crate) struct Target {
    pub file: Retrying<File>,
    pub replacement: Option<Replacement>,
}

/// A temporary file that takes the place of `path`, or is removed when this is dropped.
pub(crate) struct Replacement {
    temporary: NamedTempFile,
    path: PathBuf,
}

impl Target {
    pub fn create(path: &Path, how: &IoOptions) -> io::Result<Target> {
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            metadata => Some(metadata?),
        };
        let is_regular = existing.as_ref().is_none_or(fs::Metadata::is_file);
        let Some(real) = follow_links(path).filter(|_| is_regular) else {
            return Target::append(path, how);
        };
        if existing.is_some() {
            // Renaming would replace even a file that may not be written.
            Retrying::open(&real, OpenOptions::new().write(true), false, how)?;
        }
        let mut builder = tempfile::Builder::new();
        let mut options = OpenOptions::new();
        options.read(true).write(true).create_new(true);
        // Nobody else may open it before it has the permissions of the file that it replaces.
        #[cfg(unix)]
        if existing.is_some() {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let open = |path: &Path| options.open(path);
        let temporary = builder.prefix(".flatfile-").suffix(".tmp").make_in(folder(&real), open)?;
        if let Some(metadata) = existing {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only some users may give a file away, and the rest still get their file.
                _ = fchown(temporary.as_file(), None, Some(metadata.gid()));
                _ = fchown(temporary.as_file(), Some(metadata.uid()), None);
            }
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        let file = Retrying::new(temporary.as_file().try_clone()?);
        Ok(Target {
            file,
            replacement: Some(Replacement { temporary, path: std::path::absolute(real)? }),
        })
    }

    pub fn append(path: &Path, how: &IoOptions) -> io::Result<Target> {
        Ok(Target {
            file: Retrying::open(path, OpenOptions::new().append(true).create(true), false, how)?,
            replacement: None,
        })
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a path finally names, which need not exist. A path such as `/dev/stdout` names
/// an open descriptor, and so no file that could be replaced.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/dev/fd")
            || (path.starts_with("/proc") && folder(&path).ends_with("fd"))
        {
            return None;
        }
        let Ok(link) = fs::read_link(&path) else { return Some(path) };
        path = folder(&path).join(link);
    }
    None
}

impl Replacement {
    pub fn commit(self) -> io::Result<()> {
        self.temporary.as_file().sync_all()?;
        self.temporary.persist(&self.path)?;
        // This makes the rename itself durable, where a folder can be synced at all.
        _ = File::open(folder(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}
