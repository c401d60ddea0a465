//! The guide's pictures. Each is a moment from a game behind its figure, in which `o` has the treatment.

use halma_analysis::cell_table;
use halma_charts::{Diagram, Mark};
use halma_experiments::question::TreatedGame;
use halma_experiments::{ExperimentError, SoloLine};
use halma_rules::{Cell, Cells, Game, Move, MoveList, Position, Seat};
use itertools::Itertools;

use super::trial::{Strength, Trial};
use halma_document::Figure;
use halma_document::phrase::count;

/// The games that are looked through for a moment to show.
const TRIES: u64 = 20;
/// The `outside-lane` of the questions on the centre.
const CENTRE: u32 = 2;

/// Finds a moment in a game.
pub(super) type Scene = fn(&Replay) -> Option<Shot>;

pub(super) struct Replay<'a> {
    trial: Trial<'a>,
    player: Strength,
    game: Game,
    /// Each move, with the position before it.
    turns: Vec<(Position, Move)>,
}

pub(super) struct Shot {
    position: Position,
    heading: String,
    caption: String,
    marked: Cells,
    routes: Vec<Vec<Cell>>,
    /// If there are any, the rest of the board is cut away.
    close_up: Cells,
}

impl Shot {
    fn new(position: Position, heading: impl Into<String>, caption: impl Into<String>) -> Shot {
        let (heading, caption) = (heading.into(), caption.into());
        Shot { position, heading, caption, marked: Cells::default(), routes: Vec::new(), close_up: Cells::default() }
    }

    fn figure(&self, name: &str, game: &Game) -> Figure {
        let mut diagram = Diagram::new(game, &self.position).heading(&self.heading).caption(&self.caption);
        diagram =
            self.routes.iter().fold(diagram.mark(self.marked, Mark::Highlight), |diagram, route| diagram.chain(route));
        if !self.close_up.is_empty() {
            diagram = diagram.around(self.close_up);
        }
        Figure::new(name, &self.heading, diagram.to_svg(), cell_table(game, &self.position, &self.routes.concat()))
    }
}

/// The first moment that a scene finds in a player's games, or else the start.
pub(super) fn figure(name: &str, scene: Scene, trial: Trial, player: Strength) -> Result<Figure, ExperimentError> {
    for number in 0..TRIES {
        let TreatedGame { game, record, seat, .. } = trial.answer.plan.play_game(trial.effect_place(player), number)?;
        let replay = Replay { trial, player, turns: game.turns(record.start, &record.moves).collect(), game };
        if let Some(shot) = scene(&replay).filter(|_| seat == Seat::O) {
            return Ok(shot.figure(name, &replay.game));
        }
    }
    let game = trial.answer.plan.game()?;
    Ok(Shot::new(game.start(), "The start", "None of the games had a moment to show.").figure(name, &game))
}

impl Replay<'_> {
    fn turns_of(&self, seat: Seat) -> impl Iterator<Item = (Position, Move)> {
        self.turns.iter().copied().filter(move |(position, chosen)| position.mover() == seat && !chosen.is_pass())
    }

    fn gain(&self, seat: Seat, Move { from, to }: Move) -> i32 {
        self.game.row(seat, to) - self.game.row(seat, from)
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = MoveList::new();
        self.game.list_moves(position, &mut moves);
        moves.iter().filter(|chosen| !chosen.is_pass()).collect()
    }

    fn name(&self, cell: Cell) -> &str {
        self.game.board().name(cell)
    }

    /// The home and the treatment's forced moves, with the army as it stands after them.
    fn line(&self, heading: String, caption: impl Fn(&SoloLine) -> String) -> Option<Shot> {
        let line = SoloLine::parse(&self.game, self.trial.opening()).ok()?;
        let (end, routes) = (line.end(&self.game), line.routes(&self.game));
        let close_up = routes.iter().flatten().copied().chain(self.game.home(Seat::O)).collect();
        Some(Shot { close_up, routes, ..Shot::new(end, heading, caption(&line)) })
    }
}

pub(super) fn centre(replay: &Replay) -> Option<Shot> {
    let (game, (position, _)) = (&replay.game, *replay.turns.get(replay.turns.len() * 2 / 5)?);
    let is_central = |&cell: &Cell| game.offset(Seat::O, cell).0.abs_diff(game.offset(Seat::O, cell).1) <= CENTRE;
    let marked =
        game.board().cells().iter().filter(is_central).collect::<Cells>() - game.home(Seat::O) - game.goal(Seat::O);
    let [own, other] = [Seat::O, Seat::X].map(|seat| game.distance_left(&position, seat));
    let caption = format!("Here o keeps out of it, and has {own} rows still to go. Its opponent has {other}.");
    Some(Shot { marked, ..Shot::new(position, "The yellow band is the centre", caption) })
}

/// The treated side has no chains, so this one is its opponent's.
pub(super) fn chain(replay: &Replay) -> Option<Shot> {
    let (position, chosen) = replay.turns_of(Seat::X).max_by_key(|&(_, chosen)| replay.gain(Seat::X, chosen))?;
    let route = replay.game.route(&position, chosen)?;
    let heading = format!("One move of {} gains {} rows", count(route.len() - 1, "jump"), replay.gain(Seat::X, chosen));
    let caption = format!(
        "The piece on {} goes to {}. A chain may turn, and may cross pieces of either side.",
        replay.name(chosen.from),
        replay.name(chosen.to)
    );
    Some(Shot { routes: vec![route], ..Shot::new(position, heading, caption) })
}

