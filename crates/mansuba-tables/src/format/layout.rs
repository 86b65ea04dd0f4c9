//! The parts of a table file, to and from bytes.
//!
//! ```text
//! preamble | head | directory group 0, 1, … | bundle 0, 1, …
//! ```
//!
//! Every part ends in a checksum that also covers the part's offset, so that a whole part in the
//! wrong place is found like any other damage.

use super::page::{PageShape, RowOrder, USUAL_INDEX};
use mansuba_core::Board;
use std::ops::Range;

const MAGIC: [u8; 8] = *b"MANSUBA\x1a";
pub(super) const VERSION: u32 = 2;
/// The codec that packs distances. Format 1 has codec 1.
pub(super) const CODEC: u8 = 2;
pub(super) const RESULT_CODEC: u8 = 3;
/// A bundle of results has as many pages as keep within both.
const MOST_BUNDLED_PAGES: usize = 16;
const MOST_BUNDLED_VALUES: usize = 1 << 18;
pub(super) const CHECKSUM_BYTES: usize = 4;
pub(super) const PREAMBLE_BYTES: usize = 20;
/// No head is longer, so that opening a file never takes much memory.
pub(super) const MAX_HEAD_BYTES: usize = 16 << 20;
pub(super) const GROUP_BUNDLES: usize = 32;

/// What a table is, in the words of the layer above.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    /// Everything that the values depend on. A file is only read under the same identity.
    pub identity: String,
    /// Names and statistics.
    pub description: Vec<u8>,
}

fn checksum(offset: u64, bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&offset.to_le_bytes());
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

/// Appends `content` and its checksum to `out`, as the part at `offset` of a file.
pub(super) fn seal(offset: u64, content: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(content);
    out.extend(checksum(offset, content));
}

/// The content of the part at `offset`, if its checksum holds.
pub(super) fn unseal(offset: u64, part: &[u8]) -> Option<&[u8]> {
    let (content, sum) = part.split_last_chunk()?;
    (checksum(offset, content) == *sum).then_some(content)
}

/// Takes little-endian fields from the front of some bytes.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self, width: usize) -> Option<u64> {
        let bytes = self.bytes(width)?.iter().rev();
        Some(bytes.fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn counted(&mut self) -> Option<&'a [u8]> {
        let count = self.number(4)?;
        self.bytes(count as usize)
    }
}

/// The first bytes of a file, which keep their meaning in every version.
pub(super) struct Preamble {
    pub version: u32,
    /// The length of the head, checksum included.
    pub head_bytes: usize,
}

impl Preamble {
    pub fn has_magic(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC)
    }

    pub fn parse(content: &[u8]) -> Option<Self> {
        let mut fields = Fields(content.strip_prefix(&MAGIC)?);
        Some(Self {
            version: fields.number(4)? as u32,
            head_bytes: fields.number(4)? as usize,
        })
    }

    pub fn content(&self) -> Vec<u8> {
        let head_bytes = (self.head_bytes as u32).to_le_bytes();
        [&MAGIC[..], &self.version.to_le_bytes(), &head_bytes].concat()
    }
}

/// All that is read when a file is opened.
pub(super) struct Head {
    pub file_bytes: u64,
    pub pages: u64,
    pub shape: PageShape,
    pub header: Header,
    pub model: Vec<u8>,
    pub index: String,
    pub codec: u8,
    pub row_order: RowOrder,
}

