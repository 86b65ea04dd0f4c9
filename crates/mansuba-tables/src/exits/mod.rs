//! What the moves that leave a frame are worth, read from the tables that they lead to.

mod fixed_list;
mod fixed_moves;
mod mapping;
mod mover;
mod project;
mod promotions;
mod raise;
mod reply;
mod unfinished;
mod views;

pub(crate) use promotions::LASTING_FRAMES;
pub(crate) use unfinished::Unfinished;
pub(crate) use views::{Retained, Views};
