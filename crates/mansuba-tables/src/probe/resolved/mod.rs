//! Results for an engine's search, through tables that were found and opened in advance.

mod cache;
mod en_passant;
mod unpack;

use crate::geometry::bits::Spot;
use crate::index::{CompiledRules, Ending, Pages, Spots};
use crate::objective::{Metric, Wdl};
use crate::tablebase::Tablebase;
use cache::ResultCache;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Man, Material, Result, Rules};
use smallvec::SmallVec;
use std::sync::Arc;
use unpack::row_cells;

/// By a table's code; then comes [`ILLEGAL`].
const RESULTS: [Wdl; 5] = [
    Wdl::Draw,
    Wdl::Loss,
    Wdl::Win,
    Wdl::BlessedLoss,
    Wdl::CursedWin,
];
const ILLEGAL: u8 = RESULTS.len() as u8;
/// More than the kinds of men that any rules have.
const KINDS: usize = 32;

/// The tables of [`Metric::Wdl`] for one set of rules, ready for probes in a search.
///
/// A probe takes no lock, and never asks the file system for a table that is missing. It allocates
/// nothing, once its thread has unpacked a first page. Tables built later are not seen.
///
/// ```
/// # use mansuba_core::{Colour, Man, Material, Monitor, Rules};
/// # use mansuba_tables::{Metric, Tablebase, TablebaseOptions, Wdl};
/// let (rules, tablebase) = (Rules::default(), Tablebase::open(TablebaseOptions::default())?);
/// let ending = Material::parse("KRvK", &rules)?;
/// tablebase.with_objective(Metric::Wdl).build(&[ending], &Monitor::default())?;
/// let resolved = tablebase.resolve(&rules, 3)?;
/// let [king, rook] = ['K', 'R'].map(|letter| Man::new(Colour::White, letter));
/// let men = [(king, 0), (rook, 1), (Man::new(Colour::Black, 'K'), 63)];
/// assert_eq!(resolved.wdl(&men, Colour::Black, None), Some(Wdl::Loss));
/// # Ok::<(), mansuba_core::Error>(())
/// ```
pub struct Resolved {
    compiled: Arc<CompiledRules>,
    /// For each letter from `A`, its kind.
    kinds: [Option<u8>; 26],
    tables: Vec<Table>,
    /// Ascending, for men and a side to move: their table, and whether it has the colours swapped.
    keys: Vec<(u64, usize, bool)>,
    cache: ResultCache,
}

struct Table {
    ending: Arc<Ending>,
    pages: Arc<dyn Pages>,
    /// The number of its first cell.
    first: u64,
    /// By colour and kind, the place of the first such man among the ending's.
    places: [[u8; KINDS]; 2],
}

/// Men by colour, kind and square.
type Men = SmallVec<[(Colour, u8, usize); 12]>;

/// A man's share of the key of his ending.
#[inline]
fn key_of(colour: Colour, kind: u8) -> u64 {
    fastrand::Rng::with_seed(2 * u64::from(kind) + colour as u64).u64(..)
}

impl Tablebase {
    /// Opens the tables of [`Metric::Wdl`] with up to `max_men` men that are built.
    ///
    /// The handle keeps unpacked results of its own, in as many bytes as
    /// [`cache`](crate::TablebaseOptions::cache) allows.
    pub fn resolve(&self, rules: &Rules, max_men: usize) -> Result<Resolved> {
        let compiled = self.compiled_for(rules, Metric::Wdl.into());
        let (mut tables, mut keys, mut cells) = (Vec::new(), Vec::new(), 0);
        let mut endings = if max_men > 2 {
            Material::all(rules, max_men)?
        } else {
            Vec::new()
        };
        endings.extend(Material::new(rules, &[], &[]));
        for material in &endings {
            // What tables cannot hold is simply not there.
            let Ok((ending, _)) = compiled.ending_of(material) else {
                continue;
            };
            if self.store.find(&ending)?.is_none() {
                continue;
            }
            for (swapped, turn) in [false, true]
                .into_iter()
                .flat_map(|swapped| Colour::BOTH.map(|turn| (swapped, turn)))
            {
                let recoloured = |colour: Colour| if swapped { !colour } else { colour };
                let shares = ending
                    .men
                    .iter()
                    .map(|man| key_of(recoloured(man.colour), man.kind.id));
                if ending.turns.contains(&recoloured(turn)) {
                    keys.push((
                        shares.fold(turn as u64, u64::wrapping_add),
                        tables.len(),
                        swapped,
                    ));
                }
            }
            let mut places = [[u8::MAX; KINDS]; 2];
            for (place, man) in ending.men.iter().enumerate().rev() {
                places[man.colour as usize][usize::from(man.kind.id)] = place as u8;
            }
            let (first, pages) = (cells, self.store.pages(&compiled, &ending)?);
            cells += ending.stored_pages() * page_cells(compiled.geometry.area) as u64;
            tables.push(Table {
                ending,
                pages,
                first,
                places,
            });
        }
        keys.sort_unstable();
        let letters = std::array::from_fn(|n| char::from(b'A' + n as u8));
        Ok(Resolved {
            kinds: letters.map(|letter| rules.piece(letter).map(|_| compiled.id(letter))),
            cache: ResultCache::new(cells, self.options.cache_bytes())?,
            compiled,
            tables,
            keys,
        })
    }
}