impl Head {
    pub fn parse(content: &[u8], version: u32) -> Option<Self> {
        let mut fields = Fields(content);
        let (file_bytes, pages) = (fields.number(8)?, fields.number(8)?);
        let board = Board::new(fields.number(1)? as usize, fields.number(1)? as usize).ok()?;
        let rows = fields.number(2)? as usize;
        let mut head = Self {
            file_bytes,
            pages,
            shape: PageShape { board, rows },
            header: Header {
                identity: str::from_utf8(fields.counted()?).ok()?.to_owned(),
                description: fields.counted()?.to_vec(),
            },
            model: fields.counted()?.to_vec(),
            index: USUAL_INDEX.to_owned(),
            codec: 1,
            row_order: RowOrder::Ascending,
        };
        // The head of version 1 ends here.
        if version > 1 {
            head.index = str::from_utf8(fields.counted()?).ok()?.to_owned();
            let is_square = rows == board.area();
            head.codec = match fields.number(1)? as u8 {
                CODEC => CODEC,
                RESULT_CODEC if is_square => RESULT_CODEC,
                _ => return None,
            };
            head.row_order = match fields.number(1)? {
                0 => RowOrder::Ascending,
                1 if is_square => RowOrder::LastRankFirst,
                _ => return None,
            };
        }
        let plausible = (1..=board.area()).contains(&rows) && head.bundles() <= file_bytes;
        (plausible && fields.0.is_empty()).then_some(head)
    }

    /// How many pages are packed together, with one checksum and one entry in the directory.
    pub fn bundle_pages(&self) -> u64 {
        match self.codec {
            RESULT_CODEC => {
                (MOST_BUNDLED_VALUES / self.shape.values()).clamp(1, MOST_BUNDLED_PAGES) as u64
            }
            _ => 1,
        }
    }

    pub fn bundles(&self) -> u64 {
        self.pages.div_ceil(self.bundle_pages())
    }

    pub fn content(&self) -> Vec<u8> {
        let PageShape { board, rows } = self.shape;
        let mut out = Vec::new();
        out.extend(self.file_bytes.to_le_bytes());
        out.extend(self.pages.to_le_bytes());
        out.extend([board.files(), board.ranks()]);
        out.extend((rows as u16).to_le_bytes());
        let Header {
            identity,
            description,
        } = &self.header;
        for field in [
            identity.as_bytes(),
            description,
            &self.model,
            self.index.as_bytes(),
        ] {
            out.extend((field.len() as u32).to_le_bytes());
            out.extend_from_slice(field);
        }
        out.extend([self.codec, self.row_order as u8]);
        out
    }
}

/// Where the directory of bundles lies. Its groups have one size, so none of it is kept in memory.
#[derive(Clone, Copy)]
pub(super) struct Directory {
    start: u64,
    pub groups: u64,
    /// The bytes in one bundle's length.
    width: usize,
}

impl Directory {
    pub fn new(head_bytes: usize, head: &Head) -> Self {
        let values = head.shape.values() as u64 * head.bundle_pages();
        Self {
            start: (PREAMBLE_BYTES + head_bytes) as u64,
            groups: head.bundles().div_ceil(GROUP_BUNDLES as u64),
            // A code never takes more than 10 bytes.
            width: if values <= 4096 { 2 } else { 3 },
        }
    }

    pub fn group_bytes(self) -> usize {
        8 + GROUP_BUNDLES * self.width + CHECKSUM_BYTES
    }

    pub fn group_offset(self, group: u64) -> u64 {
        self.start + group * self.group_bytes() as u64
    }

    /// The offset of the first bundle.
    pub fn end(self) -> u64 {
        self.group_offset(self.groups)
    }

    pub fn parse_group(self, content: &[u8]) -> Option<Group> {
        let mut fields = Fields(content);
        let mut bounds = [fields.number(8)?; GROUP_BUNDLES + 1];
        for slot in 0..GROUP_BUNDLES {
            bounds[slot + 1] = bounds[slot].checked_add(fields.number(self.width)?)?;
        }
        Some(Group { bounds })
    }

    pub fn group_content(self, group: &Group) -> Vec<u8> {
        let mut out = group.bounds[0].to_le_bytes().to_vec();
        for slot in 0..GROUP_BUNDLES {
            let Range { start, end } = group.bundle(slot);
            out.extend_from_slice(&(end - start).to_le_bytes()[..self.width]);
        }
        out
    }
}

/// Where some consecutive bundles lie.
pub(super) struct Group {
    pub bounds: [u64; GROUP_BUNDLES + 1],
}

impl Group {
    /// The bytes of a bundle, checksum included. An empty one has none.
    pub fn bundle(&self, slot: usize) -> Range<u64> {
        self.bounds[slot]..self.bounds[slot + 1]
    }
}
