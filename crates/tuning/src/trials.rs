//! Playing matches that never share a seed, and what they measure.

use std::time::Instant;

use halma_arena::{CrossTable, GameStore, Lengths, Settings, StoredGame, Tally, Termination, Tournament};
use halma_players::{PlayerSpec, Rng};
use halma_rules::Game;

use crate::{Style, TuneError};

/// How far the work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The games so far, those that were stored included.
    pub games: u64,
    /// The games that it seems to need in all.
    pub expected: u64,
    /// What it is doing.
    pub stage: &'a str,
}

/// The games of the finished matches.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub(crate) games: u64,
    /// Those that ended by a fault of a player.
    pub(crate) forfeits: u64,
    /// Those that are no evidence, because chance played no part in their match.
    pub(crate) repeats: u64,
}

/// Plays one match after another, each on a new seed. So no game that chose a setting can also confirm it.
///
/// A search is a function of its matches' results. So it resumes by starting again, and finding them in the store.
pub(crate) struct Trials<'a> {
    game: &'a Game,
    settings: &'a Settings,
    store: &'a GameStore,
    on_game: &'a (dyn Fn(Progress) + Sync),
    matches: u64,
    pub(crate) totals: Totals,
    /// When the work should end.
    pub(crate) deadline: Option<Instant>,
    stage: String,
    /// The games that are expected to have been played when this stage ends, and those of later stages.
    outlook: (u64, u64),
}

impl<'a> Trials<'a> {
    pub(crate) fn new(
        game: &'a Game,
        settings: &'a Settings,
        store: &'a GameStore,
        on_game: &'a (dyn Fn(Progress) + Sync),
    ) -> Trials<'a> {
        let stage = String::new();
        Trials {
            game,
            settings,
            store,
            on_game,
            matches: 0,
            totals: Totals::default(),
            deadline: None,
            stage,
            outlook: (0, 0),
        }
    }

    /// The score of one seat against equals in all the others.
    pub(crate) fn fair_share(&self) -> f64 {
        1.0 / self.game.sides() as f64
    }

    pub(crate) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    /// Names the next stage, with a guess at its games and at those of all later ones.
    pub(crate) fn begin(&mut self, stage: impl Into<String>, games: u64, later: u64) {
        self.stage = stage.into();
        self.outlook = (self.totals.games + games, later);
    }

    /// The games of a player in one seat against an opponent in all the others.
    pub(crate) fn duel(&mut self, player: &PlayerSpec, opponent: &PlayerSpec, games: u64) -> Result<Tally, TuneError> {
        self.duel_until([player, opponent], games, |_| true)
    }

    /// The same on a seed that no search uses. A repeated command finds its games, however far the search got.
    pub(crate) fn fresh_duel(&mut self, players: [&PlayerSpec; 2], games: u64) -> Result<Tally, TuneError> {
        let labels = players.iter().flat_map(|player| player.label().bytes()).map(u64::from);
        let seed = Rng::new(&[self.settings.seed, u64::MAX].into_iter().chain(labels).collect::<Vec<_>>()).bits();
        let table = self.play(&self.seeded(players.map(Clone::clone).into(), games, seed)?, |_| ())?;
        Ok(self.close(table).total(0))
    }

    /// A duel that is doubled until it is enough.
    pub(crate) fn duel_until(
        &mut self,
        players: [&PlayerSpec; 2],
        games: u64,
        is_enough: impl Fn(&Tally) -> bool,
    ) -> Result<Tally, TuneError> {
        let mut tournament = self.tournament(players.map(Clone::clone).into(), games)?;
        loop {
            let table = self.play(&tournament, |_| ())?;
            if is_enough(&table.total(0)) || self.is_late() {
                return Ok(self.close(table).total(0));
            }
            tournament = tournament.with_games(2 * table.games())?;
        }
    }

    /// The lengths of a player's games against itself.
    pub(crate) fn lengths(&mut self, player: &PlayerSpec, games: u64) -> Result<Lengths, TuneError> {
        let tournament = self.tournament(vec![player.clone()], games)?;
        let table = self.play(&tournament, |_| ())?;
        Ok(self.close(table).lengths().remove(0))
    }

    /// The same, and how it plays in them.
    pub(crate) fn self_play(&mut self, player: &PlayerSpec, games: u64) -> Result<(Lengths, Style), TuneError> {
        let tournament = self.tournament(vec![player.clone()], games)?;
        let mut first_games = Vec::new();
        let table = self.play(&tournament, |game| {
            first_games.extend((game.result.number < Style::GAMES).then(|| game.clone()));
        })?;
        first_games.truncate((table.games() - table.repeats()) as usize);
        Ok((self.close(table).lengths().remove(0), Style::of(&tournament, &first_games)))
    }

    fn play(
        &self,
        tournament: &Tournament,
        mut on_game: impl FnMut(&StoredGame) + Send,
    ) -> Result<CrossTable, TuneError> {
        let expected = self.outlook.0.max(self.totals.games + tournament.total_games()) + self.outlook.1;
        let mut table = CrossTable::new(tournament.labels());
        self.store.play(tournament, &mut |game| {
            table.add(&game.result);
            on_game(game);
            (self.on_game)(Progress { games: self.totals.games + table.games(), expected, stage: &self.stage });
        })?;
        Ok(table)
    }

    /// Adds a finished match to the totals.
    fn close(&mut self, table: CrossTable) -> CrossTable {
        self.totals.games += table.games();
        self.totals.forfeits += table.count(Termination::Forfeit);
        self.totals.repeats += table.repeats();
        table
    }

    fn tournament(&mut self, players: Vec<PlayerSpec>, games: u64) -> Result<Tournament, TuneError> {
        self.matches += 1;
        self.seeded(players, games, Rng::new(&[self.settings.seed, self.matches - 1]).bits())
    }

    fn seeded(&self, players: Vec<PlayerSpec>, games: u64, seed: u64) -> Result<Tournament, TuneError> {
        let mut settings = self.settings.clone();
        settings.seed = seed;
        settings.games = games;
        settings.gauntlet = players.len() > 1;
        Ok(Tournament::new(self.game.clone(), players, settings)?)
    }
}
