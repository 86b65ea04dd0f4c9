//! Finds the code of a position in a table of the general generator.

use super::{LastPage, Table, TableStore};
use crate::format::TableFile;
use crate::general::{Armies, GeneralEnding, INDEX, Variant};
use crate::index::packed_code;
use crate::objective::score::Code;
use mansuba_core::prelude::*;
use mansuba_core::{Error, Position, Result};
use std::sync::Arc;

pub(crate) struct GeneralLookup<'a> {
    store: &'a TableStore,
    variant: Arc<Variant>,
    known: Vec<Known>,
    page: Option<LastPage>,
}

struct Known {
    armies: Armies,
    ending: Arc<GeneralEnding>,
    swapped: bool,
    table: Option<Arc<Table>>,
}

impl TableStore {
    pub fn find_general(&self, ending: &GeneralEnding) -> Result<Option<Arc<Table>>> {
        self.open(&ending.identity, INDEX)
    }

    pub fn require_general(&self, ending: &GeneralEnding) -> Result<Arc<Table>> {
        self.find_general(ending)?.ok_or_else(|| missing(ending))
    }
}

fn missing(ending: &GeneralEnding) -> Error {
    Error::missing_table(ending.material(), ending.flags.clone())
}

impl Table {
    /// The file of a general table, which is packed even in memory, and its number.
    pub fn general_file(&self) -> (&Arc<TableFile>, u64) {
        match self {
            Self::File(file, number) | Self::Packed(file, number) => (file, *number),
            Self::Memory(..) => unreachable!("only the orthodox kernel leaves a table unpacked"),
        }
    }
}

impl<'a> GeneralLookup<'a> {
    pub fn new(store: &'a TableStore, variant: Arc<Variant>) -> Self {
        Self {
            store,
            variant,
            known: Vec::new(),
            page: None,
        }
    }

    /// The code of a position without its right to take en passant; `None` if its men alone have
    /// ended the game, and have no table.
    pub fn code(&mut self, position: &Position) -> Result<Option<Code>> {
        let place = self.require(position)?;
        let Known {
            ending,
            swapped,
            table,
            ..
        } = &self.known[place];
        let Some((file, number)) = table.as_deref().map(Table::general_file) else {
            return Ok(None);
        };
        let (page, place) = ending.locate(position, *swapped)?;
        let unpack = || {
            let codes = ending.unpack(file, page)?;
            Ok(codes.iter().flat_map(|code| code.0.to_le_bytes()).collect())
        };
        let key = (number, page as u64);
        let bytes = (self.store).cached_page(&ending.identity, key, &mut self.page, unpack)?;
        Ok(Some(packed_code(bytes, bytes.len() / 2, place)))
    }

    /// Opens the table of a position, and gives its place among those at hand.
    pub fn require(&mut self, position: &Position) -> Result<usize> {
        let armies = Armies::of_position(position)?;
        let place = self.known.iter().position(|known| known.armies == armies);
        if place.is_none() {
            let (ending, swapped) = self.variant.ending(&armies)?;
            self.known.push(Known {
                table: self.store.find_general(&ending)?,
                armies,
                ending,
                swapped,
            });
        }
        let place = place.unwrap_or(self.known.len() - 1);
        let known = &self.known[place];
        let turn = if known.swapped {
            !position.turn()
        } else {
            position.turn()
        };
        match known.table.is_some() || known.ending.foregone_verdict(turn).is_some() {
            true => Ok(place),
            false => Err(missing(&known.ending)),
        }
    }
}
