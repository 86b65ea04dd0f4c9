//! The commands. Each module has its `Args`, whose doc comment is its help, and a `run`.

mod completions;
mod man;

use crate::flags::Flags;
use crate::{Outcome, Output};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(self, flags: &Flags, out: &mut Output) -> Outcome {
        match self {
            Command::Completions(args) => completions::run(args, out),
            Command::Man(args) => man::run(args, out),
        }
    }
}
