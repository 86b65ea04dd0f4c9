//! `mansuba probe`: the values of positions, with their moves and a best line.

use crate::failure::bad_input;
use crate::fens::{self, Answerer, FenArgument};
use crate::flags::Flags;
use crate::json::{self, Detail};
use crate::{Outcome, Output, diagram, endings, terminal};
use mansuba::{Error, ErrorKind, Position, Result, Tablebase, Value};

/// Give the value of a position, or of each FEN on standard input; builds what is missing
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  mansuba probe \"8/8/8/8/8/2k5/8/KR6 w\" --moves --line
  mansuba probe \"8/8/8/8/8/2k5/8/KCW5 w\" --piece C=camel --piece W=wazir --pgn
  mansuba probe --json < positions.txt")]
pub struct Args {
    #[command(flatten)]
    fen: FenArgument,
    /// Add every legal move with its value, best first
    #[arg(long)]
    moves: bool,
    /// Add the moves of one best game
    #[arg(long)]
    line: bool,
    /// Print one best game as PGN, and nothing else
    #[arg(long, conflicts_with = "moves")]
    pgn: bool,
}

enum Format {
    Text { with_diagram: bool },
    Json,
    Pgn,
}

struct Prober<'a> {
    tablebase: Tablebase,
    flags: &'a Flags,
    detail: Detail,
    format: Format,
}

pub fn run(args: Args, flags: &Flags, out: &mut Output) -> Outcome {
    let format = match (flags.json, args.pgn) {
        (true, true) => {
            return Err(bad_input("--pgn and --json are two formats: choose one").into());
        }
        (true, false) => Format::Json,
        (false, true) => Format::Pgn,
        (false, false) => Format::Text {
            with_diagram: terminal::is_interactive() && args.fen.given().is_some(),
        },
    };
    let detail = Detail {
        moves: args.moves,
        line: args.line,
    };
    let prober = Prober {
        tablebase: flags.tablebase()?,
        flags,
        detail,
        format,
    };
    fens::answer_all(&args.fen, &prober, flags, out)
}

impl Answerer for Prober<'_> {
    fn answer(&self, position: &Position) -> Result<String> {
        match self.format {
            Format::Json => Ok(json::to_string(&json::Probe::new(
                &self.tablebase,
                position,
                self.detail,
            )?)),
            Format::Pgn => Ok(position.pgn(&self.tablebase.line(position)?)),
            Format::Text { with_diagram } => self.text(position, with_diagram),
        }
    }

    fn recover(&self, position: &Position, error: Error) -> Result<()> {
        if error.kind() != ErrorKind::Missing {
            return Err(error);
        }
        endings::build_missing(&self.tablebase, &[position.material()], self.flags).map(drop)
    }
}

impl Prober<'_> {
    fn text(&self, position: &Position, with_diagram: bool) -> Result<String> {
        let mut text = verdict(self.tablebase.probe(position)?);
        if with_diagram {
            text = format!(
                "{}\n{} to move: {text}",
                diagram::position(position),
                position.turn()
            );
        }
        if self.detail.moves {
            for (legal, reached) in self.tablebase.moves(position)? {
                let (san, worth) = (position.san(legal), verdict(reached.before()));
                text += &format!("\n  {san:<9}{legal:<9}{worth}");
            }
        }
        if self.detail.line
            && let line @ [_, ..] = &self.tablebase.line(position)?[..]
        {
            let game = position.pgn(line);
            let moves = game.lines().skip_while(|line| !line.is_empty()).skip(1);
            text.extend(moves.flat_map(|line| ["\n  ", line]));
        }
        Ok(text)
    }
}

/// The result for the side to move, and the winner's moves: `win #16`.
fn verdict(value: Value) -> String {
    let category = value.category();
    value.moves().map_or_else(
        || category.to_string(),
        |moves| format!("{category} #{moves}"),
    )
}
