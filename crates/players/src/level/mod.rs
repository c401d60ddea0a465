//! The levels: score each move by the distance it gains, and look twice at the best few.

mod distance;
mod endgame;
mod handicaps;
mod ladder;
mod ranking;
mod settings;

pub use distance::Distance;
use distance::STEP;
use endgame::Endgame;
pub(crate) use endgame::MOST_OPEN;
use halma_rules::{Cell, Cells, DistanceTable, Game, GameEnd, Move, MoveList, Position, Seat};
use handicaps::Handicaps;
pub use ladder::ladder_rungs;
use ladder::{Ladder, building_score};
use ranking::{Ranking, Scored};
pub use settings::LevelSettings;

use crate::restraint::Restraint;
use crate::{Player, Restriction, Rng, guests};

/// What a level knows about one seat.
struct View {
    distances: DistanceTable,
    endgame: Option<Endgame>,
    ladder: Option<Ladder>,
}

pub(crate) struct Level {
    game: Game,
    settings: LevelSettings,
    is_handicapped: bool,
    pub(crate) restraint: Restraint,
    views: Vec<View>,
    moves: MoveList,
    ranking: Ranking,
    nodes: u64,
}

impl View {
    fn new(game: &Game, settings: &LevelSettings, seat: Seat) -> View {
        let to_corner = |measure: Distance, cell| measure.between(game, seat, cell, game.goal_corner(seat));
        // The endgame settles ties. A goal cell beats one outside that is as near the corner, and since king moves
        // tie along whole rows, where two armies can block each other for good, the Manhattan distance parts them.
        let tie_break = |cell| {
            let outside = if game.goal(seat).contains(cell) { 0 } else { STEP / 2 };
            outside + if settings.distance == Distance::King { to_corner(Distance::Manhattan, cell) / STEP } else { 0 }
        };
        let distance = |cell| to_corner(settings.distance, cell) + if settings.endgame { tie_break(cell) } else { 0 };
        View {
            distances: DistanceTable::new(game.board(), |cell| distance(cell) as i16),
            endgame: settings.endgame.then(|| Endgame::new(game, seat)),
            ladder: (settings.rungs > 0).then(|| Ladder::new(game, seat, settings.rungs.into())),
        }
    }
}

impl Level {
    pub(crate) fn new(game: &Game, settings: LevelSettings) -> Level {
        let views = game.seats().map(|seat| View::new(game, &settings, seat)).collect();
        let restraint = Restraint::new(settings.hold, settings.hold_turns);
        Level {
            game: game.clone(),
            is_handicapped: !settings.handicaps.are_off(),
            settings,
            restraint,
            views,
            moves: MoveList::new(),
            ranking: Ranking::default(),
            nodes: 0,
        }
    }

    /// The moves that the seat to move has made.
    fn turn(&self, position: &Position) -> u32 {
        position.plies() / self.views.len() as u32
    }

    fn score_moves(&mut self, position: &Position) {
        self.restraint.list_moves(&self.game, position, &mut self.moves);
        let turn = self.turn(position);
        let View { distances, endgame, ladder } = &self.views[position.mover().index()];
        let (moves, ranking) = (self.moves.iter(), &mut self.ranking.0);
        ranking.clear();
        if let Some(pairing) = endgame.as_ref().and_then(|endgame| endgame.pairing(position.army(position.mover()))) {
            ranking.extend(moves.map(|chosen| Scored { score: pairing.gain(chosen), chosen }));
        } else if let Some(ladder) = ladder {
            let score = |chosen| match ladder.gap(position, turn) {
                Some(gap) => building_score(&self.game, distances, gap, chosen),
                None => ladder.gain(position, distances, chosen),
            };
            ranking.extend(moves.map(|chosen| Scored { score: score(chosen), chosen }));
        } else {
            ranking.extend(moves.map(|chosen| Scored { score: distances.gain(chosen), chosen }));
        }
    }

    /// Drops the chains that the level does not see.
    fn overlook_chains(&mut self, position: &Position, rng: &mut Rng) {
        let mut seen = [None; Cell::COUNT];
        for from in position.army(position.mover()) {
            seen[from.index()] = self.settings.handicaps.seen_landings(&self.game, position, from, rng);
        }
        let is_seen = |Move { from, to }| seen[from.index()].is_none_or(|landings: Cells| landings.contains(to));
        self.ranking.prefer(|scored| !scored.chosen.is_jump() || is_seen(scored.chosen));
    }

