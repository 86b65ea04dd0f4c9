//! The conditions that are not played together: Popeye, whose language this is, defines no play for
//! the pair, or another than the two rules give here.

use crate::engine::general::Setup;
use crate::model::conditions::Stated;

/// A line is a name, a verb and more names. A name is an entry of the registry, perhaps with a
/// colon and a variant, or a family, or `any`.
///
/// | verb | says of the first name |
/// | --- | --- |
/// | `are` | that it is the family of the others |
/// | `with` | that it is refused with each of the others |
/// | `but` | that it is played with them all the same |
const CLASHES: &str = include_str!("clashes.txt");

/// Each first name with each later one of the lines that have a verb.
fn pairs(verb: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = CLASHES.lines().filter_map(move |line| {
        let (first, rest) = line.split_once(' ')?;
        Some((first, rest.strip_prefix(verb)?))
    });
    lines.flat_map(|(first, others)| others.split_whitespace().map(move |other| (first, other)))
}

/// Every name by which the list may speak of a condition.
fn names_of(stated: &Stated) -> Vec<String> {
    let variants = stated.terms.variants.iter();
    let families = pairs("are").filter(|pair| pair.1 == stated.name);
    (variants.map(|(variant, _)| format!("{}:{}", stated.name, variant.keyword())))
        .chain(families.map(|pair| pair.0.to_owned()))
        .chain([stated.name, "any"].map(str::to_owned))
        .collect()
}

fn are_listed(verb: &str, one: &[String], other: &[String]) -> bool {
    let has = |names: &[String], name| names.iter().any(|own| own == name);
    pairs(verb).any(|(a, b)| has(one, a) && has(other, b) || has(one, b) && has(other, a))
}

pub(super) fn refuse(setup: &mut Setup, in_force: &[Stated]) {
    for (at, one) in in_force.iter().enumerate() {
        for other in in_force[..at].iter().filter(|other| other.name != one.name) {
            let names = [one, other].map(names_of);
            if are_listed("with", &names[0], &names[1]) && !are_listed("but", &names[0], &names[1])
            {
                setup.keyword = other.keyword;
                setup.refuse(&format!(
                    "and {} have no agreed meaning together: drop one of them",
                    one.keyword
                ));
            }
        }
    }
}
