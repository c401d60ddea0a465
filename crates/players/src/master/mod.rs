//! `master`: search on a learned evaluation.
//!
//! This file picks the search for a move: `duel` while two armies are in touch, `crowd` among more, and otherwise
//! `race`. A plain level, the fallback, takes over where the evaluation loses its way.

mod beam;
mod blocking;
mod budget;
mod crowd;
mod draws;
mod duel;
mod evaluation;
mod evaluator;
mod finish;
mod history;
mod learn;
mod lines;
mod network;
mod odds;
mod race;
mod search;
mod settings;
mod transposition;
mod view;
mod weights;

use std::sync::Arc;

use budget::Budget;
use duel::DuelMemory;
use evaluator::Evaluator;
use halma_rules::{Game, GameState, Move, MoveList, Position, Seat};
use history::History;
pub use learn::{LabelledPly, Samples, TrainingSettings};
pub(crate) use odds::Standing;
use search::Search;
pub use settings::MasterSettings;
pub use weights::Weights;

use crate::level::{Level, MOST_OPEN, is_plain_win};
use crate::restraint::Restraint;
use crate::{LevelSettings, Limits, Player, PlayerError, Restriction, Rng, SearchInfo};

/// After this many moves without getting nearer, the evaluation has lost its way and a plain level takes over.
const PATIENCE: u32 = 8;
/// With fewer nodes a move, the search cannot be trusted to find the way into the last cells: by tables alone, and with
/// a network.
const NODES_TO_FINISH: [u64; 2] = [100, 16];
/// With this many cells of its goal still open, a network's play in a crowd gives way to a search to the end.
const LAST_CELLS_IN_A_CROWD: usize = 2;
/// Playouts go on for longer: until one cell in so many is open, which on a small board is to the end.
const CELLS_FOR_A_LAST_ONE: usize = 10;

pub(crate) struct Master {
    game: Game,
    settings: MasterSettings,
    evaluator: Arc<Evaluator>,
    restraint: Restraint,
    fallback: Option<Level>,
    histories: [History; Seat::COUNT],
    duel: DuelMemory,
    moves: MoveList,
    /// The moves that the last search chose among, best first.
    ranking: Vec<Move>,
    nodes: u64,
}

impl Master {
    pub(crate) fn new(game: &Game, settings: MasterSettings) -> Result<Master, PlayerError> {
        let evaluator = match &settings.weights {
            Some(path) => Evaluator::new(game, &Weights::read(path, game)?),
            None => Evaluator::built_in(game),
        };
        let (megabytes, mut master) = (settings.hash, Master::with_evaluator(game, settings, evaluator));
        if megabytes > MasterSettings::default().hash {
            let refusal =
                |_| PlayerError(format!("hash = {megabytes}: the system has no more memory for so many tables"));
            master.duel.table.reserve(megabytes).map_err(refusal)?;
        }
        Ok(master)
    }

    pub(crate) fn with_weights(game: &Game, settings: MasterSettings, weights: &Weights) -> Master {
        Master::with_evaluator(game, settings, Evaluator::new(game, weights))
    }

    fn with_evaluator(game: &Game, settings: MasterSettings, evaluator: Arc<Evaluator>) -> Master {
        let (restraint, (fallback, histories, duel, moves, ranking, nodes)) =
            (Restraint::new(settings.hold, settings.hold_turns), Default::default());
        Master { game: game.clone(), settings, evaluator, restraint, fallback, histories, duel, moves, ranking, nodes }
    }

    /// The legal moves that it is willing to play.
    fn allowed_moves(&mut self, position: &Position, only: Option<Move>) -> Vec<Move> {
        self.restraint.list_moves(&self.game, position, &mut self.moves);
        let mut moves: Vec<Move> = self.moves.iter().filter(|&chosen| only.is_none_or(|only| only == chosen)).collect();
        blocking::narrow(&self.game, &self.evaluator.solo, position, self.settings.spoil, &mut moves);
        moves
    }

    /// Drops the moves that it overlooks. However weak it is, it sees a win by a step or a single jump.
    fn handicap(&mut self, position: &Position, rng: &mut Rng) {
        let Master { game, settings: MasterSettings { handicaps, .. }, ranking, .. } = self;
        if finish::open_cells(game, position, position.mover()).len() <= 1 {
            blocking::prefer(ranking, |chosen| is_plain_win(game, position, chosen));
        }
        if !handicaps.are_off() {
            blocking::prefer(ranking, handicaps.sight(game, position, rng));
            let noticed = handicaps.noticed_pieces(game, position, rng);
            blocking::prefer(ranking, |chosen| noticed.contains(chosen.from));
        }
    }

    /// The clock is shared out by distance, which any weights can tell.
    fn moves_to_share_clock(&self, position: &Position) -> u32 {
        self.game.distance_left(position, position.mover()).unsigned_abs() / 3
    }

    fn fallback(&mut self) -> &mut Level {
        let fallback = self.fallback.get_or_insert_with(|| Level::new(&self.game, LevelSettings::stand_in()));
        fallback.restraint.clone_from(&self.restraint);
        fallback
    }

