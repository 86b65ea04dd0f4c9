//! Random games. Each man is made twice over: as steps, and as the Betza that should mean them.

use super::game::Point;
use super::{Game, Kind, Laws, Leg, Way};
use fastrand::Rng;

const ENDLESS: i8 = i8::MAX;

#[rustfmt::skip]
const ATOMS: [(&str, Point); 14] = [
    ("W", (1, 0)), ("W", (1, 0)), ("W", (1, 0)), ("F", (1, 1)), ("F", (1, 1)), ("N", (2, 1)), ("N", (2, 1)),
    ("D", (2, 0)), ("A", (2, 2)), ("H", (3, 0)), ("C", (3, 1)), ("Z", (3, 2)), ("G", (3, 3)), ("(4,1)", (4, 1)),
];

type Direction = (&'static str, fn(Point) -> bool);

/// On every atom, a single letter means the steps whose long side points that way.
const DIRECTIONS: [Direction; 7] = [
    ("f", |(x, y)| y >= x.abs()),
    ("b", |(x, y)| -y >= x.abs()),
    ("r", |(x, y)| x >= y.abs()),
    ("l", |(x, y)| -x >= y.abs()),
    ("v", |(x, y)| y.abs() >= x.abs()),
    ("s", |(x, y)| x.abs() >= y.abs()),
    ("fh", |(_, y)| y > 0),
];

impl Leg {
    pub fn new(leaps: &[Point], way: Way) -> Self {
        let turns = |&(x, y): &Point| {
            [
                (x, y),
                (-x, y),
                (x, -y),
                (-x, -y),
                (y, x),
                (-y, x),
                (y, -x),
                (-y, -x),
            ]
        };
        let mut steps: Vec<_> = leaps.iter().flat_map(turns).collect();
        steps.sort_unstable();
        steps.dedup();
        Self {
            steps,
            way,
            moves: true,
            takes: true,
        }
    }
}

impl Kind {
    pub fn new(letter: char, definition: &str, legs: Vec<Leg>) -> Self {
        Self {
            letter,
            definition: definition.into(),
            legs,
            is_pawn: false,
        }
    }

    pub fn king() -> Self {
        Self::new('K', "K", vec![Leg::new(&[(1, 0), (1, 1)], Way::Ride(1))])
    }

    pub fn pawn(is_berolina: bool) -> Self {
        let leg = |steps, moves: bool| Leg {
            steps,
            way: Way::Ride(1),
            moves,
            takes: !moves,
        };
        let legs = vec![
            leg(vec![(0, 1)], !is_berolina),
            leg(vec![(-1, 1), (1, 1)], is_berolina),
        ];
        let name = if is_berolina { "berolina" } else { "pawn" };
        Self {
            is_pawn: true,
            ..Self::new('P', name, legs)
        }
    }
}

fn random_leg(rng: &mut Rng) -> (String, Leg) {
    let (atom, leap) = ATOMS[rng.usize(..ATOMS.len())];
    let (mut text, way) = match rng.u8(..12) {
        0..3 => (format!("{atom}{atom}"), Way::Ride(ENDLESS)),
        3 => (format!("{atom}2"), Way::Ride(2)),
        4 => (format!("p{atom}{atom}"), Way::Cannon(ENDLESS)),
        5 => (format!("p{atom}3"), Way::Cannon(3)),
        6 => (format!("g{atom}{atom}"), Way::Grasshopper),
        7 | 8 if leap.0 == 2 => (format!("n{atom}"), Way::Lame(|(x, y)| (x / 2, y / 2))),
        _ => (atom.to_owned(), Way::Ride(1)),
    };
    let mut leg = Leg::new(&[leap], way);
    if let Some((letters, is_wanted)) = DIRECTIONS.get(rng.usize(..4 * DIRECTIONS.len())) {
        text.insert_str(0, letters);
        leg.steps.retain(|&step| is_wanted(step));
    }
    if rng.u8(..4) == 0 {
        leg.moves = rng.bool();
        leg.takes = !leg.moves;
        text.insert(0, if leg.moves { 'm' } else { 'c' });
    }
    (text, leg)
}

fn random_kind(rng: &mut Rng, letter: char) -> Kind {
    let moa = Way::Lame(|(x, y)| (x.signum(), y.signum()));
    match rng.u8(..30) {
        0 => Kind::new(letter, "moa", vec![Leg::new(&[(2, 1)], moa)]),
        _ => {
            let (terms, legs): (Vec<_>, _) = (0..rng.u8(1..=3)).map(|_| random_leg(rng)).unzip();
            // An explicit mode keeps `W` and `W` from reading as the rider `WW`.
            let spelt = |term: &String| {
                if term.starts_with(char::is_lowercase) {
                    term.clone()
                } else {
                    format!("mc{term}")
                }
            };
            Kind::new(letter, &terms.iter().map(spelt).collect::<String>(), legs)
        }
    }
}

/// A game of `men` men, kings included, on a board whose area is in the given range.
pub fn random_game(
    seed: u64,
    men: usize,
    area: std::ops::RangeInclusive<i32>,
    pawns: usize,
) -> Game {
    let mut rng = Rng::with_seed(seed);
    let sizes = std::iter::repeat_with(|| (rng.i8(3..=26), rng.i8(3..=26)));
    let size = { sizes }
        .find(|&(x, y)| area.contains(&(i32::from(x) * i32::from(y))))
        .unwrap();
    let king = if rng.u8(..3) == 0 {
        random_kind(&mut rng, 'K')
    } else {
        Kind::king()
    };
    let mut kinds = vec![king, Kind::pawn(rng.u8(..5) == 0)];
    kinds.extend(['X', 'Y', 'Z'].map(|letter| random_kind(&mut rng, letter)));

    let mut armies = [Vec::new(), Vec::new()];
    for man in 0..men - 2 {
        // Pawns mostly face one another, for the sake of en passant.
        let side = if man == 1 && pawns > 1 && rng.u8(..4) > 0 {
            usize::from(armies[1].is_empty())
        } else {
            rng.usize(..2)
        };
        armies[side].push(if man < pawns { 1 } else { rng.u8(2..5) });
    }
    let promotions: Vec<_> = (2..4).filter(|_| rng.u8(..3) > 0).collect();
    let double_step = size.1 >= 5 && rng.u8(..5) > 0;
    let is_early = !double_step && size.1 >= 4 && !promotions.is_empty() && rng.u8(..3) == 0;
    Game {
        size,
        kinds,
        armies,
        promotions,
        promotion_rank: size.1 - 1 - i8::from(is_early),
        double_step,
        en_passant: double_step && rng.u8(..8) > 0,
        stalemate: ["draw", "draw", "loss", "win"][rng.usize(..4)],
        baring: rng.u8(..6) == 0,
        laws: Laws::default(),
    }
}
