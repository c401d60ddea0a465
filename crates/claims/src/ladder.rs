//! `ladder-jumps` and `ladder-distance`: the corner piece and a line of pieces on the long diagonal.

use halma_experiments::ExperimentError;
use halma_players::Roster;
use halma_rules::{Cell, Game, Move, Position, Seat};
use itertools::Itertools;
use serde::Deserialize;

use crate::conditions::{Conditions, built_in, within};
use crate::evidence::{Picture, names, study};
use crate::{Basis, Check, Checked, Verdict};
use halma_document::phrase::count;
use halma_document::{Block, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Jumps {
    pieces: usize,
    cells_short: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Distance {
    pieces: usize,
    squares: usize,
}

/// Pieces on the diagonal, and the corner piece's farthest chain over them.
struct Lineup {
    hurdles: Vec<Cell>,
    position: Position,
    /// From the corner on; only the corner if there is no jump.
    chain: Vec<Cell>,
}

impl Lineup {
    fn new(game: &Game, hurdles: Vec<Cell>) -> Lineup {
        let from = game.home_corner(Seat::O);
        let position = study(game, hurdles.iter().copied().chain([from]), []);
        let farthest = game
            .destinations(&position, from)
            .iter()
            .map(|to| Move { from, to })
            .filter(|chosen| chosen.is_jump())
            .max_by_key(|chosen| game.board().steps_between(from, chosen.to));
        let chain = farthest.and_then(|chosen| game.route(&position, chosen)).unwrap_or(vec![from]);
        Lineup { hurdles, position, chain }
    }

    /// Every way to stand the pieces on the diagonal, the solid line first.
    fn all(game: &Game, pieces: usize) -> Vec<Lineup> {
        diagonal(game).combinations(pieces).map(|hurdles| Lineup::new(game, hurdles)).collect()
    }

    fn best(lines: &[Lineup]) -> &Lineup {
        lines.iter().rev().max_by_key(|line| line.jumps()).expect("the pieces fit on the diagonal")
    }

    fn jumps(&self) -> usize {
        self.chain.len() - 1
    }

    fn landing(&self) -> Cell {
        self.chain[self.jumps()]
    }
}

/// The long diagonal, without the home corner.
fn diagonal(game: &Game) -> impl Iterator<Item = Cell> {
    (1..).map_while(|step| game.cell_at_offset(Seat::O, (step, step)))
}

fn fits_on_diagonal(pieces: usize) -> Result<(), String> {
    within("pieces", pieces, 1..=diagonal(&built_in("halma", "")).count())
}

impl Check for Jumps {
    fn statement(&self) -> String {
        format!(
            "With {} lined up on the diagonal, the corner piece jumps them all in one turn and stops {} short of \
             the far corner.",
            count(self.pieces, "piece"),
            count(self.cells_short, "cell")
        )
    }

    fn is_incomplete(&self) -> bool {
        true
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Proof
    }

    fn validate(&self, _: &Roster) -> Result<(), String> {
        fits_on_diagonal(self.pieces)
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let game = built_in("halma", "");
        let lines = Lineup::all(&game, self.pieces);
        let (solid, best) = (&lines[0], Lineup::best(&lines));
        let working = lines.iter().filter(|line| line.jumps() == self.pieces).count();
        let short = game.board().steps_between(best.landing(), game.goal_corner(Seat::O)) as usize;
        let reached = format!(
            "it jumps {} to `{}`, {} short",
            count(best.jumps(), "piece"),
            game.board().name(best.landing()),
            count(short, "cell")
        );
        let solid_gives = match solid.jumps() {
            0 => "A solid line cannot be jumped.".into(),
            jumps => format!("A solid line allows {}.", count(jumps, "jump")),
        };
        let found = match working {
            0 => format!("At best {reached}."),
            _ => format!("If they stand on alternate squares, {reached}. {solid_gives}"),
        };
        let route = game.board().path_text(&best.chain);
        let evidence = vec![
            Block::paragraph(format!(
                "The claim does not say how the pieces are spaced, so every placement on the diagonal was tried: \
                 the corner piece jumps them all in {working} of {}. The best is `{}`.",
                count(lines.len(), "placement"),
                names(&game, &best.hurdles, " ")
            )),
            Picture {
                name: "ladder",
                heading: &format!("The best ladder allows {}", count(best.jumps(), "jump")),
                caption: &format!("The move is {route}."),
            }
            .of(&game, &best.position, &best.chain),
            Picture { name: "ladder-solid", heading: "The same pieces in a solid line", caption: &solid_gives }.of(
                &game,
                &solid.position,
                &solid.chain,
            ),
            Block::Command(format!(
                "halma-reach --position '{}' --from {}",
                game.position_text(&best.position),
                game.board().name(best.chain[0])
            )),
        ];
        let truth = format!(
            "With {} on alternate squares of the diagonal, the corner piece jumps them all in one turn and stops {} short \
             of the far corner.",
            count(best.jumps(), "piece"),
            count(short, "square")
        );
        Checked::exact(Verdict::of(working > 0, short == self.cells_short), found, truth, evidence)
    }
}

impl Check for Distance {
    fn statement(&self) -> String {
        let (pieces, squares) = (count(self.pieces, "piece"), count(self.squares, "square"));
        format!("After jumping a ladder of {pieces}, the corner piece lands {squares} out.")
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Proof
    }

    fn validate(&self, _: &Roster) -> Result<(), String> {
        fits_on_diagonal(self.pieces)
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let game = built_in("halma", "");
        let lines = Lineup::all(&game, self.pieces);
        let (best, board) = (Lineup::best(&lines), game.board());
        let squares_to = |cell| board.steps_between(best.chain[0], cell) as usize;
        let mut table = Table::new(["Jump", "Over", "Lands on", "Squares out"]);
        for (number, (&landing, &hurdle)) in (1..).zip(best.chain[1..].iter().zip(&best.hurdles)) {
            let [over, on] = [hurdle, landing].map(|cell| format!("`{}`", board.name(cell)));
            table.push([format!("{number}"), over, on, squares_to(landing).to_string()]);
        }
        let squares = squares_to(best.landing());
        let found = format!(
            "It lands {} out, going from `{}` to `{}` in {}.",
            count(squares, "square"),
            board.name(best.chain[0]),
            board.name(best.landing()),
            count(best.jumps(), "jump")
        );
        let mut evidence = vec![Block::Table(table)];
        if squares != self.squares && best.jumps() == self.squares {
            evidence.push(Block::paragraph("The stated figure is the number of jumps, not of squares."));
        }
        let verdict = Verdict::of(best.jumps() == self.pieces, squares == self.squares);
        Checked::exact(verdict, found, Distance { pieces: best.jumps(), squares }.statement(), evidence)
    }
}
