//! The shortest transfer of a lone army, by bidirectional breadth-first search for each length in turn.
//!
//! A move is dropped only when the [relaxed game](profile) shows that it cannot lie on a line of the length in hand.
//! Its direction never matters: shortest lines do move backwards.

mod profile;
mod side;

use halma_rules::{Assumption, Cells, Game, Move, MoveList, Position, Seat};

use super::packing::{Packer, SMALL_BOARD};
use super::{Bounds, Halt, Unprovable, assume};
use crate::Control;
use crate::beam::{self, turned};
use profile::{Distances, Profile, Relaxation};
use side::Side;

/// The most profiles in a table of distances. Ten pieces on the star fit; past that a table bounds less sharply.
const MAX_PROFILES: usize = 3_500_000;
/// The tables of distances that exist at once.
const TABLES: usize = 3;

/// Proves the fewest moves in which the army of a [solo](Game::solo) game fills its goal.
///
/// The beam search runs first. Its line spares the last and largest search, as only shorter lengths are then in doubt.
pub fn shortest_transfer(
    game: &Game,
    start: &Position,
    settings: &beam::Settings,
    control: &Control,
) -> Result<Bounds, Unprovable> {
    let (army, goal) = (start.army(Seat::O), game.goal(Seat::O));
    assume(game, Assumption::Reversible, "every move can be undone")?;
    assume(game, Assumption::Unrestricted, "every step and chain is legal")?;
    assume(game, Assumption::Memoryless, "it does not matter how a position came about")?;
    if game.seats().len() != 1 {
        return Err(Unprovable::Seats { needed: 1, found: game.seats().len() });
    }
    if army.len() != goal.len() {
        return Err(Unprovable::Army { pieces: army.len(), goal: goal.len() });
    }
    let settings = beam::Settings { width: control.bound().map_or(settings.width, |_| Some(1)), ..*settings };
    let beam::Found { moves, lower_bound, .. } = beam::transfer(game, start, &settings, control);
    let lower_bound = lower_bound.map(|bound| bound.max(control.checkpoint().lower_bound));
    Ok(tighten(game, army, settings.jumps_only, Bounds { moves, lower_bound, out_of_memory: false }, control))
}

pub(super) fn tighten(game: &Game, army: Cells, jumps_only: bool, mut bounds: Bounds, control: &Control) -> Bounds {
    let ending = match game.board().cells().len() <= SMALL_BOARD {
        true => Problem::<2>::new(game, army, jumps_only, control).tighten(&mut bounds),
        false => Problem::<4>::new(game, army, jumps_only, control).tighten(&mut bounds),
    };
    Bounds { out_of_memory: ending == Err(Halt::OutOfMemory), ..bounds }
}

enum Finding {
    Line(Vec<Move>),
    NoneOfThisLength,
    NoneAtAll,
}

struct Problem<'a, const WORDS: usize> {
    game: &'a Game,
    start: Cells,
    goal: Cells,
    jumps_only: bool,
    relaxation: Relaxation,
    packer: Packer<WORDS>,
    /// The most profiles in one table.
    table_room: usize,
    control: &'a Control,
}

impl<'a, const WORDS: usize> Problem<'a, WORDS> {
    fn new(game: &'a Game, start: Cells, jumps_only: bool, control: &'a Control) -> Self {
        let goal = game.goal(Seat::O);
        let (relaxation, packer) = (Relaxation::new(game, jumps_only), Packer::new(game, &[start, goal]));
        let table_room = MAX_PROFILES.min(control.memory() / 2 / TABLES / Distances::ENTRY_BYTES);
        Problem { game, start, goal, jumps_only, relaxation, packer, table_room, control }
    }

    fn each_move(&self, army: Cells, list: &mut MoveList, mut visit: impl FnMut(Move)) {
        let game = self.game;
        let is_allowed = |chosen: &Move| chosen.is_jump() || !self.jumps_only && !chosen.is_pass();
        if army == self.goal {
            // A finished game has no moves, so those that undo a last move are taken from the start and turned round.
            game.list_moves(&game.start(), list);
            let turn = |Move { from, to }| Move { from: turned(game, from), to: turned(game, to) };
            return list.iter().filter(is_allowed).map(turn).for_each(visit);
        }
        let position = game.set_up(army.iter().map(|cell| (cell, Seat::O)), Seat::O).expect("an army fits its board");
        game.list_moves(&position, list);
        list.iter().filter(is_allowed).for_each(&mut visit);
    }

    /// Raises the lower bound one length at a time, until a line meets it.
    fn tighten(&self, bounds: &mut Bounds) -> Result<(), Halt> {
        let mut to_goal = Distances::new([self.relaxation.profile(self.goal)], &self.relaxation);
        while let Some(length) = bounds.lower_bound
            && bounds.moves.as_ref().is_none_or(|line| length < line.len())
            && self.control.bound().is_none_or(|enough| length < enough)
        {
            to_goal.grow((length, self.table_room), |_, _| true, self.control)?;
            match self.search(length, &to_goal)? {
                Finding::Line(moves) => bounds.moves = Some(moves),
                Finding::NoneOfThisLength => bounds.lower_bound = Some(length + 1),
                Finding::NoneAtAll => bounds.lower_bound = None,
            }
            bounds.save(self.control);
        }
        Ok(())
    }

