//! The unpruned hunt: every order of every move, one move deeper at a time.
//!
//! It shares nothing with the library, not even the definitions of the men.

/// The fairy men that it knows, as the library's options define them.
pub const FAIRIES: [&str; 11] = [
    "W=W",
    "F=F",
    "C=camel",
    "H=NN",
    "S=R2",
    "D=mWcF",
    "M=nN",
    "X=mRcpR",
    "G=gQ",
    "L=locust",
    "J=kangaroo",
];

/// A file and a rank, from 0.
pub type Point = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub struct Step {
    pub from: Point,
    pub to: Point,
    victim: Option<Point>,
    promotion: Option<u8>,
}

/// The hunter's men are in upper case and move up the board; `.` is an empty square.
pub struct Game {
    pub files: i32,
    pub ranks: i32,
    pub cells: Vec<u8>,
    pub movers: Vec<u8>,
    pub promotions: Vec<u8>,
    pub double_step: bool,
    /// The positions visited so far.
    pub visited: u64,
}

const ROOK: &[Point] = &[(1, 0), (-1, 0), (0, 1), (0, -1)];
const BISHOP: &[Point] = &[(1, 1), (-1, 1), (1, -1), (-1, -1)];
const QUEEN: &[Point] = &[
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
    (-1, -1),
];
const KNIGHT: &[Point] = &[
    (1, 2),
    (-1, 2),
    (1, -2),
    (-1, -2),
    (2, 1),
    (-2, 1),
    (2, -1),
    (-2, -1),
];
const CAMEL: &[Point] = &[
    (1, 3),
    (-1, 3),
    (1, -3),
    (-1, -3),
    (3, 1),
    (-3, 1),
    (3, -1),
    (-3, -1),
];

fn plus(point: Point, step: Point) -> Point {
    (point.0 + step.0, point.1 + step.1)
}

impl Step {
    pub fn uci(&self) -> String {
        let name = |(file, rank): Point| format!("{}{}", char::from(b'a' + file as u8), rank + 1);
        let promotion = self
            .promotion
            .map(|letter| char::from(letter.to_ascii_lowercase()));
        format!(
            "{}{}{}",
            name(self.from),
            name(self.to),
            String::from_iter(promotion)
        )
    }
}

impl Game {
    /// Every hunt of exactly `moves` moves.
    pub fn hunts(&mut self, moves: u32) -> Vec<Vec<Step>> {
        let mut found = Vec::new();
        self.search(moves, &mut Vec::new(), &mut found);
        found
    }

    fn search(&mut self, moves: u32, line: &mut Vec<Step>, found: &mut Vec<Vec<Step>>) {
        self.visited += 1;
        for step in self.steps() {
            let victim = step.victim.and_then(|point| Some((point, self.at(point)?)));
            let takes_king = matches!(victim, Some((_, b'k')));
            line.push(step);
            if moves == 1 && takes_king {
                found.push(line.clone());
            } else if moves > 1 && !takes_king {
                let mover = self.put(step.from, b'.');
                victim.map(|(point, _)| self.put(point, b'.'));
                self.put(step.to, step.promotion.unwrap_or(mover));
                self.search(moves - 1, line, found);
                self.put(step.to, b'.');
                victim.map(|(point, man)| self.put(point, man));
                self.put(step.from, mover);
            }
            line.pop();
        }
    }

    fn at(&self, (file, rank): Point) -> Option<u8> {
        let is_on_board = (0..self.files).contains(&file) && (0..self.ranks).contains(&rank);
        is_on_board.then(|| self.cells[(rank * self.files + file) as usize])
    }

    pub fn put(&mut self, (file, rank): Point, man: u8) -> u8 {
        std::mem::replace(&mut self.cells[(rank * self.files + file) as usize], man)
    }

    fn is_empty(&self, point: Point) -> bool {
        self.at(point) == Some(b'.')
    }

    fn is_enemy(&self, point: Point) -> bool {
        self.at(point).is_some_and(|man| man.is_ascii_lowercase())
    }

