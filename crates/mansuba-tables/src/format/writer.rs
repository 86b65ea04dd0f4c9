//! Packs a table on all threads and writes it in order, a batch of directory groups at a time.

use super::layout::{
    self, CHECKSUM_BYTES, Directory, GROUP_BUNDLES, Group, Head, Header, Preamble,
};
use super::packer::{self, Packer};
use super::page::{Page, PageSource};
use crate::parallel;
use mansuba_core::prelude::*;
use mansuba_core::{Error, Monitor, Result};
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

/// The codes that one thread packs in a batch: enough to even out the threads' shares.
const THREAD_BATCH_VALUES: usize = 1 << 23;

/// The bundles of one directory group, without their checksums.
type PackedGroup = Vec<Option<Vec<u8>>>;

/// Writes the table to `out`. Errors and progress call it by `path`.
pub(super) fn write_table(
    out: impl Write + Seek + Send,
    path: &Path,
    header: &Header,
    source: &dyn PageSource,
    monitor: &Monitor,
) -> Result<()> {
    let failed = |cause| Error::io("write", path, &cause);
    let task = format!("writing {}", path.file_name().unwrap_or_default().display());
    let (codec, model) = packer::choose(source)?;
    let head = Head {
        file_bytes: 0,
        pages: source.pages(),
        shape: source.shape(),
        header: header.clone(),
        model,
        index: source.index().to_owned(),
        codec,
        row_order: source.row_order(),
    };
    let packer = Packer::of(&head).expect("a trained model is well formed");
    let bundles = head.bundles();
    let batch_values = THREAD_BATCH_VALUES * rayon::current_num_threads();
    let batch_groups = batch_values.div_ceil(head.shape.values() * GROUP_BUNDLES);
    let batch_groups = batch_groups.max(rayon::current_num_threads());
    let mut writer = Writer::new(out, head)?;
    let groups = writer.directory.groups;
    let mut packed = Vec::new();
    for first in (0..groups).step_by(batch_groups) {
        monitor.check()?;
        monitor.report(&task, first as f64 / groups as f64);
        let batch = first..groups.min(first + batch_groups as u64);
        let (written, next) = rayon::join(
            || writer.append(&packed),
            || pack_groups(&packer, source, bundles, batch),
        );
        written.map_err(failed)?;
        packed = next?;
    }
    writer.append(&packed).map_err(failed)?;
    writer.finish().map_err(failed)
}

fn pack_groups(
    packer: &Packer,
    source: &dyn PageSource,
    bundles: u64,
    groups: Range<u64>,
) -> Result<Vec<PackedGroup>> {
    let pack_group = |n: usize| {
        let (page, group) = (&mut Page::new(source.shape()), groups.start + n as u64);
        let first = group * GROUP_BUNDLES as u64;
        (first..bundles.min(first + GROUP_BUNDLES as u64))
            .map(|n| packer.pack(source, n, page))
            .collect()
    };
    parallel::map((groups.end - groups.start) as usize, pack_group)
}

/// Fills in the directory and the pages side by side, and the head last.
struct Writer<W> {
    out: W,
    /// Its `file_bytes` is the end of the pages so far.
    head: Head,
    head_bytes: usize,
    directory: Directory,
    next_group: u64,
}

impl<W: Write + Seek> Writer<W> {
    fn new(out: W, mut head: Head) -> Result<Self> {
        let head_bytes = head.content().len() + CHECKSUM_BYTES;
        if head_bytes > layout::MAX_HEAD_BYTES {
            return Err(Error::limit(format!(
                "the table's description takes {head_bytes} bytes, and the format allows {}; \
                 use --no-store",
                layout::MAX_HEAD_BYTES
            )));
        }
        let directory = Directory::new(head_bytes, &head);
        head.file_bytes = directory.end();
        Ok(Self {
            out,
            head,
            head_bytes,
            directory,
            next_group: 0,
        })
    }

    fn append(&mut self, packed: &[PackedGroup]) -> io::Result<()> {
        let groups_offset = self.directory.group_offset(self.next_group);
        let pages_offset = self.head.file_bytes;
        let (mut groups, mut pages) = (Vec::new(), Vec::new());
        for group in packed {
            let mut bounds = [self.head.file_bytes; GROUP_BUNDLES + 1];
            for slot in 0..GROUP_BUNDLES {
                if let Some(Some(page)) = group.get(slot) {
                    layout::seal(bounds[slot], page, &mut pages);
                }
                bounds[slot + 1] = pages_offset + pages.len() as u64;
            }
            let content = self.directory.group_content(&Group { bounds });
            layout::seal(
                self.directory.group_offset(self.next_group),
                &content,
                &mut groups,
            );
            self.head.file_bytes = bounds[GROUP_BUNDLES];
            self.next_group += 1;
        }
        self.write_at(groups_offset, &groups)?;
        self.write_at(pages_offset, &pages)
    }

    fn finish(mut self) -> io::Result<()> {
        let preamble = Preamble {
            version: layout::VERSION,
            head_bytes: self.head_bytes,
        };
        let mut front = Vec::new();
        layout::seal(0, &preamble.content(), &mut front);
        layout::seal(front.len() as u64, &self.head.content(), &mut front);
        self.write_at(0, &front)
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.out.seek(SeekFrom::Start(offset))?;
        self.out.write_all(bytes)
    }
}
