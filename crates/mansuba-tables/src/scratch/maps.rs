//! Anonymous maps on huge pages. While a table is made they can be used again, because to clear one
//! takes a fraction of what the system takes to give a new one.

use memmap2::MmapMut;
use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// The freed maps, oldest first, and how many bytes of them may be kept.
struct Spare {
    maps: Vec<MmapMut>,
    room: usize,
}

fn spare() -> MutexGuard<'static, Spare> {
    static SPARE: Mutex<Spare> = Mutex::new(Spare {
        maps: Vec::new(),
        room: 0,
    });
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Spare {
    fn trim(&mut self) {
        while self.maps.iter().map(|map| map.len()).sum::<usize>() > self.room {
            self.maps.remove(0);
        }
    }

    fn take(&mut self, length: usize) -> Option<MmapMut> {
        let newest = self.maps.iter().rposition(|map| map.len() == length)?;
        Some(self.maps.remove(newest))
    }
}

/// For as long as it lives, this many more bytes of freed maps are kept.
pub(crate) struct Recycling(usize);

impl Recycling {
    pub fn new(bytes: usize) -> Self {
        spare().room += bytes;
        Self(bytes)
    }
}

impl Drop for Recycling {
    fn drop(&mut self) {
        let mut spare = spare();
        spare.room -= self.0;
        spare.trim();
    }
}

/// Whole huge pages.
pub(crate) struct Map(Option<MmapMut>);

impl Map {
    pub(super) fn zeroed(bytes: usize) -> io::Result<Self> {
        let length = bytes.next_multiple_of(HUGE_PAGE);
        let used = spare().take(length);
        if let Some(mut map) = used {
            map.fill(0);
            return Ok(Self(Some(map)));
        }
        let map = MmapMut::map_anon(length)?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(Some(map)))
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        let (map, mut spare) = (self.0.take(), spare());
        if map.as_ref().is_some_and(|map| map.len() <= spare.room) {
            spare.maps.extend(map);
            spare.trim();
        }
    }
}

impl Deref for Map {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl DerefMut for Map {
    fn deref_mut(&mut self) -> &mut [u8] {
        self.0.as_deref_mut().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_that_is_used_again_is_cleared() {
        // No table has an array of this size, so no other test takes the map.
        const BYTES: usize = 37 * HUGE_PAGE;
        let _recycling = Recycling::new(100 * BYTES);
        let mut first = Map::zeroed(BYTES).unwrap();
        first[BYTES - 1] = 7;
        let address = first.as_ptr();
        drop(first);
        let second = Map::zeroed(BYTES - 64).unwrap();
        assert_eq!((second.as_ptr(), second[BYTES - 1]), (address, 0));
    }
}
