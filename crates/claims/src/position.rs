//! A user's own claim about a position: a count of moves, what a piece reaches, the longest chain, or a line and its winner.

use halma_experiments::ExperimentError;
use halma_formats::{FileForm, ReadPosition};
use halma_players::Roster;
use halma_rules::{Cell, Game, GameEnd, MoveError, Position, Seat, listed_moves};
use halma_solve::reach::{Reach, WORK_LIMIT};
use itertools::Itertools;
use serde::Deserialize;

use crate::conditions::{Conditions, unsuitable};
use crate::evidence::Picture;
use crate::{Basis, Check, Checked, Verdict};
use halma_document::phrase::count;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct AboutPosition {
    #[serde(skip)]
    pub(crate) id: &'static str,
    game: Option<String>,
    #[serde(default)]
    rules: String,
    /// Whether one army has the board to itself.
    #[serde(default)]
    solo: bool,
    position: String,
    from: Option<String>,
    reaches: Option<String>,
    longest_chain: Option<usize>,
    moves: Option<usize>,
    line: Option<String>,
    winner: Option<String>,
}

/// The claim's names and texts, looked up.
struct Scene {
    game: Game,
    position: Position,
    from: Option<Cell>,
    to: Option<Cell>,
    winner: Option<Seat>,
}

/// One of the things that the claim says, checked.
struct Part {
    verdict: Verdict,
    truth: String,
    route: Vec<Cell>,
}

impl AboutPosition {
    fn scene(&self) -> Result<Scene, String> {
        let game = Game::with_flags(self.game.as_deref().unwrap_or("halma"), &self.rules)
            .map_err(|cause| cause.to_string())?;
        let game = if self.solo { game.solo() } else { game };
        let position = match self.position.trim().eq_ignore_ascii_case("start") {
            true => game.start(),
            false => match game.read_position_file(&self.position).map_err(|cause| format!("position: {cause}"))? {
                (_, FileForm::Digits) => return Err("position: digits do not say who moves which way".into()),
                (position, _) => position,
            },
        };
        let cell =
            |name: &String| game.board().cell_named(name.trim()).ok_or(format!("{} has no cell {name:?}", game.name()));
        let (from, to) = (self.from.as_ref().map(cell).transpose()?, self.reaches.as_ref().map(cell).transpose()?);
        let seat = |name: &String| {
            let found = game.seats().find(|seat| seat.to_string().eq_ignore_ascii_case(name.trim()));
            found.ok_or(format!("the winner is one of {}, not {name:?}", game.seats().format(", ")))
        };
        let winner = self.winner.as_ref().map(seat).transpose()?;
        Ok(Scene { game, position, from, to, winner })
    }
}

impl Scene {
    /// A piece may be asked about out of turn.
    fn reach(&self, from: Cell) -> Reach {
        let owner = self.position.piece_at(from).filter(|&owner| owner != self.position.mover());
        let turn = owner.and_then(|owner| self.game.with_mover(&self.position, owner).ok());
        Reach::of(&self.game, &turn.unwrap_or(self.position), from, WORK_LIMIT)
    }

    fn reaching(&self, from: Cell, to: Cell) -> Part {
        let (board, reach) = (self.game.board(), self.reach(from));
        let route = reach.destinations.into_iter().find(|end| end.to == to).map(|end| end.path);
        let (from, to) = (board.name(from), board.name(to));
        let truth = match &route {
            Some(route) => {
                format!("The piece on `{from}` reaches `{to}` in one move, by `{}`.", board.path_text(route))
            }
            None => format!("The piece on `{from}` cannot reach `{to}` in one move."),
        };
        Part { verdict: Verdict::of(route.is_some(), true), truth, route: route.unwrap_or_default() }
    }

    fn longest_chain(&self, stated: usize) -> Part {
        let pieces = self.from.map_or(self.position.army(self.position.mover()), Into::into);
        let chains = pieces.iter().map(|from| self.reach(from).longest_chain).collect_vec();
        let is_exact = chains.iter().all(|chain| chain.exact);
        let route = chains.into_iter().map(|chain| chain.path).max_by_key(Vec::len).unwrap_or_default();
        let (jumps, text) = (route.len().saturating_sub(1), self.game.board().path_text(&route));
        let truth = match (jumps, is_exact) {
            (0, _) => "No jump is possible.".into(),
            (_, true) => format!("The longest chain has {}: `{text}`.", count(jumps, "jump")),
            (_, false) => format!("The longest chain has at least {}: `{text}`.", count(jumps, "jump")),
        };
        let verdict = match is_exact || jumps > stated {
            true => Verdict::of(jumps > 0 || stated == 0, jumps == stated),
            false => Verdict::Inconclusive,
        };
        Part { verdict, truth, route }
    }

