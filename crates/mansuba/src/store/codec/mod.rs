//! Packs blocks into bytes.

use super::block::{Block, BlockShape, BlockSource};
use crate::Result;

pub(super) struct Codec {
    shape: BlockShape,
}

impl Codec {
    pub fn train(source: &dyn BlockSource) -> Result<Self> {
        let shape = source.shape();
        Ok(Self { shape })
    }

    pub fn model(&self) -> Vec<u8> {
        Vec::new()
    }

    pub fn from_model(shape: BlockShape, model: &[u8]) -> Option<Self> {
        model.is_empty().then_some(Self { shape })
    }

    fn cared(&self, care: &[u64]) -> impl Iterator<Item = usize> {
        let (lanes, words) = (self.shape.board.area(), self.shape.row_words());
        (0..self.shape.rows).flat_map(move |row| {
            (0..lanes)
                .filter(move |lane| care[row * words + lane / 64] >> (lane % 64) & 1 != 0)
                .map(move |lane| row * lanes + lane)
        })
    }

    pub fn encode(&self, block: &Block, out: &mut Vec<u8>) {
        for at in self.cared(&block.care) {
            out.extend(block.codes[at].to_le_bytes());
        }
    }

    pub fn decode(&self, bytes: &[u8], care: &[u64], codes: &mut [u16]) -> Option<()> {
        let mut pairs = bytes.as_chunks().0.iter();
        for at in self.cared(care) {
            codes[at] = u16::from_le_bytes(*pairs.next()?);
        }
        pairs.next().is_none().then_some(())
    }
}
