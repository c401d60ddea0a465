//! Rows of round settings along which strength falls.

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
    /// From `master` through `card` to below `beginner`, by looking at less, lacking habits and overlooking chains.
    All,
    /// The same row. Unless the target needs a stronger level, a ladder begins at `card`.
    Habits,
}

/// Players as `NAME:key=value,…`, strongest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Dial {
    pub(super) settings: Vec<String>,
    /// By setting, the number of its stretch. A stretch may begin stronger than the last one ends.
    pub(super) stretches: Vec<usize>,
    /// Where a ladder begins if nothing else decides that.
    pub(super) usual_top: usize,
}

impl Dial {
    pub(super) fn then(mut self, stretch: impl IntoIterator<Item = String>) -> Dial {
        let number = self.stretches.last().map_or(0, |last| last + 1);
        self.settings.extend(stretch.into_iter().dedup());
        self.stretches.resize(self.settings.len(), number);
        self
    }

    pub(super) fn last(&self) -> usize {
        self.settings.len() - 1
    }
}

/// Past the first of these, further second looks gain next to nothing.
const CANDIDATES: [u64; 7] = [24, 16, 12, 8, 6, 5, 4];
/// Each pool, and the percentage of slips with which it is about as strong as the last one can be weak.
const POOLS: [(u64, u32); 5] = [(4, 1), (8, 50), (16, 50), (32, 60), (64, 70)];
const USUAL_MASTER_NODES: u64 = 1000;
/// Below this a master hardly sees past its own move, so noise takes over.
const FEWEST_MASTER_NODES: u64 = 200;
/// With fewer, a plain level fills the last cells for it, which costs hundreds of Elo at one stroke.
const NODES_TO_FINISH: u64 = 16;
const MOST_NOISE: u64 = 3000;

/// The keys of a `habits` player that change, and their values at the ends of each leg of the way down from `card`.
const HABIT_KEYS: [&str; 9] =
    ["last", "centre", "reply", "setup", "look", "temperature", "miss_turn", "miss_jump", "front"];
#[rustfmt::skip]
const HABIT_LEGS: [(usize, [f64; 9]); 6] = [
    (0,   [3.0, 1.0, -2.0, 1.0, 5.0, 0.0, 0.0, 0.0, 0.0]),
    (50,  [3.0, 1.0, -2.0, 0.0, 4.0, 0.5, 0.1, 0.0, 0.0]),
    (50,  [3.0, 1.0,  0.0, 0.0, 3.0, 0.5, 0.2, 0.0, 0.0]),
    (80,  [3.0, 0.0,  0.0, 0.0, 3.0, 0.5, 0.3, 0.0, 0.0]),
    (80,  [0.0, 0.0,  0.0, 0.0, 3.0, 0.5, 0.4, 0.1, 0.0]),
    (120, [0.0, 0.0,  0.0, 0.0, 3.0, 0.5, 0.8, 0.8, 0.6]),
];

impl LevelKind {
    /// The dials to try, plainest first. Those that only change the length of games are added for `vary_length`.
    pub(super) fn dials(self, max_nodes: Option<u64>, vary_length: bool) -> Vec<Dial> {
        match self {
            LevelKind::Page => {
                // A move costs one node, and one more for each second look.
                let most = max_nodes.map_or(CANDIDATES[0], |nodes| (nodes - 1).min(CANDIDATES[0]));
                let distances = &["manhattan", "euclidean", "king"][..if vary_length { 3 } else { 1 }];
                let floors = [4.min(most), 0].into_iter().take(if vary_length { 2 } else { 1 }).dedup();
                iproduct!(distances, floors).map(|(distance, floor)| page(distance, most, floor)).collect()
            }
            LevelKind::Master => vec![master(max_nodes.unwrap_or(USUAL_MASTER_NODES))],
            LevelKind::All | LevelKind::Habits => {
                let most = max_nodes.unwrap_or(USUAL_MASTER_NODES);
                let above = overlooking_master(most);
                let usual_top = if self == LevelKind::Habits && max_nodes.is_none() { above.settings.len() } else { 0 };
                vec![Dial { usual_top, ..above.then(fading_habits(most)) }]
            }
        }
    }
}

