//! The baseline of `judge king-hunt`: the tests' unpruned search on well-formed standard input.

#[path = "../tests/hunt/unpruned.rs"]
#[allow(dead_code, reason = "the task has no fairy men")]
mod unpruned;

use std::io::{self, BufWriter, Write};
use unpruned::{Game, Step};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut words = text.split_ascii_whitespace().peekable();
    let mut out = BufWriter::new(io::stdout().lock());
    while words.peek().is_some() {
        let mut game = read_case(&mut words).expect("the input is well formed");
        let mut lengths = (1..=3).map(|moves| game.hunts(moves));
        let hunts = lengths.find(|hunts| !hunts.is_empty()).unwrap_or_default();
        let squares =
            |hunt: &Vec<Step>| Vec::from_iter(hunt.iter().map(|step| (step.from, step.to)));
        let Some(first) = hunts.iter().min_by_key(|hunt| squares(hunt)) else {
            writeln!(out, "None")?;
            continue;
        };
        writeln!(out, "{}", first.len())?;
        for uci in first.iter().map(|step| step.uci().to_uppercase()) {
            writeln!(out, "{} {}", &uci[..2], &uci[2..])?;
        }
    }
    out.flush()
}

fn read_case<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Game> {
    let mut game = Game {
        files: 8,
        ranks: 8,
        cells: vec![b'.'; 64],
        movers: b"RNP".to_vec(),
        promotions: Vec::new(),
        double_step: false,
        visited: 0,
    };
    for side in [u8::to_ascii_uppercase, u8::to_ascii_lowercase] {
        for _ in 0..words.next()?.parse().ok()? {
            let (letter, square) = (words.next()?.as_bytes()[0], words.next()?.as_bytes());
            let point = (i32::from(square[0] - b'A'), i32::from(square[1] - b'1'));
            game.put(point, side(&letter));
        }
    }
    Some(game)
}
