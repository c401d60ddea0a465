//! `master`: search on a learned evaluation.
//!
//! This file picks the search for a move: `duel` while two armies are in touch, and otherwise `race`. A plain level,
//! the fallback, takes over where the evaluation loses its way.

mod blocking;
mod budget;
mod duel;
mod evaluation;
mod finish;
mod history;
mod learn;
mod race;
mod search;
mod settings;
mod transposition;
mod weights;

use std::cmp::Reverse;
use std::sync::Arc;

use budget::Budget;
use duel::DuelMemory;
use evaluation::Evaluation;
use halma_rules::{Cells, Game, Move, MoveList, Position, Seat};
use history::History;
pub use learn::{Progress, TrainingSettings};
use search::{RootMove, Search};
pub use settings::MasterSettings;
use weights::MOVE;
pub use weights::Weights;

use crate::hold::Hold;
use crate::level::{Level, MOST_OPEN};
use crate::{LevelSettings, Limits, Player, PlayerError, Rng, SearchInfo};

/// After this many moves without getting nearer, the evaluation has lost its way and a plain level takes over.
const PATIENCE: u32 = 8;

/// With fewer nodes a move, the search cannot be trusted to find the way into the last cells.
const NODES_TO_FINISH: u64 = 100;

pub(crate) struct Master {
    game: Game,
    settings: MasterSettings,
    evaluation: Arc<Evaluation>,
    hold: Hold,
    fallback: Option<Level>,
    /// While it learns it may be held to forward moves, so that poor weights cannot make a game go on for ever.
    forward_only: bool,
    histories: [History; Seat::COUNT],
    duel: DuelMemory,
    moves: MoveList,
    nodes: u64,
}

impl Master {
    pub(crate) fn new(game: &Game, settings: MasterSettings) -> Result<Master, PlayerError> {
        let weights =
            settings.weights.as_ref().map_or_else(|| Ok(Weights::built_in(game)), |path| Weights::read(path, game))?;
        let (megabytes, evaluation) = (settings.hash, Arc::new(Evaluation::new(game, &weights)));
        let mut master = Master::with_evaluation(game, settings, evaluation);
        if megabytes > MasterSettings::default().hash {
            let refusal =
                |_| PlayerError(format!("hash = {megabytes}: the system has no more memory for so many tables"));
            master.duel.table.reserve(megabytes).map_err(refusal)?;
        }
        Ok(master)
    }

    fn with_evaluation(game: &Game, settings: MasterSettings, evaluation: Arc<Evaluation>) -> Master {
        let (histories, duel, moves) = Default::default();
        Master {
            game: game.clone(),
            hold: Hold::new(settings.hold, settings.hold_turns),
            settings,
            evaluation,
            fallback: None,
            forward_only: false,
            histories,
            duel,
            moves,
            nodes: 0,
        }
    }

    /// The moves worth considering, best first.
    fn root_moves(&mut self, position: &Position, costs: &[i16], rng: &mut Rng, only: Option<Move>) -> Vec<RootMove> {
        self.game.list_moves(position, &mut self.moves);
        let gains = self.evaluation.gains(position, &costs[position.mover().index() * self.evaluation.width()..]);
        let noise = usize::from(self.settings.noise) * MOVE as usize / 100;
        let weighed = |chosen| RootMove { chosen, gain: gains(chosen), bonus: rng.below(noise) as i32 };
        let mut moves: Vec<RootMove> = self.moves.iter().map(weighed).collect();
        let seat = position.mover();
        if let Some(only) = only {
            moves.retain(|next| next.chosen == only);
        } else if self.forward_only {
            let rows_left = |cell| self.evaluation.rows_left(seat, cell);
            blocking::prefer(&mut moves, |Move { from, to }| rows_left(to) < rows_left(from));
        } else {
            let held = self.hold.pieces(&self.game, position);
            blocking::narrow(&self.game, position, self.settings.spoil, held, &mut moves);
        }
        moves.sort_unstable_by_key(|next| (Reverse(next.gain + next.bonus), next.chosen));
        moves
    }

