//! Constraints that an experiment imposes on one side, and the moves that each of them leaves.
//!
//! A constraint depends on the position alone, so a search can apply it to the moves that it foresees.

use halma_rules::{Cell, Cells, Game, Move, MoveList, Position, Seat};
use serde::{Deserialize, Serialize};

use crate::few::sort_few;

/// A constraint, and the turns for which it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Restriction {
    /// What the side must do.
    #[serde(rename = "habit")]
    pub constraint: Constraint,
    /// When.
    pub turns: Turns,
}

/// The first and the last of a side's own turns, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turns(pub u32, pub u32);

impl Turns {
    /// The whole game.
    pub const ALL: Turns = Turns(1, u32::MAX);

    /// Whether the seat to move is in one of them.
    #[inline]
    pub fn include(self, game: &Game, position: &Position) -> bool {
        (self.0..=self.1).contains(&(position.plies() / game.seats().len() as u32 + 1))
    }
}

/// A way of narrowing a side's moves. Cells are named as `o` sees them, and are turned for the other seats.
///
/// A row is a row of the star or a diagonal of a grid, counted from the home corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Constraint {
    /// This many of the innermost pieces stay at home.
    Hold(u16),
    /// Pieces on these cells stay there.
    Keep(Cells),
    /// Pieces on these cells stay until all other pieces have drawn level with them.
    Rungs(Cells),
    /// A move has at most this many jumps.
    MostJumps(u32),
    /// Between the camps, a move ends within this many lines of the diagonal, or nearer to it than it began.
    Lane(u32),
    /// Between the camps, a move ends farther than this from the diagonal, or farther than it began.
    OutsideLane(u32),
    /// No move widens the gap between the first and the last piece beyond this many rows.
    MostGap(u32),
    /// Every move gains a row or more.
    ForwardOnly,
    /// Of the pieces that can advance, one of the rearmost does.
    RearmostFirst,
    /// If a jump can advance, the move is one of the jumps that advance most.
    LongestJump,
    /// A piece that enters the goal goes as deep as it can.
    FillDeepest,
    /// A piece that enters the goal stops as soon as it can.
    FillNearest,
    /// If the next player's best chain would gain this many rows, the move takes one of its landings or hurdles away.
    Block(u32),
}

impl Restriction {
    /// A constraint for these turns.
    pub fn new(constraint: Constraint, turns: Turns) -> Restriction {
        Restriction { constraint, turns }
    }

    /// Keeps those of the mover's `moves` that all of the restrictions allow.
    ///
    /// Prohibitions come first, and constraints that choose among what is left after them. A prohibition that would leave
    /// no move is waived for this turn, and the answer is then `false`.
    pub fn narrow(all: &[Restriction], game: &Game, position: &Position, moves: &mut MoveList) -> bool {
        let turn = Turn { game, position, seat: position.mover() };
        let constraints = || all.iter().filter(|each| each.turns.include(game, position)).map(|each| each.constraint);
        if moves.get(0).is_none_or(Move::is_pass) {
            return true;
        }
        let waived = constraints().filter(|&constraint| !turn.prohibit(constraint, moves)).count();
        constraints().for_each(|constraint| turn.choose(constraint, moves));
        waived == 0
    }
}

/// Keeps the moves that pass a test. If none does, it keeps them all and returns `false`.
pub(crate) fn prefer(moves: &mut MoveList, mut test: impl FnMut(Move) -> bool) -> bool {
    let any = moves.iter().any(&mut test);
    if any {
        moves.retain(test);
    }
    any
}

/// Keeps the moves with the greatest key, unless none has a key.
fn prefer_greatest(moves: &mut MoveList, key: impl Fn(Move) -> Option<i32>) {
    if let Some(greatest) = moves.iter().filter_map(&key).max() {
        moves.retain(|chosen| key(chosen) == Some(greatest));
    }
}

/// A position as its mover sees it.
struct Turn<'a> {
    game: &'a Game,
    position: &'a Position,
    seat: Seat,
}

