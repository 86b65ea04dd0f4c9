//! An ending of the general generator: its men in the order of its index, and their parts.

use super::index::{Index, MOST_MEN, folded};
use super::lanes::Lanes;
use super::men::ManType;
use super::planes::Layout;
use super::spelling::spell_laws;
use super::variant::{Ground, Variant};
use crate::geometry::Transform;
use crate::index::Identity;
use mansuba_core::geometry::SquareSet;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Error, Man, Material, Position, Result, Rules};
use smallvec::SmallVec;
use std::sync::Arc;

/// Lines, and those that are kept again with a right to take en passant, have 32-bit numbers.
const MOST_LINES: usize = 1 << 31;

/// Some of an ending's men: a bit for each.
pub(super) type MenSet = u64;

/// All men of both sides, and the checks that each side has yet to give.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Armies {
    men: SmallVec<[Man; 8]>,
    pub checks: Option<[u8; 2]>,
}

impl Armies {
    pub fn new(men: impl Iterator<Item = Man>, checks: Option<[u8; 2]>) -> Self {
        let mut men: SmallVec<_> = men.collect();
        men.sort_unstable();
        Self { men, checks }
    }

    /// With the checks that a game starts with.
    pub fn of_material(material: &Material) -> Self {
        let army =
            |colour| (material.all_men(colour).into_iter()).map(move |l| Man::new(colour, l));
        Self::new(
            Colour::BOTH.into_iter().flat_map(army),
            material.rules().laws().checks,
        )
    }

    /// An ending's tables go down from the checks that a game starts with.
    pub fn of_position(position: &Position) -> Result<Self> {
        let (left, most) = (position.checks_left(), position.rules().laws().checks);
        if let Some((left, most)) = left.zip(most)
            && (left[0] > most[0] || left[1] > most[1])
        {
            return Err(Error::input(format!(
                "{}+{} checks are left, but a game starts with {}+{}",
                left[0], left[1], most[0], most[1]
            )));
        }
        Ok(Self::new(position.men().iter().map(|&(_, man)| man), left))
    }

    pub fn of(&self, colour: Colour) -> impl Iterator<Item = Man> + Clone {
        (self.men.iter().copied()).filter(move |man| man.colour == colour)
    }

    pub fn swapped(&self) -> Self {
        let men = self.men.iter().map(|man| Man::new(!man.colour, man.letter));
        Self::new(men, self.checks.map(|[white, black]| [black, white]))
    }

    pub fn material(&self, rules: &Rules) -> Material {
        let letters = |colour| self.of(colour).map(|man| man.letter).collect::<Vec<_>>();
        Material::of_all_men(rules, Colour::BOTH.map(letters))
    }
}

/// The *men* are, in this order: the anchor, the other men of the axes, and the lane man.
pub(crate) struct GeneralEnding {
    pub rules: Rules,
    pub armies: Armies,
    pub identity: Identity,
    /// The command-line flags that ask for its table.
    pub flags: String,
    pub(super) ground: Arc<Ground>,
    pub(super) men: Vec<Arc<ManType>>,
    /// An ending of pawns alone has none, and a line of it is one position.
    pub(super) lane: Option<usize>,
    pub(super) index: Index,
    pub(super) layout: Layout,
    /// The transforms of the board that change no value.
    pub(super) transforms: Vec<Transform>,
    /// The orders of like men that the index tells apart.
    pub(super) orders: u64,
    pub(super) sides: [Side; 2],
}

/// The parts that one side's men play.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    pub men: MenSet,
    /// Those on an axis.
    pub outer: MenSet,
    pub king: Option<usize>,
    /// Those who are royal as the last of their kind.
    pub pseudo_royals: MenSet,
    /// Under duple check, those who may not all be attacked at once.
    pub duple: MenSet,
}

