//! The `FEN` argument, and streams of FENs on standard input.
//!
//! A stream is answered block by block. All cores share a block, and its answers are flushed in
//! order before the next is read, so a program that writes one line gets its answer at once.

use crate::flags::Flags;
use crate::{Outcome, Output, terminal};
use mansuba::text::{self, Blocks};
use mansuba::{Board, Error, Position, Result, RuleOptions, Rules};
use rayon::prelude::*;
use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

/// Lines that one thread takes at a time.
const SHARE: usize = 128;

/// The FEN of a command line. Its fields may come as one argument or as several.
#[derive(Debug, clap::Args)]
pub struct FenArgument {
    /// The position; without it, or with -, one FEN a line from standard input
    #[arg(value_name = "FEN")]
    fields: Vec<String>,
}

impl FenArgument {
    pub fn given(&self) -> Option<String> {
        Some(self.fields.join(" ")).filter(|fen| !self.fields.is_empty() && fen != "-")
    }
}

/// The rules for each FEN: those of the flags, on the FEN's board unless a flag settles it.
pub struct FenRules {
    options: RuleOptions,
    /// Every board met so far, the first being that of the flags alone.
    known: Vec<Rules>,
}

impl FenRules {
    pub fn new(flags: &Flags) -> Result<Self> {
        let options = flags.rule_options()?;
        let rules = flags.build_rules(&options)?;
        Ok(Self {
            options,
            known: vec![rules],
        })
    }

    pub fn rules_for(&self, fen: &str) -> Result<Rules> {
        match self.known_rules(fen) {
            Some(rules) => Ok(rules.clone()),
            None => self.options.build_for_fen(fen),
        }
    }

    fn known_rules(&self, fen: &str) -> Option<&Rules> {
        let board = Board::of_fen(fen).ok()?;
        self.known.iter().find(|rules| rules.board() == board)
    }

    fn position(&self, fen: &str) -> Result<Position> {
        match self.known_rules(fen) {
            Some(rules) => Position::from_fen(fen, rules),
            None => Position::from_fen(fen, &self.options.build_for_fen(fen)?),
        }
    }

    /// Keeps the rules of a FEN's board, which spares making them for every line.
    fn learn(&mut self, fen: &str) {
        if let Ok(rules) = self.rules_for(fen)
            && !self.known.contains(&rules)
        {
            self.known.push(rules);
        }
    }
}

/// What a command does with each position.
pub trait Answerer: Sync {
    /// The answer, without its last line end. Many threads call this at once.
    fn answer(&self, position: &Position) -> Result<String>;

    /// Removes the cause of a failed answer so that it can be tried again, or gives the error back.
    fn recover(&self, _position: &Position, error: Error) -> Result<()> {
        Err(error)
    }
}

/// Answers the FEN given, or else every FEN on standard input.
pub fn answer_all(
    fen: &FenArgument,
    answerer: &impl Answerer,
    flags: &Flags,
    out: &mut Output,
) -> Outcome {
    let rules = FenRules::new(flags)?;
    match fen.given() {
        Some(fen) => answer_surely(&rules.position(&fen)?, answerer, out),
        None => {
            if io::stdin().is_terminal() {
                terminal::note("reading one FEN a line; Ctrl-D ends the input");
            }
            let pool = flags.thread_pool()?;
            Stream {
                rules,
                answerer,
                pool,
            }
            .answer_all(out)
        }
    }
}

fn answer_surely(position: &Position, answerer: &impl Answerer, out: &mut Output) -> Outcome {
    let answer = match answerer.answer(position) {
        Ok(answer) => answer,
        Err(error) => {
            out.flush()?;
            answerer.recover(position, error)?;
            answerer.answer(position)?
        }
    };
    Ok(writeln!(out, "{answer}")?)
}

struct Stream<'a, A> {
    rules: FenRules,
    answerer: &'a A,
    pool: rayon::ThreadPool,
}

impl<A: Answerer> Stream<'_, A> {
    fn answer_all(mut self, out: &mut Output) -> Outcome {
        let (mut blocks, mut block) = (Blocks::new(io::stdin()), Vec::new());
        let mut first = 1;
        while (blocks.read_into(&mut block)).map_err(|error| error.at(place(first)))? {
            let mut rest = &block[..];
            let lines: Vec<_> = std::iter::from_fn(|| text::take_line(&mut rest)).collect();
            self.answer_block(first, &lines, out)?;
            out.flush()?;
            first += lines.len();
        }
        Ok(())
    }

    fn answer_block(&mut self, first: usize, lines: &[Cow<str>], out: &mut Output) -> Outcome {
        self.rules.learn(&lines[0]);
        let shares = lines
            .par_chunks(SHARE)
            .map(|share| self.answer_leading(share));
        let answers: Vec<_> = self.pool.install(|| shares.collect());
        for (index, (share, answers)) in lines.chunks(SHARE).zip(answers).enumerate() {
            let (mut text, mut done) = answers;
            out.write_all(&text)?;
            while let Some(stuck) = share.get(done) {
                let number = first + index * SHARE + done;
                self.answer_line(stuck, out)
                    .map_err(|failure| failure.at(place(number)))?;
                let more;
                (text, more) = self.answer_leading(&share[done + 1..]);
                out.write_all(&text)?;
                done += 1 + more;
            }
        }
        Ok(())
    }

    /// The answers up to the first line that fails, and how many lines they cover.
    fn answer_leading(&self, lines: &[Cow<str>]) -> (Vec<u8>, usize) {
        let mut text = Vec::new();
        for (done, line) in lines.iter().enumerate() {
            if line.trim().is_empty() {
                continue;
            }
            let position = self.rules.position(line);
            match position.and_then(|position| self.answerer.answer(&position)) {
                Ok(answer) => text.extend(answer.bytes().chain([b'\n'])),
                Err(_) => return (text, done),
            }
        }
        (text, lines.len())
    }

    fn answer_line(&mut self, line: &str, out: &mut Output) -> Outcome {
        self.rules.learn(line);
        answer_surely(&self.rules.position(line)?, self.answerer, out)
    }
}

fn place(number: usize) -> String {
    format!("standard input: line {number}")
}
