//! The camel-wazir task: a position a line, answered from a table that is built on every run.
//!
//! One thread turns lines into packed positions, and starts while the table is still being built.
//! The other looks them up and prints. The queue between them is bounded, and so is memory.

use super::{parse_count, place, warn_of_empty};
use crate::failure::bad_input;
use crate::flags::Flags;
use crate::{Outcome, Output};
use mansuba::text::{self, Blocks};
use mansuba::{
    Board, Colour, DenseTable, Error, Man, Material, Monitor, Position, Result, Rules, Tablebase,
};
use std::io::{Read, Write};
use std::sync::mpsc::{self, SyncSender};

const BOARD: Board = Board::ORTHODOX;
const ENDING: &str = "K+camel+wazir v K";
/// The men in the order of a line's squares.
const MEN: [Man; 4] = [
    Man::new(Colour::White, 'K'),
    Man::new(Colour::Black, 'K'),
    Man::new(Colour::White, 'C'),
    Man::new(Colour::White, 'W'),
];
const MAX_COUNT: u64 = 1_000_000_000_000;
/// The bytes of a line in the statement's own form, with LF.
const PLAIN_LENGTH: usize = "a1 a1 a1 a1 b\n".len();
/// A block of short lines is cut into batches of about this many.
const BATCH_LINES: usize = 20_000;
const QUEUED_BATCHES: usize = 32;

/// A line: a byte for the square of each of [`MEN`], and two flags in the last byte's spare bits.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry(u32);

impl Entry {
    const BLACK_TO_MOVE: u32 = 1 << 30;
    /// A line without a position; as one, it is illegal. Keeping these makes an entry's place its line number.
    const BLANK: Entry = Entry(1 << 31);

    fn new(squares: [u8; 4], is_black_to_move: bool) -> Self {
        Self(u32::from_le_bytes(squares) | (u32::from(is_black_to_move) * Self::BLACK_TO_MOVE))
    }

    fn squares(self) -> [u8; 4] {
        (self.0 & 0x3f3f_3f3f).to_le_bytes()
    }

    fn turn(self) -> Colour {
        match self.0 & Self::BLACK_TO_MOVE {
            0 => Colour::White,
            _ => Colour::Black,
        }
    }
}

pub fn run(
    name: &str,
    source: impl Read + Send + 'static,
    flags: &Flags,
    out: &mut Output,
) -> Outcome {
    let (sender, batches) = mpsc::sync_channel(QUEUED_BATCHES);
    let reader = Reader::new(name, sender);
    // Not scoped: after an error, nobody should wait for a reader who waits for input.
    let reading = std::thread::spawn(move || reader.read(source));

    let judge = Judge::new(flags)?;
    let (mut text, mut first_line) = (Vec::new(), 1);
    for batch in batches {
        let answered = judge.answer(&batch, &mut text);
        out.write_all(&text)?;
        out.flush()?;
        if let Some(&illegal) = batch.get(answered) {
            let line = first_line + answered as u64;
            return Err(judge.fault_of(illegal).at(place(name, line)).into());
        }
        first_line += batch.len() as u64;
    }
    Ok(reading.join().expect("the reader does not panic")?)
}

/// An answer with its line end, padded so that it is copied as one word. The last byte is its length.
type Answer = [u8; 8];

fn pack_answer(text: &str) -> Answer {
    let mut answer = [0; 8];
    answer[..text.len()].copy_from_slice(text.as_bytes());
    answer[7] = text.len() as u8;
    answer
}

struct Judge {
    rules: Rules,
    table: DenseTable,
    /// A draw's, and then those of a mate in 0, 1, 2...
    answers: Vec<Answer>,
}

impl Judge {
    fn new(flags: &Flags) -> Result<Self> {
        let material = Material::parse(ENDING, &Rules::default())?;
        let tablebase = Tablebase::open(flags.resources())?;
        tablebase.build(std::slice::from_ref(&material), &Monitor::default())?;
        let stats = tablebase.stats(&material)?;
        let plies = Colour::BOTH.map(|turn| stats.side(turn).plies.len());
        let mates = (0..=plies[0].max(plies[1]) / 2).map(|moves| format!("#{moves}\n"));
        let answers = ["0\n".to_owned()].into_iter().chain(mates);
        Ok(Self {
            rules: material.rules().clone(),
            table: tablebase.dense(&material)?,
            answers: answers.map(|text| pack_answer(&text)).collect(),
        })
    }

    /// Answers the entries up to the first illegal one, and says how many those are.
    fn answer(&self, batch: &[Entry], text: &mut Vec<u8>) -> usize {
        let positions = batch.iter().map(|entry| {
            let [king, enemy, camel, wazir] = entry.squares().map(usize::from);
            (entry.turn(), [king, camel, wazir, enemy])
        });
        text.resize(batch.len() * size_of::<Answer>(), 0);
        let (room, mut length) = (&mut text[..], 0);
        let mut values = self.table.values(positions).zip(batch);
        let illegal = values.position(|(value, &entry)| {
            let Some(value) = value else {
                return entry != Entry::BLANK;
            };
            let answer = self.answers[value.moves().map_or(0, |moves| moves as usize + 1)];
            room[length..length + answer.len()].copy_from_slice(&answer);
            length += usize::from(answer[7]);
            false
        });
        text.truncate(length);
        illegal.unwrap_or(batch.len())
    }

    /// Why the table has no value for an entry, in the words of the plain rules.
    fn fault_of(&self, entry: Entry) -> Error {
        let squares = entry
            .squares()
            .map(|index| BOARD.squares().nth(index.into()));
        let position = Position::new(
            &self.rules,
            squares.into_iter().flatten().zip(MEN),
            entry.turn(),
        );
        position.expect_err("the table has a value for every legal position")
    }
}

