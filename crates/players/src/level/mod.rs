//! Levels and `habits` players: score each move by what it gains and by any habits, and look twice at the best few.

mod distance;
mod endgame;
mod handicaps;
mod ladder;
mod ranking;
mod settings;

pub use distance::Distance;
pub(crate) use distance::STEP;
use endgame::Endgame;
pub use endgame::MOST_OPEN;
use halma_rules::{DistanceTable, Game, GameState, Move, MoveList, Position, Seat, Stall, WinRule};
pub(crate) use handicaps::Handicaps;
pub use ladder::ladder_rungs;
use ladder::{Ladder, building_score};
use ranking::{Ranking, Scored};
pub use settings::LevelSettings;

use crate::restraint::Restraint;
use crate::{Habit, HabitCounter, HabitSettings, Limits, Player, Restriction, Rng, SearchInfo, guests};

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
    /// The weight of each habit, in the unit of scores.
    points: [i32; Habit::COUNT],
    /// `None` for a level that has only its own gain and reply.
    counter: Option<HabitCounter>,
    /// In the unit of scores. It is `None` for a level, whose chance is its slips.
    temperature: Option<f64>,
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

/// The weights in the unit of scores. What is not itself a distance is worth rows, as long as the level measures them.
fn points(game: &Game, settings: &LevelSettings) -> [i32; Habit::COUNT] {
    let (home, goal) = (game.home_corner(Seat::O), game.goal_corner(Seat::O));
    let row = f64::from(settings.distance.between(game, Seat::O, home, goal)) / f64::from(game.row(Seat::O, goal));
    let unit = |habit: Habit| if habit == Habit::Gain || habit.looks_ahead() { STEP.into() } else { row };
    Habit::ALL.map(|habit| (settings.weights()[habit] * unit(habit)).round() as i32)
}

impl Level {
    pub(crate) fn new(game: &Game, settings: LevelSettings) -> Level {
        let views = game.seats().map(|seat| View::new(game, &settings, seat)).collect();
        let restraint = Restraint::new(settings.hold, settings.hold_turns);
        Level {
            game: game.clone(),
            is_handicapped: !settings.handicaps.are_off(),
            points: points(game, &settings),
            counter: settings.habits.map(|_| HabitCounter::new(game)),
            temperature: None,
            settings,
            restraint,
            views,
            moves: MoveList::new(),
            ranking: Ranking::default(),
            nodes: 0,
        }
    }

