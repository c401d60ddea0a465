//! Moves on one word, forwards and backwards, for the seat whose home is at `a1`.

use halma_rules::{Cell, Move, Seat, WinRule};

use crate::Value;
use crate::grid::{Bits, Grid, MAX_CELLS, cells};

/// For each cell, a set of cells.
type Targets = [Bits; MAX_CELLS];

/// A direction, as a rotation of the word.
#[derive(Clone, Copy, Default)]
struct Direction {
    turn: u32,
    /// The cells on which a short jump in this direction can land.
    landings: Bits,
}

pub(crate) struct Generator {
    directions: [Direction; 8],
    neighbours: Targets,
    /// With long jumps, the lines of cells that lead away from each cell.
    rays: Option<Vec<Vec<Vec<Bits>>>>,
    /// Where the rule options let a piece end.
    permitted: Targets,
    /// The kinds of move that must be made if they can, the most pressing first.
    duties: Vec<Targets>,
    /// The cells from which such moves start.
    duty_bound: Bits,
    home: Bits,
    goal: Bits,
    win: WinRule,
}

impl Generator {
    pub(crate) fn new(grid: &Grid) -> Generator {
        let (game, board, rules) = (&grid.game, grid.game.board(), grid.game.rules());
        let (home, goal) = (game.home(Seat::O), game.goal(Seat::O));
        let mut directions = [Direction::default(); 8];
        let mut rays = vec![Vec::new(); MAX_CELLS];
        for cell in board.cells() {
            for (index, direction) in directions.iter_mut().enumerate().take(board.directions()) {
                let line = std::iter::successors(Some(cell), |&cell| board.neighbour(cell, index));
                let line: Vec<usize> = line.map(|cell| grid.number(cell)).collect();
                if let [from, over, to, ..] = line[..] {
                    direction.turn = ((MAX_CELLS + over - from) % MAX_CELLS) as u32;
                    direction.landings |= 1 << to;
                }
                rays[line[0]].push(line[1..].iter().map(|cell| 1 << cell).collect());
            }
        }
        let targets = |holds: &dyn Fn(Cell, Cell) -> bool| {
            let mut targets = [0; MAX_CELLS];
            for from in board.cells() {
                targets[grid.number(from)] = grid.bits(board.cells().iter().filter(|&to| holds(from, to)).collect());
            }
            targets
        };
        let rank = |from, to| game.precedence(Seat::O, Move { from, to }).filter(|_| from != to);
        let ranks = board.cells().iter().flat_map(|from| board.cells().iter().filter_map(move |to| rank(from, to)));
        let duties = (1..=ranks.max().unwrap_or(0)).rev().map(|duty| targets(&|from, to| rank(from, to) == Some(duty)));
        let is_bound = |&from: &Cell| board.cells().iter().any(|to| rank(from, to) > Some(0));
        Generator {
            directions,
            neighbours: targets(&|from, to| board.neighbours(from).any(|cell| cell == to)),
            rays: rules.long.then_some(rays),
            permitted: targets(&|from, to| rank(from, to).is_some()),
            duties: duties.collect(),
            duty_bound: grid.bits(board.cells().iter().filter(is_bound).collect()),
            home: grid.bits(home),
            goal: grid.bits(goal),
            win: rules.win,
        }
    }

    /// The value of a finished game.
    #[inline]
    pub(crate) fn ending(&self, mover: Bits, waiting: Bits) -> Option<Value> {
        let fills = |army: Bits, goal: Bits| match self.win {
            WinRule::Filled => goal & !(mover | waiting) == 0 && goal & army != 0,
            _ => goal & !army == 0,
        };
        if fills(mover, self.goal) { Some(Value::Win(0)) } else { fills(waiting, self.home).then_some(Value::Loss(0)) }
    }

    /// The number of moves, a pass included.
    #[inline]
    pub(crate) fn count(&self, mover: Bits, waiting: Bits) -> u32 {
        let (allowed, field) = (self.allowed(mover, waiting), self.field(mover | waiting));
        cells(mover).map(|from| (field.reach(from) & allowed[from]).count_ones()).sum::<u32>().max(1)
    }

    /// Visits each army from which one move, or a pass, gives `moved`.
    ///
    /// Every step and chain can be run backwards; only the rule options tell the two ways apart.
    #[inline]
    pub(crate) fn undo(&self, moved: Bits, waiting: Bits, mut visit: impl FnMut(Bits)) {
        let field = self.field(moved | waiting);
        let mut can_move = false;
        for to in cells(moved) {
            let reach = field.reach(to);
            can_move |= reach & self.permitted[to] != 0;
            for from in cells(reach) {
                let before = moved ^ (1 << to | 1 << from);
                if self.allowed(before, waiting)[from] >> to & 1 == 1 {
                    visit(before);
                }
            }
        }
        if !can_move {
            visit(moved);
        }
    }

