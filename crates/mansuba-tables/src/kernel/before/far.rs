//! `before` for the far men, whose moves lead from one block to another.
//!
//! Each block pulls from the blocks that its moves lead to, so threads never write to the same
//! memory. A move of the king out of his region leads to a block that must be transformed,
//! and so may a move into a block that is like an earlier one.

use super::twins::scatter_twins;
use crate::geometry::bits::{self, Spot};
use crate::geometry::{Jump, Moves, Transform};
use crate::index::Spots;
use crate::kernel::sets::{Cell, CellList, Layout, Site, WorkBlock, keep_flagged, put, with_lanes};
use crate::vector::{Vector, Words};
use mansuba_core::{Colour, Mode};

/// A move of a far man that the other far men allow.
pub(crate) struct FarMove<'a> {
    pub block: usize,
    /// What brings the position after the move into `block`.
    transform: Transform,
    moves: &'a Moves,
    jump: &'a Jump,
}

impl FarMove<'_> {
    /// Two gaits that reach the same square have the same target, and are one move.
    pub fn target(&self) -> (usize, Transform) {
        (self.block, self.transform)
    }
}

/// Lists the far moves of `side`, those that need no transform first.
pub(crate) fn far_moves<'a>(
    layout: &Layout<'a>,
    site: &Site,
    side: Colour,
    found: &mut Vec<FarMove<'a>>,
) {
    let frame = layout.frame;
    found.clear();
    let (folds, mut after) = (layout.placements.fold(&site.far), site.far.clone());
    let own = layout.placement(site.block);
    for axis in (0..layout.far_axes)
        .rev()
        .filter(|&axis| frame.axes[axis].colour == side)
    {
        let (moves, from) = (frame.axes[axis].moves(), usize::from(site.far[axis]));
        let stride = frame.stride(axis) / frame.stride(layout.far_axes - 1);
        let may_fold = folds || axis == 0 && frame.symmetry.is_some();
        for jump in &moves.from[from] {
            let to = usize::from(jump.to);
            let barred =
                jump.gated && bits::meet(moves.gates::<{ bits::MOST_WORDS }>(jump), &site.occupied);
            if barred || jump.mode == Mode::Quiet && bits::contains(&site.occupied, to) {
                continue;
            }
            after[axis] = jump.to;
            let (placement, transform) = match may_fold {
                true => layout.placements.home(&after),
                false => (own - from * stride + to * stride, Transform::NONE),
            };
            found.push(FarMove {
                block: layout.block_of(placement),
                transform,
                moves,
                jump,
            });
        }
        after[axis] = site.far[axis];
    }
    if frame.symmetry.is_some() {
        found.sort_by_key(|far_move| far_move.transform);
    }
}

/// What a far move asks of the inner men and the lane king.
struct Passage<const W: usize> {
    empty: [u64; W],
    /// `empty`, or nothing where there is no fibre man.
    empty_fibres: [u64; W],
    full: Spots,
    has_fibre: bool,
}

impl<const W: usize> Passage<W> {
    /// The demands of `far_move`, on a board turned by `transform`.
    #[inline(always)]
    fn new(layout: &Layout<'_>, site: &Site, far_move: &FarMove<'_>, transform: Transform) -> Self {
        let (jump, transformed) = (far_move.jump, layout.frame.geometry.transformed(transform));
        let mut empty = [0; W];
        if transform == Transform::NONE {
            bits::unite(&mut empty, far_move.moves.gates::<W>(jump));
        } else {
            for gate in bits::members(far_move.moves.gates::<W>(jump)) {
                bits::insert(&mut empty, transformed[gate].into());
            }
        }
        if jump.mode == Mode::Quiet {
            bits::insert(&mut empty, transformed[usize::from(jump.to)].into());
        }
        let mut full = Spots::new();
        for square in [jump.hurdle, (jump.mode == Mode::Capture).then_some(jump.to)] {
            match square.map(usize::from) {
                Some(square) if !bits::contains(&site.occupied, square) => {
                    full.push(transformed[square])
                }
                _ => {}
            }
        }
        Self {
            empty,
            empty_fibres: if layout.has_fibre { empty } else { [0; W] },
            full,
            has_fibre: layout.has_fibre,
        }
    }

