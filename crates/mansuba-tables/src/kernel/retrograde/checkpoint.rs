//! Saves the retrograde loop between two rounds, so that a killed build loses little.

use super::planes::Planes;
use super::shard::Shard;
use crate::kernel::sets::CellList;
use crate::objective::score::Ply;
use crate::parallel;
use crate::scratch::{Chunk, ChunkStore, Spill};
use crate::vector::Words;
use mansuba_core::{Colour, Result};
use serde::{Deserialize, Serialize};

const NAME: &str = "sweep";
const LOG: &str = "log";
const EVENTS: &str = "events";
/// A checkpoint writes the one that the checkpoint before it does not point into.
const PLANES: [&str; 2] = ["planes-a", "planes-b"];

/// Where the loop goes on.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub black_attacks: bool,
    pub ply: Ply,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    frame: u64,
    /// `None` once both sides have attacked.
    pub stage: Option<Stage>,
    pub shards: Vec<Shard>,
    file: usize,
    /// For each block, its part of `safe`, `open`, `lost` and `second`.
    planes: Vec<[Chunk; 4]>,
}

impl Stage {
    pub fn attacker(self) -> Colour {
        if self.black_attacks {
            Colour::Black
        } else {
            Colour::White
        }
    }
}

/// The disk side of one frame's solution.
pub(crate) struct Checkpointer<'a> {
    pub spill: &'a Spill,
    /// Tells the frames of one table apart.
    pub frame: u64,
    pub file: usize,
}

impl Checkpointer<'_> {
    /// The last checkpoint of this frame, and the log that belongs to it.
    pub fn resume(&mut self) -> Result<(Option<Checkpoint>, ChunkStore)> {
        let saved = self.spill.load::<Checkpoint>(NAME);
        let saved = saved.filter(|saved| saved.frame == self.frame);
        match &saved {
            Some(saved) => self.file = saved.file,
            None => self.spill.discard(NAME),
        }
        let log = self.spill.chunk_store(LOG, saved.is_some())?;
        Ok((saved, log))
    }

    /// Events are made again on resuming, so they are never kept.
    pub fn fresh_events(&self) -> Result<ChunkStore> {
        self.spill.chunk_store(EVENTS, false)
    }

    pub fn save(
        &mut self,
        stage: Option<Stage>,
        planes: &Planes<'_>,
        log: &ChunkStore,
    ) -> Result<()> {
        let (layout, file) = (planes.workers.layout, 1 - self.file);
        let chunk_store = self.spill.chunk_store(PLANES[file], false)?;
        let size = layout.block_vectors();
        let save_block = |block: usize| {
            planes.workers.page_out(block);
            let put = |vectors: &[Words]| chunk_store.put(bytemuck::cast_slice(vectors));
            let put_list = |list: &CellList<'_>| {
                planes.workers.with_worker(|worker| {
                    worker.work.merge::<true>(layout, list);
                    let chunk = put(&worker.work.vectors);
                    worker.work.list(layout);
                    worker.work.clear(layout);
                    chunk
                })
            };
            let second = planes.second.get(block).map(put_list).transpose()?;
            let [safe, open] =
                [&planes.safe, &planes.open].map(|plane| &plane[block * size..][..size]);
            Ok([
                put(safe)?,
                put(open)?,
                put_list(&planes.lost[block])?,
                second.unwrap_or_default(),
            ])
        };
        let blocks = if stage.is_some() { layout.blocks() } else { 0 };
        let saved = Checkpoint {
            frame: self.frame,
            stage,
            planes: parallel::map(blocks, save_block)?,
            shards: planes.shards.clone(),
            file,
        };
        chunk_store.sync()?;
        log.sync()?;
        self.spill.save(NAME, &saved)?;
        self.spill.discard(PLANES[self.file]);
        self.file = file;
        Ok(())
    }

    pub fn restore(&self, saved: &Checkpoint, planes: &mut Planes<'_>) -> Result<()> {
        let chunk_store = self.spill.chunk_store(PLANES[saved.file], true)?;
        let (workers, size) = (&planes.workers, planes.workers.layout.block_vectors());
        let [safe, open] = [&mut planes.safe, &mut planes.open].map(|plane| plane.chunks_mut(size));
        let read = |chunk, vectors: &mut [Words]| {
            bytemuck::cast_slice_mut(vectors).copy_from_slice(&chunk_store.get(chunk)?);
            Ok(())
        };
        parallel::each(
            saved.planes.iter().zip(safe.zip(open)),
            |block, (chunks, (safe, open))| {
                workers.page_out(block);
                read(&chunks[0], safe).and_then(|()| read(&chunks[1], open))
            },
        )?;
        for (place, lists) in (2..).zip([&mut planes.lost, &mut planes.second]) {
            parallel::each(saved.planes.iter().zip(lists), |block, (chunks, list)| {
                workers.page_out(block);
                let mut dense = vec![Words::default(); size];
                read(&chunks[place], &mut dense)?;
                workers.with_worker(|worker| {
                    worker.copy_block(&dense);
                    worker.work.move_to(workers.layout, list);
                });
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Frees the disk that a frame's solution took.
pub(crate) fn discard_solution(spill: &Spill) {
    for name in [NAME, LOG, EVENTS, PLANES[0], PLANES[1]] {
        spill.discard(name);
    }
}
