//! From a game to labelled positions, by the λ-return: each label mixes a search's opinion with the next label.

use halma_rules::{Game, Seat};

use super::Samples;
use super::self_play::{PlayedOut, Ply};
use crate::Rng;
use crate::master::weights::MOVE;

/// How much of a label comes from later in the game. Nearer to 1, labels drown in the noise of whole games.
const LAMBDA: f32 = 0.8;
/// Each model also gets one in this many positions of the other's phase, since searches cross from one to the other.
const THINNING: usize = 4;

/// The labels of one quantity, from the end of a game backwards.
#[derive(Clone, Copy, Default)]
struct Return {
    /// The latest label, as it stands before the move that is to be labelled next.
    later: Option<f32>,
    /// By how much that label exceeded its search's opinion.
    surprise: f32,
}

impl Return {
    /// A move that the search did not choose says nothing of the position before it, so only the surprise crosses it.
    fn label(&mut self, opinion: Option<f32>, is_greedy: bool) -> Option<f32> {
        let label = match (opinion, self.later) {
            (Some(opinion), Some(later)) if is_greedy => Some(opinion + LAMBDA * (later - opinion)),
            (Some(opinion), _) => Some(opinion + LAMBDA * self.surprise),
            (None, later) => later,
        };
        self.set(label, opinion)
    }

    fn set(&mut self, label: Option<f32>, opinion: Option<f32>) -> Option<f32> {
        (self.later, self.surprise) = (label, label.zip(opinion).map_or(0.0, |(label, opinion)| label - opinion));
        label
    }
}

pub(super) fn label(game: &Game, PlayedOut { plies, arrivals, pupil }: &PlayedOut, rng: &mut Rng) -> Samples {
    let in_moves = |amount: i32| amount as f32 / MOVE as f32;
    let (mut samples, mut to_go, mut lead) = (Samples::default(), [Return::default(); Seat::COUNT], Return::default());
    let last_of_game = arrivals.first().map_or(plies.len(), |&(_, last)| last);
    for (index, Ply { position, played, best, standing, is_decided }) in plies.iter().enumerate().rev() {
        let is_greedy = *best == Some(*played);
        for &(seat, _) in arrivals.iter().filter(|&&(_, last)| last == index) {
            to_go[seat.index()].set(Some(0.0), None);
            samples.count_arrival(plies[..=index].iter().filter(|ply| ply.position.mover() == seat).count());
        }
        let (seat, is_race) = (position.mover(), standing.is_none_or(|standing| standing.is_race));
        if pupil.is_some_and(|pupil| pupil != seat) {
            continue;
        }
        let is_spared = rng.below(THINNING) == 0;
        let own = &mut to_go[seat.index()];
        if game.seats().len() > 2
            && let Some(after) = own.later
        {
            samples.add_contact(&game.after(position, *played), seat, after);
        }
        own.later = own.later.map(|later| later + 1.0);
        let needed = own.label(standing.map(|standing| in_moves(standing.moves_to_go)), is_greedy);
        if let Some(needed) = needed.filter(|_| is_race || is_spared) {
            samples.add_solo(position, seat, needed);
        }

        let Some(rival) = game.only_opponent(seat).filter(|_| index <= last_of_game) else { continue };
        let opinion = standing.filter(|_| !is_decided).map(|standing| in_moves(standing.lead()));
        let margin = to_go[rival.index()].later.zip(needed).map(|(theirs, own)| theirs - own + 0.5);
        lead = Return { later: lead.later.map(|later| -later), surprise: -lead.surprise };
        let label = match margin.filter(|_| is_race || index == last_of_game) {
            Some(margin) => lead.set(Some(margin), opinion),
            None => lead.label(opinion, is_greedy),
        };
        if let Some(label) = label.filter(|_| !is_race || is_spared) {
            samples.add_contact(position, seat, label);
        }
    }
    samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_random_move_passes_back_the_surprise_but_not_its_own_cost() {
        let mut labels = Return::default();
        labels.set(Some(-4.0), Some(-5.0));
        assert_eq!(labels.clone().label(Some(1.0), true), Some(1.0 + LAMBDA * -5.0));
        assert_eq!(labels.label(Some(1.0), false), Some(1.0 + LAMBDA));
    }
}
