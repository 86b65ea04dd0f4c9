//! The one operator of the general generator: which positions have no step into a set.
//!
//! | mover | his step in all positions of a row |
//! | --- | --- |
//! | lane man | shifts and masks of each cell |
//! | row man | another node of the row, with eight rows transposed so that a node is a vector |
//! | far man | another row, masked by the squares on his way |
//! | anchor, leaving his region | the same, with the other row transformed |

use super::ending::GeneralEnding;
use super::lanes::{Cell, LineSets};
use super::line::each;
use super::nodes::Nodes;
use super::planes::{CELL, Plane};
use super::routes::{Route, Routes};
use crate::geometry::Transform;
use crate::vector::{Vector, VectorPath, Words, with_vectors};
use mansuba_core::Result;
use std::ops::Range;

/// The steps of one side.
pub(super) struct Sweep<'a> {
    pub origins: &'a Nodes<'a>,
    pub targets: &'a Nodes<'a>,
    pub routes: Routes<'a>,
    pub vectors: VectorPath,
}

/// Some positions in a run of rows.
pub(super) struct Asked<'a> {
    pub first_row: usize,
    pub cells: &'a mut [Words],
    /// The rows to work on.
    pub rows: &'a [usize],
}

/// A set of the positions that steps lead to.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub plane: &'a Plane,
    /// If given, the other rows of the plane may be passed over.
    pub only_rows: Option<&'a [bool]>,
}

impl<'a> Sweep<'a> {
    pub fn new(origins: &'a Nodes<'a>, targets: &'a Nodes<'a>, path: VectorPath) -> Result<Self> {
        Ok(Self {
            origins,
            targets,
            routes: Routes::new(origins, targets)?,
            vectors: path,
        })
    }

    /// Takes out of `asked` the positions that have a step into `target`.
    pub fn remove_before(&self, mut asked: Asked<'_>, target: Target<'_>) {
        let layout = self.origins.ending.layout;
        let first_node = asked.first_row * layout.row_nodes;
        let irregular = (asked.rows.iter()).flat_map(|&row| &self.routes.rows[row].irregular);
        let one_by_one = |&node: &usize| {
            let lanes = layout.get(asked.cells, node - first_node);
            let (line, _) = self.origins.get(node).filter(|_| lanes != 0)?;
            Some((node, lanes & !self.targets.before(&line, target.plane)))
        };
        let irregular: Vec<_> = irregular.filter_map(one_by_one).collect();
        asked.rows = &asked.rows[..asked.rows.partition_point(|&row| row < layout.rows)];
        with_vectors!(self.vectors, |V| match layout.words {
            1 => Pass::<V, 1>::new(self, &mut asked, target).run(),
            _ => Pass::<V, 2>::new(self, &mut asked, target).run(),
        });
        for (node, lanes) in irregular {
            layout.put(asked.cells, node - first_node, lanes);
        }
    }
}

/// One call of the operator, on cells of `W` vectors.
struct Pass<'a, V, const W: usize> {
    ending: &'a GeneralEnding,
    origins: &'a Nodes<'a>,
    routes: &'a Routes<'a>,
    rows: &'a [usize],
    first_row: usize,
    /// The positions for which no step has been found yet.
    left: &'a mut [[Words; W]],
    target: &'a [[Words; W]],
    only_rows: Option<&'a [bool]>,
    /// Empty unless a rule asks for it.
    checked: &'a [[Words; W]],
    row_cells: usize,
    solid: Cell<V, W>,
    /// Room for rows of the target, transposed or transformed.
    spare: Vec<[Words; W]>,
}

impl<'a, V: Vector, const W: usize> Pass<'a, V, W> {
    #[inline(always)]
    fn new(sweep: &'a Sweep<'a>, asked: &'a mut Asked<'_>, target: Target<'a>) -> Self {
        let (ending, checked) = (sweep.origins.ending, sweep.origins.checked.as_deref());
        Self {
            ending,
            origins: sweep.origins,
            routes: &sweep.routes,
            rows: asked.rows,
            first_row: asked.first_row,
            left: asked.cells.as_chunks_mut().0,
            target: target.plane.as_chunks().0,
            only_rows: target.only_rows,
            checked: checked.unwrap_or_default().as_chunks().0,
            row_cells: ending.layout.row_nodes / CELL,
            solid: Cell::all(ending.solid()),
            spare: Vec::new(),
        }
    }

