//! Rows of round settings along which strength only falls.

use itertools::{Itertools, iproduct};

/// The kind of player that levels are made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelKind {
    /// A level such as `hard`, weakened by `candidates`, `slip` and `pool`.
    Page,
    /// `master`, weakened by `nodes` and `noise`.
    Master,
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

#[cfg(test)]
mod tests {
    use halma_players::{Kind, Roster};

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
