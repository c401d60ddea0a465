//! Playing matches that never share a seed, and what they measure.

use halma_arena::{Duplicates, Lengths, NodesUsed, Settings, Tournament};
use halma_players::{PlayerSpec, Rng};
use halma_rules::Game;
use halma_stats::{Estimate, proportion};
use serde::{Deserialize, Serialize};

use crate::{Journal, Style, TuneError};

/// A longer duel is played as several matches, so that an interruption costs no more than these games.
const MATCH_GAMES: u64 = 600;

/// How far the work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The games so far, those in the journal included.
    pub games: u64,
    /// The games that it seems to need in all.
    pub expected: u64,
    /// What it is doing.
    pub stage: &'a str,
}

/// Plays one match after another, each on a new seed. So no game that chose a setting can also confirm it.
pub(crate) struct Trials<'a> {
    game: &'a Game,
    settings: &'a Settings,
    journal: &'a mut Journal,
    on_game: &'a (dyn Fn(Progress) + Sync),
    matches: u64,
    pub(crate) games: u64,
    /// Those that ended by a fault of a player.
    pub(crate) forfeits: u64,
    stage: String,
    /// The games that are expected to have been played when this stage ends, and those of later stages.
    outlook: (u64, u64),
}

/// A player against itself.
#[derive(Serialize, Deserialize)]
pub(crate) struct SelfPlay {
    pub(crate) lengths: Lengths,
    pub(crate) nodes: NodesUsed,
    pub(crate) style: Style,
}

/// The games of a player in one seat against an opponent in all the others.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Duel {
    /// All of them that repeat no earlier one.
    pub games: u64,
    /// Those that the player won.
    wins: u64,
    /// Those that nobody won.
    pub unfinished: u64,
    seats: u64,
}

impl Duel {
    /// The share of the games that the player won.
    pub fn win_share(&self) -> Estimate {
        proportion(self.wins, self.games).expect("a duel has games")
    }

    /// The player's share of the points. The seats divide the unfinished games, to the nearest whole point.
    pub fn score(&self) -> Estimate {
        let shared = (self.unfinished as f64 / self.seats as f64).round_ties_even() as u64;
        proportion(self.wins + shared, self.games).expect("a duel has games")
    }

    /// The player's lead in Elo. `None` if one side took every point.
    pub fn elo(&self) -> Option<Estimate> {
        let Estimate { value, low, high } = self.score();
        let [value, low, high] = [value, low, high].map(|share| elo_of(share, self.seats));
        (low.is_finite() && high.is_finite()).then_some(Estimate { value, low, high })
    }

    /// The same with half a point added for each side, so that it is finite.
    pub(crate) fn rough_elo(&self) -> f64 {
        elo_of((self.score().value * self.games as f64 + 0.5) / (self.games + 1) as f64, self.seats)
    }

    pub(crate) fn plus(self, other: Duel) -> Duel {
        let (games, wins) = (self.games + other.games, self.wins + other.wins);
        Duel { games, wins, unfinished: self.unfinished + other.unfinished, ..self }
    }
}

/// The lead that gives one seat this share, if each seat wins in proportion to its strength.
pub(crate) fn elo_of(share: f64, seats: u64) -> f64 {
    400.0 * ((seats - 1) as f64 * share / (1.0 - share)).log10()
}

/// The inverse of [`elo_of`].
pub(crate) fn share_of(elo: f64, seats: u64) -> f64 {
    1.0 / (1.0 + (seats - 1) as f64 * 10f64.powf(-elo / 400.0))
}

