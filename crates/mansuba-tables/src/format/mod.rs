//! Table files and the folder that holds them. `docs/format.md` gives the bytes.
//!
//! The format knows no chess. A table is a numbered sequence of pages, and a page a grid of
//! 16-bit codes with a care mask: only the codes that are cared for are kept.

mod codec;
mod file;
mod folder;
mod layout;
mod lock;
mod packer;
mod page;
mod results;
mod sample;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use file::TableFile;
pub(crate) use folder::Folder;
pub(crate) use layout::Header;
pub(crate) use lock::TableLock;
pub(crate) use page::{PageShape, PageSource, RowOrder, USUAL_INDEX};