    /// The levels' way to fill the last cells. It is sure to arrive, and gives the search a line to beat.
    fn fallback_finish(&mut self, root: &Position) -> Vec<Move> {
        let (mut position, mut line, mut rng) = (*root, Vec::new(), Rng::new(&[]));
        while !self.game.is_over(&position)
            && !self.game.has_finished(&position, root.mover())
            && line.len() < settings::MAX_DEPTH as usize
        {
            let chosen = self.fallback().choose(&position, &mut rng);
            self.game.play_alone(&mut position, chosen);
            line.push(chosen);
        }
        line
    }

    fn has_stalled(&mut self, position: &Position) -> bool {
        let (seat, ply) = (position.mover(), position.plies());
        let (army, seats) = (position.army(seat), self.game.seats().len() as u32);
        let rows: u32 = army.iter().map(|cell| u32::from(self.evaluator.solo.rows_left(seat, cell))).sum();
        let left = rows + (army - self.game.goal(seat)).len() as u32;
        let restraints = self.restraint.in_force(&self.game, position);
        self.histories[seat.index()].plies_without_progress(left, restraints, ply) > PATIENCE * seats
    }
}

impl Player for Master {
    fn new_game(&mut self) {
        self.histories = Default::default();
        self.duel.table.clear();
        self.restraint.lift();
    }

    fn restrict(&mut self, restrictions: &[Restriction]) {
        self.restraint.impose(restrictions);
        // What it had foreseen was for other moves.
        self.histories = Default::default();
        self.duel.table.clear();
    }

    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move {
        self.think(position, rng, &Limits::default(), &mut |_| {})
    }

    fn think(
        &mut self,
        position: &Position,
        rng: &mut Rng,
        limits: &Limits,
        report: &mut dyn FnMut(&SearchInfo),
    ) -> Move {
        self.think_in(&GameState::from(*position), rng, limits, report)
    }

    fn think_in(
        &mut self,
        state: &GameState,
        rng: &mut Rng,
        limits: &Limits,
        report: &mut dyn FnMut(&SearchInfo),
    ) -> Move {
        let position = state.position();
        let (seat, seats) = (position.mover(), self.game.seats().len());
        let mut budget = Budget::new(&self.settings, limits, || self.moves_to_share_clock(position));
        budget.take();
        self.nodes = 1;
        self.ranking = self.allowed_moves(position, limits.first_move);
        if self.ranking.is_empty() {
            return Move::PASS;
        }
        draws::narrow(&self.game, &self.evaluator, state, &mut self.ranking);
        let is_finishing = (self.game.goal(seat) - position.army(seat)).len() <= MOST_OPEN;
        let is_short_sighted = budget.node_limit() < NODES_TO_FINISH[usize::from(self.evaluator.has_network)];
        if is_short_sighted || self.settings.noise > 0 || !self.settings.handicaps.are_off() {
            self.handicap(position, rng);
        }
        let mut is_lost = self.has_stalled(position) || is_finishing && is_short_sighted;
        // A crowd never clears, so there the race begins with the last cells.
        let has_playouts = budget.node_limit() >= crowd::FEWEST_NODES;
        let last_cells = match self.evaluator.has_network {
            _ if has_playouts => self.game.goal(seat).len() / CELLS_FOR_A_LAST_ONE,
            true => LAST_CELLS_IN_A_CROWD,
            false => MOST_OPEN,
        };
        let is_race = self.evaluator.is_race(position)
            || seats > 2 && (self.game.goal(seat) - position.army(seat)).len() <= last_cells;
        let mut plan = self.histories[seat.index()].take_plan(position.plies());
        if is_race && is_finishing && !is_lost && !finish::finishes(&self.game, position, &plan) {
            plan = self.fallback_finish(position);
            is_lost = seats > 2 && !finish::finishes(&self.game, position, &plan);
        }
        if is_lost && !self.settings.spoil && limits.first_move.is_none() && limits.lines <= 1 {
            let chosen = self.fallback().choose(position, rng);
            if self.ranking.contains(&chosen) {
                return chosen;
            }
        }

        let may_block = self.settings.spoil || self.restraint.holds(&self.game, position);
        let Master { game, settings, evaluator, restraint, moves, duel, ranking, histories, .. } = self;
        let (root, root_moves) = (position, Vec::new());
        let mut search = Search {
            game,
            evaluator,
            settings,
            restraint,
            root,
            is_race,
            may_block,
            root_moves,
            budget,
            moves,
            report,
        };
        search.rank(ranking, rng);
        let mut best_move = |search: &mut Search| {
            if seats == 2 && !is_race {
                return duel::best_move(search, duel);
            }
            if crowd::is_worthwhile(search) {
                return crowd::best_move(search, rng);
            }
            let line = race::best_line(search, &plan);
            histories[seat.index()].keep_plan(&line[1..], position.plies() + seats as u32);
            line[0]
        };
        let chosen = match limits.lines {
            _ if search.budget.node_limit() == 1 => search.root_moves[0].chosen,
            0 | 1 => best_move(&mut search),
            count => lines::best_of_several(&mut search, count, best_move),
        };
        self.nodes = search.budget.spent;
        self.ranking = search.root_moves.iter().map(|next| next.chosen).collect();
        chosen
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
