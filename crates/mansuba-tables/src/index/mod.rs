//! Which ending is which, and where each position's value lies.
//!
//! A table keeps the values of White to move, once its colours are in order, and for some
//! objectives Black's too.

mod address;
mod compiled;
mod ending;
mod frame;
mod identity;
mod legal;
mod pages;
mod scores;

pub(crate) use compiled::{CompiledRules, unswept};
pub(crate) use ending::{Ending, Sides, like_runs};
pub(crate) use frame::{Frame, Place, Spots, Unit};
pub(crate) use identity::{Identity, spell_gait};
pub(crate) use legal::legal_page;
pub(crate) use pages::{PageReader, Pages, SlicePages, UnpackedTable, packed_code};
pub(crate) use scores::{LaneOrder, Lookup, Scores, Shared};