    /// Those of `positions` in which the squares that must be empty are.
    #[inline(always)]
    fn open<V: Vector>(&self, positions: V, cell: Cell, word: usize) -> V {
        let fibre_bars = bits::contains(&self.empty_fibres, cell.fibre.into());
        let rows =
            !bits::byte(&self.empty, cell.column.into()) & u8::from(fibre_bars).wrapping_sub(1);
        positions.minus(V::splat(self.empty[word])).keep(rows)
    }

    /// Those of `positions` in which the move can be made.
    #[inline(always)]
    fn allowed<V: Vector>(&self, positions: V, cell: Cell, word: usize, full: &[Spot]) -> V {
        let mut allowed = self.open(positions, cell, word);
        for &square in full {
            let by_fibre = u8::from(self.has_fibre & (cell.fibre == square)).wrapping_neg();
            let rows = by_fibre | bits::only_in_byte(square.into(), cell.column.into());
            let by_lane = allowed.and(V::splat(bits::only(square.into(), word)));
            allowed = allowed.keep(rows).or(by_lane);
        }
        allowed
    }
}

/// Adds to `work` the positions with one of `far_moves` into `frontier`. The moves that share a
/// transform are summed on `transformed`, an empty work block, and turned back together.
pub(crate) fn add_far_moves(
    layout: &Layout<'_>,
    site: &Site,
    far_moves: &[FarMove<'_>],
    frontier: &[CellList<'_>],
    work: &mut WorkBlock,
    transformed: &mut WorkBlock,
) {
    for group in far_moves.chunk_by(|a, b| a.transform == b.transform) {
        let transform = group[0].transform;
        let target = if transform == Transform::NONE {
            &mut *work
        } else {
            &mut *transformed
        };
        add_moves(layout, site, group, frontier, target);
        if transform != Transform::NONE {
            transform_back(layout, transform, transformed, work);
        }
    }
}

fn add_moves(
    layout: &Layout<'_>,
    site: &Site,
    far_moves: &[FarMove<'_>],
    frontier: &[CellList<'_>],
    work: &mut WorkBlock,
) {
    with_lanes!(layout.frame, |V, W| {
        let words = layout.frame.geometry.lane_words::<W>();
        for far_move in far_moves {
            let list = &frontier[far_move.block];
            work.mark_like(list);
            let vectors = &mut work.vectors[..];
            macro_rules! add_each {
                (|$positions:ident, $cell:ident, $word:ident| $allowed:expr) => {
                    for (&$cell, lanes) in list.cells.iter().zip(list.vectors.chunks_exact(words)) {
                        for ($word, lanes) in lanes.iter().enumerate() {
                            let $positions = V::load(lanes);
                            let own = &mut vectors[$cell.index as usize * words + $word];
                            put::<V, true>(own, $allowed);
                        }
                    }
                };
            }
            let passage = Passage::<W>::new(layout, site, far_move, far_move.transform);
            match &passage.full[..] {
                _ if far_move.jump.is_plain() => add_each!(|found, cell, word| found),
                [] => add_each!(|found, cell, word| passage.open(found, cell, word)),
                full => add_each!(|found, cell, word| passage.allowed(found, cell, word, full)),
            }
        }
    });
}

/// Moves the positions of `transformed` to `work`, undoing `transform` on the lane and the inner men.
fn transform_back(
    layout: &Layout<'_>,
    transform: Transform,
    transformed: &mut WorkBlock,
    work: &mut WorkBlock,
) {
    let geometry = &*layout.frame.geometry;
    let back = geometry.transformed(transform.inverse());
    transformed.list_marked(layout);
    with_lanes!(layout.frame, |V, W| {
        let words = geometry.lane_words::<W>();
        let spare = &mut [Words::default(); W][..words];
        // All cells are turned before any is scattered, so that neither loop waits for the other.
        for cell in &transformed.cells {
            let lanes = &mut transformed.vectors[cell.index as usize * words..][..words];
            geometry.transform_back::<V, W>(transform, lanes, spare);
        }
        if layout.has_twins {
            return scatter_twins::<V, W>(layout, back, transformed, work);
        }
        for cells in transformed.cells.chunk_by(|a, b| a.column == b.column) {
            let rows = &back[usize::from(cells[0].column) * 8..];
            // The words past the end of the board are empty, and may go anywhere.
            let row = |i: usize| usize::from(*rows.get(i).unwrap_or(&rows[0]));
            let places: [usize; 8] = std::array::from_fn(|i| layout.word_at(0, row(i), 0));
            let one_column = (1..8).all(|i| row(i) / 8 == row(0) / 8);
            for cell in cells {
                let fibre = if layout.has_fibre {
                    back[usize::from(cell.fibre)].into()
                } else {
                    0
                };
                match one_column {
                    true => work.mark(layout.cell_at(row(0) / 8, fibre)),
                    false => work.mark_row(fibre),
                }
                let lanes = &transformed.vectors[cell.index as usize * words..][..words];
                for (word, lanes) in lanes.iter().enumerate() {
                    let own = &mut work.vectors[fibre * words + word..];
                    let own: &mut [u64] = bytemuck::cast_slice_mut(own);
                    for (place, found) in places.into_iter().zip(lanes.0) {
                        own[place] |= found;
                    }
                }
            }
        }
    });
    transformed.clear(layout);
}

/// Removes the listed positions that have one of `far_moves` into `plane`. A cell is dropped as
/// soon as it is empty, and most are after a few moves.
pub(crate) fn remove_far_moves(
    layout: &Layout<'_>,
    site: &Site,
    far_moves: &[FarMove<'_>],
    plane: &[Words],
    work: &mut WorkBlock,
) {
    let vectors = &mut work.vectors[..];
    with_lanes!(layout.frame, |V, W| {
        let geometry = &*layout.frame.geometry;
        let words = geometry.lane_words::<W>();
        let [transformed, spare] = &mut [[Words::default(); W]; 2];
        let (transformed, spare) = (&mut transformed[..words], &mut spare[..words]);
        // A hop is the least likely to be possible, so it is tried on the cells that are left.
        let hops = |hop| {
            far_moves
                .iter()
                .filter(move |found| found.jump.hurdle.is_some() == hop)
        };
        for far_move in hops(false).chain(hops(true)) {
            let block = &plane[far_move.block * layout.block_vectors()..];
            let passage = Passage::<W>::new(layout, site, far_move, Transform::NONE);
            let full = &passage.full[..];
            for (&cell, flag) in work.cells.iter().zip(&mut work.flags) {
                let mut any = false;
                let at = cell.index as usize * words;
                let found = if far_move.transform == Transform::NONE {
                    &block[at..][..words]
                } else {
                    read_transformed(layout, block, far_move.transform, cell, transformed);
                    geometry.transform_back::<V, W>(far_move.transform, transformed, spare);
                    &*transformed
                };
                for (word, (own, found)) in vectors[at..].iter_mut().zip(found).enumerate() {
                    put::<V, false>(own, passage.allowed(V::load(found), cell, word, full));
                    any |= V::load(own).any();
                }
                *flag = any;
            }
            keep_flagged(&mut work.cells, &work.flags);
            if work.cells.is_empty() {
                break;
            }
        }
    });
}

/// Collects the words of `block` that `transform` takes a cell's inner men to.
#[inline(always)]
fn read_transformed(
    layout: &Layout<'_>,
    block: &[Words],
    transform: Transform,
    cell: Cell,
    lanes: &mut [Words],
) {
    let transformed = layout.frame.geometry.transformed(transform);
    let fibre = if layout.has_fibre {
        transformed[usize::from(cell.fibre)].into()
    } else {
        0
    };
    let (block, rows): (&[u64], _) = (
        bytemuck::cast_slice(block),
        &transformed[usize::from(cell.column) * 8..],
    );
    for (word, lanes) in lanes.iter_mut().enumerate() {
        *lanes = Words::default();
        for (found, &row) in lanes.0.iter_mut().zip(rows) {
            *found = block[layout.word_holding(fibre, row.into(), word)];
        }
    }
}
