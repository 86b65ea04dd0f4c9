//! The general engine: any men, attributes and conditions, on any board.
//!
//! A position is a mailbox of packed men. A walk is a small program for each square. A move is a
//! step of a walk, followed by the effects that conditions add; see [`rules`] for the stages.
//! Where the conditions [promise](scope) that a step has no effects, [`cuts`] may spare playing it.

mod castling;
mod cuts;
mod effect;
mod game;
mod legal;
mod man;
mod notation;
mod plane;
mod play;
mod promotion;
mod rules;
mod scope;
mod setup;
mod state;
mod step;
mod task;
mod view;
mod walks;

pub(crate) use effect::Effect;
pub(crate) use game::Game;
pub(crate) use man::{Kind, Man};
pub(crate) use plane::{AROUND, Cell, Plane, in_steps, squared_length, sum, times};
pub(crate) use play::Play;
pub(crate) use promotion::{Offer, Shortage};
pub(crate) use rules::{Level, Phase, Power};
pub(crate) use scope::{Change, Scope, Zone};
pub(crate) use setup::Setup;
pub(crate) use state::{Slot, State};
pub(crate) use step::{Move, Special, Step, Steps};
pub(crate) use view::View;
pub(crate) use walks::FirstRank;
