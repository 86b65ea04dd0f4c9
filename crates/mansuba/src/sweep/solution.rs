//! A solved frame: its statistics, and a log from which its pages are replayed.

use super::bits;
use super::buffer::Buffer;
use super::frame::Frame;
use super::layout::{Layout, with_lanes};
use super::ledger::{Chunk, Ledger};
use super::records::RecordReader;
use super::score::{Code, Ply};
use super::shard::Shard;
use super::tally::Tally;
use super::vector::{SHORTS, Vector};
use crate::Result;
use rayon::prelude::*;

pub(crate) struct Solution {
    /// By side to move.
    pub tallies: [Tally; 2],
    /// By shard.
    logs: Vec<Vec<(Ply, Chunk)>>,
    ledger: Ledger,
}

impl Solution {
    pub(super) fn new(shards: Vec<Shard>, ledger: Ledger) -> Self {
        let (mut tallies, mut logs) = (<[Tally; 2]>::default(), Vec::new());
        for shard in shards {
            tallies
                .iter_mut()
                .zip(shard.tallies)
                .for_each(|(all, own)| all.merge(own, 1));
            logs.push(shard.log);
        }
        Self {
            tallies,
            logs,
            ledger,
        }
    }

    /// Turns the codes for White to move of each page into a `T`, in parallel. `keep` gets a
    /// page's number and its lines, each of [`Frame::line_length`]. A page of draws becomes the default.
    pub fn into_pages<T: Default + Send>(
        self,
        frame: &Frame,
        keep: impl Fn(usize, &[Code]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let layout = Layout::new(frame);
        let page_length = frame.geometry.area * frame.line_length();
        let mut pages: Vec<T> = (0..frame.pages()).map(|_| T::default()).collect();
        let shards = pages
            .par_chunks_mut(layout.shard_blocks * layout.fibres)
            .zip(self.logs);
        let room = || Buffer::zeroed(layout.fibres * page_length * size_of::<Code>());
        shards
            .enumerate()
            .try_for_each_init(room, |room, (shard, (pages, log))| {
                let codes = room
                    .as_mut()
                    .map_err(|error| error.clone())?
                    .as_mut_slice::<Code>();
                let records = log.iter().map(|(_, chunk)| self.ledger.get(chunk));
                let records = records.collect::<Result<Vec<_>>>()?;
                let mut readers: Vec<_> = records.iter().map(|bytes| RecordReader(bytes)).collect();
                for (block, pages) in layout.shard(shard).zip(pages.chunks_mut(layout.fibres)) {
                    let mut touched = vec![false; layout.fibres];
                    for (reader, (ply, _)) in readers.iter_mut().zip(&log) {
                        if reader.enter(block) {
                            replay(&layout, reader, ply + 1, codes, &mut touched);
                        }
                    }
                    for fibre in (0..layout.fibres).filter(|&fibre| touched[fibre]) {
                        let codes = &mut codes[fibre * page_length..][..page_length];
                        pages[fibre] = keep(block * layout.fibres + fibre, codes)?;
                        codes.fill(0);
                    }
                }
                Ok(())
            })?;
        Ok(pages)
    }
}

/// Gives `code` to the positions of a block's records.
fn replay(
    layout: &Layout<'_>,
    records: &mut RecordReader<'_>,
    code: Code,
    codes: &mut [Code],
    touched: &mut [bool],
) {
    let (area, length) = (layout.frame.geometry.area, layout.frame.line_length());
    with_lanes!(layout.frame, |V, W| {
        let code = V::splat_short(code);
        while let Some((at, lanes)) = records.next_word() {
            let (cell, row, word) = layout.locate::<W>(at);
            touched[usize::from(cell.fibre)] = true;
            let line = &mut codes[(usize::from(cell.fibre) * area + row) * length..][..length];
            for (half, codes) in line[word * 64..]
                .chunks_exact_mut(SHORTS)
                .take(2)
                .enumerate()
            {
                let decided = code.keep_shorts(bits::half_word(&[lanes], half));
                V::load_shorts(codes).or(decided).store_shorts(codes);
            }
        }
    });
}
