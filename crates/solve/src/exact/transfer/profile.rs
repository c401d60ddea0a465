//! A relaxation of the lone army's game that is small enough to search first.
//!
//! A cell's *level* is its distance along the line of travel, and an army's *profile* is its number of pieces on each
//! level. In the relaxed game a piece may step between two levels if some step of the board does, and may jump from one
//! level to another if some jump of the board does and another piece is anywhere on the level of that jump's hurdle.
//!
//! **Bound.** Every real move is thus a relaxed move between the two profiles, so no real line is shorter than the
//! distance between the profiles of its ends. Relaxed moves can be undone, like real ones, so it holds both ways.

use foldhash::HashMap;
use halma_rules::{Cell, Cells, Game, Seat};
use rayon::prelude::*;

use crate::Control;
use crate::exact::{Halt, go_on};

/// The counts of all levels, each in as many bits as a full level needs: 103 on the largest board.
pub(super) type Profile = u128;

/// Above the levels of any board.
pub(super) const LEVELS: usize = 32;

#[derive(Clone, Default)]
struct Level {
    cells: u32,
    shift: u32,
    /// The levels that a step reaches, as bits.
    steps: u32,
    /// For each jump, the levels of its hurdle and its landing, as bits.
    jumps: Vec<(u32, u32)>,
}

impl Level {
    fn width(&self) -> u32 {
        self.cells.ilog2() + 1
    }

    fn count(&self, profile: Profile) -> u32 {
        (profile >> self.shift) as u32 & ((1 << self.width()) - 1)
    }
}

pub(super) struct Relaxation {
    level_of: [u8; Cell::COUNT],
    levels: Vec<Level>,
    /// The most levels by which a move can end beyond all other pieces.
    stride: usize,
}

impl Relaxation {
    pub(super) fn new(game: &Game, jumps_only: bool) -> Relaxation {
        let board = game.board();
        let mut level_of = [0; Cell::COUNT];
        for cell in board.cells() {
            let (along, across) = game.offset(Seat::O, cell);
            level_of[cell.index()] = (along + across) as u8;
        }
        let bit = |cell: Cell| 1 << level_of[cell.index()];
        let mut levels = vec![Level::default(); usize::from(level_of[game.goal_corner(Seat::O).index()]) + 1];
        for cell in board.cells() {
            let level = &mut levels[usize::from(level_of[cell.index()])];
            level.cells += 1;
            board.neighbours(cell).filter(|_| !jumps_only).for_each(|next| level.steps |= bit(next));
            let jumps = board.cells().iter().flat_map(|hurdle| game.jumps_from(cell, hurdle.into()));
            level.jumps.extend(jumps.map(|jump| (bit(jump.hurdle), bit(jump.landing))));
        }
        let mut shift = 0;
        for level in &mut levels {
            level.jumps.sort_unstable();
            level.jumps.dedup();
            level.shift = shift;
            shift += level.width();
        }
        let climb = |cell: Cell| {
            board.neighbours(cell).map(move |next| level_of[next.index()].abs_diff(level_of[cell.index()]))
        };
        let step = board.cells().iter().flat_map(climb).max().map_or(1, usize::from);
        Relaxation { level_of, levels, stride: if game.rules().long { LEVELS } else { step } }
    }

    pub(super) fn level(&self, cell: Cell) -> usize {
        self.level_of[cell.index()].into()
    }

    pub(super) fn profile(&self, army: Cells) -> Profile {
        army.iter().map(|cell| 1 << self.levels[self.level(cell)].shift).sum()
    }

    /// The sum of the pieces' levels.
    pub(super) fn progress(&self, profile: Profile) -> u32 {
        (0..).zip(&self.levels).map(|(number, level)| number * level.count(profile)).sum()
    }

    /// A lower bound on the moves between two profiles, with no search.
    ///
    /// **Bound.** A step or a short jump ends beside a cell that was held, so a move takes the front on by at most one
    /// stride. To have more pieces at or beyond some level, an army must first bring its front within a stride of it,
    /// and then move each of them there. The same holds the other way along the board, and backwards in time.
    fn least_moves(&self, ends: [Profile; 2]) -> usize {
        let counts = ends.map(|profile| -> [i32; LEVELS] {
            std::array::from_fn(|number| self.levels.get(number).map_or(0, |level| level.count(profile) as i32))
        });
        let toward_level_0 = |from: &[i32; LEVELS], to: &[i32; LEVELS]| {
            let front = from.iter().position(|&count| count > 0).unwrap_or(0);
            let mut lacking = 0;
            let needed = (0..LEVELS).map(|level| {
                lacking += to[level] - from[level];
                let approach = front.saturating_sub(level + 1) / self.stride;
                if lacking > 0 { approach + lacking as usize } else { 0 }
            });
            needed.max().unwrap_or(0)
        };
        let mut reversed = counts;
        reversed.iter_mut().for_each(|counts| counts.reverse());
        [counts, reversed].iter().map(|[a, b]| toward_level_0(a, b).max(toward_level_0(b, a))).max().unwrap_or(0)
    }

