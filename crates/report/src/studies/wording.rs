//! The sentences that the studies share.

use halma_experiments::{Arm, Sample};
use halma_players::Kind;
use halma_stats::Estimate;
use itertools::Itertools;

use super::{Question, Study};
use crate::phrase::{is_clear, signed};

impl Study {
    /// One sentence or more for each player, from its number and label.
    pub(super) fn for_each_player(&self, words: impl Fn(usize, &str) -> String) -> String {
        self.labels().enumerate().map(|(player, label)| words(player, label)).join(" ")
    }

    /// A heading that tells of each player, from the player's number.
    pub(super) fn by_player(&self, words: impl Fn(usize) -> String) -> String {
        self.labels().enumerate().map(|(player, label)| format!("{} for {label}", words(player))).join(", ")
    }

    /// The sample sizes, in a sentence.
    pub(super) fn sizes(&self, arms: &[Arm]) -> String {
        let sizes = self.stored.players.iter().enumerate().map(|(index, player)| {
            let size = arms[0].samples[index].games.len();
            let search = match player.kind() {
                Kind::Master(master) => {
                    let nodes = master.nodes.map(|nodes| format!("{nodes} nodes a move, "));
                    format!(" ({}noise {})", nodes.unwrap_or_default(), master.noise)
                }
                _ => String::new(),
            };
            format!("{size} for {}{search}", player.label())
        });
        format!("Intervals are 95%, and the games for each case are {}.", sizes.format(", "))
    }

    /// Whatever else a reader must know of the games.
    pub(super) fn flaws(&self, arms: &[Arm]) -> String {
        let total = |count: fn(&Sample) -> usize| arms.iter().flat_map(|arm| &arm.samples).map(count).sum::<usize>();
        let games = total(|sample| sample.games.len());
        let unfinished = total(|sample| sample.games.iter().filter(|game| game.1.is_none()).count());
        let flaws = [
            (total(|sample| sample.games.len().saturating_sub(sample.distinct)), "repeated another and are left out"),
            (total(|sample| sample.interrupted), "had a forced move blocked"),
            (
                if self.stored.question == Question::Spoiling { 0 } else { unfinished },
                "have no lead, and count only in the score",
            ),
        ];
        let flaws =
            flaws.iter().filter(|(count, _)| *count > 0).map(|(count, flaw)| format!("{count} {flaw}")).join("; ");
        let flaws = if flaws.is_empty() { format!("All {games} differ.") } else { format!("Of all {games}, {flaws}.") };
        format!("Each player meets itself, on paired seeds. {flaws}")
    }

    /// Where the players' effects differ. `effect` takes an arm, a player and the number of comparisons to allow for.
    pub(super) fn differences(&self, arms: &[Arm], effect: impl Fn(&Arm, usize, usize) -> Option<Estimate>) -> String {
        let pairs: Vec<(_, _)> = self.labels().enumerate().tuple_combinations().collect();
        let sentence = |&((first, one), (second, other))| {
            let both = |arm| [first, second].map(|player| effect(arm, player, arms.len() * pairs.len()));
            let (mut opposite, mut unequal) = (Vec::new(), Vec::new());
            for arm in arms {
                let [Some(a), Some(b)] = both(arm) else { continue };
                if a.low.max(b.low) > 0.0 && a.high.min(b.high) < 0.0 {
                    opposite.push(arm);
                } else if (a.value - b.value).abs() > a.error().hypot(b.error()) {
                    unequal.push(arm);
                }
            }
            let clauses = [(opposite, "in direction"), (unequal, "in size")];
            let clauses = clauses.iter().filter(|(arms, _)| !arms.is_empty());
            match clauses.map(|(arms, how)| format!("{how} on {}", names(arms))).join(", and ") {
                none if none.is_empty() => format!(" No difference between {one} and {other} is shown."),
                some => format!(" The effects for {one} and {other} differ {some}."),
            }
        };
        pairs.iter().map(sentence).collect()
    }
}

/// A number of moves with its interval.
pub(super) fn moves(estimate: Option<Estimate>) -> String {
    signed(estimate, 1)
}

/// An effect on the lead, for a heading.
pub(super) fn gains(estimate: Option<Estimate>) -> String {
    match estimate.filter(|&estimate| is_clear(estimate)) {
        Some(Estimate { value, .. }) => {
            format!("{} {:.1} moves", if value > 0.0 { "gains" } else { "loses" }, value.abs())
        }
        None => "makes no clear difference".into(),
    }
}

/// The arms' names, or only the first few of many.
pub(super) fn names(arms: &[&Arm]) -> String {
    const MOST: usize = 5;
    let named = arms.iter().take(MOST).map(|arm| format!("“{}”", arm.treatment.name)).join(", ");
    if arms.len() > MOST { format!("{named} and {} more", arms.len() - MOST) } else { named }
}