/// The block that gives up the most ground.
pub(super) fn block(replay: &Replay) -> Option<Shot> {
    let game = &replay.game;
    let block = |(position, chosen): (Position, Move)| {
        let idle = game.after(&position, Move::PASS);
        let best = |seat, position| replay.moves(position).into_iter().max_by_key(|&other| replay.gain(seat, other));
        let (threat, own) = (best(Seat::X, &idle)?, best(Seat::O, &position)?);
        let route = game.route(&idle, threat).filter(|route| route[1..].contains(&chosen.to))?;
        let (denied, forgone) = (replay.gain(Seat::X, threat), replay.gain(Seat::O, own));
        let caption = format!(
            "x threatens the chain shown, worth {denied} rows. o stops it by moving from {} to the yellow cell, and passes up a move worth {forgone}.",
            replay.name(chosen.from)
        );
        let shot = Shot {
            marked: chosen.to.into(),
            routes: vec![route],
            ..Shot::new(position, "A block takes a move of your own", caption)
        };
        (denied >= replay.trial.number() as i32).then_some((forgone - replay.gain(Seat::O, chosen), shot))
    };
    replay.turns_of(Seat::O).filter_map(block).max_by_key(|(lost, _)| *lost).map(|(_, shot)| shot)
}

pub(super) fn ladder(replay: &Replay) -> Option<Shot> {
    let marked = halma_experiments::ladder::rungs(&replay.game, Seat::O);
    let caption = |line: &SoloLine| {
        format!(
            "The yellow cells are its rungs, with a gap after each to land in. The moves are {}.",
            line.text(&replay.game)
        )
    };
    let moves = count(replay.trial.opening().split_whitespace().count(), "move");
    Some(Shot { marked, routes: Vec::new(), ..replay.line(format!("A ladder takes {moves} to build"), caption)? })
}

pub(super) fn straggler(replay: &Replay) -> Option<Shot> {
    let (game, turns) = (&replay.game, replay.trial.number());
    let ((position, _), last) = (replay.turns_of(Seat::O).nth(turns)?, game.home_corner(Seat::O));
    let nearest =
        (position.occupied() - last.into()).iter().map(|cell| game.board().steps_between(last, cell)).min()?;
    let caption = format!("After {turns} turns, the nearest piece that it could jump over is {nearest} steps away.");
    (nearest > 1)
        .then(|| Shot { marked: last.into(), ..Shot::new(position, "The yellow piece is left behind", caption) })
}

/// The moment at which the free side is most spread out.
pub(super) fn spread(replay: &Replay) -> Option<Shot> {
    let game = &replay.game;
    let ends = |position: &Position, seat| {
        position.army(seat).iter().minmax_by_key(|&cell| game.row(seat, cell)).into_option()
    };
    let rows =
        |position: &Position, seat| ends(position, seat).map_or(0, |(from, to)| replay.gain(seat, Move { from, to }));
    let (position, _) = replay.turns.iter().max_by_key(|(position, _)| rows(position, Seat::X))?;
    let marked = game.seats().filter_map(|seat| ends(position, seat)).flat_map(<[Cell; 2]>::from).collect();
    let heading = format!("o spans {} rows, and x {}", rows(position, Seat::O), rows(position, Seat::X));
    Some(Shot { marked, ..Shot::new(*position, heading, "The first and the last piece of each side are yellow.") })
}

pub(super) fn entrance(replay: &Replay) -> Option<Shot> {
    let (game, goal) = (&replay.game, replay.game.goal(Seat::O));
    let entries =
        replay.turns_of(Seat::O).filter(|(_, chosen)| goal.contains(chosen.to) && !goal.contains(chosen.from));
    let deepest = |(position, chosen): (Position, Move)| {
        let to = game.destinations(&position, chosen.from).iter().max_by_key(|&to| game.row(Seat::O, to))?;
        Some((replay.gain(Seat::O, Move { from: chosen.to, to }), position, chosen, to))
    };
    let (rows, position, chosen, to) =
        entries.filter_map(deepest).max_by_key(|(rows, ..)| *rows).filter(|(rows, ..)| *rows > 0)?;
    let route = game.route(&position, Move { to, ..chosen })?;
    let close_up = route.iter().copied().chain(goal).collect();
    let caption = format!("It could stop on the yellow cell, or go on to {}.", replay.name(to));
    let shot = Shot::new(position, format!("This piece can go {} deeper", count(rows, "row")), caption);
    Some(Shot { marked: chosen.to.into(), routes: vec![route], close_up, ..shot })
}

pub(super) fn first_move(replay: &Replay) -> Option<Shot> {
    let (game, best) = (&replay.game, replay.trial.best_by(|trial| trial.value(replay.player)));
    let [good, bad] = [best, replay.trial].map(|trial| game.parse_route(&game.start(), trial.opening()).ok());
    let ((_, route), (bad, _)) = (good?, bad?);
    let close_up = route.iter().copied().chain([bad.to]).chain(game.home(Seat::O)).collect();
    let caption = format!(
        "The move from {} to the yellow cell ranks last. Mirror images are just as good, or as bad.",
        replay.name(bad.from)
    );
    let shot = Shot::new(game.start(), format!("{} ranks first", best.name()), caption);
    Some(Shot { marked: bad.to.into(), routes: vec![route], close_up, ..shot })
}

pub(super) fn opening(replay: &Replay) -> Option<Shot> {
    replay.line("The army after the opening".into(), |line| format!("The moves are {}.", line.text(&replay.game)))
}
