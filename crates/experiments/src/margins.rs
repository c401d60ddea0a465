//! By how many moves the games of a run were won. It still tells players apart when one wins nearly all.

use std::collections::BTreeMap;

use halma_arena::{GameRecord, Settings, Termination, play_on};
use halma_players::{Player, Rng, Roster};
use halma_rules::Game;
use halma_stats::ClusteredMean;

/// One player's games.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Margin {
    /// The moves that its opponent needed in all, less its own. The games of a rotation count as one sample.
    pub lead: ClusteredMean,
    /// The games that have no lead, since nobody filled a goal.
    pub left_out: u64,
}

/// The leads in games of two seats. `master` brings each loser's army home.
pub struct Margins {
    game: Game,
    finisher: Box<dyn Player>,
    /// By label.
    pub players: BTreeMap<String, Margin>,
}

impl Margins {
    /// No games yet.
    pub fn new(game: &Game) -> Margins {
        let master = Roster::default().resolve("master:nodes=2000").and_then(|spec| spec.build(game));
        let finisher = master.expect("master plays every game with its built-in weights");
        Margins { game: game.clone(), finisher, players: BTreeMap::new() }
    }

    /// Counts a game.
    pub fn add(&mut self, record: &GameRecord) {
        let lead = self.winners_lead(record);
        for (seat, label) in self.game.seats().zip(&record.result.players) {
            let margin = self.players.entry(label.clone()).or_default();
            match lead {
                Some(lead) if record.result.winner == Some(seat) => margin.lead.add(record.result.rotation(), lead),
                Some(lead) => margin.lead.add(record.result.rotation(), -lead),
                None => margin.left_out += 1,
            }
        }
    }

    fn winners_lead(&mut self, GameRecord { start, moves, result, .. }: &GameRecord) -> Option<f64> {
        let (end, rng) = (self.game.after_all(*start, moves), &mut Rng::new(&[]));
        self.finisher.new_game();
        let loser = self.game.seat_after(result.winner.filter(|_| result.termination == Termination::Win)?);
        let left =
            play_on(&self.game, &end, loser, Settings::MOVE_CAP, |position| self.finisher.choose(position, rng))?;
        // A winner that moved first has made one move more.
        Some(f64::from(left) - f64::from(result.winner == Some(start.mover())))
    }
}
