//! Reads a table file: the head when it is opened, then a directory group and a bundle at a time.

use super::layout::{
    self, Directory, GROUP_BUNDLES, Group, Head, Header, PREAMBLE_BYTES, Preamble,
};
use super::packer::Packer;
use super::page::{PageShape, PageSource};
use super::writer::write_table;
use mansuba_core::prelude::*;
use mansuba_core::{Error, ErrorKind, Monitor, Result};
use std::cell::Cell;
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Storage that many threads read at once.
pub(crate) trait ReadAt: Send + Sync {
    /// Reads some bytes from `offset` on and returns their number, which is 0 at the end.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize>;

    fn size(&self) -> io::Result<u64>;
}

impl ReadAt for File {
    #[cfg(unix)]
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        std::os::unix::fs::FileExt::read_at(self, buffer, offset)
    }

    #[cfg(windows)]
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        std::os::windows::fs::FileExt::seek_read(self, buffer, offset)
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }
}

impl ReadAt for Vec<u8> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        io::Read::read(&mut self.get(offset as usize..).unwrap_or_default(), buffer)
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }
}

/// Room for any usual part, so that a probe need not allocate.
const SPARE_BYTES: usize = 1 << 16;

thread_local! {
    static SPARE: Cell<Vec<u8>> = Cell::new(Vec::with_capacity(SPARE_BYTES));
}

/// Storage with a name for errors, read in checksummed parts.
struct Parts {
    path: PathBuf,
    storage: Box<dyn ReadAt>,
    size: u64,
}

impl Parts {
    fn damaged(&self, cause: impl fmt::Display) -> Error {
        let path = self.path.display();
        let message = format!("{path} is damaged: {cause}; delete it and build the table again");
        Error::new(ErrorKind::Damaged, message)
    }

    fn read(&self, range: Range<u64>, bytes: &mut Vec<u8>) -> Result<()> {
        if range.end > self.size {
            return Err(self.damaged("it is cut short"));
        }
        bytes.resize((range.end - range.start) as usize, 0);
        let mut filled = 0;
        while filled < bytes.len() {
            let offset = range.start + filled as u64;
            match self.storage.read_at(&mut bytes[filled..], offset) {
                Ok(0) => return Err(self.damaged("it is cut short")),
                Ok(count) => filled += count,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(Error::io("read", &self.path, &cause)),
            }
        }
        Ok(())
    }

    /// Reads a part, checks its checksum and parses its content.
    fn parse<T>(
        &self,
        name: fmt::Arguments<'_>,
        range: Range<u64>,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let mut bytes = SPARE.take();
        self.read(range.clone(), &mut bytes)?;
        let content = layout::unseal(range.start, &bytes)
            .ok_or_else(|| self.damaged(format_args!("{name} fails its checksum")))?;
        let parsed = parse(content);
        bytes.clear();
        bytes.shrink_to(SPARE_BYTES);
        SPARE.set(bytes);
        parsed.ok_or_else(|| self.damaged(format_args!("{name} is malformed")))
    }

    fn preamble(&self) -> Result<Preamble> {
        let (range, mut bytes) = (0..PREAMBLE_BYTES as u64, Vec::new());
        self.read(range.clone(), &mut bytes)?;
        if !Preamble::has_magic(&bytes) {
            return Err(self.damaged("it does not begin as a table does"));
        }
        let preamble = self.parse(format_args!("its preamble"), range, Preamble::parse)?;
        if preamble.version > layout::VERSION {
            let message = format!(
                "{} has the newer format {}, and this program reads format {}; \
                 upgrade mansuba, or delete the file and build the table again",
                self.path.display(),
                preamble.version,
                layout::VERSION,
            );
            return Err(Error::new(ErrorKind::Damaged, message));
        }
        if preamble.version == 0 || preamble.head_bytes > layout::MAX_HEAD_BYTES {
            return Err(self.damaged("its preamble is malformed"));
        }
        Ok(preamble)
    }
}

/// An open table file. It holds only the header and the codec's model in memory.
pub(crate) struct TableFile {
    parts: Parts,
    header: Header,
    shape: PageShape,
    pages: u64,
    index: String,
    directory: Directory,
    bundle_pages: u64,
    packer: Packer,
}

