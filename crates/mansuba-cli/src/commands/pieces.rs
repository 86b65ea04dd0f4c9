//! `mansuba pieces`: the catalogue, and a picture of one piece's moves.

use crate::flags::Flags;
use crate::layout::{Column, write_table};
use crate::{Outcome, Output, diagram, json};
use mansuba::{Board, CatalogueEntry, Colour, Piece, Reach, Result, Rules, Square};
use serde::Serialize;
use std::io::{self, Write};

/// List the catalogue of pieces, or draw how one moves
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  mansuba pieces
  mansuba pieces camel
  mansuba pieces mRcpR --board 9x10 --from b3 --hurdles b7,e3")]
pub struct Args {
    /// A catalogue name, a Betza definition, or the letter of a man of the rules
    #[arg(value_name = "PIECE")]
    name: Option<String>,
    /// The square to start from [default: the middle]
    #[arg(long, value_name = "SQUARE", requires = "name")]
    from: Option<String>,
    /// Squares with enemy men on them [default: a few, if the piece needs them to move]
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', requires = "name")]
    hurdles: Vec<String>,
}

#[derive(Serialize)]
pub struct Description<'a> {
    name: &'a str,
    aliases: &'a [&'a str],
    definition: &'a str,
    note: &'a str,
}

impl<'a> Description<'a> {
    pub fn of_entry(entry: &'a CatalogueEntry) -> Self {
        let CatalogueEntry {
            name,
            aliases,
            definition,
            note,
            ..
        } = *entry;
        Self {
            name,
            aliases,
            definition,
            note,
        }
    }

    fn of_piece(piece: &'a Piece) -> Self {
        let (name, mut entries) = (piece.name(), Piece::catalogue().iter());
        let entry = entries.find(|entry| entry.name == name || entry.aliases.contains(&name));
        entry.map_or(
            Self {
                name,
                aliases: &[],
                definition: name,
                note: "",
            },
            Self::of_entry,
        )
    }
}

#[derive(Serialize)]
struct Picture<'a> {
    #[serde(flatten)]
    description: Description<'a>,
    from: String,
    hurdles: Vec<String>,
    moves: Vec<String>,
    captures: Vec<String>,
}

pub fn run(args: Args, flags: &Flags, out: &mut Output) -> Outcome {
    let Some(name) = &args.name else {
        return Ok(list(flags.json, out)?);
    };
    let rules = flags.rules()?;
    let (piece, board) = (find(name, &rules)?, rules.board());
    let from = match &args.from {
        Some(square) => board.parse_square(square.trim())?,
        None => middle(board),
    };
    let hurdles = args
        .hurdles
        .iter()
        .map(|square| board.parse_square(square.trim()));
    let mut hurdles = hurdles.collect::<Result<Vec<_>>>()?;
    if hurdles.is_empty() {
        hurdles = needed_hurdles(&piece, board, from);
    }
    hurdles.retain(|&square| square != from);
    let scene = Scene {
        board,
        from,
        reaches: piece.reach(board, from, &hurdles),
        hurdles,
    };
    let description = Description::of_piece(&piece);
    if flags.json {
        json::write_line(out, &scene.picture(description))?;
    } else {
        scene.draw(&description, out)?;
    }
    Ok(())
}

/// The JSON of a piece's moves from the middle of a board.
pub fn picture(piece: &Piece, board: Board) -> impl Serialize {
    let from = middle(board);
    let hurdles = needed_hurdles(piece, board, from);
    let scene = Scene {
        board,
        from,
        reaches: piece.reach(board, from, &hurdles),
        hurdles,
    };
    scene.picture(Description::of_piece(piece))
}