impl GeneralEnding {
    pub(super) fn new(variant: &Variant, armies: &Armies) -> Result<Self> {
        let (rules, ground) = (&variant.rules, &variant.ground);
        let refuse = |cause: String| {
            let error = Error::limit(format!("{}: {cause}", armies.material(rules)));
            Err(error.way_out("use fewer men or a smaller board"))
        };
        if armies.men.len() > MOST_MEN {
            return refuse(format!(
                "tables under these rules have at most {MOST_MEN} men"
            ));
        }
        let types = armies.men.iter().map(|&man| variant.man_type(man));
        let mut rest = types.collect::<Result<Vec<_>>>()?;
        // The widest and most mobile men come last, where their moves cost least.
        rest.sort_by_cached_key(|man| {
            let (width, spelling) = (man.domain.count(), man.spelling.clone());
            (width, man.mobility(), spelling, man.man)
        });
        let identity = identity(variant, &rest, armies.checks);

        let mut orders = 1;
        let mut take = |rest: &mut Vec<Arc<ManType>>, place: usize| {
            orders *= rest
                .iter()
                .filter(|like| like.man == rest[place].man)
                .count() as u64;
            rest.remove(place)
        };
        let transforms = transforms(variant, &rest)?;
        let lane = rest.iter().rposition(|man| may_be_lane(rules, man));
        let lane = lane.map(|place| take(&mut rest, place));
        let anchor = anchor(ground, &rest, &transforms).map(|place| take(&mut rest, place));
        let folding = if anchor.is_some() {
            &transforms[..]
        } else {
            &[Transform::NONE]
        };
        let like = rest.chunk_by(|a, b| a.man == b.man);
        let groups = anchor.iter().map(|man| (1, man.domain));
        let groups: Vec<_> = groups
            .chain(like.map(|like| (like.len(), like[0].domain)))
            .collect();
        let index = Index::new(ground, &groups, folding);
        if index.lines > MOST_LINES {
            return refuse(format!("its men but one have over {MOST_LINES} placements"));
        }
        let men: Vec<_> = anchor.into_iter().chain(rest).chain(lane.clone()).collect();
        let lane = lane.map(|_| men.len() - 1);
        Ok(Self {
            rules: rules.clone(),
            armies: armies.clone(),
            identity,
            flags: variant.flags(),
            ground: ground.clone(),
            sides: Colour::BOTH.map(|colour| Side::new(rules, &men, lane, colour)),
            men,
            lane,
            layout: Layout::new(&index, ground.geometry.area),
            index,
            transforms,
            orders,
        })
    }

    pub fn material(&self) -> Material {
        self.armies.material(&self.rules)
    }

    /// The positions in a line, legal or not.
    pub(super) fn width(&self) -> usize {
        self.lane.map_or(1, |_| self.ground.geometry.area)
    }

    /// The placements that each position of a row stands for in the statistics. Those know no en
    /// passant, so a row of twins has none.
    pub(super) fn row_weight(&self, row: usize) -> u64 {
        match row < self.layout.rows {
            true => self.index.weight(row * self.layout.row_lines),
            false => 0,
        }
    }

    /// Whether a check leaves the table for one with a check fewer to give.
    pub(super) fn counts_checks(&self) -> bool {
        self.armies.checks.is_some() && self.rules.laws().may_check
    }

    /// Whether a man is a king who may not step out of check.
    pub(super) fn stands_in_check(&self, man: usize) -> bool {
        let is_king = self.sides.iter().any(|side| side.king == Some(man));
        is_king && self.rules.laws().king_stands_in_check
    }

    #[inline(always)]
    pub(super) fn side(&self, colour: Colour) -> &Side {
        &self.sides[colour as usize]
    }
}

