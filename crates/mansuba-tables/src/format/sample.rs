//! Counts what a codec meets in some of a table's pages, so that it can fit its model.

use super::page::{Page, PageSource};
use crate::parallel;
use crate::scratch::Buffer;
use mansuba_core::Result;

/// How many pages a codec learns from.
pub(super) struct Sample {
    /// One page in so many, but with a number of entries within these bounds.
    pub share: u64,
    pub entries: (u64, u64),
    /// A thread is only worth its own counts if it gets this many entries.
    pub thread_entries: u64,
}

impl Sample {
    pub fn pages(&self, source: &dyn PageSource) -> u64 {
        let (pages, entries) = (source.pages(), source.shape().values() as u64);
        let (least, most) = (self.entries.0 / entries, self.entries.1 / entries);
        (pages / self.share).clamp(least, most).min(pages)
    }

    /// Lets `count` add each page, given with its number, to so many `bytes` of 32-bit counts.
    pub fn count(
        &self,
        source: &dyn PageSource,
        bytes: usize,
        count: &(dyn Fn(u64, &Page, &mut Buffer) + Sync),
    ) -> Result<Buffer> {
        let (sampled, shape) = (self.pages(source), source.shape());
        let threads = (sampled * shape.values() as u64 / self.thread_entries) as usize;
        let threads = threads.clamp(1, rayon::current_num_threads());
        let shares = parallel::map(threads, |thread| {
            // On the heap, these would teach the allocator to hold on to all that is smaller.
            let (mut counts, mut page) = (Buffer::zeroed(bytes)?, Page::new(shape));
            for pick in (thread as u64..sampled).step_by(threads) {
                let n = sampled_page(pick, sampled, source.pages());
                if page.load(source, n)? {
                    count(n, &page, &mut counts);
                }
            }
            Ok(Some(counts))
        })?;
        let mut shares = shares.into_iter().flatten();
        let mut sums = shares.next().expect("there is at least one thread");
        for share in shares {
            let pairs = sums
                .as_mut_slice::<u32>()
                .iter_mut()
                .zip(share.as_slice::<u32>());
            pairs.for_each(|(sum, own)| *sum += own);
        }
        Ok(sums)
    }
}

/// One page from each of `sampled` equal stretches, scattered so as not to beat with the index.
fn sampled_page(pick: u64, sampled: u64, pages: u64) -> u64 {
    let (start, end) = (pick * pages / sampled, (pick + 1) * pages / sampled);
    start + (pick.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) % (end - start)
}
