//! Why one move is better than another, in the card's words.

use std::sync::LazyLock;

use halma_document::phrase::count;
use halma_players::{Habit, HabitCounter, HabitWeights, Roster};
use halma_rules::{Game, Move, Position};
use serde::Serialize;

use crate::card::{advice, cell, row};

static CARD: LazyLock<HabitWeights> = LazyLock::new(|| Roster::default().card());
/// A piece that stands so many rows behind another is as good as the last.
const FAR_BEHIND: i32 = 4;

/// The kinds of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// Another chain gained more.
    MissedChain,
    /// The same piece could have jumped on.
    StoppedShort,
    /// The opponent got a longer chain.
    HandedChain,
    /// A piece at the back should have moved.
    LastPiece,
    /// The move kept or went away from the centre.
    Edge,
    /// It prepared less for the next move.
    NoSetup,
    /// It gained less, though no chain was on offer.
    LostGround,
    /// It wasted time among the last cells.
    Filling,
    /// No habit explains it.
    Other,
}

impl MistakeKind {
    /// A few words for it.
    pub fn name(self) -> &'static str {
        match self {
            MistakeKind::MissedChain => "a missed chain",
            MistakeKind::StoppedShort => "stopping short",
            MistakeKind::HandedChain => "a chain handed to the opponent",
            MistakeKind::LastPiece => "the last piece left",
            MistakeKind::Edge => "drifting to the edge",
            MistakeKind::NoSetup => "no next move set up",
            MistakeKind::LostGround => "a move that gains too little",
            MistakeKind::Filling => "filling the goal slowly",
            MistakeKind::Other => "a finer point",
        }
    }
}

/// The kind of a mistake, and the reason in a sentence or two.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lesson {
    /// What sort of mistake it is.
    pub kind: MistakeKind,
    /// Why the other move is better.
    pub reason: String,
}

impl Lesson {
    /// The habit in which the better move leads by most of the card's points names the mistake.
    pub fn new(game: &Game, counter: &HabitCounter, position: &Position, played: Move, better: Move) -> Lesson {
        let [own, other] = [played, better].map(|chosen| counter.counts(position, chosen));
        let more = |habit: Habit| other[habit as usize] - own[habit as usize];
        let rows = |habit: Habit| [own, other].map(|counts| count(counts[habit as usize], row(game)).replace('-', "−"));
        let points = |habit: Habit| match habit {
            Habit::Last if more(Habit::Behind) >= FAR_BEHIND => CARD[habit],
            _ => CARD[habit] * f64::from(more(habit)),
        };
        let habits = CARD.in_use().map(|(habit, _)| habit).filter(|&habit| points(habit) > 0.0);
        let goes_on = played.is_jump()
            && better.from == played.from
            && more(Habit::Gain) > 0
            && game.route(position, better).is_some_and(|route| route.contains(&played.to));
        let chief = if goes_on { Some(Habit::Gain) } else { habits.min_by(|&a, &b| points(b).total_cmp(&points(a))) };
        let [less, most] = rows(chief.unwrap_or(Habit::Gain));
        let (kind, words) = match chief {
            _ if goes_on => (
                MistakeKind::StoppedShort,
                format!("The same piece could have jumped on, and gained {most} in place of {less}."),
            ),
            Some(Habit::Gain) if better.is_jump() => {
                (MistakeKind::MissedChain, format!("The better move jumps {most}, and the one played gains {less}."))
            }
            _ if counter.is_endgame(position) => {
                let reason = format!(
                    "Give each piece outside its own goal {}, and take the fewest moves to fill them.",
                    cell(game)
                );
                return Lesson { kind: MistakeKind::Filling, reason };
            }
            Some(Habit::Gain) => {
                (MistakeKind::LostGround, format!("The better move gains {most}, and the one played {less}."))
            }
            Some(Habit::Reply) => (
                MistakeKind::HandedChain,
                format!("The move played leaves the opponent a move of {less}, and the better one only {most}."),
            ),
            Some(Habit::Last) => (
                MistakeKind::LastPiece,
                "The better move brings up a piece from the back, before it has nothing to jump over.".into(),
            ),
            Some(Habit::Centre) => (
                MistakeKind::Edge,
                "The better move does more to keep the army near the centre, where the chains are.".into(),
            ),
            Some(_) => (
                MistakeKind::NoSetup,
                format!("The better move prepares a next move of {most}, and the one played only {less}."),
            ),
            None => {
                return Lesson {
                    kind: MistakeKind::Other,
                    reason: "No habit of the card tells the two moves apart. The gain shows only some moves later."
                        .into(),
                };
            }
        };
        let motto = chief.filter(|_| kind != MistakeKind::LostGround).map(|habit| format!("{}. ", advice(habit)));
        Lesson { kind, reason: motto.unwrap_or_default() + &words }
    }
}

