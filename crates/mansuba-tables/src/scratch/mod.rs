//! Room for a build: large arrays, and files for what does not fit in memory.

mod buffer;
mod chunks;
mod maps;
mod paged;
mod spill;

pub(crate) use buffer::Buffer;
pub(crate) use chunks::{Chunk, ChunkStore};
pub(crate) use maps::Recycling;
pub(crate) use paged::Pager;
pub(crate) use spill::{Spill, has_checkpoint};
