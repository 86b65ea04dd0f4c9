//! A folder for the work on one large table: what does not fit in memory, and checkpoints.

use super::chunks::ChunkStore;
use super::paged::PagedArray;
use mansuba_core::prelude::*;
use mansuba_core::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Checkpoints are no stable format: another version of the program, or of the planes' layout,
/// starts afresh.
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+layout.2");

pub(crate) struct Spill {
    folder: PathBuf,
    /// The time between checkpoints.
    pub interval: Duration,
    /// Whether even the planes must go to disk.
    pub pages_planes: bool,
}

impl Spill {
    /// Opens the folder, with whatever an interrupted build left in it.
    pub fn open(folder: PathBuf, interval: Duration, pages_planes: bool) -> Result<Self> {
        fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, &cause))?;
        // Opening a pipe would wait for ever, and no build leaves one.
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| !kind.is_file()) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(Self {
            folder,
            interval,
            pages_planes,
        })
    }

    pub fn chunk_store(&self, name: &str, keep_contents: bool) -> Result<ChunkStore> {
        ChunkStore::on_disk(self.folder.join(name), keep_contents)
    }

    pub(crate) fn paged_array(&self, vectors: usize) -> Result<PagedArray> {
        PagedArray::new(&self.folder, vectors)
            .map_err(|cause| Error::io("write in", &self.folder, &cause))
    }

    /// Replaces a checkpoint, whole or not at all. Sync the chunk stores that it points into first.
    pub fn save(&self, name: &str, state: &impl Serialize) -> Result<()> {
        let (path, part) = (self.checkpoint(name), self.folder.join("part"));
        let write = || {
            let text = serde_json::to_vec(&(VERSION, state))?;
            let mut file = fs::File::create(&part)?;
            file.write_all(&text)?;
            file.write_all(&crc32fast::hash(&text).to_le_bytes())?;
            file.sync_data()?;
            fs::rename(&part, &path)
        };
        write().map_err(|cause| Error::io("write", &path, &cause))
    }

    /// A checkpoint, if there is a sound one.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let bytes = fs::read(self.checkpoint(name)).ok()?;
        let (text, checksum) = bytes.split_last_chunk()?;
        let (version, state): (String, T) = serde_json::from_slice(text).ok()?;
        (version == VERSION && crc32fast::hash(text).to_le_bytes() == *checksum).then_some(state)
    }

    fn checkpoint(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.checkpoint"))
    }

    /// Removes a chunk store or a checkpoint, if it can: one that stays only wastes space.
    pub fn discard(&self, name: &str) {
        let _ = fs::remove_file(self.checkpoint(name));
        let _ = fs::remove_file(self.folder.join(name));
    }
}

/// Whether a spill's folder holds work that a build can go on from.
pub(crate) fn has_checkpoint(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| {
        entry
            .path()
            .extension()
            .is_some_and(|end| end == "checkpoint")
    })
}