fn page_cells(area: usize) -> usize {
    area * row_cells(area)
}

impl Resolved {
    /// The most men in any of its tables; 0 if it has none.
    pub fn max_men(&self) -> usize {
        self.tables
            .iter()
            .map(|table| table.ending.men.len())
            .max()
            .unwrap_or(0)
    }

    /// The result for the side to move, with the clock at 0 and no castling right.
    ///
    /// Men come in any order, each with the [index](mansuba_core::Board::index) of his square.
    /// `en_passant` is the square that a pawn has just passed. The answer is `None` if the position
    /// is illegal, or its table is missing or cannot be read.
    pub fn wdl(
        &self,
        men: &[(Man, usize)],
        turn: Colour,
        en_passant: Option<usize>,
    ) -> Option<Wdl> {
        let mut placed = Men::new();
        for &(man, square) in men {
            let kind = (*self
                .kinds
                .get((man.letter as usize).wrapping_sub('A' as usize))?)?;
            let (rules, board) = (&self.compiled.rules, self.compiled.rules.board());
            let is_astray = || {
                !rules
                    .pawn_ranks()
                    .contains(&board.relative_rank(man.colour, board.square_at(square)))
            };
            if square >= board.area()
                || placed.len() == placed.inline_size()
                || placed.iter().any(|other| other.2 == square)
                || self.compiled.is_pawn(kind) && is_astray()
            {
                return None;
            }
            placed.push((man.colour, kind, square));
        }
        let lapsed = *RESULTS.get(usize::from(self.result(&placed, turn)?))?;
        let Some(passed) = en_passant.filter(|_| self.compiled.rules.en_passant()) else {
            return Some(lapsed);
        };
        Some(match self.best_en_passant(&placed, turn, passed)? {
            Some(capture) if capture > lapsed || self.is_stalemate(men, turn) => capture,
            _ => lapsed,
        })
    }

    /// A place in [`RESULTS`], or [`ILLEGAL`]; `None` without the table.
    #[inline]
    fn result(&self, men: &Men, turn: Colour) -> Option<u8> {
        let key = men
            .iter()
            .map(|man| key_of(man.0, man.1))
            .fold(turn as u64, u64::wrapping_add);
        let (_, table, swapped) =
            self.keys[self.keys.binary_search_by_key(&key, |entry| entry.0).ok()?];
        let (table, area) = (&self.tables[table], self.compiled.geometry.area);
        let (ending, mut places) = (&*table.ending, table.places);
        let mut squares = Spots::from_elem(Spot::new(0), men.len());
        for &(colour, kind, square) in men {
            let (colour, square) = if swapped {
                (!colour, area - 1 - square)
            } else {
                (colour, square)
            };
            let place = &mut places[colour as usize][usize::from(kind)];
            let unit = ending
                .men
                .get(usize::from(*place))
                .filter(|_| men.len() == ending.men.len())?;
            if (unit.kind.id, unit.colour) != (kind, colour) {
                return None;
            }
            squares[usize::from(*place)] = Spot::new(square);
            *place += 1;
        }
        let (turn, (page, squares)) = (if swapped { !turn } else { turn }, ending.locate(&squares));
        let (outer, inner) = squares.split_at(squares.len() - 2);
        let first = table.first + ending.stored_page(page, turn) * page_cells(area) as u64;
        let (row, lane) = (usize::from(inner[0]), usize::from(inner[1]));
        let cell = first + (row * row_cells(area) + lane) as u64;
        self.cache.get(cell).or_else(|| {
            let found = self.unpack(table, (page, turn), outer, first, (row, lane))?;
            self.cache.put_single(cell, found);
            Some(found)
        })
    }
}

impl std::fmt::Debug for Resolved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Resolved")
            .field("tables", &self.tables.len())
            .finish_non_exhaustive()
    }
}
