//! Large zeroed arrays, on huge pages where the system gives them.

use super::maps::{HUGE_PAGE, Map};
use crate::vector::Words;
use bytemuck::Pod;
use mansuba_core::prelude::*;
use mansuba_core::{Error, Result, Setting, WayOut};

/// Memory aligned for vectors, in whole vectors.
pub(crate) enum Buffer {
    Small(Vec<Words>),
    Mapped { map: Map, bytes: usize },
}

impl Buffer {
    pub fn zeroed(bytes: usize) -> Result<Self> {
        let bytes = bytes.next_multiple_of(size_of::<Words>());
        if bytes < HUGE_PAGE {
            return Ok(Self::Small(vec![
                Words::default();
                bytes / size_of::<Words>()
            ]));
        }
        let map = Map::zeroed(bytes).map_err(|cause| {
            let error = Error::limit(format!(
                "the system refused {} MiB of memory ({cause})",
                bytes >> 20
            ));
            error
                .way_out("free some")
                .way_out(WayOut::Lower(Setting::MEMORY))
        })?;
        Ok(Self::Mapped { map, bytes })
    }

    #[inline(always)]
    pub fn as_slice<T: Pod>(&self) -> &[T] {
        match self {
            Self::Small(words) => bytemuck::cast_slice(words),
            Self::Mapped { map, bytes } => bytemuck::cast_slice(&map[..*bytes]),
        }
    }

    pub fn as_mut_slice<T: Pod>(&mut self) -> &mut [T] {
        match self {
            Self::Small(words) => bytemuck::cast_slice_mut(words),
            Self::Mapped { map, bytes } => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}
