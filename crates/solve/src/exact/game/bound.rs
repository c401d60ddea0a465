//! Sound tests of whether a seat can still fill its goal in the plies that are left, however the other helps.

use halma_rules::{Cell, Cells, Game, Jump, Move, Seat};

/// The group of the cells from which a step enters the goal. Every other cell's group is its plane.
const DOORSTEP: usize = 4;

pub(super) struct Bound {
    pub(super) winner: Seat,
    pub(super) helper: Seat,
    pub(super) goal: Cells,
    groups: [u8; Cell::COUNT],
    /// The goal cells of each plane.
    room: [u8; 4],
    /// For each radius, the cells within that many steps of each cell. Empty with long jumps.
    balls: Vec<[Cells; Cell::COUNT]>,
    /// The hurdle and landing of each short jump from each cell.
    jumps: Vec<Vec<Jump>>,
}

/// The fewest moves of the winner's that can fill the goal, and the counts behind that figure.
///
/// **Bound.** Each piece outside needs a move that enters the goal. A plane with more pieces than goal cells must also
/// lose its surplus, and only a step takes a piece off its plane. A piece that takes one moves at least once more than
/// was counted for it, unless it now stands on the doorstep, where that step can be its entry.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub(super) moves: usize,
    outside: usize,
    pieces: [u8; 5],
}

impl Bound {
    pub(super) fn new(game: &Game, winner: Seat) -> Bound {
        let (board, goal) = (game.board(), game.goal(winner));
        let (mut groups, mut room) = ([0; Cell::COUNT], [0; 4]);
        for cell in board.cells() {
            let is_doorstep = !goal.contains(cell) && board.neighbours(cell).any(|next| goal.contains(next));
            groups[cell.index()] = if is_doorstep { DOORSTEP } else { cell.plane() } as u8;
            room[cell.plane()] += u8::from(goal.contains(cell));
        }
        let ball = |radius| {
            let mut balls = [Cells::EMPTY; Cell::COUNT];
            for centre in board.cells() {
                let near = board.cells().iter().filter(|&cell| board.steps_between(centre, cell) <= radius);
                balls[centre.index()] = near.collect();
            }
            balls
        };
        let radii = if game.rules().long { 0 } else { 2 * board.rows().len() as u32 };
        let mut jumps = vec![Vec::new(); Cell::COUNT];
        for cell in board.cells() {
            jumps[cell.index()].extend(board.neighbours(cell).flat_map(|hurdle| game.jumps_from(cell, hurdle.into())));
        }
        let balls = (0..radii).map(ball).collect();
        Bound { winner, helper: game.seat_after(winner), goal, groups, room, balls, jumps }
    }

    fn group(&self, cell: Cell) -> usize {
        self.groups[cell.index()].into()
    }

    pub(super) fn need(&self, army: Cells) -> Need {
        let (mut pieces, outside) = ([0u8; 5], (army - self.goal).len());
        army.iter().for_each(|piece| pieces[self.group(piece)] += 1);
        let surplus = pieces.iter().zip(self.room).map(|(count, room)| usize::from(count.saturating_sub(room)));
        Need { moves: outside + surplus.sum::<usize>(), outside, pieces }
    }

    /// What [`Need::moves`] becomes with a move of the winner's.
    #[inline]
    pub(super) fn moves_after(&self, need: &Need, Move { from, to }: Move) -> usize {
        let (left, joined) = (self.group(from), self.group(to));
        let relieves = left != joined && left != DOORSTEP && need.pieces[left] > self.room[left];
        let crowds = left != joined && joined != DOORSTEP && need.pieces[joined] >= self.room[joined];
        let added = usize::from(self.goal.contains(from)) + usize::from(crowds);
        need.moves + added - usize::from(self.goal.contains(to)) - usize::from(relieves)
    }

    /// The cells on which a move of the helper's must end, if the winner is to need one move fewer after the next.
    /// `None` if this test cannot tell.
    ///
    /// **Bound.** With no surplus and nobody on the doorstep, only a chain into the goal lowers the need. If the pieces
    /// as they stand offer none, even with every landing taken as free, the chain must cross the piece that the helper
    /// moves. Up to the first such jump, and again after the last, it crosses only pieces that are there already.
    pub(super) fn bridges(&self, [army, others]: [Cells; 2], need: &Need) -> Option<Cells> {
        if self.balls.is_empty() || need.moves > need.outside || need.pieces[DOORSTEP] > 0 {
            return None;
        }
        let occupied = army | others;
        let flood = |sources: Cells| {
            let (mut reached, mut waiting, mut beside) = (sources, sources, [Cells::EMPTY; 4]);
            while !waiting.is_empty() {
                let mut landings = Cells::EMPTY;
                for cell in waiting {
                    for &Jump { hurdle, landing } in &self.jumps[cell.index()] {
                        beside[cell.plane()] = beside[cell.plane()] | hurdle.into();
                        landings = if occupied.contains(hurdle) { landings | landing.into() } else { landings };
                    }
                }
                (waiting, reached) = (landings - reached, reached | landings);
            }
            (reached, beside)
        };
        let ((outward, first), (inward, last)) = (flood(army - self.goal), flood(self.goal - army));
        (outward & inward).is_empty().then(|| (0..4).fold(Cells::EMPTY, |all, plane| all | first[plane] & last[plane]))
    }

    /// A test for the moves from a position, which fails only if the winner cannot have won `left` plies after one.
    /// The last ply is the winner's, so the move is the winner's if `left` is even.
    pub(super) fn filter(&self, [army, others]: [Cells; 2], need: Need, left: usize) -> impl Fn(Move) -> bool {
        let (is_winners, goal) = (left.is_multiple_of(2), self.goal);
        // **Bound.** Each of the helper's pieces in the goal needs a move of the helper's to leave it.
        let blockers = (others & goal).len();

        // **Bound.** Let `d` be the steps from the army to the nearest cell of the goal or piece of the helper's. A step
        // or a chain over one's own pieces ends next to a cell that one held. So while `d > 2`, no piece lands next to
        // one of the other side's to jump it, none enters the goal, and a ply lowers `d` by at most 1. The first entry
        // thus follows at least `d - 2` plies, and every other piece outside enters on a later turn of the winner's.
        // A move that enters the goal makes `d` 0, and one that leaves it only shortens the time to spare.
        let idle_plies = (left + 1).saturating_sub(2 * need.outside);
        let (moving, still) = if is_winners { (army, others | goal) } else { (others, army) };
        let around = |balls: &[Cells; Cell::COUNT]| still.iter().fold(Cells::EMPTY, |all, at| all | balls[at.index()]);
        let zone = self.balls.get(idle_plies + 2).map(around).filter(|&zone| is_winners || (zone & goal).is_empty());

        move |chosen| {
            let (needed, blockers) = match is_winners {
                true => (self.moves_after(&need, chosen), blockers),
                false => {
                    let (enters, leaves) = (goal.contains(chosen.to), goal.contains(chosen.from));
                    (need.moves, blockers + usize::from(enters) - usize::from(leaves))
                }
            };
            let is_near = |zone| !((moving ^ chosen.from.into() ^ chosen.to.into()) & zone).is_empty();
            needed <= left.div_ceil(2) && blockers <= left / 2 && zone.is_none_or(is_near)
        }
    }
}