/// Second looks fall from `most` to `fewest`, and then slips rise, into ever wider pools.
fn page(distance: &str, most: u64, fewest: u64) -> Dial {
    let text = |candidates: u64, percent: u32, pool| {
        // One second look has nothing to choose between.
        let candidates = if candidates == 1 { 0 } else { candidates };
        format!("level:distance={distance},candidates={candidates},slip={},pool={pool}", f64::from(percent) / 100.0)
    };
    let fewer = CANDIDATES.into_iter().chain([3, 2, 0]).filter(|candidates| (fewest..most).contains(candidates));
    let mut careful = Some([most].into_iter().chain(fewer).map(|candidates| text(candidates, 0, POOLS[0].0)));
    POOLS.into_iter().fold(Dial::default(), |dial, (pool, least)| {
        dial.then(careful.take().into_iter().flatten().chain((least..=100).map(|percent| text(fewest, percent, pool))))
    })
}

/// Round numbers that grow by a tenth at most.
fn round_numbers(from: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(from), |&number| Some(number + 10u64.pow(number.max(10).ilog10() - 1)))
}

/// Nodes fall from `most`, and then noise rises.
fn master(most: u64) -> Dial {
    let fewest = most.min(FEWEST_MASTER_NODES);
    let below_most = round_numbers(fewest).take_while(|&nodes| nodes < most).collect_vec();
    let careful = [most].into_iter().chain(below_most.into_iter().rev()).map(|nodes| (nodes, 0));
    let noisy = round_numbers(1).take_while(|&noise| noise <= MOST_NOISE);
    let notches = careful.chain(noisy.map(|noise| (fewest, noise)));
    Dial::default().then(notches.map(|(nodes, noise)| format!("master:nodes={nodes},noise={noise}")))
}

/// Nodes fall, and then `master` overlooks more and more chains, until it is weaker than `card`.
fn overlooking_master(most: u64) -> Dial {
    let fewest = most.min(NODES_TO_FINISH);
    let nodes = Knob::parse(&format!("nodes={most}:{fewest}"), 100).expect("it is well formed").values;
    let searching = nodes.iter().map(|nodes| format!("master:nodes={nodes},noise=10"));
    let overlooking = |percent: u32| format!("master:nodes={fewest},noise=10,miss_turn={}", f64::from(percent) / 100.0);
    Dial::default().then(searching.chain((1..=70).map(overlooking)))
}

/// `card` loses one habit after another, the hardest to learn first, and sees ever less.
fn fading_habits(most_nodes: u64) -> impl Iterator<Item = String> {
    // Looking ahead on a move costs a node for the reply, and one for the set-up.
    let most_looks = ((most_nodes - 1) / 2) as f64;
    let setting = move |values: [f64; 9]| {
        let looks_ahead = most_looks >= 2.0 && values[2] != 0.0;
        let key = |(key, value): (&str, f64)| match key {
            "reply" | "setup" | "look" if !looks_ahead => None,
            "look" => Some(format!("look={}", value.round().min(most_looks))),
            _ => Some((value * 1000.0).round() / 1000.0)
                .filter(|&value| value != 0.0)
                .map(|value| format!("{key}={value}")),
        };
        format!("habits:gain=2,{}", HABIT_KEYS.into_iter().zip(values).filter_map(key).format(","))
    };
    let legs = HABIT_LEGS.into_iter().tuple_windows().flat_map(|((_, from), (notches, to))| {
        (0..notches).map(move |notch| {
            std::array::from_fn(|key| from[key] + (to[key] - from[key]) * notch as f64 / notches as f64)
        })
    });
    legs.map(setting)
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
    Dial::default().then(dial)
}

#[cfg(test)]
mod tests {
    use halma_players::{Rng, Roster};
    use halma_rules::Game;

    use super::*;

    #[test]
    fn every_setting_keeps_the_cap() {
        let game = Game::with_flags("star2", "").unwrap();
        for (kind, cap) in iproduct!([LevelKind::Page, LevelKind::Habits], [1, 2, 5, 10]) {
            for setting in kind.dials(Some(cap), true).iter().flat_map(|dial| dial.settings.iter().step_by(19)) {
                let mut player = Roster::default().resolve(setting).unwrap().build(&game).unwrap();
                player.choose(&game.start(), &mut Rng::new(&[1]));
                assert!(player.nodes() <= cap, "{setting}");
            }
        }
    }

    #[test]
    fn the_usual_row_runs_from_the_strongest_named_level_through_the_card() {
        let dial = LevelKind::Habits.dials(None, false).remove(0);
        for (notch, name) in [(0, "master-1000"), (dial.usual_top, "card")] {
            let [own, built_in] = [&dial.settings[notch], name].map(|text| Roster::default().resolve(text).unwrap());
            assert_eq!(own.kind(), built_in.kind());
        }
    }
}