impl Turn<'_> {
    /// Whether the constraint could be kept.
    fn prohibit(&self, constraint: Constraint, moves: &mut MoveList) -> bool {
        let army = self.position.army(self.seat);
        let camps = self.game.home(self.seat) | self.game.goal(self.seat);
        let mut leave = |standing: Cells| prefer(moves, |chosen| !standing.contains(chosen.from));
        match constraint {
            Constraint::Hold(count) => leave(self.innermost(count)),
            Constraint::Keep(cells) => leave(self.turned(cells)),
            Constraint::Rungs(cells) => {
                let rungs = self.turned(cells);
                let rearmost = (army - rungs).iter().map(|cell| self.row(cell)).min().unwrap_or(i32::MAX);
                leave(rungs.iter().filter(|&rung| self.row(rung) > rearmost).collect())
            }
            Constraint::MostJumps(most) => {
                let mut known: Option<(Cell, Cells)> = None;
                prefer(moves, |chosen| {
                    known.take_if(|(from, _)| *from != chosen.from);
                    let landings = || (chosen.from, self.landings(chosen.from, most));
                    !chosen.is_jump() || known.get_or_insert_with(landings).1.contains(chosen.to)
                })
            }
            Constraint::Lane(reach) => prefer(moves, |Move { from, to }| {
                camps.contains(to) || self.aside(to) <= reach || self.aside(to) < self.aside(from)
            }),
            Constraint::OutsideLane(reach) => prefer(moves, |Move { from, to }| {
                camps.contains(to)
                    || self.aside(to) > reach
                    || self.aside(to) > self.aside(from) && !camps.contains(from)
            }),
            Constraint::MostGap(most) => {
                let mut rows: Vec<i32> = army.iter().map(|cell| self.row(cell)).collect();
                sort_few(&mut rows, |&row| row);
                let (&[last, next_to_last, ..], &[.., second, first]) = (&rows[..], &rows[..]) else { return true };
                let widest = most.max(first.abs_diff(last));
                prefer(moves, |chosen| {
                    let (from, to) = (self.row(chosen.from), self.row(chosen.to));
                    let (front, back) =
                        (if from == first { second } else { first }, if from == last { next_to_last } else { last });
                    front.max(to).abs_diff(back.min(to)) <= widest
                })
            }
            Constraint::ForwardOnly => prefer(moves, |chosen| self.gain(chosen) > 0),
            _ => true,
        }
    }

    fn choose(&self, constraint: Constraint, moves: &mut MoveList) {
        match constraint {
            Constraint::RearmostFirst => {
                prefer_greatest(moves, |chosen| (self.gain(chosen) > 0).then(|| -self.row(chosen.from)))
            }
            Constraint::LongestJump => {
                prefer_greatest(moves, |chosen| Some(self.gain(chosen)).filter(|&gain| gain > 0 && chosen.is_jump()))
            }
            Constraint::FillDeepest => self.enter(moves, 1),
            Constraint::FillNearest => self.enter(moves, -1),
            Constraint::Block(rows) => {
                if let Some((landings, hurdles)) = self.threat(rows) {
                    prefer(moves, |Move { from, to }| landings.contains(to) || hurdles.contains(from));
                }
            }
            _ => {}
        }
    }

    /// Of each piece's ways into the goal, keeps those whose row times `sign` is greatest.
    fn enter(&self, moves: &mut MoveList, sign: i32) {
        let goal = self.game.goal(self.seat);
        let enters = |chosen: &Move| goal.contains(chosen.to) && !goal.contains(chosen.from);
        let entries: Vec<Move> = moves.iter().filter(enters).collect();
        let beats = |other: &Move, chosen: Move| {
            other.from == chosen.from && sign * self.row(other.to) > sign * self.row(chosen.to)
        };
        moves.retain(|chosen| !enters(&chosen) || !entries.iter().any(|other| beats(other, chosen)));
    }

    /// The landings and hurdles of the next player's best chain, if it gains so many rows.
    fn threat(&self, rows: u32) -> Option<(Cells, Cells)> {
        let (game, seat) = (self.game, self.game.seat_after(self.seat));
        let position = &game.after(self.position, Move::PASS);
        let rival = Turn { game, position, seat };
        let mut moves = MoveList::new();
        game.list_moves(position, &mut moves);
        let best = (moves.iter().filter(|chosen| chosen.is_jump()))
            .max_by_key(|&chosen| (rival.gain(chosen), chosen))
            .filter(|&best| i64::from(rival.gain(best)) >= rows.into())?;
        let (route, others) = (game.route(position, best)?, position.occupied() - best.from.into());
        let jumps =
            route.windows(2).filter_map(|hop| game.jumps_from(hop[0], others).find(|jump| jump.landing == hop[1]));
        Some((route[1..].iter().copied().collect(), jumps.map(|jump| jump.hurdle).collect()))
    }

    /// Where a piece can land with at most so many jumps.
    fn landings(&self, from: Cell, jumps: u32) -> Cells {
        let others = self.position.occupied() - from.into();
        let (mut reached, mut newest) = (Cells::from(from), Cells::from(from));
        for _ in 0..jumps {
            let next = newest.iter().flat_map(|cell| self.game.jumps_from(cell, others)).map(|jump| jump.landing);
            newest = next.collect::<Cells>() - reached;
            reached = reached | newest;
            if newest.is_empty() {
                break;
            }
        }
        reached
    }

    fn innermost(&self, count: u16) -> Cells {
        let mut at_home: Vec<Cell> = (self.position.army(self.seat) & self.game.home(self.seat)).iter().collect();
        sort_few(&mut at_home, |&cell| self.row(cell));
        at_home.into_iter().take(count.into()).collect()
    }

    fn turned(&self, cells: Cells) -> Cells {
        cells.iter().map(|cell| self.game.turned(cell, Seat::O, self.seat)).collect()
    }

    fn row(&self, cell: Cell) -> i32 {
        self.game.row(self.seat, cell)
    }

    fn gain(&self, chosen: Move) -> i32 {
        self.row(chosen.to) - self.row(chosen.from)
    }

    /// The lines between a cell and the diagonal.
    fn aside(&self, cell: Cell) -> u32 {
        let (along, across) = self.game.offset(self.seat, cell);
        along.abs_diff(across)
    }
}
