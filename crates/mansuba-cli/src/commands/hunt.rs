//! `mansuba hunt`: the fewest moves in a row that take a standing king.

use crate::fens::FenRules;
use crate::flags::Flags;
use crate::layout::plural;
use crate::watch::Watch;
use crate::{Failure, Outcome, Output, json, terminal};
use mansuba::{Hunt, HuntOptions, Hunter};
use std::io::{self, Write};

/// Find the fewest moves in a row that take the enemy king, whose men stand still
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  mansuba hunt \"4k3/pppppppp/8/8/8/8/8/RN2K3 w\" --moves 4 --all
  mansuba hunt \"k9/10/10/10/10/10/10/5C3N w\" --piece C=camel --movers C --moves 8")]
pub struct Args {
    /// Any men on any squares; the side to move hunts, and there is no check
    #[arg(required = true, value_name = "FEN")]
    fields: Vec<String>,
    /// The most moves to try, up to 1000
    #[arg(long, value_name = "N", default_value_t = HuntOptions::default().moves)]
    moves: u32,
    /// The men who may move; the others only stand in the way [default: all]
    #[arg(long, value_name = "LETTERS")]
    movers: Option<String>,
    /// List every shortest hunt, not only the first
    #[arg(long)]
    all: bool,
}

pub fn run(args: Args, flags: &Flags, out: &mut Output) -> Outcome {
    let fen = args.fields.join(" ");
    let mut options = HuntOptions::default();
    (options.moves, options.movers, options.all) = (args.moves, args.movers, args.all);
    let hunter = Hunter::new(&FenRules::new(flags)?.rules_for(&fen)?, &options)?;
    let hunt = hunter.hunt_fen(&fen, Watch::start().monitor())?;

    if flags.json {
        json::write_line(out, &json::Hunt::new(&hunt))?;
    } else {
        write_text(&hunt, options.moves, out)?;
    }
    if hunt.is_partial() {
        let found = plural(hunt.solutions().len() as u64, "hunt");
        terminal::warn(format_args!("the search stopped early, after {found}"));
        return Err(Failure::Partial);
    }
    if hunt.is_ambiguous() && !options.all {
        terminal::warn("several hunts are shortest; this is the first, and --all lists them");
    }
    Ok(())
}

fn write_text(hunt: &Hunt, most_moves: u32, out: &mut Output) -> io::Result<()> {
    match hunt.moves() {
        Some(moves) => writeln!(out, "The king falls in {}:", plural(moves as u64, "move"))?,
        None if hunt.is_partial() => {}
        None => writeln!(
            out,
            "The king cannot be taken in {}.",
            plural(most_moves, "move")
        )?,
    }
    let mut solutions = hunt.solutions().iter();
    solutions.try_for_each(|moves| writeln!(out, "{}", json::uci(moves).join(" ")))
}