    /// Whether every other army is behind the mover's last piece, or too far to one side, to matter again.
    fn is_race(&self, position: &Position) -> bool {
        let seat = position.mover();
        let last = self.evaluation.rear(seat, position.army(seat)).last;
        let strangers = position.occupied() - position.army(seat);
        strangers.iter().all(|cell| self.evaluation.rows_left(seat, cell) > last + 1)
    }

    /// The evaluation knows only which of two positions is nearer the end, so the clock is shared out by distance.
    fn moves_to_share_clock(&self, position: &Position) -> u32 {
        self.game.distance_left(position, position.mover()).unsigned_abs() / 3
    }

    fn fallback(&mut self) -> &mut Level {
        let fallback = self.fallback.get_or_insert_with(|| Level::new(&self.game, LevelSettings::default()));
        fallback.hold = self.hold;
        fallback
    }

    /// The levels' way to fill the last cells. It is sure to arrive, and gives the search a line to beat.
    fn fallback_finish(&mut self, root: &Position) -> Vec<Move> {
        let (mut position, mut line, mut rng) = (*root, Vec::new(), Rng::new(&[]));
        while !self.game.is_over(&position) && line.len() < settings::MAX_DEPTH as usize {
            let chosen = self.fallback().choose(&position, &mut rng);
            self.game.play_alone(&mut position, chosen);
            line.push(chosen);
        }
        line
    }

    fn has_stalled(&mut self, position: &Position) -> bool {
        let (seat, ply) = (position.mover(), position.plies());
        let (army, seats) = (position.army(seat), self.game.seats().len() as u32);
        let rows: u32 = army.iter().map(|cell| u32::from(self.evaluation.rows_left(seat, cell))).sum();
        let left = rows + (army - self.game.goal(seat)).len() as u32;
        let held = self.hold.pieces(&self.game, position);
        self.histories[seat.index()].plies_without_progress(left, held, ply) > PATIENCE * seats
    }
}

impl Player for Master {
    fn new_game(&mut self) {
        self.histories = Default::default();
        self.pin(Cells::EMPTY);
    }

    fn pin(&mut self, cells: Cells) {
        self.hold.pinned = cells;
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
        let (seat, seats) = (position.mover(), self.game.seats().len());
        let open = (self.game.goal(seat) - position.army(seat)).len();
        let mut budget = Budget::new(&self.settings, limits, || self.moves_to_share_clock(position));
        budget.take();
        self.nodes = 1;
        let is_lost_without_help =
            self.has_stalled(position) || open <= MOST_OPEN && budget.node_limit() < NODES_TO_FINISH;
        let first_move = limits.first_move;
        if is_lost_without_help && !self.settings.spoil && first_move.is_none() {
            return self.fallback().choose(position, rng);
        }
        let costs = self.evaluation.costs(&self.game, position);
        let root_moves = self.root_moves(position, &costs, rng, first_move);
        if root_moves.is_empty() || budget.node_limit() == 1 {
            return root_moves.first().map_or(Move::PASS, |best| best.chosen);
        }
        // A crowd never clears, so there the race begins with the last cells.
        let is_race = self.is_race(position) || seats > 2 && open <= MOST_OPEN;
        let mut plan = self.histories[seat.index()].take_plan(position.plies());
        if is_race && open <= MOST_OPEN && first_move.is_none() && !finish::finishes(&self.game, position, &plan) {
            plan = self.fallback_finish(position);
            if seats > 2 && !finish::finishes(&self.game, position, &plan) {
                return self.fallback().choose(position, rng);
            }
        }
        let may_block = self.settings.spoil || self.hold.lasts(&self.game, position);
        let Master { game, settings, evaluation, moves, .. } = self;
        let mut search = Search {
            game,
            evaluation,
            settings,
            may_block,
            root: position,
            costs,
            root_moves,
            first_move,
            budget,
            moves,
            report,
        };
        let chosen = if seats == 2 && !is_race {
            duel::best_move(&mut search, &mut self.duel)
        } else {
            let line = race::best_line(&mut search, !is_race, &plan);
            self.histories[seat.index()].keep_plan(&line[1..], position.plies() + seats as u32);
            line[0]
        };
        self.nodes = search.budget.spent;
        chosen
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
