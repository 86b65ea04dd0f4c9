//! The one operator: the positions from which a side has a move into a set.

mod axis;
mod count;
mod far;
mod inner;
mod lane;
mod surroundings;
mod twins;
mod worker;

pub(crate) use worker::{Effect, SafeSet, Worker};
