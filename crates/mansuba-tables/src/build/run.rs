//! Makes one table, and stores it as soon as it is whole.

use super::cost::Extras;
use super::generate::Generator;
use super::job::{Job, KernelWork, Work};
use crate::exits::Retained;
use crate::format::{Folder, Header, PageShape, PageSource, RowOrder, TableFile};
use crate::index::{Ending, Pages, UnpackedTable};
use crate::objective::{Metric, Tally};
use crate::scratch::{Spill, has_checkpoint};
use crate::store::{Description, Table};
use crate::tablebase::{DEFAULT_CHECKPOINT_INTERVAL, Tablebase};
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Error, ErrorKind, Monitor, Result};

use std::sync::Arc;

/// The share of a stored table's time that solving it takes; the rest is compression.
pub(super) const SOLVING_SHARE: f64 = 0.7;

/// What the build of one table may use.
#[derive(Clone, Copy)]
pub(super) struct Room<'a> {
    pub memory: u64,
    pub retained: &'a Retained,
}

impl Tablebase {
    pub(crate) fn writable_folder(&self) -> Option<&Folder> {
        self.store
            .folder
            .as_ref()
            .filter(|_| !self.options.read_only)
    }

    /// Makes a table that nobody else is making. If it was stored, it also comes back unpacked.
    pub(super) fn make(
        &self,
        job: &Job,
        room: Room<'_>,
        monitor: &Monitor,
    ) -> Result<Option<Arc<UnpackedTable>>> {
        match (&job.work, self.writable_folder()) {
            (Work::General(variant, ending), _) => self
                .make_general(job, (variant, ending), monitor)
                .map(|()| None),
            (Work::Kernel(work), Some(folder)) => {
                self.build_stored(folder, (job, work), room, monitor)
            }
            (Work::Kernel(work), None) => self
                .build_in_memory((job, work), room, monitor)
                .map(|()| None),
        }
    }

    fn build_in_memory(
        &self,
        (job, work): (&Job, &KernelWork),
        room: Room<'_>,
        monitor: &Monitor,
    ) -> Result<()> {
        let share = if job.is_packed { SOLVING_SHARE } else { 1.0 };
        let (unpacked, tallies) =
            self.generate((job, work), None, room, &monitor.part(0.0, share))?;
        let table = if job.is_packed {
            let (name, header) = (job.material().to_string(), header(job, tallies)?);
            let (blocks, monitor) = (
                CaredPages::new(&work.ending, &unpacked),
                monitor.part(share, 1.0 - share),
            );
            let file = TableFile::in_memory(&name, &header, &blocks, &monitor)?;
            Table::Packed(Arc::new(file), self.store.fresh_number())
        } else {
            Table::Memory(unpacked, Box::new(tallies))
        };
        self.store.add(job.identity(), table);
        Ok(())
    }

    fn build_stored(
        &self,
        folder: &Folder,
        (job, kernel): (&Job, &KernelWork),
        room: Room<'_>,
        monitor: &Monitor,
    ) -> Result<Option<Arc<UnpackedTable>>> {
        let memory = room.memory;
        let work = folder.work_path(&job.identity().name);
        let interval = self
            .options
            .checkpoint_interval
            .unwrap_or(DEFAULT_CHECKPOINT_INTERVAL);
        let spills = job.spills(memory) || work.exists();
        let spill = spills
            .then(|| Spill::open(work.clone(), interval, job.pages_planes(memory)))
            .transpose()?;
        let solved = self.generate(
            (job, kernel),
            spill.as_ref(),
            room,
            &monitor.part(0.0, SOLVING_SHARE),
        );
        let stored = solved.and_then(|(unpacked, tallies)| {
            let monitor = monitor.part(SOLVING_SHARE, 1.0 - SOLVING_SHARE);
            let (name, header) = (&job.identity().name, header(job, tallies)?);
            folder.write(
                name,
                &header,
                &CaredPages::new(&kernel.ending, &unpacked),
                &monitor,
            )?;
            Ok(spill.is_none().then_some(unpacked))
        });
        // Whatever stopped the work, the next run can go on from it, unless it is damaged itself.
        let is_sound = stored
            .as_ref()
            .is_err_and(|error| error.kind() != ErrorKind::Damaged);
        if spill.is_some() && !(is_sound && has_checkpoint(&work)) {
            let _ = std::fs::remove_dir_all(work);
        }
        stored
    }

    fn generate(
        &self,
        (job, work): (&Job, &KernelWork),
        spill: Option<&Spill>,
        room: Room<'_>,
        monitor: &Monitor,
    ) -> Result<(Arc<UnpackedTable>, [Tally; 2])> {
        let extras = match spill {
            // A spill has room for the checkpoints of one slice, and of one side to move.
            Some(_) => {
                let wanted = Extras {
                    recent: 0,
                    slices: (0, 0),
                    ..job.cost.extras
                };
                wanted.within(room.memory.saturating_sub(job.cost.spilling_memory))
            }
            None => job.extras(room.memory),
        };
        let generator = Generator {
            compiled: &work.compiled,
            ending: &work.ending,
            store: &self.store,
            spill,
            extras,
            retained: room.retained,
            monitor,
            task: &format!("solving {}", job.material()),
        };
        generator.generate()
    }
}

pub(super) fn header(job: &Job, statistics: [Tally; 2]) -> Result<Header> {
    let material = job.material();
    let description = Description {
        material: material.to_string(),
        board: material.rules().board().to_string(),
        flags: job.flags(),
        statistics,
    };
    Ok(Header {
        identity: job.identity().text.clone(),
        description: serde_json::to_vec(&description)
            .map_err(|cause| Error::new(ErrorKind::Io, cause.to_string()))?,
    })
}

/// An unpacked table as the writer of files reads it.
struct CaredPages<'a> {
    ending: &'a Ending,
    unpacked: &'a UnpackedTable,
}

impl<'a> CaredPages<'a> {
    fn new(ending: &'a Ending, unpacked: &'a UnpackedTable) -> Self {
        Self { ending, unpacked }
    }
}

impl PageSource for CaredPages<'_> {
    fn shape(&self) -> PageShape {
        let board = self.ending.frame.geometry.board;
        let rows = board.area();
        PageShape { board, rows }
    }

    fn index(&self) -> &str {
        self.ending.index_name()
    }

    /// The rank on which a pawn becomes the row man comes first.
    fn row_order(&self) -> RowOrder {
        match self.ending.frame.axes.last() {
            Some(man) if man.colour == Colour::White && self.ending.pawns() > 0 => {
                RowOrder::LastRankFirst
            }
            _ => RowOrder::Ascending,
        }
    }

    fn holds_results(&self) -> bool {
        self.ending.scoring.objective.metric() == Metric::Wdl
    }

    fn pages(&self) -> u64 {
        self.ending.stored_pages()
    }

    fn read(&self, page: u64, care: &mut [u64], codes: &mut [u16]) -> Result<()> {
        match self.ending.stored_care(page, care) {
            true => self.unpacked.read(
                page,
                care,
                &self.ending.frame.geometry.all_squares,
                bytemuck::cast_slice_mut(codes),
            ),
            false => Ok(()),
        }
    }
}
