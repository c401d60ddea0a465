//! The atlas's experiments. Their games are too many to play for each report, so they show the stored answers.

use halma_experiments::ExperimentError;

use super::chapter::{Entry, Topic};
use super::matches::{BOARDS, Matches};
use halma_analysis::answers;

/// An entry that shows the questions `NAME-halma` and `NAME-star2` of `data/questions`.
macro_rules! experiment {
    ($id:literal, $name:literal, $title:literal) => {
        Entry {
            id: $id,
            title: $title,
            is_experiment: true,
            answer: |matches, topic| BOARDS.iter().try_for_each(|board| show(matches, topic, $name, board)),
        }
    };
}

pub(super) const FIRST_MOVES: Entry = experiment!("first-moves", "first-moves", "Which first moves are best?");
pub(super) const STRAGGLER: Entry = experiment!("straggler", "straggler", "What does a straggler cost?");
pub(super) const LADDER: Entry = experiment!("ladder-worth", "ladder", "How much is a ladder worth?");
pub(super) const SPOILING: Entry = experiment!("spoiler", "spoiling", "What does spoiling do under each rule option?");
pub(super) const OPENING: Entry = experiment!("opening", "opening", "Is an opening worth learning by heart?");
pub(super) const TOGETHER: Entry = experiment!("together", "together", "Should the army keep together?");
pub(super) const LANES: Entry = experiment!("lanes", "lanes", "Is the centre better than the edge?");
pub(super) const BLOCKING: Entry = experiment!("blocking", "blocking", "Is it better to block or to race?");
pub(super) const GOAL: Entry = experiment!("goal", "goal", "How should the goal be filled?");
pub(super) const JUMPS: Entry = experiment!("jumps", "jumps", "How much do jumps matter?");
pub(super) const DEEPER: Entry = experiment!("deeper", "deeper", "Do the largest effects hold for a deeper search?");
pub(super) const HOUSE_RULES: Entry = Entry {
    id: "house-rules",
    title: "Which house rules change the first player's advantage, the length of a game, or blocking?",
    is_experiment: true,
    answer: |matches, topic| {
        ["rules-first", "rules-length", "rules-blocking"]
            .iter()
            .try_for_each(|name| show(matches, topic, name, "star2"))
    },
};

pub(super) fn show(matches: &Matches, topic: &mut Topic, name: &str, board: &str) -> Result<(), ExperimentError> {
    let name = format!("{name}-{board}");
    let answer = matches.conditions.library().get(&name)?;
    topic.conclude(format!("On `{board}`: {}.", answers::finding(answer)));
    topic.show(answers::figure(&name, "", answer));
    topic.section.blocks.extend(answers::results(&name, answer));
    Ok(())
}