/// Why a good move is good: what it does better than the move that gains most, or else than the next best.
pub fn merit(game: &Game, position: &Position, good: Move) -> String {
    let counter = HabitCounter::new(game);
    let own = counter.counts(position, good);
    let others = counter.candidates(position).into_iter().filter(|&other| other != good);
    let rival = others
        .map(|other| counter.counts(position, other))
        .max_by_key(|counts| counts[Habit::Gain as usize])
        .unwrap_or_default();
    let points = |habit: Habit| CARD[habit] * f64::from(own[habit as usize] - rival[habit as usize]);
    let chief = CARD
        .in_use()
        .map(|(habit, _)| habit)
        .filter(|&habit| points(habit) > 0.0)
        .min_by(|&a, &b| points(b).total_cmp(&points(a)));
    let rows = |habit: Habit| count(own[habit as usize], row(game));
    match chief {
        _ if game.is_over(&game.after(position, good)) => "It ends the game.".into(),
        _ if counter.is_endgame(position) => {
            format!("It is the quickest way that the engine sees to fill the last {}s.", cell(game))
        }
        Some(habit @ Habit::Gain) if good.is_jump() => format!("{}: it gains {}.", advice(habit), rows(habit)),
        Some(habit @ Habit::Gain) => format!("It gains {}, which no other move does.", rows(habit)),
        Some(habit @ Habit::Reply) => format!("{}: it leaves the opponent only {}.", advice(habit), rows(habit)),
        Some(habit @ Habit::Setup) => format!("{}: it prepares one of {}.", advice(habit), rows(habit)),
        Some(habit @ Habit::Last) => format!("{}, while it still has pieces to jump over.", advice(habit)),
        Some(habit) => format!("{}, where the chains are.", advice(habit)),
        None => "By the card it is no better than others, but it leads further on.".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_told_from_the_others() {
        let game = Game::with_flags("halma", "").unwrap();
        let kind = |pieces: [&str; 2], played, better| {
            let cells = |(seat, names): (_, &str)| {
                names.split(' ').map(|name| (game.board().cell_named(name).unwrap(), seat)).collect::<Vec<_>>()
            };
            let position = game.set_up(game.seats().zip(pieces).flat_map(cells), halma_rules::Seat::O).unwrap();
            let [played, better] = [played, better].map(|text| game.parse_move(&position, text).unwrap());
            Lesson::new(&game, &HabitCounter::new(&game), &position, played, better).kind
        };
        assert_eq!(kind(["a1 b2 d4", "p1"], "a1-c3", "a1-e5"), MistakeKind::StoppedShort);
        assert_eq!(kind(["a1 b2 d4 h8", "p1"], "h8-i9", "a1-e5"), MistakeKind::MissedChain);
        assert_eq!(kind(["a1 h8", "p1"], "h8-i9", "a1-b2"), MistakeKind::LastPiece);
        assert_eq!(kind(["a1 h4", "p1"], "h4-i4", "h4-h5"), MistakeKind::Edge);
        assert_eq!(kind(["a1 g7 i10", "k12"], "i10-j11", "g7-h8"), MistakeKind::HandedChain);
        let position = game.parse_position("o15/1o14/16/3x12/16/16/16/16/16/16/16/16/16/16/16/16 o").unwrap();
        let good = game.parse_move(&position, "a1-e5").unwrap();
        assert_eq!(merit(&game, &position, good), "Take the longest jump: it gains 8 diagonals.");
    }
}