    /// A level that measures in rows, and draws its move where another would slip.
    pub(crate) fn of_habits(game: &Game, settings: &HabitSettings) -> Level {
        let HabitSettings { weights, look, temperature, handicaps } = settings.clone();
        let settings = LevelSettings { candidates: look, habits: Some(weights), handicaps, ..LevelSettings::default() };
        let mut level = Level::new(game, settings);
        let counter = level.counter.as_ref().expect("it has habits");
        level
            .views
            .iter_mut()
            .zip(game.seats())
            .for_each(|(view, seat)| view.distances = counter.rows_left(seat).clone());
        Level { temperature: Some(temperature * f64::from(STEP)), ..level }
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

    /// Weighs each move's gain, and adds what the habits that need no looking ahead count.
    fn add_habits(&mut self, position: &Position) {
        let Some(turn) = self.counter.as_ref().map(|counter| counter.turn(position)) else { return };
        let [per_gain, others @ ..] = self.points;
        for Scored { score, chosen } in &mut self.ranking.0 {
            let [_, counts @ ..] = turn.counts(*chosen);
            let extra: i32 = others.iter().zip(counts).map(|(points, count)| points * count).sum();
            *score = *score * per_gain / STEP + extra;
        }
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
            let is_seen = self.settings.handicaps.sight(&self.game, position, rng);
            self.ranking.prefer(|scored| is_seen(scored.chosen));
        }
        if !self.settings.jumps {
            self.ranking.prefer(|scored| !scored.chosen.is_jump());
        }
        if self.settings.endgame {
            // Moves that gain nothing would let two careful players wait for each other for ever.
            match self.counter.as_ref().filter(|_| self.temperature.is_some() && !self.is_filling(position)) {
                Some(counter) => {
                    let turn = counter.turn(position);
                    self.ranking.prefer(|scored| turn.makes_headway(scored.chosen));
                }
                None => self.ranking.prefer(|scored| scored.score > 0),
            }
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

    /// Whether it has begun to pair its last pieces with the open cells of its goal.
    fn is_filling(&self, position: &Position) -> bool {
        let endgame = self.views[position.mover().index()].endgame.as_ref();
        endgame.is_some_and(|endgame| endgame.has_begun(position.army(position.mover())))
    }

    fn lets_out(&self, position: &Position) -> bool {
        self.settings.let_out == Some(true) && guests::may_be_walled_in(&self.game, position)
    }

    fn must_leave_home(&self, position: &Position) -> bool {
        let (army, home) = (position.army(position.mover()), self.game.home(position.mover()));
        // A level runs at the first stranger. Habits bring the last pieces out in better order, so they get more time.
        let too_many = if self.temperature.is_some() { home.len().div_ceil(2) } else { 1 };
        let strangers_arrive = (home & (position.occupied() - army)).len() >= too_many;
        (strangers_arrive || self.game.rules().home_limit.is_some()) && !(home & army).is_empty()
    }

    /// Whether the best move is simply one that gains most, so that the others need not be listed.
    fn wants_greatest_gain(&self, position: &Position) -> bool {
        let View { endgame, ladder, .. } = &self.views[position.mover().index()];
        let is_restrained = self.restraint.in_force(&self.game, position) > 0;
        let has_style = !self.settings.jumps || self.is_handicapped || is_restrained || ladder.is_some();
        let takes_care = endgame.is_some() && (self.is_filling(position) || self.must_leave_home(position));
        self.settings.candidates <= 1 && self.counter.is_none() && !self.lets_out(position) && !has_style && !takes_care
    }

    /// Out of line, which keeps the way to the move that gains most short.
    #[inline(never)]
    fn choose_by_ranking(&mut self, position: &Position, slips: bool, rng: &mut Rng) -> Move {
        self.score_moves(position);
        self.choose_among_scored(position, slips, rng)
    }

    fn choose_among_scored(&mut self, position: &Position, slips: bool, rng: &mut Rng) -> Move {
        self.narrow(position, rng);
        self.add_habits(position);
        if slips {
            self.ranking.keep_best(self.settings.pool.into(), rng);
            return self.ranking.any(rng);
        }
        if self.looks_ahead() {
            self.ranking.keep_best(self.settings.candidates.into(), rng);
            self.look_again(position);
        }
        match self.temperature {
            Some(temperature) if temperature > 0.0 => self.ranking.draw(temperature, rng),
            _ => self.ranking.best(rng),
        }
    }

    fn looks_ahead(&self) -> bool {
        let has_cause = self.points[Habit::Reply as usize] != 0 || self.points[Habit::Setup as usize] != 0;
        self.settings.candidates > 1 && has_cause
    }

    /// Adds to each move's score what the next player's best answer and its own best next move count for.
    fn look_again(&mut self, position: &Position) {
        let [per_reply, per_setup] = [Habit::Reply, Habit::Setup].map(|habit| self.points[habit as usize]);
        for scored in &mut self.ranking.0 {
            let mut best_gain = |next: &Position| {
                self.nodes += 1;
                self.game.best_gain(next, &self.views[next.mover().index()].distances, &mut self.moves)
            };
            let after = self.game.after(position, scored.chosen);
            let Some(reply) = best_gain(&after) else {
                // A move with no answer has ended the game; it is taken only if it ends it in one's favour.
                let winner = self.game.result(&after).and_then(|end| end.winner());
                let has_won = winner.is_some_and(|winner| self.game.are_allied(winner, position.mover()));
                scored.score = if has_won { i32::MAX } else { i32::MIN };
                continue;
            };
            scored.score += per_reply * reply / STEP;
            if per_setup != 0 {
                let mut again = *position;
                self.game.play_alone(&mut again, scored.chosen);
                scored.score += per_setup * best_gain(&again).unwrap_or(0) / STEP;
                // A ladder for the partner is worth as much as one's own.
                if self.game.rules().teams {
                    (0..self.game.sides()).for_each(|_| self.game.play(&mut again, Move::PASS));
                    scored.score += per_setup * best_gain(&again).unwrap_or(0) / STEP;
                }
            }
        }
    }

    /// A step or a single jump that wins, which nobody would overlook.
    #[inline]
    fn plain_win(&mut self, position: &Position) -> Option<Move> {
        let seat = position.mover();
        let filling = if self.game.rules().win == WinRule::Own { position.army(seat) } else { position.occupied() };
        if (self.game.goal(seat) - filling).len() > 1 || self.settings.take_win != Some(true) {
            return None;
        }
        self.restraint.list_moves(&self.game, position, &mut self.moves);
        self.moves.iter().find(|&chosen| is_plain_win(&self.game, position, chosen))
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
        if let Some(win) = self.plain_win(position) {
            return win;
        }
        let slips = self.settings.slip > 0.0 && rng.chance(self.settings.slip);
        if !slips && self.wants_greatest_gain(position) {
            let distances = &self.views[position.mover().index()].distances;
            return self.game.best_move(position, distances, rng.bits(), &mut self.moves).unwrap_or(Move::PASS);
        }
        self.choose_by_ranking(position, slips, rng)
    }

    fn think_in(&mut self, state: &GameState, rng: &mut Rng, _: &Limits, _: &mut dyn FnMut(&SearchInfo)) -> Move {
        let position = state.position();
        let chosen = self.choose(position, rng);
        if !state.looks_back() || state.stall(&self.game, chosen) == Stall::None {
            return chosen;
        }
        self.score_moves(position);
        let least = self.ranking.0.iter().map(|scored| state.stall(&self.game, scored.chosen)).min();
        if least == Some(state.stall(&self.game, chosen))
            || self.game.has_finished(&self.game.after(position, chosen), position.mover())
        {
            return chosen;
        }
        self.ranking.prefer(|scored| Some(state.stall(&self.game, scored.chosen)) == least);
        self.choose_among_scored(position, false, rng)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Whether a legal move wins, or fills the goal of a team's seat, and is a step or a single jump.
pub fn is_plain_win(game: &Game, position: &Position, chosen: Move) -> bool {
    let wins = game.has_finished(&game.after(position, chosen), position.mover());
    wins && game.route(position, chosen).is_some_and(|route| route.len() == 2)
}