    /// The first square along a line that is full or off the board.
    fn obstacle(&self, from: Point, step: Point) -> Point {
        let mut point = plus(from, step);
        while self.is_empty(point) {
            point = plus(point, step);
        }
        point
    }

    fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(64);
        for (index, man) in (0..).zip(&self.cells) {
            if man.is_ascii_uppercase() && self.movers.contains(man) {
                let from = (index % self.files, index / self.files);
                Mover {
                    game: self,
                    from,
                    steps: &mut steps,
                }
                .add_all(*man);
            }
        }
        steps
    }
}

struct Mover<'a> {
    game: &'a Game,
    from: Point,
    steps: &'a mut Vec<Step>,
}

impl Mover<'_> {
    fn add_all(&mut self, man: u8) {
        let (game, from) = (self.game, self.from);
        match man {
            b'K' => self.ride(QUEEN, 1),
            b'Q' => self.ride(QUEEN, 99),
            b'R' => self.ride(ROOK, 99),
            b'B' => self.ride(BISHOP, 99),
            b'N' => self.ride(KNIGHT, 1),
            b'W' => self.ride(ROOK, 1),
            b'F' => self.ride(BISHOP, 1),
            b'C' => self.ride(CAMEL, 1),
            b'H' => self.ride(KNIGHT, 99),
            b'S' => self.ride(ROOK, 2),
            b'P' => self.pawn(),
            b'D' => {
                ROOK.iter().for_each(|&step| self.quiet(plus(from, step)));
                BISHOP.iter().for_each(|&step| self.take(plus(from, step)));
            }
            b'M' => {
                let is_free = |step: &&Point| game.is_empty(plus(from, (step.0 / 2, step.1 / 2)));
                KNIGHT
                    .iter()
                    .filter(is_free)
                    .for_each(|&step| self.land(plus(from, step)));
            }
            b'X' => ROOK.iter().for_each(|&step| self.cannon(step)),
            _ => QUEEN.iter().for_each(|&step| self.hop(man, step)),
        }
    }

    fn add(&mut self, to: Point, victim: Option<Point>) {
        self.steps.push(Step {
            from: self.from,
            to,
            victim,
            promotion: None,
        });
    }

    fn quiet(&mut self, to: Point) {
        if self.game.is_empty(to) {
            self.add(to, None);
        }
    }

    fn take(&mut self, to: Point) {
        if self.game.is_enemy(to) {
            self.add(to, Some(to));
        }
    }

    fn land(&mut self, to: Point) {
        self.quiet(to);
        self.take(to);
    }

    fn ride(&mut self, steps: &[Point], range: i32) {
        for &step in steps {
            let mut to = self.from;
            for _ in 0..range {
                to = plus(to, step);
                self.land(to);
                if !self.game.is_empty(to) {
                    break;
                }
            }
        }
    }

    fn cannon(&mut self, step: Point) {
        let mut point = plus(self.from, step);
        while self.game.is_empty(point) {
            self.add(point, None);
            point = plus(point, step);
        }
        self.take(self.game.obstacle(point, step));
    }

    fn hop(&mut self, man: u8, step: Point) {
        let hurdle = self.game.obstacle(self.from, step);
        let behind = plus(hurdle, step);
        match man {
            b'G' => self.land(behind),
            b'J' => self.land(plus(self.game.obstacle(hurdle, step), step)),
            b'L' if self.game.is_enemy(hurdle) && self.game.is_empty(behind) => {
                self.add(behind, Some(hurdle));
            }
            _ => {}
        }
    }

    fn pawn(&mut self) {
        let (game, (file, rank), first) = (self.game, self.from, self.steps.len());
        self.quiet((file, rank + 1));
        self.take((file - 1, rank + 1));
        self.take((file + 1, rank + 1));
        if game.double_step && rank == 1 && game.is_empty((file, 2)) {
            self.quiet((file, 3));
        }
        if rank + 2 == game.ranks && !game.promotions.is_empty() {
            for step in self.steps.split_off(first) {
                let promoted = |&letter: &u8| Step {
                    promotion: Some(letter),
                    ..step
                };
                self.steps.extend(game.promotions.iter().map(promoted));
            }
        }
    }
}
