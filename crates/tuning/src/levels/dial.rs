//! Rows of round settings along which strength only falls.

use halma_players::Roster;
use itertools::{Itertools, iproduct};

use crate::Knob;

/// The kind of player that levels are made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelKind {
    /// A level such as `hard`, weakened by `candidates`, `slip` and `pool`.
    Page,
    /// `master`, weakened by `nodes` and `noise`.
    Master,
    /// `master`, then the levels, and then more and more handicaps, down to `beginner`.
    All,
}

/// Players as `NAME:key=value,…`, strongest first.
pub(super) type Dial = Vec<String>;

/// Past the first of these, further second looks gain next to nothing.
const CANDIDATES: [u64; 7] = [24, 16, 12, 8, 6, 5, 4];
const POOLS: [u64; 5] = [4, 8, 16, 32, 64];
const USUAL_MASTER_NODES: u64 = 1000;
/// Below this a master hardly sees past its own move, so noise takes over.
const FEWEST_MASTER_NODES: u64 = 200;
const MOST_NOISE: u64 = 3000;
/// With one node and this much noise, `master` is about as strong as `hard`.
const HARD_NOISE: u64 = 340;

impl LevelKind {
    /// The dials to try, plainest first. Those that only change the length of games are added for `vary_length`.
    pub(super) fn dials(self, max_nodes: Option<u64>, vary_length: bool) -> Vec<Dial> {
        match self {
            LevelKind::Page => {
                // A move costs one node, and one more for each second look.
                let most = max_nodes.map_or(CANDIDATES[0], |nodes| (nodes - 1).min(CANDIDATES[0]));
                let distances = &["manhattan", "euclidean", "king"][..if vary_length { 3 } else { 1 }];
                let floors = &[4, 0][..if vary_length { 2 } else { 1 }];
                let dials = iproduct!(distances, floors, POOLS);
                dials.map(|(distance, &floor, pool)| page(distance, most, floor.min(most), pool)).unique().collect()
            }
            LevelKind::Master => vec![master(max_nodes.unwrap_or(USUAL_MASTER_NODES))],
            LevelKind::All => vec![master_to_beginner(max_nodes.unwrap_or(USUAL_MASTER_NODES))],
        }
    }
}

/// Second looks fall from `most` to `fewest`, and then slips rise.
fn page(distance: &str, most: u64, fewest: u64, pool: u64) -> Dial {
    let fewer = CANDIDATES.into_iter().chain([3, 2, 0]).filter(|candidates| (fewest..most).contains(candidates));
    let careful = [most].into_iter().chain(fewer).map(|candidates| (candidates, 0.0));
    // A slip into a wide pool costs more, so it needs finer notches.
    let notches: u32 = if pool <= 8 { 100 } else { 500 };
    let careless = (1..=notches).map(|notch| (fewest, f64::from(notch) / f64::from(notches)));
    let text = |(candidates, slip): (u64, f64)| {
        // One second look has nothing to choose between.
        let candidates = if candidates == 1 { 0 } else { candidates };
        let pool = if slip == 0.0 { POOLS[0] } else { pool };
        format!("level:distance={distance},candidates={candidates},slip={slip},pool={pool}")
    };
    careful.chain(careless).map(text).dedup().collect()
}

/// Nodes fall from `most`, and then noise rises.
fn master(most: u64) -> Dial {
    let fewest = most.min(FEWEST_MASTER_NODES);
    let round = |&number: &u64| Some(number + 10u64.pow(number.max(10).ilog10() - 1));
    let below_most = std::iter::successors(Some(fewest), round).take_while(|&nodes| nodes < most).collect_vec();
    let careful = [most].into_iter().chain(below_most.into_iter().rev()).map(|nodes| (nodes, 0));
    let noisy = std::iter::successors(Some(1), round).take_while(|&noise| noise <= MOST_NOISE);
    let notches = careful.chain(noisy.map(|noise| (fewest, noise)));
    notches.map(|(nodes, noise)| format!("master:nodes={nodes},noise={noise}")).collect()
}

/// Nodes fall to one, noise rises until `master` is about as strong as `hard`, and then `hard` turns into `beginner`.
fn master_to_beginner(most: u64) -> Dial {
    let nodes = Knob::parse(&format!("nodes={most}:1"), 100).expect("it is well formed").values;
    let noisy = (1..=HARD_NOISE / 5).map(|notch| format!("master:nodes=1,noise={}", 5 * notch));
    let beginner = serde_json::json!(Roster::default().resolve("beginner").expect("it is built in"));
    let handicapped = (0..100).map(|percent| {
        let share = |key: &str| beginner[key].as_f64().unwrap_or_default() * f64::from(percent) / 100.0;
        let shares = ["slip", "miss_jump", "miss_turn", "front"].map(|key| format!("{key}={:.3}", share(key)));
        // Second looks go last and gradually, since a level without handicaps loses 100 Elo with them at once.
        format!("level:candidates={},{},forget={:.0}", (100 - percent) / 8, shares.join(","), share("forget"))
    });
    let searching = nodes.iter().map(|nodes| format!("master:nodes={nodes}"));
    searching.chain(noisy).chain(handicapped).chain(["beginner".into()]).collect()
}

/// One knob is turned all the way, and then the next. Each setting begins with `prefix`.
pub(super) fn of_knobs(prefix: &str, knobs: &[Knob]) -> Dial {
    let mut places = vec![0; knobs.len()];
    let text = |places: &[usize]| {
        format!(
            "{prefix}{}",
            knobs.iter().zip(places).map(|(knob, &at)| format!("{}={}", knob.key, knob.values[at])).format(",")
        )
    };
    let mut dial = vec![text(&places)];
    for (turned, knob) in knobs.iter().enumerate() {
        for place in 1..knob.values.len() {
            places[turned] = place;
            dial.push(text(&places));
        }
    }
    dial
}

#[cfg(test)]
mod tests {
    use halma_players::Kind;

    use super::*;

    #[test]
    fn every_page_notch_keeps_the_cap_and_gives_up_something() {
        for cap in [1, 2, 4, 10, 1000] {
            for dial in LevelKind::Page.dials(Some(cap), true).iter().step_by(7) {
                let level = |text: &String| match Roster::default().resolve(text).unwrap().kind() {
                    Kind::Level(level) => (u64::from(level.candidates), level.slip),
                    other => panic!("{other:?}"),
                };
                for (strong, weak) in dial.iter().map(level).tuple_windows() {
                    assert!(strong.0 < cap && strong.0 >= weak.0 && strong.1 <= weak.1 && strong != weak);
                }
            }
        }
    }
}