    /// The steps that stay in a row go first: they may spare the others, which wait for memory.
    #[inline(always)]
    fn run(mut self) {
        let mut near = self.rows.to_vec();
        near.retain(|&row| self.is_targeted(row));
        let side = self.ending.side(self.origins.turn());
        for lane_man in each(side.men & !side.outer) {
            for &row in &near {
                self.move_lane_man(row, lane_man);
            }
        }
        if let Some(route) = self.routes.near.first() {
            for rows in near.chunks(CELL) {
                self.move_row_men(rows, route.stands_in_check);
            }
        }
        for &row in self.rows {
            for route in &self.routes.rows[row].far {
                if self.is_targeted(route.target as usize) && !self.move_far_man(row, route) {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn is_targeted(&self, row: usize) -> bool {
        self.only_rows.is_none_or(|rows| rows[row])
    }

    #[inline(always)]
    fn cells(&self, row: usize) -> Range<usize> {
        row * self.row_cells..(row + 1) * self.row_cells
    }

    #[inline(always)]
    fn move_lane_man(&mut self, row: usize, man: usize) {
        let (man, far_men) = (&*self.ending.men[man], self.routes.rows[row].occupied);
        let (targets, own) = (self.cells(row), self.cells(row - self.first_row));
        let cells = self.left[own].iter_mut().zip(&self.target[targets]);
        for ((left, targets), row_men) in cells.zip(self.routes.row_men.as_chunks().0) {
            let (lanes, targets) = (Cell::<V, W>::load(left), Cell::<V, W>::load(targets));
            if lanes.folded().nonzero_words() & targets.folded().nonzero_words() != 0 {
                let occupied = Cell::load(row_men).or(Cell::all(far_men));
                lanes.minus(man.before(targets, occupied)).store(left);
            }
        }
    }

    /// For up to eight rows.
    #[inline(always)]
    fn move_row_men(&mut self, rows: &[usize], stands_in_check: bool) {
        let (routes, layout) = (self.routes, self.ending.layout);
        let (mut starts, mut far_men) = ([0; CELL], [Words::default(); W]);
        for (n, &row) in rows.iter().enumerate() {
            starts[n] = self.cells(row).start;
            layout.put(&mut far_men, n, routes.rows[row].occupied);
        }
        self.spare.resize(layout.row_nodes, [Words::default(); W]);
        for (cell, nodes) in self.spare.as_chunks_mut::<CELL>().0.iter_mut().enumerate() {
            let mut tile = [Cell::<V, W>::all(0); CELL];
            for (part, start) in tile.iter_mut().zip(starts) {
                *part = Cell::load(&self.target[start + cell]);
            }
            for (node, part) in nodes.iter_mut().zip(transposed(tile)) {
                part.store(node);
            }
        }
        let (far_men, first_cell) = (Cell::load(&far_men), self.cells(self.first_row).start);
        for cell in 0..self.row_cells {
            let mut tile = [Cell::<V, W>::all(0); CELL];
            for (place, stepping) in (cell * CELL..).zip(&mut tile) {
                let occupied = far_men.or(Cell::all(layout.get(&routes.row_men, place)));
                let own = routes.near_starts[place]..routes.near_starts[place + 1];
                for route in &routes.near[own] {
                    let targets = Cell::load(&self.spare[route.target as usize]);
                    *stepping = stepping.or(route.jump.allowed(targets, occupied, self.solid));
                }
            }
            for (start, mut stepping) in starts[..rows.len()].iter().zip(transposed(tile)) {
                if stands_in_check {
                    stepping = stepping.minus(Cell::load(&self.checked[start + cell]));
                }
                let left = &mut self.left[start + cell - first_cell];
                Cell::load(left).minus(stepping).store(left);
            }
        }
    }

    /// Tells whether any position of the row is left.
    #[inline(always)]
    fn move_far_man(&mut self, row: usize, route: &Route<'_>) -> bool {
        let mut targets = &self.target[self.cells(route.target as usize)];
        if route.transform != Transform::NONE {
            self.transform_back(targets, route.transform);
            targets = &self.spare;
        }
        let (jump, far_men) = (*route.jump, Cell::all(self.routes.rows[row].occupied));
        let (own, first) = (self.cells(row - self.first_row), self.cells(row).start);
        let cells = self.left[own].iter_mut().zip(targets);
        let (row_men, mut any) = (self.routes.row_men.as_chunks().0, V::splat(0));
        for (n, ((left, targets), row_men)) in cells.zip(row_men).enumerate() {
            let occupied = Cell::load(row_men).or(far_men);
            let mut stepping = jump.allowed(Cell::load(targets), occupied, self.solid);
            if route.stands_in_check {
                stepping = stepping.minus(Cell::load(&self.checked[first + n]));
            }
            let lanes = Cell::load(left).minus(stepping);
            lanes.store(left);
            any = any.or(lanes.folded());
        }
        any.any()
    }

    /// Puts into `spare` a row as it was before `transform`.
    #[inline(always)]
    fn transform_back(&mut self, row: &[[Words; W]], transform: Transform) {
        let empty = [Words::default(); W];
        self.spare.resize(self.spare.len().max(row.len()), empty);
        let images = self.routes.images(transform).chunks(CELL);
        for (cell, images) in self.spare.iter_mut().zip(images) {
            for (node, &image) in images.iter().enumerate() {
                let (from, image) = (&row[image as usize / CELL], image as usize % CELL);
                for word in 0..W {
                    cell[word].0[node] = from[word].0[image];
                }
            }
        }
        if self.ending.lane.is_some() {
            let (geometry, mut spare) = (&self.ending.ground.geometry, empty);
            for cell in &mut self.spare[..row.len()] {
                geometry.transform_back::<V, W>(transform, cell, &mut spare);
            }
        }
    }
}

/// Set `j` of cell `i` becomes set `i` of cell `j`.
#[inline(always)]
fn transposed<V: Vector, const W: usize>(mut tile: [Cell<V, W>; CELL]) -> [Cell<V, W>; CELL] {
    for word in 0..W {
        let mut words = [V::splat(0); CELL];
        for n in 0..CELL {
            words[n] = tile[n].0[word];
        }
        for (cell, words) in tile.iter_mut().zip(V::transpose(words)) {
            cell.0[word] = words;
        }
    }
    tile
}