    /// Calls `visit` with the two levels of each relaxed move and the profile after it.
    pub(super) fn each_move(&self, profile: Profile, mut visit: impl FnMut(usize, usize, Profile)) {
        let (mut occupied, mut single, mut full) = (0u32, 0u32, 0u32);
        for (number, level) in self.levels.iter().enumerate() {
            let count = level.count(profile);
            occupied |= u32::from(count > 0) << number;
            single |= u32::from(count == 1) << number;
            full |= u32::from(count == level.cells) << number;
        }
        for from in bits(occupied) {
            let here = 1 << from;
            let (hurdles, open) = (occupied & !(single & here), !full | here);
            let (mut reached, mut waiting) = (0, here);
            while waiting != 0 {
                let jumps = bits(waiting).flat_map(|level| &self.levels[level].jumps);
                let landings = jumps.filter(|jump| jump.0 & hurdles != 0).fold(0, |all, jump| all | jump.1);
                waiting = landings & open & !reached;
                reached |= waiting;
            }
            let lifted = profile - (1 << self.levels[from].shift);
            for to in bits(reached | self.levels[from].steps & open) {
                visit(from, to, lifted + (1 << self.levels[to].shift));
            }
        }
    }
}

fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Relaxed distances from a set of profiles, by a breadth-first search that may be left unfinished.
pub(super) struct Distances<'a> {
    relaxation: &'a Relaxation,
    only_source: Option<Profile>,
    known: HashMap<Profile, u16>,
    frontier: Vec<Profile>,
    /// Every profile this near is known, except those that the search was told to leave out.
    radius: usize,
    has_left_out: bool,
}

impl<'a> Distances<'a> {
    /// What an entry can take, with the slack of its table while that grows.
    pub(super) const ENTRY_BYTES: usize = 128;

    pub(super) fn new(sources: impl IntoIterator<Item = Profile>, relaxation: &'a Relaxation) -> Distances<'a> {
        let frontier: Vec<Profile> = sources.into_iter().collect();
        Distances {
            relaxation,
            only_source: frontier.first().copied().filter(|_| frontier.len() == 1),
            known: frontier.iter().map(|&source| (source, 0)).collect(),
            frontier,
            radius: 0,
            has_left_out: false,
        }
    }

    /// Searches out to a radius, or until the table has `room` entries. It leaves out a profile that is not `wanted`
    /// at its distance, and so bounds only those lines that pass through wanted profiles alone.
    pub(super) fn grow(
        &mut self,
        (radius, room): (usize, usize),
        wanted: impl Fn(Profile, usize) -> bool,
        control: &Control,
    ) -> Result<(), Halt> {
        while self.radius < radius && self.known.len() < room {
            let (distance, mut next) = (self.radius + 1, Vec::new());
            for batch in self.frontier.chunks(1 << 12) {
                go_on(control)?;
                if self.known.len() >= room {
                    return Ok(());
                }
                let unseen = |mut found: Vec<Profile>, &profile: &Profile| {
                    self.relaxation.each_move(profile, |_, _, child| {
                        if !self.known.contains_key(&child) {
                            found.push(child);
                        }
                    });
                    found
                };
                let found: Vec<Vec<Profile>> = batch.par_iter().with_min_len(256).fold(Vec::new, unseen).collect();
                for child in found.into_iter().flatten() {
                    if !wanted(child, distance) {
                        self.has_left_out = true;
                    } else if self.known.insert(child, distance as u16).is_none() {
                        next.push(child);
                    }
                }
            }
            (self.frontier, self.radius) = (next, distance);
        }
        Ok(())
    }

    /// A lower bound on the moves between a profile and the sources.
    pub(super) fn at_least(&self, profile: Profile) -> usize {
        let counted = |source| self.relaxation.least_moves([source, profile]);
        let beyond = || (self.radius + 1).max(self.only_source.map_or(0, counted));
        self.known.get(&profile).map_or_else(beyond, |&distance| distance.into())
    }

    /// Whether the search has seen all that its sources can reach, and this profile is not among it.
    pub(super) fn excludes(&self, profile: Profile) -> bool {
        self.frontier.is_empty() && !self.has_left_out && !self.known.contains_key(&profile)
    }

    /// The profiles within a distance, if the search has come that far.
    pub(super) fn within(&self, distance: usize) -> Option<impl Iterator<Item = Profile>> {
        let near = self.known.iter().filter(move |&(_, &known)| usize::from(known) <= distance);
        (distance <= self.radius).then(|| near.map(|(&profile, _)| profile))
    }
}
