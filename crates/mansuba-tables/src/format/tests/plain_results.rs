//! A slow reader of pages of results, written from `docs/format.md` alone.

use super::files::written;
use super::{Made, Pattern, assert_cared_equal};
use crate::format::layout::{Directory, Head, PREAMBLE_BYTES, Preamble};
use crate::format::{PageSource, RowOrder};
use mansuba_core::Board;

fn read_tree(bytes: &mut dyn Iterator<Item = &u8>, contexts: usize) -> Vec<u64> {
    match u64::from(*bytes.next().unwrap()) {
        0 => [(); 2].map(|()| read_tree(bytes, contexts / 2)).concat(),
        n @ ..128 => vec![2 * n * n; contexts],
        n => vec![65536 - 2 * (256 - n).pow(2); contexts],
    }
}

fn streams(mut bundle: &[u8], pages: usize) -> Vec<&[u8]> {
    let mut length = || {
        let last = bundle.iter().position(|&byte| byte < 128).unwrap();
        let bytes = bundle.split_off(..=last).unwrap().iter().rev();
        bytes.fold(0, |length, &byte| 128 * length + usize::from(byte % 128))
    };
    let lengths: Vec<_> = (0..pages).map(|_| length()).collect();
    let streams = lengths.iter().map(|&length| bundle.split_off(..length));
    streams.map(Option::unwrap).collect()
}

struct Answers<'a> {
    chances: &'a [u64],
    stream: &'a [u8],
    range: u64,
    value: u64,
}

impl Answers<'_> {
    fn take(&mut self, bytes: usize) {
        for _ in 0..bytes {
            self.value = 256 * self.value + u64::from(*self.stream.split_off_first().unwrap_or(&0));
        }
    }

    fn ask(&mut self, facts: &[&[bool]]) -> bool {
        let facts = facts.concat().into_iter();
        let context = facts.fold(1, |context, fact| 2 * context + usize::from(fact));
        let bound = self.chances[context] * (self.range / 65536);
        let is_yes = self.value < bound;
        (self.value, self.range) = match is_yes {
            true => (self.value, bound),
            false => (self.value - bound, self.range - bound),
        };
        if self.range < 1 << 32 {
            self.range <<= 32;
            self.take(4);
        }
        is_yes
    }
}

/// The sets of one strip that depend on the row's square and on the page.
struct Row {
    files: usize,
    is_barred: bool,
    is_on_first_file: bool,
    touching: u64,
    near: u64,
    straight: u64,
    diagonal: u64,
    oblique: u64,
    flanking: u64,
}

impl Row {
    fn new(
        board: Board,
        is_cared: &dyn Fn(usize, usize) -> bool,
        row: usize,
        strip: usize,
    ) -> Self {
        let (files, area) = (usize::from(board.files()), board.area());
        let is_barred = |lane| (0..area).all(|row| !is_cared(row, lane));
        let around = |square: usize, holds: fn(usize, usize) -> bool| {
            let lanes = (64 * strip..area).take(64).filter(|lane| {
                let across = (lane % files).abs_diff(square % files);
                holds(across, (lane / files).abs_diff(square / files))
            });
            lanes.map(|lane| 1_u64 << (lane % 64)).sum::<u64>()
        };
        let touching = |square| around(square, |x, y| x.max(y) == 1);
        let is_man = |&square: &usize| is_barred(square) && !(0..area).any(|n| is_cared(square, n));
        Self {
            files,
            is_barred: is_barred(row),
            is_on_first_file: row.is_multiple_of(files),
            touching: touching(row),
            near: around(row, |x, y| x.max(y) <= 2),
            straight: around(row, |x, y| x * y == 0),
            diagonal: around(row, |x, y| x == y),
            oblique: around(row, |x, y| x * y == 2),
            flanking: (0..area)
                .filter(is_man)
                .fold(0, |all, man| all | touching(man)),
        }
    }
}

#[derive(Clone, Default)]
struct Layer {
    /// Each with the number of its pattern.
    rows: Vec<(u64, usize)>,
    former: u64,
    usual: u64,
    seen: u64,
    changed: u64,
    last_changes: u64,
}

impl Layer {
    fn before(&self, n: usize) -> (u64, usize) {
        self.rows.iter().rev().nth(n - 1).copied().unwrap_or((0, 0))
    }

