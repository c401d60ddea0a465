//! One player's games against one opponent, or against all.

use halma_stats::{Counts, Estimate, Outcome, Share, elo_of};
use serde::{Deserialize, Serialize};

use crate::{GameResult, Termination};

/// A player's games: how they ended, and what they say of its strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// All of them.
    pub games: u64,
    /// Won by the player, forfeits by the only opponent included.
    pub wins: u64,
    /// Won by the opponent, or by any opponent.
    pub losses: u64,
    /// Stopped at the cap with a goal blocked.
    pub blocked: u64,
    /// Stopped at the cap otherwise.
    pub capped: u64,
    /// Forfeited by the player.
    pub forfeits: u64,
    /// Drawn by a rule option.
    pub draws: u64,
    /// The blocked games that count for the player.
    pub blocked_wins: u64,
    /// Those that count for the opponent, or for any opponent.
    pub blocked_losses: u64,
    /// Stopped early with no winner. They are left out of the score.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub abandoned: u64,
    /// Those in which the player was ahead.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub abandoned_ahead: u64,
    /// Those in which an opponent was.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub abandoned_behind: u64,
    /// The games that differ from every earlier one.
    pub distinct: u64,
    sample: Sample,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The games that are evidence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sample {
    points: Share,
    victories: Share,
    /// The seats that the player filled, that its opponents filled, and that others did.
    seats: [u64; 3],
    /// In games of two seats, by the player's half points.
    singles: [u64; 3],
    pairs: [u64; 5],
}

/// Whose tally it is. If both are the same, all others are the opponents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sides {
    pub(super) player: usize,
    pub(super) opponent: usize,
}

impl Sides {
    /// 0 for the player, 1 for an opponent, and 2 for anyone else.
    fn side_of(self, seated: usize) -> usize {
        match seated {
            _ if seated == self.player => 0,
            _ if seated == self.opponent || self.opponent == self.player => 1,
            _ => 2,
        }
    }

    pub(super) fn meet_in(self, game: &Outcome) -> bool {
        [self.player, self.opponent].iter().all(|side| game.points().any(|(seated, _)| seated == *side))
    }

    /// What a third player takes is shared by the two.
    fn points(self, game: &Outcome) -> f64 {
        game.points().map(|(seated, points)| points * [1.0, 0.0, 0.5][self.side_of(seated)]).sum()
    }

    fn victories(self, game: &Outcome) -> f64 {
        let has_lost_seats = game.points().any(|(_, points)| points == 0.0);
        (has_lost_seats && game.points().all(|(seated, points)| seated == self.player || points == 0.0)).into()
    }
}

impl Tally {
    /// The games that neither side won: drawn, unfinished, or won by a third player.
    pub fn undecided(&self) -> u64 {
        self.games - self.wins - self.losses
    }

    /// The games that are no evidence, because chance plays no part in them and they only repeat earlier ones.
    pub fn repeats(&self) -> u64 {
        self.games.saturating_sub(self.abandoned + self.sample.points.trials())
    }

    /// The share of the [points](GameResult::points), from 0 to 1.
    pub fn score(&self) -> Option<Estimate> {
        self.sample.points.estimate()
    }

    /// The share of the games in which the player took the whole point.
    pub fn win_share(&self) -> Option<Estimate> {
        self.sample.victories.estimate()
    }

    /// The score of a player that is as strong as its opponents.
    pub fn fair_share(&self) -> f64 {
        let [own, opposed, _] = self.sample.seats.map(|seats| seats as f64);
        own / (own + opposed)
    }

    /// The player's lead in Elo. After a perfect score, only one end is finite. `None` if third players took part.
    pub fn elo(&self) -> Option<Estimate> {
        let [_, opposed, others] = self.sample.seats;
        let score = self.score().filter(|_| opposed > 0 && others == 0)?;
        Some(score.map(|share| elo_of(share, self.fair_share())))
    }

    /// In games of two seats, the results of the pairs that shared an opening. `None` if there are none.
    pub fn pairs(&self) -> Option<Counts> {
        self.sample.pairs.iter().any(|&pairs| pairs > 0).then_some(Counts::Pairs(self.sample.pairs))
    }

    /// Those pairs if at most one game is left over, and otherwise the results of the single games.
    pub fn counts(&self) -> Option<Counts> {
        let games: u64 = self.sample.singles.iter().sum();
        let pairs = self.pairs().filter(|_| games <= 2 * self.sample.pairs.iter().sum::<u64>() + 1);
        pairs.or((games > 0).then_some(Counts::Games(self.sample.singles)))
    }

    /// Counts how a game ended. `seated` has the index of each seat's player.
    pub(super) fn count(&mut self, sides: Sides, result: &GameResult, seated: &[usize], is_distinct: bool) {
        let is_of = |side, seat: Option<halma_rules::Seat>| {
            // A team that holds the player is the player's, whoever the partner is.
            let nearest = seat.and_then(|seat| result.side(seat.index()).map(|ally| sides.side_of(seated[ally])).min());
            u64::from(nearest == Some(side))
        };
        self.games += 1;
        self.distinct += u64::from(is_distinct);
        self.wins += is_of(0, result.winner);
        self.losses += is_of(1, result.winner);
        self.blocked_wins += is_of(0, result.first_full);
        self.blocked_losses += is_of(1, result.first_full);
        self.forfeits += is_of(0, result.forfeit.as_ref().map(|forfeit| forfeit.seat));
        self.abandoned += u64::from(result.termination == Termination::Abandoned);
        self.abandoned_ahead += is_of(0, result.ahead);
        self.abandoned_behind += is_of(1, result.ahead);
        self.blocked += u64::from(result.termination == Termination::Blocked);
        self.capped += u64::from(result.termination == Termination::Capped);
        self.draws += u64::from(result.termination == Termination::Draw);
    }

    /// Takes a game as evidence, after the `earlier` ones of its rotation.
    pub(super) fn weigh(&mut self, sides: Sides, game: &Outcome, earlier: &[Outcome]) {
        let sample = &mut self.sample;
        let mut earlier = earlier.iter().filter(|game| sides.meet_in(game));
        sample.points.add(earlier.clone().map(|game| sides.points(game)), sides.points(game));
        sample.victories.add(earlier.clone().map(|game| sides.victories(game)), sides.victories(game));
        game.points().for_each(|(seated, _)| sample.seats[sides.side_of(seated)] += 1);
        if game.points().len() == 2 && game.points().any(|(seated, _)| seated != sides.player) {
            let half_points = |game| (2.0 * sides.points(game)) as usize;
            sample.singles[half_points(game)] += 1;
            if let Some(twin) = earlier.next() {
                sample.pairs[half_points(twin) + half_points(game)] += 1;
            }
        }
    }
}
