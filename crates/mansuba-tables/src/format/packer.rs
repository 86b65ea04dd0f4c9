//! Chooses between the codecs: one for distances, and one for results alone.

use super::codec::{self, Codec};
use super::layout::{CODEC, Head, RESULT_CODEC};
use super::page::{Page, PageSource};
use super::results::{self, ResultCodec};
use mansuba_core::Result;

/// Packs and unpacks the [bundles](Head::bundle_pages) of one table.
pub(super) enum Packer {
    Distances(Codec),
    Results(ResultCodec),
}

/// The number of the codec that suits a table, and a model fitted to it, as the head has them.
pub(super) fn choose(source: &dyn PageSource) -> Result<(u8, Vec<u8>)> {
    Ok(match source.holds_results() {
        true => (RESULT_CODEC, results::train(source)?),
        false => (CODEC, codec::train(source)?),
    })
}

impl Packer {
    /// `None` if the model is malformed.
    pub fn of(head: &Head) -> Option<Self> {
        match head.codec {
            RESULT_CODEC => ResultCodec::of(head).map(Self::Results),
            _ => Codec::of(head).map(Self::Distances),
        }
    }

    /// The bytes of a bundle, unless it cares for no code. `page` is room to work in.
    pub fn pack(
        &self,
        source: &dyn PageSource,
        bundle: u64,
        page: &mut Page,
    ) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Distances(codec) => Ok(page.load(source, bundle)?.then(|| codec.encode(page))),
            Self::Results(codec) => codec.pack(source, bundle, page),
        }
    }

    /// Unpacks at least the `wanted` rows of page `n` from its bundle, unless that is malformed.
    pub fn unpack(
        &self,
        (bundle, n): (&[u8], u64),
        care: &[u64],
        wanted: &dyn Fn(usize) -> bool,
        codes: &mut [u16],
    ) -> Option<()> {
        match self {
            Self::Distances(codec) => codec.decode(bundle, care, wanted, codes),
            Self::Results(codec) => codec.unpack((bundle, n), care, wanted, codes),
        }
    }
}
