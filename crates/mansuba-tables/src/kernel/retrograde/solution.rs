//! A solved frame: its statistics, and a log from which its pages are replayed.

use super::shard::Shard;
use crate::index::Frame;
use crate::kernel::sets::{Layout, RecordReader, put, with_lanes};
use crate::objective::Tally;
use crate::objective::score::Code;
use crate::parallel;
use crate::scratch::{Buffer, Chunk, ChunkStore};
use crate::vector::{Vector, Words};
use mansuba_core::{Colour, Result};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

type Keep<'a> = dyn Fn(usize, &[u8]) -> Result<Chunk> + Sync + 'a;

pub(crate) struct Solution {
    /// By side to move.
    pub tallies: [Tally; 2],
    /// By side to move and shard.
    logs: [Vec<Vec<(Code, Chunk)>>; 2],
    chunk_store: ChunkStore,
}

impl Solution {
    pub(crate) fn new(shards: Vec<Shard>, chunk_store: ChunkStore) -> Self {
        let (mut tallies, mut logs) = (<[Tally; 2]>::default(), [Vec::new(), Vec::new()]);
        for shard in shards {
            tallies
                .iter_mut()
                .zip(shard.tallies)
                .for_each(|(all, own)| all.merge(own, 1));
            logs.iter_mut()
                .zip(shard.logs)
                .for_each(|(all, own)| all.push(own));
        }
        Self {
            tallies,
            logs,
            chunk_store,
        }
    }

    /// The pages with `turn` to move, packed: a byte a code if that holds them all, else two.
    /// `keep` gets a page's number and bytes. A page of draws stays empty.
    pub fn take_pages(
        &mut self,
        frame: &Frame,
        turn: Colour,
        keep: &Keep<'_>,
    ) -> Result<Vec<Chunk>> {
        let layout = Layout::new(frame);
        let mut solved = vec![Chunk::Empty; layout.blocks() * layout.fibres];
        let shards = solved.chunks_mut(layout.shard_blocks * layout.fibres);
        let logs = std::mem::take(&mut self.logs[turn as usize]);
        let spare = Mutex::new(Vec::new());
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        parallel::each(shards.zip(logs), |shard, (pages, log)| {
            let room = spare().pop();
            let [mut low, mut high] =
                room.unwrap_or_else(|| [(); 2].map(|()| CodeBytes::new(&layout)));
            let mut bytes = Vec::new();
            let records = log.iter().map(|(_, chunk)| self.chunk_store.get(chunk));
            let records = records.collect::<Result<Vec<_>>>()?;
            let mut readers: Vec<_> = records.iter().map(|bytes| RecordReader(bytes)).collect();
            for (block, pages) in layout.shard(shard).zip(pages.chunks_mut(layout.fibres)) {
                for (reader, (code, _)) in readers.iter_mut().zip(&log) {
                    if reader.enter(block) {
                        let [low_byte, high_byte] = code.0.to_le_bytes();
                        if high_byte != 0 {
                            high.replay(&mut RecordReader(reader.0), high_byte)?;
                        }
                        low.replay(reader, low_byte)?;
                    }
                }
                for (fibre, page) in pages.iter_mut().enumerate() {
                    if low.touched[fibre] {
                        *page = keep(
                            layout.placement(block) * layout.fibres + fibre,
                            packed(&low, &high, fibre, &mut bytes),
                        )?;
                        low.clear(fibre);
                        high.clear(fibre);
                    }
                }
            }
            spare().push([low, high]);
            Ok(())
        })?;
        let mut pages = vec![Chunk::Empty; frame.pages()];
        for (block, own) in solved.chunks_mut(layout.fibres).enumerate() {
            pages[layout.placement(block) * layout.fibres..][..layout.fibres].swap_with_slice(own);
        }
        Ok(pages)
    }
}

/// One byte of each code of a block: a page for each fibre, a line for each row, and a vector for
/// each word of a lane. Most blocks never need the high bytes, and the low ones fit in the cache.
struct CodeBytes<'a> {
    layout: &'a Layout<'a>,
    buffer: Buffer,
    /// By fibre.
    touched: Vec<bool>,
}

impl<'a> CodeBytes<'a> {
    fn new(layout: &'a Layout<'a>) -> Self {
        Self {
            layout,
            buffer: Buffer::Small(Vec::new()),
            touched: vec![false; layout.fibres],
        }
    }

    /// Gives `byte` to the positions of a block's records.
    fn replay(&mut self, records: &mut RecordReader<'_>, byte: u8) -> Result<()> {
        let (layout, geometry) = (self.layout, &*self.layout.frame.geometry);
        if self.buffer.as_slice::<Words>().is_empty() {
            self.buffer = Buffer::zeroed(self.page(layout.fibres).start)?;
        }
        let (vectors, touched) = (self.buffer.as_mut_slice::<Words>(), &mut self.touched[..]);
        with_lanes!(layout.frame, |V, W| {
            let (words, area) = (geometry.lane_words::<W>(), geometry.area);
            let bytes = V::splat(u64::from_ne_bytes([byte; 8]));
            let mut rest = RecordReader(records.0);
            while let Some((at, lanes)) = rest.next_word() {
                let (cell, row, word) = layout.locate::<W>(at);
                let fibre = usize::from(cell.fibre);
                touched[fibre] = true;
                let own = &mut vectors[(fibre * area + row) * words + word];
                put::<V, true>(own, bytes.keep_bytes(lanes));
            }
            *records = rest;
        });
        Ok(())
    }

    fn page(&self, fibre: usize) -> Range<usize> {
        let geometry = &*self.layout.frame.geometry;
        let length = geometry.area * geometry.words * size_of::<Words>();
        fibre * length..(fibre + 1) * length
    }

    fn lines(&self, fibre: usize) -> impl Iterator<Item = &[u8]> {
        let (area, page) = (self.layout.frame.geometry.area, self.page(fibre));
        let page = &self.buffer.as_slice()[page];
        page.chunks_exact(page.len() / area)
            .map(move |line| &line[..area])
    }

    fn clear(&mut self, fibre: usize) {
        if std::mem::take(&mut self.touched[fibre]) {
            let page = self.page(fibre);
            self.buffer.as_mut_slice::<u8>()[page].fill(0);
        }
    }
}

fn packed<'a>(
    low: &'a CodeBytes<'_>,
    high: &CodeBytes<'_>,
    fibre: usize,
    bytes: &'a mut Vec<u8>,
) -> &'a [u8] {
    let is_wide = high.touched[fibre];
    if !is_wide && low.layout.frame.geometry.area.is_multiple_of(64) {
        return &low.buffer.as_slice()[low.page(fibre)];
    }
    bytes.clear();
    if !is_wide {
        low.lines(fibre)
            .for_each(|line| bytes.extend_from_slice(line));
        return bytes;
    }
    for (low, high) in low.lines(fibre).zip(high.lines(fibre)) {
        bytes.extend(low.iter().zip(high).flat_map(|(&low, &high)| [low, high]));
    }
    bytes
}