impl Side {
    fn new(rules: &Rules, men: &[Arc<ManType>], lane: Option<usize>, colour: Colour) -> Self {
        let those = |is_wanted: &dyn Fn(Man) -> bool| {
            let own = men
                .iter()
                .enumerate()
                .filter(|(_, man)| man.man.colour == colour);
            own.fold(0, |set, (n, man)| {
                set | MenSet::from(is_wanted(man.man)) << n
            })
        };
        let laws = rules.laws();
        let king = laws.king.map(|letter| Man::new(colour, letter));
        let mut side = Self {
            men: those(&|_| true),
            outer: those(&|_| true) & !lane.map_or(0, |lane| 1 << lane),
            king: men.iter().position(|man| Some(man.man) == king),
            ..Self::default()
        };
        if let Some(rule) = laws.pseudo_royalty() {
            let kin = those(&|man| rule.kinds.contains(&Some(man.letter)));
            let like = |man| those(&|other| other == man).count();
            side.pseudo_royals = kin & those(&|man| like(man) <= usize::from(rule.count) + 1);
            side.duple = kin.when(rule.duple_check);
        }
        side
    }
}

/// The lane man moves on all his squares at once, so nothing may depend on which move he makes.
fn may_be_lane(rules: &Rules, man: &ManType) -> bool {
    let laws = rules.laws();
    let has_special_moves = laws.king == Some(man.man.letter)
        && (laws.king_stands_in_check || laws.goal.as_ref().is_some_and(|goal| goal.last_reply));
    !has_special_moves && man.promotes_on == 0 && man.en_passant == 0 && !man.leaves_traces()
}

/// The place of the man by whom the transforms shrink the index most, if they do.
fn anchor(ground: &Ground, men: &[Arc<ManType>], transforms: &[Transform]) -> Option<usize> {
    // In thousandths. Taking one of several like men out of their axis multiplies the lines.
    let share = |man: &ManType| {
        let like = men.iter().filter(|like| like.man == man.man).count();
        1000 * like * folded(ground, man.domain, transforms).count() / man.domain.count().max(1)
    };
    let places = men
        .iter()
        .enumerate()
        .filter(|(_, man)| !man.leaves_traces());
    let (share, place) = places.map(|(place, man)| (share(man), place)).min()?;
    (share < 1000).then_some(place)
}

/// The transforms that change no value: those that the board, the men and all that they can
/// become have in common.
fn transforms(variant: &Variant, men: &[Arc<ManType>]) -> Result<Vec<Transform>> {
    let (ground, mut types) = (&variant.ground, men.to_vec());
    let mut seen = 0;
    while let Some(known) = types.get(seen).cloned() {
        for man in known
            .role
            .promotions
            .iter()
            .map(|&l| Man::new(known.man.colour, l))
        {
            if types.iter().all(|other| other.man != man) {
                types.push(variant.man_type(man)?);
            }
        }
        seen += 1;
    }
    let is_kept = |&transform: &Transform| {
        let keeps = |region: Lanes| ground.image(transform, region) == region;
        keeps(ground.holes) && types.iter().all(|man| man.transforms.contains(&transform))
    };
    Ok(Transform::all(ground.geometry.board)
        .filter(is_kept)
        .collect())
}

fn identity(variant: &Variant, men: &[Arc<ManType>], checks: Option<[u8; 2]>) -> Identity {
    let like = || men.chunk_by(|a, b| a.man == b.man);
    let army = |colour| like().filter(move |like| like[0].man.colour == colour);
    let [white, black] = Colour::BOTH.map(|colour| {
        let groups = army(colour).map(|like| format!("{}x{}", like.len(), like[0].spelling));
        groups.collect::<Vec<_>>().join(",")
    });
    let (board, laws) = (variant.rules.board(), spell_laws(&variant.rules));
    let mut text = format!("goal=end;board={board};{laws};white={white};black={black}");
    if let Some([white, black]) = checks {
        text += &format!(";checks={white}+{black}");
    }
    let [white, black] = Colour::BOTH.map(|colour| army(colour).flatten().count());
    let mut hint = format!("{white}v{black}-{board}");
    if variant.scoring.zeroes() {
        let (metric, rule) = (
            variant.scoring.objective.metric(),
            variant.scoring.move_rule,
        );
        let plies = rule.plies().map_or(0, |plies| plies.0);
        text += &format!(";metric={metric};move-rule={plies}");
        hint += &format!("-{metric}");
    }
    Identity::of_text(text, &hint)
}