    fn count_moves(&self, stated: usize) -> Part {
        let pieces = self.from.map_or(self.position.army(self.position.mover()), Into::into);
        let moves: usize = pieces.iter().map(|from| self.reach(from).destinations.len()).sum();
        let subject = self
            .from
            .map_or("The side to move".into(), |from| format!("The piece on `{}`", self.game.board().name(from)));
        let truth = format!("{subject} has {}.", count(moves, "legal move"));
        Part { verdict: Verdict::of(moves > 0 || stated == 0, moves == stated), truth, route: Vec::new() }
    }

    /// A move that cannot be read is a fault of the file, and no finding.
    fn line(&self, text: &str) -> Result<Part, String> {
        let (game, mut position, mut plies) = (&self.game, self.position, 0);
        for (_, word) in listed_moves(text) {
            plies += 1;
            match game.parse_move(&position, word) {
                Ok(chosen) => game.play(&mut position, chosen),
                Err(MoveError::Unreadable(cause)) => return Err(format!("move {plies} of its line: {cause}")),
                Err(cause) => {
                    let truth = format!("Move {plies} of the line, `{word}`, is illegal: {cause}.");
                    return Ok(Part { verdict: Verdict::Refuted, truth, route: Vec::new() });
                }
            }
        }
        let winner = game.result(&position).and_then(GameEnd::winner);
        let end = winner.map_or("wins for nobody".into(), |seat| format!("wins for `{seat}`"));
        let verdict = Verdict::of(self.winner.is_none() || winner == self.winner, true);
        Ok(Part {
            verdict,
            truth: format!("The line of {} is legal, and {end}.", count(plies, "move")),
            route: Vec::new(),
        })
    }
}

impl Check for AboutPosition {
    fn statement(&self) -> String {
        let piece = self.from.as_ref().map_or("the side to move".into(), |from| format!("the piece on `{from}`"));
        let wins = self.winner.as_ref().map_or(String::new(), |winner| format!(" and wins for `{winner}`"));
        let parts = [
            self.moves.map(|moves| format!("{piece} has {}", count(moves, "legal move"))),
            self.reaches.as_ref().map(|to| format!("{piece} reaches `{to}` in one move")),
            self.longest_chain.map(|jumps| format!("the longest chain of {piece} has {}", count(jumps, "jump"))),
            self.line.as_ref().map(|_| format!("the given line is legal{wins}")),
        ];
        format!("In the given position, {}.", parts.iter().flatten().format(", and "))
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Proof
    }

    fn validate(&self, _: &Roster) -> Result<(), String> {
        let scene = self.scene()?;
        let faults = [
            (
                self.reaches.is_none() && self.longest_chain.or(self.moves).is_none() && self.line.is_none(),
                "it claims nothing; add moves, reaches, longest-chain or line",
            ),
            (self.reaches.is_some() && self.from.is_none(), "reaches needs from, the cell of the piece"),
            (self.winner.is_some() && self.line.is_none(), "winner needs a line"),
            (
                scene.from.is_some_and(|from| scene.position.piece_at(from).is_none()),
                "no piece stands on the cell that from names",
            ),
        ];
        match faults.into_iter().find(|(applies, _)| *applies) {
            Some((_, fault)) => Err(fault.into()),
            None => self.line.iter().try_for_each(|line| scene.line(line).map(drop)),
        }
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let scene = self.scene().map_err(unsuitable)?;
        let parts = [
            self.moves.map(|moves| scene.count_moves(moves)),
            scene.from.zip(scene.to).map(|(from, to)| scene.reaching(from, to)),
            self.longest_chain.map(|jumps| scene.longest_chain(jumps)),
            self.line.as_ref().map(|line| scene.line(line)).transpose().map_err(unsuitable)?,
        ];
        let parts = parts.into_iter().flatten().collect_vec();
        let is_wrong = |part: &Part| matches!(part.verdict, Verdict::Corrected | Verdict::Refuted);
        let mixed = if parts.iter().any(is_wrong) { Verdict::Corrected } else { Verdict::Inconclusive };
        let verdict = parts.iter().map(|part| part.verdict).all_equal_value().unwrap_or(mixed);
        let found = parts.iter().map(|part| &part.truth).join(" ");
        let shown = parts.iter().max_by_key(|part| part.route.len()).expect("a valid claim has a part");
        let heading = format!("{}: {}", self.id, verdict.word());
        let picture = Picture { name: &format!("position-{}", self.id), heading: &heading, caption: &shown.truth };
        let evidence = vec![picture.of(&scene.game, &scene.position, &shown.route)];
        Checked::exact(verdict, found.clone(), found, evidence)
    }
}
