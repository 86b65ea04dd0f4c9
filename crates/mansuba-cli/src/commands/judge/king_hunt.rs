//! The king-hunt task: two counted lists of men a case, answered by a hunt of up to three moves.

use super::{parse_count, place, warn_of_empty};
use crate::failure::bad_input;
use crate::flags::Flags;
use crate::{Outcome, Output, terminal};
use mansuba::text::{self, Blocks};
use mansuba::{
    Board, Colour, Error, Hunt, HuntOptions, Hunter, Man, Monitor, Result, RuleOptions, Square,
};
use rayon::prelude::*;
use std::io::{Read, Write};
use std::ops::Range;

const BOARD: Board = Board::ORTHODOX;
const HUNTERS: Colour = Colour::White;
/// Cases that one thread takes at a time.
const SHARE: usize = 64;
/// Cases with several shortest hunts beyond this many are only counted.
const MAX_WARNINGS: u64 = 20;

pub fn run(name: &str, source: impl Read + Send, flags: &Flags, out: &mut Output) -> Outcome {
    let (hunter, pool) = (task_hunter()?, flags.thread_pool()?);
    let (mut blocks, mut block) = (Blocks::new(source), Vec::new());
    let mut reader = Reader::new(name);
    let mut ambiguous = 0;
    while (blocks.read_into(&mut block)).map_err(|error| error.at(place(name, reader.line + 1)))? {
        let read = reader.read(&block);
        let shares = reader.cases.par_chunks(SHARE);
        let shares = shares.map(|cases| solve(cases, &reader.men, &hunter));
        for answers in pool.install(|| shares.collect::<Result<Vec<_>>>())? {
            out.write_all(&answers.text)?;
            for line in answers.ambiguous {
                ambiguous += 1;
                if ambiguous <= MAX_WARNINGS {
                    let place = place(name, line);
                    terminal::warn(format_args!(
                        "{place}: several hunts are shortest; the first is printed"
                    ));
                }
            }
        }
        out.flush()?;
        read?;
        reader.forget_cases();
    }
    if ambiguous > MAX_WARNINGS {
        terminal::warn(format_args!(
            "several hunts are shortest in {ambiguous} cases in all"
        ));
    }
    Ok(reader.finish()?)
}

fn task_hunter() -> Result<Hunter> {
    let mut rules = RuleOptions::default();
    (rules.promote, rules.no_double_step) = (Some("none".into()), true);
    let mut options = HuntOptions::default();
    (options.moves, options.movers) = (3, Some("RNP".into()));
    Hunter::new(&rules.build()?, &options)
}

#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    /// The first lines of the cases with several shortest hunts.
    ambiguous: Vec<u64>,
}

fn solve(cases: &[Case], men: &[(Square, Man)], hunter: &Hunter) -> Result<Answers> {
    let (mut answers, monitor) = (Answers::default(), Monitor::default());
    for case in cases {
        let hunt = hunter.hunt(&men[case.men.clone()], HUNTERS, &monitor)?;
        append_answer(&hunt, &mut answers.text);
        answers
            .ambiguous
            .extend(hunt.is_ambiguous().then_some(case.line));
    }
    Ok(answers)
}

fn append_answer(hunt: &Hunt, text: &mut Vec<u8>) {
    let Some(moves) = hunt.solutions().first() else {
        return text.extend(b"None\n");
    };
    text.extend([b'0' + moves.len() as u8, b'\n']);
    for played in moves {
        for (square, end) in [(played.from(), b' '), (played.to(), b'\n')] {
            text.extend([b'A' + square.file(), b'1' + square.rank(), end]);
        }
    }
}

struct Case {
    line: u64,
    men: Range<usize>,
}

/// One side's counted list of men.
#[derive(Clone, Copy)]
struct List {
    colour: Colour,
    /// The line of its count; 0 before the first list.
    line: u64,
    count: u64,
    missing: u64,
}

/// Turns lines into cases. A case may span two blocks.
struct Reader<'a> {
    name: &'a str,
    line: u64,
    list: List,
    /// The men of `cases`, and then those of the unfinished case.
    men: Vec<(Square, Man)>,
    cases: Vec<Case>,
    case_line: u64,
    occupied: u64,
    king: Option<Square>,
}

impl<'a> Reader<'a> {
    fn new(name: &'a str) -> Self {
        Self {
            name,
            line: 0,
            list: List {
                colour: !HUNTERS,
                line: 0,
                count: 0,
                missing: 0,
            },
            men: Vec::new(),
            cases: Vec::new(),
            case_line: 0,
            occupied: 0,
            king: None,
        }
    }

