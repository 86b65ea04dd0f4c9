//! How men move: each kind, side and square has a program, which is written when first needed.

mod builder;
mod hoppers;
mod library;
mod lines;
mod program;
mod repertoire;
mod roam;

pub(crate) use builder::FirstRank;
pub(crate) use library::Library;
pub(crate) use program::{Program, Walker};

use super::{Cell, Plane};
use crate::model::species::{Form, Species};
use builder::Builder;
use mansuba_core::Colour;
use mansuba_core::prelude::*;

fn compile(
    species: &Species,
    plane: Plane,
    side: Colour,
    from: Cell,
    first_rank: FirstRank,
) -> Program {
    let mut builder = Builder::new(plane, from, side, first_rank);
    write(&mut builder, species);
    builder.finish()
}

fn write(builder: &mut Builder, species: &Species) {
    match &species.form {
        Form::Gaits => {
            for gait in species.piece.gaits() {
                match species.piece.is_pawn() {
                    true => builder.pawn_gait(gait.step, gait.mode, builder.side, true),
                    false => builder.gait(gait),
                }
            }
        }
        Form::Named => builder.named(species.english.unwrap_or_default()),
        Form::Hunter(parts) => {
            let forward = [1, -1][builder.side as usize];
            for (heading, part) in [forward, -forward].into_iter().zip(parts) {
                builder.heading = heading;
                write(builder, part);
            }
        }
    }
}