impl<'a> Trials<'a> {
    pub(crate) fn new(
        game: &'a Game,
        settings: &'a Settings,
        journal: &'a mut Journal,
        on_game: &'a (dyn Fn(Progress) + Sync),
    ) -> Trials<'a> {
        Trials {
            game,
            settings,
            journal,
            on_game,
            matches: 0,
            games: 0,
            forfeits: 0,
            stage: String::new(),
            outlook: (0, 0),
        }
    }

    pub(crate) fn seats(&self) -> u64 {
        self.game.seats().len() as u64
    }

    /// Names the next stage, with a guess at its games and at those of all later ones.
    pub(crate) fn begin(&mut self, stage: impl Into<String>, games: u64, later: u64) {
        (self.stage, self.outlook) = (stage.into(), (self.games + games, later));
    }

    pub(crate) fn duel(&mut self, player: &PlayerSpec, opponent: &PlayerSpec, games: u64) -> Result<Duel, TuneError> {
        let (seats, mut whole) = (self.seats(), None);
        for start in (0..games.max(1)).step_by(MATCH_GAMES as usize) {
            let tournament = self.tournament(vec![player.clone(), opponent.clone()], MATCH_GAMES.min(games - start))?;
            let (duel, forfeits): (Duel, u64) = self.play(&tournament, |tick| {
                let table = tournament.cross_table(|_| tick())?;
                let (tally, forfeits) = (table.total(0), table.count(halma_arena::Termination::Forfeit));
                Ok((Duel { games: tally.games, wins: tally.wins, unfinished: tally.undecided(), seats }, forfeits))
            })?;
            self.forfeits += forfeits;
            whole = Some(whole.map_or(duel, |whole: Duel| whole.plus(duel)));
        }
        Ok(whole.expect("there was a match"))
    }

    pub(crate) fn self_play(&mut self, player: &PlayerSpec, games: u64) -> Result<SelfPlay, TuneError> {
        let tournament = self.tournament(vec![player.clone()], games)?;
        let played: SelfPlay = self.play(&tournament, |tick| {
            let (mut lengths, mut style, mut duplicates, mut first) =
                (Lengths::default(), Style::default(), Duplicates::default(), None);
            tournament.play(|record| {
                if duplicates.repeats(record) {
                    lengths.repeats += 1;
                } else {
                    lengths.add(&record.result);
                    style.add(&tournament, record);
                }
                first.get_or_insert_with(|| record.clone());
                tick();
            })?;
            first.inspect(|record| style.time(&tournament, record));
            lengths.player = player.label().into();
            Ok(SelfPlay { lengths, nodes: tournament.nodes_used()[0], style })
        })?;
        self.forfeits += played.lengths.forfeit;
        Ok(played)
    }

    /// Unless the journal has the result, `play` gets it, and calls its argument after each game.
    fn play<T: Serialize + serde::de::DeserializeOwned>(
        &mut self,
        tournament: &Tournament,
        play: impl FnOnce(&mut (dyn FnMut() + Send)) -> Result<T, TuneError>,
    ) -> Result<T, TuneError> {
        let (mut games, on_game, stage) = (self.games, self.on_game, &self.stage);
        self.games += tournament.total_games();
        let expected = self.outlook.0.max(self.games) + self.outlook.1;
        self.journal.recall(tournament, || {
            play(&mut || {
                games += 1;
                on_game(Progress { games, expected, stage });
            })
        })
    }

    fn tournament(&mut self, players: Vec<PlayerSpec>, games: u64) -> Result<Tournament, TuneError> {
        let mut settings = self.settings.clone();
        settings.seed = Rng::new(&[settings.seed, self.matches]).bits();
        settings.games = games;
        settings.gauntlet = players.len() > 1;
        let tournament = Tournament::new(self.game.clone(), players, settings)?;
        self.matches += 1;
        Ok(tournament)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_players_share_evenly_and_400_elo_is_ten_to_one() {
        for seats in 2..=6 {
            assert!((share_of(0.0, seats) - 1.0 / seats as f64).abs() < 1e-12);
            assert!((elo_of(share_of(-137.0, seats), seats) + 137.0).abs() < 1e-9);
        }
        let duel = Duel { games: 110, wins: 98, unfinished: 4, seats: 2 };
        assert!((duel.elo().unwrap().value - 400.0).abs() < 1e-9);
        assert!(Duel { wins: 110, unfinished: 0, ..duel }.elo().is_none());
    }
}