    fn read(&mut self, answers: &mut Answers<'_>, is_odd: bool, at: &Row, open: u64) -> u64 {
        let (f, r) = (at.files, |n| self.before(n).0);
        let last = r(1);
        if open == 0 {
            self.rows.push((last, 0));
            return 0;
        }
        let mut ask = |facts: &[&[bool]]| answers.ask(&[&[is_odd], &facts.concat()]);
        let shows = |set: u64| set & open != 0;
        let patterns = [r(1), r(f), r(f + 1), r(f - 1), r(2), self.former, 0, !0];
        let mut left: Vec<usize> = (0..8).collect();
        let (p, number) = loop {
            let number = left[0];
            let alike = patterns.map(|other| !shows(other ^ patterns[number]));
            left.retain(|&n| !alike[n]);
            let others = [at.is_barred, at.is_on_first_file, alike[self.before(f).1]];
            if left.is_empty() || ask(&[&alike, &others]) {
                break (patterns[number], number);
            }
        };
        let has_changes = ask(&[&[
            shows(p ^ self.usual),
            shows(at.touching & !p),
            (((p ^ p << 1) | (p ^ p << f)) & open).count_ones() >= 8,
            self.last_changes != 0,
            shows(!self.seen),
            shows(at.touching & self.changed),
            at.is_barred,
            shows(at.touching & p),
            shows(at.touching & at.flanking),
            open.count_ones() < 12,
        ]]);
        let (mut changes, mut earlier) = (0_u64, 0);
        let eights = (0..8).map(|n| open & 0xFF << (8 * n));
        for eight in eights.filter(|&eight| has_changes && eight != 0) {
            let (b, shows) = (changes << f, |set: u64| set & eight != 0);
            let first = [at.touching, !p, p ^ p << f, p ^ r(2 * f)].map(shows);
            let second = [at.oblique, at.flanking, p ^ r(f), at.touching << f].map(shows);
            if !ask(&[
                &[shows(b), earlier > 0],
                &first,
                &second,
                &[at.is_barred, earlier > 1],
            ]) {
                continue;
            }
            let mut follows_change = false;
            for lane in (0..64).map(|n| 1 << n).filter(|&lane| shows(lane)) {
                let (is_in, has_some) = (|set: u64| set & lane != 0, changes & eight != 0);
                let first = [is_in(p), is_in(p ^ p << 1) != follows_change, is_in(b)];
                let second = [at.flanking, p ^ p << f, p ^ self.usual, at.straight].map(is_in);
                let third = [at.near, self.changed, open << f, at.diagonal].map(is_in);
                follows_change = eight / lane == 1 && !has_some
                    || ask(&[&first, &[is_in(at.touching), has_some], &second, &third]);
                changes |= lane * u64::from(follows_change);
            }
            earlier += 1;
        }
        let row = p ^ changes;
        self.rows.push((row, number));
        self.former = if shows(row ^ last) { last } else { self.former };
        self.usual = (self.usual | row & last) & (row | last);
        (self.seen, self.changed) = (self.seen | open, self.changed | changes);
        self.last_changes = changes;
        row & open
    }
}

fn read_page(head: &Head, mut answers: Answers<'_>, care: &[u64]) -> Vec<u16> {
    answers.take(8);
    let (mut said, mut codes) = (Vec::new(), vec![2, 1, 4, 3, 0]);
    codes.retain(|_| {
        said.push(answers.ask(&[&said]));
        said[said.len() - 1]
    });
    let (board, area, strips) = (head.shape.board, head.shape.rows, head.shape.row_words());
    let is_cared = |row: usize, lane: usize| care[row * strips + lane / 64] >> (lane % 64) & 1 != 0;
    let mut entries = vec![codes.pop().unwrap(); area * area];
    let mut layers = vec![vec![Layer::default(); codes.len()]; strips];
    for row in head.row_order.rows(head.shape) {
        for (strip, layers) in layers.iter_mut().enumerate() {
            let (at, mut open) = (
                Row::new(board, &is_cared, row, strip),
                care[row * strips + strip],
            );
            for (layer, &code) in layers.iter_mut().zip(&codes) {
                let lanes = layer.read(&mut answers, code % 2 == 1, &at, open);
                for lane in (0..64).filter(|lane| lanes >> lane & 1 != 0) {
                    entries[row * area + 64 * strip + lane] = code;
                }
                open &= !lanes;
            }
        }
    }
    entries
}

#[test]
fn the_documented_format_is_the_one_written() {
    for (board, order) in [
        ("8x8", RowOrder::Ascending),
        ("5x4", RowOrder::LastRankFirst),
        ("11x7", RowOrder::LastRankFirst),
    ] {
        let mut table = Made::new(board, false, 14, Pattern::Results);
        table.row_order = order;
        let bytes = written(&table);
        let head_bytes = Preamble::parse(&bytes).unwrap().head_bytes;
        let head = Head::parse(&bytes[PREAMBLE_BYTES..][..head_bytes - 4], 2).unwrap();
        let model = read_tree(&mut head.model.iter(), 65536);
        let only_bundle = Directory::new(head_bytes, &head).end() as usize..bytes.len() - 4;
        for (n, stream) in (0..table.pages()).zip(streams(&bytes[only_bundle], 16)) {
            let page = table.page(n);
            if page.care.iter().all(|&word| word == 0) {
                assert!(stream.is_empty());
                continue;
            }
            let answers = Answers {
                chances: &model[if n < table.pages() / 2 { 0 } else { 32768 }..],
                stream,
                range: u64::MAX,
                value: 0,
            };
            assert_cared_equal(table.shape, &page, &read_page(&head, answers, &page.care));
        }
    }
}
