//! Who takes the place of the other seats' players when a game is played again.

use std::collections::BTreeMap;

use halma_analysis::sample::SampledGame;
use halma_players::{PlayerSpec, Rng, Roster};
use halma_rules::{Game, Move, Seat};
use halma_stats::Mean;
use itertools::Itertools;

use super::StyleFit;

/// The games in which a namesake's moves are compared with those that were played.
const COMPARED_GAMES: usize = 40;
/// An opponent with fewer games is imitated together with all others of that kind.
const FEWEST_GAMES: usize = 10;

pub(super) struct Opponents {
    /// By label, its stand-in, and whether that is the player itself.
    players: BTreeMap<String, (PlayerSpec, bool)>,
    rest: Option<PlayerSpec>,
}

impl Opponents {
    pub(super) fn new(game: &Game, games: &[&SampledGame], known: &[PlayerSpec], roster: &Roster) -> Opponents {
        let seats = games.iter().flat_map(|&sampled| {
            game.seats().filter(|seat| !sampled.seats.contains(seat)).map(move |seat| (sampled, seat))
        });
        let by_label = seats.into_group_map_by(|&(sampled, seat)| sampled.label(seat).to_owned());
        let imitate = |seats: &[(&SampledGame, Seat)]| {
            Some(StyleFit::new(game, seats.iter().map(|&(sampled, seat)| (sampled, vec![seat])))?.player(1.0))
        };
        let (mut players, mut rest) = (BTreeMap::new(), Vec::new());
        for (label, seats) in by_label.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
            let own = known.iter().find(|player| player.label() == label && player.build(game).is_ok()).cloned();
            let namesake = || roster.resolve(&label).ok().filter(|player| moves_alike(game, player, &seats));
            match own.or_else(namesake) {
                Some(player) => _ = players.insert(label, (player, true)),
                None if seats.len() >= FEWEST_GAMES
                    && let Some(player) = imitate(&seats) =>
                {
                    _ = players.insert(label, (player, false))
                }
                None => rest.extend(seats),
            }
        }
        Opponents { players, rest: imitate(&rest) }
    }

    /// The stand-in for a label, and whether it is that player itself. `None` if too little is known of it.
    pub(super) fn get(&self, label: &str) -> Option<(&PlayerSpec, bool)> {
        let named = self.players.get(label).map(|(player, is_known)| (player, *is_known));
        named.or(self.rest.as_ref().map(|rest| (rest, false)))
    }

    pub(super) fn known(&self) -> Vec<String> {
        self.players.iter().filter(|(_, (_, is_known))| *is_known).map(|(label, _)| label.clone()).collect()
    }

    pub(super) fn are_instant(&self) -> bool {
        self.players.values().all(|(player, _)| player.kind().is_instant())
    }
}

/// Whether a player gains as much in the same positions. A site's `hard` need not be ours.
fn moves_alike(game: &Game, spec: &PlayerSpec, seats: &[(&SampledGame, Seat)]) -> bool {
    let Ok(mut player) = spec.build(game) else { return false };
    let mut rng = Rng::new(&[]);
    let difference = |&(sampled, seat): &(&SampledGame, Seat)| {
        let gain = |Move { from, to }| game.row(seat, to) - game.row(seat, from);
        player.new_game();
        f64::from(
            sampled
                .turns_of(seat)
                .map(|(position, played)| gain(player.choose(&position, &mut rng)) - gain(played))
                .sum::<i32>(),
        )
    };
    let differences: Mean = seats.iter().take(COMPARED_GAMES).map(difference).collect();
    differences.estimate_among(20).is_some_and(|it| it.low <= 0.0 && 0.0 <= it.high)
}