impl TableFile {
    /// Opens the file at `path`, if there is one.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        // Opening a pipe would wait for ever.
        let opened = std::fs::metadata(path).and_then(|found| match found.is_file() {
            true => File::open(path),
            false => Err(io::Error::other("it is not a regular file; delete it")),
        });
        match opened {
            Ok(file) => Self::from_storage(path, Box::new(file)).map(Some),
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => Ok(None),
            Err(cause) => Err(Error::io("read", path, &cause)),
        }
    }

    /// Packs a table into memory alone, where errors call it `name`.
    pub fn in_memory(
        name: &str,
        header: &Header,
        source: &dyn PageSource,
        monitor: &Monitor,
    ) -> Result<Self> {
        let (mut bytes, path) = (Vec::new(), Path::new(name));
        write_table(io::Cursor::new(&mut bytes), path, header, source, monitor)?;
        bytes.shrink_to_fit();
        Self::from_storage(path, Box::new(bytes))
    }

    /// Opens a table in any storage, which errors call `path`.
    pub fn from_storage(path: &Path, storage: Box<dyn ReadAt>) -> Result<Self> {
        let size = storage.size();
        let parts = Parts {
            size: size.map_err(|cause| Error::io("read", path, &cause))?,
            path: path.to_owned(),
            storage,
        };
        let Preamble {
            version,
            head_bytes,
        } = parts.preamble()?;
        let range = PREAMBLE_BYTES as u64..(PREAMBLE_BYTES + head_bytes) as u64;
        let (packer, head) = parts.parse(format_args!("its head"), range, |content| {
            let head = Head::parse(content, version)?;
            Some((Packer::of(&head)?, head))
        })?;
        if head.file_bytes != parts.size {
            let (size, written) = (parts.size, head.file_bytes);
            let fault = if size < written {
                "cut short"
            } else {
                "too long"
            };
            return Err(parts.damaged(format_args!(
                "it is {fault}, with {size} bytes where {written} were written"
            )));
        }
        Ok(Self {
            directory: Directory::new(head_bytes, &head),
            bundle_pages: head.bundle_pages(),
            index: head.index,
            header: head.header,
            shape: head.shape,
            pages: head.pages,
            parts,
            packer,
        })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The [index](PageSource::index) that it was written with.
    pub fn index(&self) -> &str {
        &self.index
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        self.parts.size
    }

    /// The error for a file whose checksums hold but whose content cannot be right.
    pub fn damaged(&self, cause: impl fmt::Display) -> Error {
        self.parts.damaged(cause)
    }

    /// Unpacks page `n`, given the care mask that it was written with. Codes that are not cared
    /// for come out as anything.
    pub fn read_page(&self, n: u64, care: &[u64], codes: &mut [u16]) -> Result<()> {
        self.read_rows(n, care, &|_| true, codes)
    }

    /// As [`read_page`](Self::read_page), if only the `wanted` rows matter.
    pub fn read_rows(
        &self,
        n: u64,
        care: &[u64],
        wanted: &dyn Fn(usize) -> bool,
        codes: &mut [u16],
    ) -> Result<()> {
        let shape = self.shape;
        if n >= self.pages || care.len() != shape.care_words() || codes.len() != shape.values() {
            return Err(self.damaged("its pages do not fit its table"));
        }
        if care.iter().all(|&word| word == 0) {
            return Ok(());
        }
        let bundle = n / self.bundle_pages;
        let group = self.group(bundle / GROUP_BUNDLES as u64)?;
        let range = group.bundle(bundle as usize % GROUP_BUNDLES);
        self.parts.parse(format_args!("page {n}"), range, |bytes| {
            self.packer.unpack((bytes, n), care, wanted, codes)
        })
    }

    /// Checks every checksum, and that every byte of the file is under one.
    pub fn check_all(&self) -> Result<()> {
        let mut checked = self.directory.end();
        for number in 0..self.directory.groups {
            let group = self.group(number)?;
            if group.bounds[0] != checked {
                return Err(self.damaged(format_args!("directory group {number} is malformed")));
            }
            for slot in (0..GROUP_BUNDLES).filter(|&slot| !group.bundle(slot).is_empty()) {
                let n = (number * GROUP_BUNDLES as u64 + slot as u64) * self.bundle_pages;
                let range = group.bundle(slot);
                self.parts
                    .parse(format_args!("page {n}"), range, |_| Some(()))?;
            }
            checked = group.bounds[GROUP_BUNDLES];
        }
        if checked != self.parts.size {
            return Err(self.damaged("its directory does not reach its end"));
        }
        Ok(())
    }

    fn group(&self, number: u64) -> Result<Group> {
        let range = self.directory.group_offset(number)..self.directory.group_offset(number + 1);
        self.parts
            .parse(format_args!("directory group {number}"), range, |content| {
                self.directory.parse_group(content)
            })
    }
}

impl fmt::Debug for TableFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TableFile").field(&self.parts.path).finish()
    }
}
