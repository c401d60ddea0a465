//! One game of self-play, played on until every army has arrived.

use std::sync::Arc;

use halma_rules::{Game, GameEnd, Move, MoveList, Position, Seat};

use crate::level::Level;
use crate::master::evaluator::Evaluator;
use crate::master::odds::Standing;
use crate::master::{Master, MasterSettings};
use crate::{LevelSettings, Limits, Player, Rng, Score};

/// The share of moves that are drawn by lot, so that the weights also meet positions that good play avoids.
const EXPLORATION: f64 = 0.07;
/// Most of those are among this many of the best, since a search spends its time there too.
const PLAUSIBLE: usize = 8;
const WILD_SHARE: f64 = 0.12;
const MOST_OPENING_MOVES: usize = 4;
/// The share of games against another player: with two seats, and in a crowd, where copies of one player would learn
/// to build ladders for each other.
const SPARRING: [f64; 2] = [0.2, 0.6];

pub(super) struct Ply {
    pub(super) position: Position,
    pub(super) played: Move,
    /// The move that the search chose, if there was one.
    pub(super) best: Option<Move>,
    /// What the search made of the position, if there was one.
    pub(super) standing: Option<Standing>,
    /// Whether the search saw the end, so that its lead means nothing.
    pub(super) is_decided: bool,
}

pub(super) struct PlayedOut {
    pub(super) plies: Vec<Ply>,
    /// The seats that arrived, in order, each with the index of the ply that brought it home.
    pub(super) arrivals: Vec<(Seat, usize)>,
    /// In a crowd, the one seat that is learned from, if levels have the others.
    pub(super) pupil: Option<Seat>,
}

impl PlayedOut {
    /// Each opinion up to the first arrival, with whether its seat then won.
    pub(super) fn standings(&self) -> Vec<(Standing, bool)> {
        let Some(&(winner, last)) = self.arrivals.first() else { return Vec::new() };
        let open = self.plies[..last].iter().filter(|ply| !ply.is_decided);
        open.filter_map(|ply| Some((ply.standing?, ply.position.mover() == winner))).collect()
    }
}

pub(super) struct SelfPlay<'a> {
    game: &'a Game,
    master: Master,
    older: Vec<Master>,
    level: Level,
    moves: MoveList,
    pub(super) limits: Limits,
}

impl<'a> SelfPlay<'a> {
    /// Its lists of moves are large, so this and `play` keep them out of the thread pool's recursive stack frames.
    #[inline(never)]
    pub(super) fn new(
        game: &'a Game,
        current: &Arc<Evaluator>,
        older: &[Arc<Evaluator>],
        nodes: u64,
    ) -> Box<SelfPlay<'a>> {
        let settings = MasterSettings { nodes: Some(nodes), ..MasterSettings::default() };
        let master = |evaluator: &Arc<Evaluator>| Master::with_evaluator(game, settings.clone(), evaluator.clone());
        let level = Level::new(game, LevelSettings { candidates: 12, ..LevelSettings::stand_in() });
        Box::new(SelfPlay {
            game,
            master: master(current),
            older: older.iter().map(master).collect(),
            level,
            moves: MoveList::new(),
            limits: Limits::default(),
        })
    }

    /// An army that has arrived leaves the board, so that the others can too. Without `explores`, the game is played in
    /// earnest after its opening, and ends with its winner.
    #[inline(never)]
    pub(super) fn play(&mut self, explores: bool, rng: &mut Rng) -> PlayedOut {
        let (game, seats) = (self.game, self.game.seats().len());
        let is_sparring = explores && seats > 1 && rng.chance(SPARRING[usize::from(seats > 2)]);
        let own_seat = game.seats().nth(rng.below(seats)).filter(|_| is_sparring);
        let older = rng.below(self.older.len() * 3 / 2 + 1);
        let partner: &mut dyn Player = match self.older.get_mut(older).filter(|_| seats == 2) {
            Some(older) => older,
            None => &mut self.level,
        };
        partner.new_game();
        self.master.new_game();
        let mut game_so_far =
            PlayedOut { plies: Vec::new(), arrivals: Vec::new(), pupil: own_seat.filter(|_| seats > 2) };
        let PlayedOut { plies, arrivals, pupil } = &mut game_so_far;

        let (mut position, opening) = (game.start(), rng.below(MOST_OPENING_MOVES * seats + 1));
        for turn in 0..seats * (60 + 10 * game.home(Seat::O).len()) {
            let mover = position.mover();
            if position.army(mover).is_empty() {
                game.play(&mut position, Move::PASS);
                continue;
            }
            let mut ply = Ply { position, played: Move::PASS, best: None, standing: None, is_decided: false };
            if pupil.is_none_or(|pupil| pupil == mover) {
                let best = self.master.think(&position, rng, &self.limits, &mut |info| {
                    (ply.standing, ply.is_decided) = (Some(info.standing), matches!(info.score, Score::End(_)));
                });
                let is_wild = turn < opening || explores && rng.chance(EXPLORATION * WILD_SHARE);
                ply.played = if is_wild {
                    game.list_moves(&position, &mut self.moves);
                    self.moves.get(rng.below(self.moves.len())).unwrap_or(best)
                } else if explores && rng.chance(EXPLORATION) {
                    let ranking = &self.master.ranking;
                    ranking.get(rng.below(ranking.len().min(PLAUSIBLE))).copied().unwrap_or(best)
                } else if own_seat.is_some_and(|own| own != mover) {
                    partner.choose(&position, rng)
                } else {
                    best
                };
                ply.best = Some(best);
            } else {
                ply.played = partner.choose(&position, rng);
            }
            game.play(&mut position, ply.played);
            plies.push(ply);

            while let Some(end) = game.result(&position) {
                let GameEnd::Won(arrived) = end else { return game_so_far };
                arrivals.push((arrived, plies.len() - 1));
                if !explores || arrivals.len() == seats || *pupil == Some(arrived) {
                    return game_so_far;
                }
                let staying = game.seats().filter(|&seat| seat != arrived);
                let pieces = staying.flat_map(|seat| position.army(seat).iter().map(move |cell| (cell, seat)));
                position = game.set_up(pieces, position.mover()).expect("these pieces stood on this board");
            }
        }
        game_so_far
    }
}
