//! How a player plays, apart from how well.

use std::time::{Duration, Instant};

use halma_analysis::review::{PlayedGame, Review};
use halma_arena::{GameRecord, StoredGame, Tournament};
use halma_players::Rng;
use halma_rules::{Game, Move, MoveList, Position};
use halma_stats::Mean;
use rayon::prelude::*;

/// The jumps of a long chain.
const LONG: usize = 3;
/// The games that are reviewed, and how deeply.
const REVIEWED_GAMES: usize = 12;
const REVIEW_DEPTH: u32 = 2;

/// Figures of a player's games against itself, after their random openings. Each game is one sample.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// The jumps of a move, by its shortest route. A step has none.
    pub jumps: Mean,
    /// The share of moves that gain no row.
    pub aimless: Mean,
    /// Of the turns on which a chain of three jumps or more gains most, the share on which it gains under half as much.
    pub missed_chains: Mean,
    /// The turns on which one move would have won.
    pub wins_offered: u64,
    /// Those on which it played another.
    pub wins_passed_up: u64,
    /// The moves that a seat's worst move of a game costs, as a quick review judges it.
    pub worst_move: Mean,
    /// What its moves cost. An outside engine has no such count.
    pub nodes: NodesUsed,
    /// The time of an average move, on the machine that played.
    pub move_time: Duration,
}

/// Moves of a built-in player, and the nodes that it looked at for them.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct NodesUsed {
    moves: u64,
    nodes: u64,
    /// The nodes of the dearest move.
    pub most: u64,
}

impl NodesUsed {
    /// The nodes of an average move. `None` without moves.
    pub fn mean(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.nodes as f64 / self.moves as f64)
    }
}

impl Style {
    /// The most games that are looked at.
    pub(crate) const GAMES: u64 = 100;

    /// The style of a tournament's only player in some of its games.
    pub(crate) fn of(tournament: &Tournament, games: &[StoredGame]) -> Style {
        let records: Vec<_> = games.iter().filter_map(|stored| stored.to_record(tournament.game()).ok()).collect();
        let mut style = Style::default();
        records.iter().for_each(|record| style.add(tournament, record));
        let worst: Vec<f64> =
            records.par_iter().take(REVIEWED_GAMES).map(|record| worst_move(tournament, record)).collect();
        style.worst_move = worst.into_iter().collect();
        let costs: Vec<_> = records.par_iter().flat_map_iter(|record| costs(tournament, record)).collect();
        let nodes = costs.iter().map(|&(nodes, _)| nodes);
        style.nodes =
            NodesUsed { moves: costs.len() as u64, nodes: nodes.clone().sum(), most: nodes.max().unwrap_or(0) };
        let refereed = tournament.time_used()[0];
        let time = refereed.time + costs.iter().map(|&(_, time)| time).sum::<Duration>();
        style.move_time = time.div_f64((refereed.moves + style.nodes.moves).max(1) as f64);
        style
    }

    fn add(&mut self, tournament: &Tournament, record: &GameRecord) {
        let (game, mut legal) = (tournament.game(), MoveList::new());
        let opening = tournament.settings().opening_moves as usize * game.seats().len();
        if record.moves.len() <= opening {
            return;
        }
        let (mut all_jumps, mut aimless, mut offered, mut missed) = (0, 0, 0, 0);
        for (position, chosen) in game.turns(record.start, &record.moves).skip(opening) {
            let gain = |Move { from, to }| game.row(position.mover(), to) - game.row(position.mover(), from);
            game.list_moves(&position, &mut legal);
            let wins = |other| game.has_finished(&game.after(&position, other), position.mover());
            if legal.iter().any(wins) {
                self.wins_offered += 1;
                self.wins_passed_up += u64::from(!wins(chosen));
            }
            all_jumps += jumps(game, &position, chosen);
            aimless += usize::from(gain(chosen) <= 0);
            if let Some(best) = legal
                .iter()
                .max_by_key(|&other| gain(other))
                .filter(|&best| gain(best) > 0 && jumps(game, &position, best) >= LONG)
            {
                offered += 1;
                missed += usize::from(2 * gain(chosen) < gain(best));
            }
        }
        let moves = (record.moves.len() - opening) as f64;
        self.jumps.add(all_jumps as f64 / moves);
        self.aimless.add(aimless as f64 / moves);
        if offered > 0 {
            self.missed_chains.add(missed as f64 / f64::from(offered));
        }
    }
}

/// The mean over the seats.
fn worst_move(tournament: &Tournament, record: &GameRecord) -> f64 {
    let played = PlayedGame::recorded(tournament.game(), record.clone(), Some(tournament.settings()));
    let review = Review::new(&played, REVIEW_DEPTH);
    let worst = |seat| {
        let own = review.moves().iter().filter(|judged| judged.position.mover() == seat);
        own.filter_map(|judged| judged.cost?.moves()).fold(0.0, f64::max)
    };
    played.game.seats().map(worst).sum::<f64>() / played.game.seats().len() as f64
}

fn jumps(game: &Game, position: &Position, chosen: Move) -> usize {
    game.route(position, chosen).filter(|_| chosen.is_jump()).map_or(0, |route| route.len() - 1)
}

/// The nodes and the time of each move. Runs store neither, so a built-in player is asked about the positions again.
fn costs(tournament: &Tournament, record: &GameRecord) -> Vec<(u64, Duration)> {
    let game = tournament.game();
    let spec = &tournament.players()[0];
    let Ok(mut players) = game.seats().map(|_| spec.build(game)).collect::<Result<Vec<_>, _>>() else {
        return Vec::new();
    };
    let limits = tournament.settings().limits.of_player(spec);
    let mut rng = Rng::new(&[record.result.number]);
    let cost = |(position, _): (Position, Move)| {
        let player = &mut players[position.mover().index()];
        let began = Instant::now();
        player.think(&position, &mut rng, &limits, &mut |_| ());
        (player.nodes(), began.elapsed())
    };
    let opening = tournament.settings().opening_moves as usize * game.seats().len();
    game.turns(record.start, &record.moves).skip(opening).map(cost).collect()
}