    fn read(&mut self, mut block: &[u8]) -> Result<()> {
        loop {
            let read = if let Some((letter, square)) = take_plain_man(&mut block) {
                self.line += 1;
                self.add_man(letter, square)
            } else if let Some(line) = text::take_line(&mut block) {
                self.line += 1;
                self.read_line(line.trim())
            } else {
                return Ok(());
            };
            read.map_err(|error| error.at(place(self.name, self.line)))?;
        }
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        if line.is_empty() {
            return Ok(());
        }
        match parse_count(line, BOARD.area() as u64) {
            Some(count) => self.open_list(count?),
            None if self.list.missing == 0 && parse_man(line).is_err() => Err(bad_input(format!(
                "\"{line:.20}\" is not a count: a list of men opens with their number"
            ))),
            None => parse_man(line).and_then(|(letter, square)| self.add_man(letter, square)),
        }
    }

    fn open_list(&mut self, count: u64) -> Result<()> {
        self.check_list_is_full()?;
        let (colour, line) = (!self.list.colour, self.line);
        self.list = List {
            colour,
            line,
            count,
            missing: count,
        };
        if colour == HUNTERS {
            (self.case_line, self.occupied, self.king) = (line, 0, None);
        }
        self.close_case_if_full()
    }

    #[inline(always)]
    fn add_man(&mut self, letter: char, square: Square) -> Result<()> {
        let bit = 1 << BOARD.index(square);
        if self.list.missing == 0 {
            return Err(self.surplus_man());
        }
        if self.occupied & bit != 0 {
            let square = square.to_string().to_uppercase();
            return Err(bad_input(format!(
                "two men stand on {square}: move one of them"
            )));
        }
        if (letter == 'K') & (self.list.colour != HUNTERS) && self.king.replace(square).is_some() {
            return Err(bad_input(
                "the enemy has a second king, and needs exactly one",
            ));
        }
        self.occupied |= bit;
        self.list.missing -= 1;
        self.men.push((square, Man::new(self.list.colour, letter)));
        self.close_case_if_full()
    }

    #[inline]
    fn close_case_if_full(&mut self) -> Result<()> {
        if self.list.missing > 0 || self.list.colour == HUNTERS {
            return Ok(());
        }
        if self.king.is_none() {
            return Err(bad_input(format!(
                "the enemy has no king among the {} men counted on line {}: add K and his square",
                self.list.count, self.list.line
            )));
        }
        let men = self.finished_men()..self.men.len();
        self.cases.push(Case {
            line: self.case_line,
            men,
        });
        Ok(())
    }

    fn finished_men(&self) -> usize {
        self.cases.last().map_or(0, |case| case.men.end)
    }

    fn forget_cases(&mut self) {
        self.men.drain(..self.finished_men());
        self.cases.clear();
    }

    fn surplus_man(&self) -> Error {
        bad_input(match self.list {
            List { line: 0, .. } => {
                "the count is missing: a list of men opens with their number".into()
            }
            List { line, count, .. } => format!(
                "the count on line {line} is {count}, but this is man {}: correct the count",
                count + 1
            ),
        })
    }

    fn check_list_is_full(&self) -> Result<()> {
        match self.list {
            List { missing: 0, .. } => Ok(()),
            List {
                line,
                count,
                missing,
                ..
            } => Err(bad_input(format!(
                "the count on line {line} is {count}, but the list ends after {}: correct the count",
                count - missing
            ))),
        }
    }

    fn finish(self) -> Result<()> {
        if self.case_line == 0 {
            warn_of_empty(self.name);
        }
        let at_end = |error: Error| error.at(place(self.name, self.line));
        self.check_list_is_full().map_err(at_end)?;
        if self.list.colour == HUNTERS {
            return Err(at_end(bad_input(
                "the input ends before the enemy's men: add their count and list",
            )));
        }
        Ok(())
    }
}

/// Takes a line such as `R A1` off the block, if it is written just so.
#[inline]
fn take_plain_man(block: &mut &[u8]) -> Option<(char, Square)> {
    let [letter, b' ', file, rank, ref rest @ ..] = **block else {
        return None;
    };
    let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = rest else {
        return None;
    };
    let square = BOARD.square(file.wrapping_sub(b'A'), rank.wrapping_sub(b'1'))?;
    is_man(letter.into()).then(|| {
        *block = rest;
        (letter.into(), square)
    })
}

fn is_man(letter: char) -> bool {
    matches!(letter, 'K' | 'Q' | 'R' | 'B' | 'N' | 'P')
}

fn parse_man(line: &str) -> Result<(char, Square)> {
    let mut characters = line.chars();
    let letter = characters.next().unwrap_or_default().to_ascii_uppercase();
    let square = characters.as_str().trim();
    if !is_man(letter) || square.is_empty() {
        return Err(bad_input(format!(
            "\"{line:.20}\" is not a man: write one of K Q R B N P and a square, such as R A1"
        )));
    }
    Ok((letter, BOARD.parse_square(square)?))
}