fn list(as_json: bool, out: &mut Output) -> io::Result<()> {
    let mut entries = Piece::catalogue().iter().map(Description::of_entry);
    if as_json {
        return entries.try_for_each(|entry| json::write_line(out, &entry));
    }
    let row = |entry: Description| {
        [
            entry.name,
            entry.definition,
            &entry.aliases.join(", "),
            entry.note,
        ]
        .map(String::from)
    };
    let columns = ["name", "moves", "also called", "note"].map(Column::Left);
    write_table(out, columns, &entries.map(row).collect::<Vec<_>>())
}

fn find(name: &str, rules: &Rules) -> Result<Piece> {
    let defined = name.parse().ok().and_then(|letter| rules.piece(letter));
    defined.cloned().map_or_else(|| name.parse(), Ok)
}

fn middle(board: Board) -> Square {
    let square = board.square((board.files() - 1) / 2, (board.ranks() - 1) / 2);
    square.expect("the middle is on the board")
}

/// Up to three lone men who each give the piece a move that it lacks on an empty board.
fn needed_hurdles(piece: &Piece, board: Board, from: Square) -> Vec<Square> {
    let alone = piece.reach(board, from, &[]);
    let helps = |&hurdle: &Square| {
        let reaches = piece.reach(board, from, &[hurdle]);
        reaches
            .iter()
            .any(|reach| reach.square != hurdle && !alone.contains(reach))
    };
    let distance = |square: &Square| {
        square
            .file()
            .abs_diff(from.file())
            .max(square.rank().abs_diff(from.rank()))
    };
    let nearby = board.squares().rev().filter(|square| distance(square) == 2);
    nearby.filter(helps).take(3).collect()
}

struct Scene {
    board: Board,
    from: Square,
    hurdles: Vec<Square>,
    reaches: Vec<Reach>,
}

impl Scene {
    fn picture<'a>(&self, description: Description<'a>) -> Picture<'a> {
        let squares = |wanted: fn(&&Reach) -> bool| {
            let reaches = self.reaches.iter().filter(wanted);
            reaches.map(|reach| reach.square.to_string()).collect()
        };
        Picture {
            description,
            from: self.from.to_string(),
            hurdles: self.hurdles.iter().map(Square::to_string).collect(),
            moves: squares(|reach| reach.moves),
            captures: squares(|reach| reach.captures),
        }
    }

    fn draw(&self, piece: &Description, out: &mut Output) -> io::Result<()> {
        write!(out, "{}", piece.name)?;
        if piece.definition != piece.name {
            write!(out, ": {}", piece.definition)?;
        }
        if !piece.note.is_empty() {
            write!(out, " ({})", piece.note)?;
        }
        let board = diagram::board(self.board, |square| {
            let colour = if square == self.from {
                Colour::White
            } else {
                Colour::Black
            };
            Some((self.symbol(square)?.into(), colour))
        });
        writeln!(out, "\n\n{board}")?;
        let legend = LEGEND.iter().filter(|&&(symbol, _)| {
            self.board
                .squares()
                .any(|square| self.symbol(square) == Some(symbol))
        });
        let legend: Vec<_> = legend
            .map(|(symbol, meaning)| format!("{symbol} {meaning}"))
            .collect();
        writeln!(out, "{}", legend.join("   "))
    }

    fn symbol(&self, square: Square) -> Option<char> {
        let reach = self.reaches.iter().find(|reach| reach.square == square);
        let (moves, captures) = reach.map_or((false, false), |reach| (reach.moves, reach.captures));
        match (self.hurdles.contains(&square), moves, captures) {
            _ if square == self.from => Some('@'),
            (true, _, true) => Some('X'),
            (true, _, false) => Some('#'),
            (_, true, true) => Some('*'),
            (_, true, false) => Some('o'),
            (_, false, true) => Some('x'),
            (_, false, false) => None,
        }
    }
}

const LEGEND: [(char, &str); 6] = [
    ('@', "the piece"),
    ('*', "moves or takes"),
    ('o', "only moves"),
    ('x', "only takes"),
    ('#', "enemy man"),
    ('X', "enemy man who can be taken"),
];