    /// Drops the moves that the level's style or its care for the endgame rules out, strongest reason first.
    fn narrow(&mut self, position: &Position, rng: &mut Rng) {
        let seat = position.mover();
        let (army, home) = (position.army(seat), self.game.home(seat));
        if self.lets_out(position) {
            let rows_left = |seat, cell| -self.game.row(seat, cell);
            guests::let_out(&self.game, position, rows_left, &mut self.ranking.0, |scored| scored.chosen);
        }
        if self.is_handicapped {
            self.overlook_chains(position, rng);
        }
        if !self.settings.jumps {
            self.ranking.prefer(|scored| !scored.chosen.is_jump());
        }
        if self.settings.endgame {
            // Moves that gain nothing would let two careful players wait for each other for ever.
            self.ranking.prefer(|scored| scored.score > 0);
            if self.must_leave_home(position) {
                self.ranking.prefer(|scored| home.contains(scored.chosen.from));
            }
        }
        if self.is_handicapped {
            let noticed = self.settings.handicaps.noticed_pieces(&self.game, position, rng);
            self.ranking.prefer(|scored| noticed.contains(scored.chosen.from));
        }
        if let View { ladder: Some(ladder), distances, .. } = &self.views[seat.index()] {
            let rungs = ladder.standing(army, distances);
            self.ranking.prefer(|scored| !rungs.contains(scored.chosen.from));
        }
    }

    fn lets_out(&self, position: &Position) -> bool {
        self.settings.let_out == Some(true) && guests::may_be_walled_in(&self.game, position)
    }

    fn must_leave_home(&self, position: &Position) -> bool {
        let (army, home) = (position.army(position.mover()), self.game.home(position.mover()));
        let strangers_arrive = !(home & (position.occupied() - army)).is_empty();
        (strangers_arrive || self.game.rules().home_limit.is_some()) && !(home & army).is_empty()
    }

    /// Whether the best move is simply one that gains most, so that the others need not be listed.
    fn wants_greatest_gain(&self, position: &Position) -> bool {
        let View { endgame, ladder, .. } = &self.views[position.mover().index()];
        let is_restrained = self.restraint.in_force(&self.game, position) > 0;
        let has_style = !self.settings.jumps || self.is_handicapped || is_restrained || ladder.is_some();
        let takes_care = endgame.as_ref().is_some_and(|endgame| {
            endgame.pairing(position.army(position.mover())).is_some() || self.must_leave_home(position)
        });
        self.settings.candidates <= 1 && !self.lets_out(position) && !has_style && !takes_care
    }

    /// Out of line, which keeps the way to the move that gains most short.
    #[inline(never)]
    fn choose_by_ranking(&mut self, position: &Position, slips: bool, rng: &mut Rng) -> Move {
        self.score_moves(position);
        self.narrow(position, rng);
        if slips {
            self.ranking.keep_best(self.settings.pool.into(), rng);
            return self.ranking.any(rng);
        }
        if self.settings.candidates > 1 {
            self.ranking.keep_best(self.settings.candidates.into(), rng);
            self.look_again(position);
        }
        self.ranking.best(rng)
    }

    /// Takes from each move's score the most that the next player can gain in answer.
    fn look_again(&mut self, position: &Position) {
        let distances = &self.views[self.game.seat_after(position.mover()).index()].distances;
        for scored in &mut self.ranking.0 {
            let after = self.game.after(position, scored.chosen);
            let best_answer = self.game.best_gain(&after, distances, &mut self.moves);
            self.nodes += 1;
            // A move with no answer has ended the game; it is taken only if it ends it in one's favour.
            let has_won = || self.game.result(&after).and_then(GameEnd::winner) == Some(position.mover());
            scored.score =
                best_answer.map_or_else(|| if has_won() { i32::MAX } else { i32::MIN }, |gain| scored.score - gain);
        }
    }
}

impl Player for Level {
    fn new_game(&mut self) {
        self.restraint.lift();
    }

    fn restrict(&mut self, restrictions: &[Restriction]) {
        self.restraint.impose(restrictions);
    }

    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move {
        self.nodes = 1;
        let slips = self.settings.slip > 0.0 && rng.chance(self.settings.slip);
        if !slips && self.wants_greatest_gain(position) {
            let distances = &self.views[position.mover().index()].distances;
            return self.game.best_move(position, distances, rng.bits(), &mut self.moves).unwrap_or(Move::PASS);
        }
        self.choose_by_ranking(position, slips, rng)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