    /// Looks for a line of exactly this length, given that none is shorter.
    fn search(&self, length: usize, to_goal: &Distances) -> Result<Finding, Halt> {
        let [first, last] = [self.start, self.goal].map(|army| self.relaxation.profile(army));
        let from_start = self.distances([first], length, to_goal)?;
        if to_goal.excludes(first) || from_start.excludes(last) {
            return Ok(Finding::NoneAtAll);
        }
        let mut sides = [Side::new(self, self.start), Side::new(self, self.goal)];
        // The side that moves on, the depth at which it aims, and its distances to the profiles that it may have there.
        let mut aim = match self.halfway(length, &from_start, to_goal) {
            Some(_) if self.control.should_stop() => return Err(Halt::Stopped),
            Some(profiles) => Some((0, length / 2, self.distances(profiles, length / 2, &from_start)?)),
            None => None,
        };
        let lead = aim.as_ref().map_or(0, |aim| aim.1);
        while sides[0].depth() + sides[1].depth() < length {
            let moving = usize::from(sides[0].depth() >= lead && sides[1].width() < sides[0].width());
            let still_holds = |aim: &(usize, usize, _)| aim.0 == moving && aim.1 > sides[moving].depth();
            let (_, depth, ahead) = match aim.take().filter(still_holds) {
                Some(held) => aim.insert(held),
                None => {
                    let (other, from_root) = (&sides[1 - moving], [&from_start, to_goal][moving]);
                    let depth = length - other.depth();
                    let mut ahead = Distances::new(other.profiles(), &self.relaxation);
                    let limits = (depth - sides[moving].depth() - 1, self.table_room);
                    let is_on_time = |profile, distance| from_root.at_least(profile) + distance <= depth;
                    ahead.grow(limits, is_on_time, self.control)?;
                    aim.insert((moving, depth, ahead))
                }
            };
            let held = sides[0].bytes + sides[1].bytes + TABLES * self.table_room * Distances::ENTRY_BYTES;
            let side = &mut sides[moving];
            let moves_left = *depth - side.depth() - 1;
            let room = self.control.memory().saturating_sub(held);
            side.advance(self, |profile| ahead.at_least(profile) <= moves_left, room)?;
            let (width, end) = (side.width(), ["start", "goal"][moving]);
            let depth = side.depth();
            self.control.report(&format!("trying {length} moves: {width} armies at {depth} from the {end}"));
            if width == 0 {
                // With nothing pruned, the side has seen all that it can reach, and all of it in fewer moves.
                return Ok(if side.is_pruned { Finding::NoneOfThisLength } else { Finding::NoneAtAll });
            }
        }
        let Some(meeting) = sides[0].meeting(&sides[1]) else { return Ok(Finding::NoneOfThisLength) };
        let [back, onward] = sides.map(|side| side.way_back(self, self.packer.unpack(meeting)));
        let outward = back.into_iter().rev().map(|Move { from, to }| Move { from: to, to: from });
        Ok(Finding::Line(outward.chain(onward).collect()))
    }

    /// Distances from some profiles, along the lines that get from them to the sources of `rest` in `length` moves.
    fn distances(
        &self,
        sources: impl IntoIterator<Item = Profile>,
        length: usize,
        rest: &Distances,
    ) -> Result<Distances<'_>, Halt> {
        let mut distances = Distances::new(sources, &self.relaxation);
        let is_on_time = |profile, distance| distance + rest.at_least(profile) <= length;
        distances.grow((length, self.table_room), is_on_time, self.control)?;
        Ok(distances)
    }

    /// The profiles that a line from home may be taken to have after `half = length / 2` moves.
    ///
    /// **Bound.** A line from home, played backwards and turned about the centre, is another such line. Its progress
    /// after `half` moves is what the first still lacks `half` moves before its end. So one of the two has made at
    /// least as much progress after `half` moves as it lacks `half` moves before its end, and only that one is sought.
    fn halfway(&self, length: usize, from_start: &Distances, to_goal: &Distances) -> Option<Vec<Profile>> {
        let (relaxation, half) = (&self.relaxation, length / 2);
        if self.start != self.game.home(Seat::O) || half == 0 {
            return None;
        }
        let ends: u32 = [self.start, self.goal].map(|army| relaxation.progress(relaxation.profile(army))).iter().sum();
        let leads = |&profile: &Profile| {
            let progress = relaxation.progress(profile);
            let fits = |later| to_goal.at_least(later) <= half && progress + relaxation.progress(later) >= ends;
            if length.is_multiple_of(2) {
                return fits(profile);
            }
            let mut any = false;
            relaxation.each_move(profile, |_, _, later| any = any || fits(later));
            any
        };
        Some(from_start.within(half)?.take_while(|_| !self.control.should_stop()).filter(leads).collect())
    }
}
