//! A plain, slow solver that shares nothing with the library: not its men, not its moves.
//!
//! It lists every position that an ending can lead to, with all moves, and works back from the
//! ends of games.

mod game;
mod goals;
mod laws;
mod random;

pub use game::{Game, Kind, Leg, State, Way};
pub use goals::{Graph, solve_goal};
pub use laws::{King, Laws};
pub use random::random_game;

use std::collections::{HashMap, VecDeque};

/// Plies to the end of the game: odd if the side to move wins. `None` is a draw.
pub type Plies = Option<usize>;

pub struct Solution {
    pub states: Vec<State>,
    pub plies: Vec<Plies>,
    /// The first so many states are the placements of the game's own men.
    pub placements: usize,
}

pub fn solve(game: &Game) -> Solution {
    let mut states = game.placements();
    let placements = states.len();
    let mut numbers: HashMap<State, usize> = states.iter().copied().zip(0..).collect();
    let mut predecessors = vec![Vec::new(); placements];
    let (mut open_moves, mut plies) = (Vec::new(), Vec::new());
    while let Some(state) = states.get(plies.len()).copied() {
        let successors = game.successors(&state);
        let end = game.end(&state, &successors);
        for &next in successors.iter().filter(|_| end.is_none()) {
            let number = *numbers.entry(next).or_insert_with(|| {
                states.push(next);
                predecessors.push(Vec::new());
                states.len() - 1
            });
            predecessors[number].push(plies.len());
        }
        open_moves.push(successors.len());
        plies.push(end.flatten());
    }

    // States leave the queue in the order of their distance, so the first win found is the
    // fastest, and the last move to fail is the longest defence.
    let ended_in = |distance| {
        (0..states.len()).filter({
            let plies = &plies;
            move |&number| plies[number] == Some(distance)
        })
    };
    let mut queue: VecDeque<usize> = ended_in(0).chain(ended_in(1)).collect();
    while let Some(number) = queue.pop_front() {
        let distance = plies[number].unwrap();
        for &earlier in &predecessors[number] {
            open_moves[earlier] -= usize::from(distance % 2 == 1);
            if plies[earlier].is_none() && (distance % 2 == 0 || open_moves[earlier] == 0) {
                plies[earlier] = Some(distance + 1);
                queue.push_back(earlier);
            }
        }
    }
    Solution {
        states,
        plies,
        placements,
    }
}
