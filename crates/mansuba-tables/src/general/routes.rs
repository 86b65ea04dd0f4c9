//! One side's steps, listed once for all plies: from row to row, and within any row.

use super::ending::{GeneralEnding, MenSet};
use super::jumps::Jump;
use super::lanes::Lanes;
use super::line::{Line, each};
use super::nodes::Nodes;
use crate::geometry::Transform;
use crate::parallel;
use crate::vector::Words;
use mansuba_core::geometry::SquareSet;
use mansuba_core::{Colour, Result};

/// A step that many lines share.
pub(super) struct Route<'a> {
    pub jump: &'a Jump,
    /// The row that a far man reaches, or the place in his row that a row man does.
    pub target: u32,
    pub transform: Transform,
    /// Whether it is that of a king who may not step out of check.
    pub stands_in_check: bool,
}

#[derive(Default)]
pub(super) struct RowRoutes<'a> {
    /// The holes and the far men.
    pub occupied: Lanes,
    pub far: Vec<Route<'a>>,
    /// The nodes that the routes do not serve: twins, and lines with a step into one.
    pub irregular: Vec<usize>,
}

pub(super) struct Routes<'a> {
    pub rows: Vec<RowRoutes<'a>>,
    /// A row that has for each node the squares of the row men.
    pub row_men: Vec<Words>,
    /// The steps of the row men, if they are this side's, by the place that they start from.
    pub near: Vec<Route<'a>>,
    /// Where each place begins in `near`, and where the last ends.
    pub near_starts: Vec<usize>,
    /// Where each transform takes each place of a row, if the anchor is this side's.
    images: Vec<(Transform, Vec<u32>)>,
}

impl<'a> Routes<'a> {
    /// The steps from `origins` to `targets`.
    pub fn new(origins: &Nodes<'a>, targets: &Nodes<'a>) -> Result<Self> {
        let (ending, mover) = (origins.ending, origins.turn());
        let (layout, row_men) = (ending.layout, ending.index.row().0);
        let mut routes = Self {
            rows: parallel::map(origins.rows(), |row| Ok(row_routes(origins, targets, row)))?,
            row_men: vec![Words::default(); layout.vectors(layout.row_nodes)],
            near: Vec::new(),
            near_starts: vec![0],
            images: images(ending, mover),
        };
        for place in 0..layout.row_nodes {
            if place < layout.row_lines.min(ending.index.lines) {
                let line = ending.line(place);
                let occupied = squares_of(&line, row_men);
                layout.put(&mut routes.row_men, place, occupied);
                let movers = row_men & ending.side(mover).outer;
                routes.near.extend(routes_of(&line, movers, occupied, 1));
            }
            routes.near_starts.push(routes.near.len());
        }
        Ok(routes)
    }

    #[inline(always)]
    pub fn images(&self, transform: Transform) -> &[u32] {
        let found = self.images.iter().find(|(own, _)| *own == transform);
        &found.expect("an anchor goes home by his own transforms").1
    }

    /// Whether a step from `row` may end in one of the rows that `changed` marks.
    #[inline(always)]
    pub fn may_reach(&self, row: usize, changed: &[bool]) -> bool {
        let RowRoutes { far, irregular, .. } = &self.rows[row];
        !irregular.is_empty() || changed[row] || far.iter().any(|to| changed[to.target as usize])
    }
}

fn row_routes<'a>(origins: &Nodes<'a>, targets: &Nodes<'a>, row: usize) -> RowRoutes<'a> {
    let (ending, layout) = (origins.ending, origins.ending.layout);
    let nodes = row * layout.row_nodes..(row + 1) * layout.row_nodes;
    if row >= layout.rows {
        return RowRoutes {
            irregular: (nodes.start..nodes.end.min(origins.twins().end)).collect(),
            ..RowRoutes::default()
        };
    }
    let (line, own) = (ending.line(row * layout.row_lines), origins.turn());
    let far_men = (ending.side(own).outer | ending.side(!own).outer) & !ending.index.row().0;
    let occupied = ending.ground.holes | squares_of(&line, far_men);
    let movers = far_men & ending.side(own).outer;
    let leads_to_twin = |&node: &usize| {
        origins.get(node).is_some_and(|(line, _)| {
            let passes = |&man: &usize| {
                let mut jumps = ending.men[man].double_steps.iter();
                jumps.any(|jump| jump.from == line.squares[man])
            };
            let mut steps = each(ending.side(own).outer)
                .filter(passes)
                .flat_map(|man| targets.steps_from(&line, 1 << man));
            steps.any(|step| targets.twins().contains(&step.node))
        })
    };
    let mut far = Vec::from_iter(routes_of(&line, movers, occupied, layout.row_lines));
    far.shrink_to_fit();
    RowRoutes {
        occupied,
        far,
        irregular: match targets.twins().is_empty() {
            true => Vec::new(),
            false => nodes.filter(leads_to_twin).collect(),
        },
    }
}

fn squares_of(line: &Line<'_>, men: MenSet) -> Lanes {
    Lanes::gather(each(men).map(|man| line.squares[man]))
}

/// The steps of `men` that `occupied` does not block. Their targets count in `unit` lines.
fn routes_of<'a>(
    line: &Line<'a>,
    men: MenSet,
    occupied: Lanes,
    unit: usize,
) -> impl Iterator<Item = Route<'a>> {
    let ending = line.ending;
    each(men).flat_map(move |man| {
        let stands_in_check = ending.stands_in_check(man);
        let jumps = ending.men[man].steps.from(line.squares[man]).iter();
        let open = jumps.filter(move |jump| !occupied.meets(jump.gates | Lanes::of(jump.to)));
        open.map(move |jump| {
            let (target, transform) = line.moved(man, jump.to);
            Route {
                jump,
                target: (target / unit) as u32,
                transform,
                stands_in_check,
            }
        })
    })
}

fn images(ending: &GeneralEnding, mover: Colour) -> Vec<(Transform, Vec<u32>)> {
    let (index, lines) = (&ending.index, ending.layout.row_lines);
    let has_anchor = index.is_anchor(0) && ending.side(mover).outer & 1 != 0;
    let places = |&transform: &Transform| {
        let image = |place| index.line(&ending.ground, &index.squares(place), transform) % lines;
        let places = (0..lines.min(index.lines)).map(|place| image(place) as u32);
        (transform, places.collect())
    };
    let transforms = ending.transforms.iter().filter(|_| has_anchor);
    transforms.map(places).collect()
}
