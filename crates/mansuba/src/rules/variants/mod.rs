//! Variants by name.

use super::game::Draft;
use crate::{Error, Result};

pub(super) struct Variant {
    pub draft: Draft,
    pub notes: Vec<String>,
    pub flags: Vec<String>,
}

pub(super) fn load(name: Option<&str>, ini: Option<&str>) -> Result<Variant> {
    if name.is_some() || ini.is_some() {
        return Err(Error::input("variants are not implemented yet"));
    }
    let mut draft = Draft::without_men();
    for (letter, name) in "KQRBNP"
        .chars()
        .zip(["king", "queen", "rook", "bishop", "knight", "pawn"])
    {
        draft.define(letter, name.parse()?);
    }
    draft.promotions = "QRBN".chars().collect();
    Ok(Variant {
        draft,
        notes: Vec::new(),
        flags: Vec::new(),
    })
}