    /// Where each piece may end in this position, if it can get there.
    #[inline]
    fn allowed(&self, mover: Bits, waiting: Bits) -> &Targets {
        if mover & self.duty_bound == 0 { &self.permitted } else { self.duty(mover, waiting) }
    }

    fn duty(&self, mover: Bits, waiting: Bits) -> &Targets {
        let field = self.field(mover | waiting);
        let is_possible =
            |duty: &&Targets| cells(mover & self.duty_bound).any(|from| field.reach(from) & duty[from] != 0);
        self.duties.iter().find(is_possible).unwrap_or(&self.permitted)
    }

    #[inline]
    fn field(&self, occupied: Bits) -> Field<'_> {
        let landings = self.directions.map(|way| occupied.rotate_left(way.turn) & way.landings & !occupied);
        Field { generator: self, occupied, landings }
    }
}

/// The occupied cells, ready for the moves of any piece among them.
struct Field<'a> {
    generator: &'a Generator,
    occupied: Bits,
    /// By direction, the empty cells right behind a piece. A short chain keeps to one parity class, so it never
    /// passes over its own start, and these serve every piece.
    landings: [Bits; 8],
}

impl Field<'_> {
    /// The ends of a piece's steps and chains, before any rule option takes some away.
    #[inline]
    fn reach(&self, from: usize) -> Bits {
        let (mut seen, mut fresh): (Bits, Bits) = (0, 1 << from);
        while fresh != 0 {
            seen |= fresh;
            fresh = !seen
                & match &self.generator.rays {
                    None => self.short_jumps(fresh),
                    Some(rays) => long_jumps(rays, fresh, self.occupied ^ 1 << from),
                };
        }
        (seen | self.generator.neighbours[from]) & !self.occupied
    }

    #[inline]
    fn short_jumps(&self, starts: Bits) -> Bits {
        let ways = self.generator.directions.iter().zip(&self.landings);
        ways.fold(0, |ends, (way, landings)| ends | starts.rotate_left(2 * way.turn) & landings)
    }
}

fn long_jumps(rays: &[Vec<Vec<Bits>>], starts: Bits, occupied: Bits) -> Bits {
    let landing = |ray: &Vec<Bits>| {
        let hurdle = ray.iter().position(|cell| cell & occupied != 0)?;
        let beyond = ray.get(hurdle + 1..=2 * hurdle + 1)?;
        beyond.iter().all(|cell| cell & occupied == 0).then_some(beyond[hurdle])
    };
    cells(starts).flat_map(|start| &rays[start]).filter_map(landing).fold(0, |ends, end| ends | end)
}

#[cfg(test)]
mod tests {
    use halma_rules::{Game, MoveList};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const GAMES: [&str; 6] = ["grid:7:6:2-1", "grid:7:6:2", "halma8", "grid:8:4:3-1", "grid:4:6:3-2-1", "grid:2:8:1"];
    const FLAGS: [&str; 4] = ["--long", "--win filled", "--goal-lock", "--home-first"];

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn moves_agree_with_the_rules_both_ways(
            name in prop::sample::select(&GAMES[..]),
            flags in prop::sample::subsequence(&FLAGS[..], 0..=4),
            order in Just((0..MAX_CELLS).collect::<Vec<_>>()).prop_shuffle(),
            seat in prop::sample::select(&[Seat::O, Seat::X][..]),
        ) {
            let game = Game::new(name, flags.join(" ").parse().unwrap()).unwrap();
            let grid = Grid::new(&game).unwrap();
            let (generator, board) = (Generator::new(&grid), game.board().rows().collect::<Vec<_>>().concat());
            let shuffled = order.iter().filter_map(|&number| board.get(number).copied());
            let position = game.set_up(shuffled.zip([Seat::O, Seat::X].repeat(grid.pieces())), seat).unwrap();
            let (mover, waiting) = grid.armies(&position);
            prop_assert_eq!(generator.ending(mover, waiting).is_some(), game.is_over(&position));

            let mut moves = MoveList::new();
            game.list_moves(&position, &mut moves);
            prop_assert!(moves.is_empty() || generator.count(mover, waiting) as usize == moves.len());
            let legal: Vec<Bits> =
                moves.iter().map(|chosen| grid.turned(grid.armies(&game.after(&position, chosen)).1)).collect();
            let free = cells(!(mover | waiting)).take_while(|&cell| cell < grid.cell_count());
            let shifts = free.flat_map(|to| cells(mover).map(move |from| mover ^ (1 << from | 1 << to)));
            for moved in shifts.chain([mover]).filter(|_| !moves.is_empty()) {
                let mut found = 0;
                generator.undo(moved, waiting, |before| found += usize::from(before == mover));
                prop_assert_eq!(found, usize::from(legal.contains(&moved)));
            }
        }
    }
}