/// Turns lines into batches of entries, and holds them to their count.
struct Reader {
    name: String,
    sender: SyncSender<Vec<Entry>>,
    batch: Vec<Entry>,
    /// The lines of the batches sent.
    sent: u64,
    blank: u64,
    /// The count, and the line that gives it.
    count: Option<(u64, u64)>,
}

impl Reader {
    fn new(name: &str, sender: SyncSender<Vec<Entry>>) -> Self {
        Self {
            name: name.to_owned(),
            sender,
            batch: Vec::new(),
            sent: 0,
            blank: 0,
            count: None,
        }
    }

    fn read(mut self, source: impl Read) -> Result<()> {
        let read = self.read_lines(source);
        self.send();
        read.map_err(|error| error.at(place(&self.name, self.sent + 1)))?;
        match (self.count, self.sent - self.blank) {
            (Some((count, line)), positions) if count != positions => Err(bad_input(format!(
                "{}: the count is {count}, but the positions number {positions}: \
                 correct the count, or leave it out",
                place(&self.name, line)
            ))),
            (None, 0) => {
                warn_of_empty(&self.name);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn read_lines(&mut self, source: impl Read) -> Result<()> {
        let (mut blocks, mut block) = (Blocks::new(source), Vec::new());
        while blocks.read_into(&mut block)? {
            let mut rest = &block[..];
            while !rest.is_empty() {
                self.fill_batch(&mut rest)?;
                if !self.send() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn fill_batch(&mut self, block: &mut &[u8]) -> Result<()> {
        self.batch.reserve_exact(block.len() / PLAIN_LENGTH + 1);
        while self.batch.len() < BATCH_LINES {
            *block = take_plain_lines(block, &mut self.batch);
            let Some(line) = text::take_line(block) else {
                break;
            };
            let entry = self.read_line(&line)?;
            self.batch.push(entry);
        }
        Ok(())
    }

    /// Says whether anybody still wants more.
    fn send(&mut self) -> bool {
        self.sent += self.batch.len() as u64;
        self.sender.send(std::mem::take(&mut self.batch)).is_ok()
    }

    fn read_line(&mut self, line: &str) -> Result<Entry> {
        let earlier = self.sent + self.batch.len() as u64;
        let is_first = earlier == self.blank && self.count.is_none();
        match parse_count(line, MAX_COUNT) {
            Some(count) if is_first => self.count = Some((count?, earlier + 1)),
            Some(_) => {
                return Err(bad_input(
                    "a count stands among the positions: only the first line may be one",
                ));
            }
            None if line.trim().is_empty() => {}
            None => return parse_entry(line),
        }
        self.blank += 1;
        Ok(Entry::BLANK)
    }
}

/// Appends the leading lines that have the statement's own form, and returns the rest.
fn take_plain_lines<'a>(mut block: &'a [u8], batch: &mut Vec<Entry>) -> &'a [u8] {
    batch.extend(std::iter::from_fn(|| take_plain(&mut block)));
    block
}

/// Takes such a line off the block, all its characters at once. It exceeds the least of them by
/// 0 to 7 in each character of a square, and perhaps in the side to move.
#[inline]
fn take_plain(block: &mut &[u8]) -> Option<Entry> {
    const LEAST: u128 = u128::from_le_bytes(*b"a1 a1 a1 a1 b\0\0\0");
    const LOWER_CASE: u128 = u128::from_le_bytes(*b" \0\0 \0\0 \0\0 \0\0 \0\0\0");
    const FIXED: u128 =
        u128::from_le_bytes(*b"\xf8\xf8\xff\xf8\xf8\xff\xf8\xf8\xff\xf8\xf8\xff\0\0\0\0");

    let bytes: &[u8; 16] = block.first_chunk()?;
    let length = match bytes[13..15] {
        [b'\n', _] => PLAIN_LENGTH,
        [b'\r', b'\n'] => PLAIN_LENGTH + 1,
        _ => return None,
    };
    let excess = (u128::from_le_bytes(*bytes) | LOWER_CASE).wrapping_sub(LEAST);
    let turn = (excess >> 96) as u8;
    if (excess & FIXED != 0) | (turn != 0) & (turn != b'w' - b'b') {
        return None;
    }
    // Each rank drops into the bits above its file.
    let (low, high) = (excess as u64, (excess >> 64) as u64);
    let (low, high) = (low | low >> 5, high | high >> 5);
    let squares = [low, low >> 24, low >> 48, high >> 8].map(|square| square as u8);
    *block = &block[length..];
    Some(Entry::new(squares, turn == 0))
}

fn parse_entry(line: &str) -> Result<Entry> {
    let mut words = line.split_whitespace();
    let [Some(a), Some(b), Some(c), Some(d), Some(turn), None] =
        std::array::from_fn(|_| words.next())
    else {
        let words = line.split_whitespace().count();
        return Err(bad_input(format!(
            "\"{:.40}\" is too {}: write the squares of the white king, the black king, \
             the camel and the wazir, and then w or b",
            line.trim(),
            if words < 5 { "short" } else { "long" }
        )));
    };
    let mut squares = [0; 4];
    for (square, name) in squares.iter_mut().zip([a, b, c, d]) {
        *square = BOARD.index(BOARD.parse_square(name)?) as u8;
    }
    match turn {
        "w" | "W" => Ok(Entry::new(squares, false)),
        "b" | "B" => Ok(Entry::new(squares, true)),
        _ => Err(bad_input(format!(
            "\"{turn:.20}\" is not a side to move: use w or b"
        ))),
    }
}
