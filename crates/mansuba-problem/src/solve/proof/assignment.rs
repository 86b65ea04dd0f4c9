//! The cheapest way to give each post a man of its own, by the Hungarian method.

use smallvec::SmallVec;

type List<T> = SmallVec<[T; 16]>;

/// A man's cost for a post is never less than its price plus his discount, and just that for his own.
pub(super) struct Assignment {
    pub total: i32,
    /// By post. Leaving one out lowers the total by no more than this.
    pub prices: List<i32>,
    /// By man; 0 or less. Leaving him out raises the total by at least its size.
    pub discounts: List<i32>,
    posts: List<Option<usize>>,
}

impl Assignment {
    /// `held` has for each man the post that he fills at no cost, if any.
    pub fn new(posts: usize, held: impl Iterator<Item = Option<usize>>) -> Self {
        let held: List<_> = held.collect();
        Self {
            total: 0,
            prices: List::from_elem(0, posts),
            discounts: List::from_elem(0, held.len()),
            posts: held,
        }
    }

    /// Fills one more post, for which a man must be left. `cost` takes a post and a man.
    pub fn fill(&mut self, post: usize, cost: impl Fn(usize, usize) -> i32) {
        let count = self.posts.len();
        // For each man: what it still takes to bring him in, whom he then relieves, and if he is in.
        let mut ways: List<(i32, Option<usize>, bool)> =
            List::from_elem((i32::MAX, None, false), count);
        let (mut open, mut relieved) = (post, None);
        let mut man = loop {
            for (man, way) in ways.iter_mut().enumerate().filter(|(_, way)| !way.2) {
                let extra = cost(open, man) - self.prices[open] - self.discounts[man];
                if extra < way.0 {
                    (way.0, way.1) = (extra, relieved);
                }
            }
            let next = (0..count)
                .filter(|&man| !ways[man].2)
                .min_by_key(|&man| (ways[man].0, self.posts[man].is_some()))
                .expect("a man is left");
            let step = ways[next].0;
            self.total += step;
            self.prices[post] += step;
            for (man, way) in ways.iter_mut().enumerate() {
                match self.posts[man].filter(|_| way.2) {
                    Some(held) => {
                        self.prices[held] += step;
                        self.discounts[man] -= step;
                    }
                    None => way.0 -= step,
                }
            }
            let Some(held) = self.posts[next] else {
                break next;
            };
            (ways[next].2, open, relieved) = (true, held, Some(next));
        };
        while let Some(relieved) = ways[man].1 {
            self.posts[man] = self.posts[relieved];
            man = relieved;
        }
        self.posts[man] = Some(post);
    }
}
