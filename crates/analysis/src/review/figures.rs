//! A game's chart, table of mistakes and replay.

use halma_charts::{Diagram, Replay, ReplayMove, ReviewChart, ReviewSeat, Role};
use halma_experiments::review::{Cost, ReviewedMove};
use halma_rules::{Move, Position, Seat};
use itertools::Itertools;

use super::course::harm;
use super::{LEAST_MISTAKE, PlayedGame, Review};
use halma_document::phrase::{capitalised, heading_or};
use halma_document::{Figure, Table};

/// The mistakes that the chart has room for.
const MOST_MARKED: usize = 30;

impl PlayedGame {
    /// An animation of the game. Where nothing animates, it shows the last position.
    pub fn replay(&self, name: &str, heading: &str, seconds_per_ply: f64) -> Figure {
        let (game, plies) = (&self.game, self.moves.len());
        let mut data = Table::new(["ply", "seat", "move"]);
        let mut moves = Vec::new();
        for (ply, (position, played)) in (1..).zip(game.turns(self.start, &self.moves)) {
            let route = game.route(&position, played).unwrap_or_default();
            let route = route.into_iter().map(|cell| game.board().centre(cell)).collect();
            let label = format!("Ply {ply}/{plies}: {} {}", position.mover(), game.move_text(played));
            moves.push(ReplayMove { route, label });
            data.push([ply.to_string(), position.mover().to_string(), game.route_text(&position, played)]);
        }
        let alt = self.summary();
        let caption = format!("{} A browser plays it; a still picture shows its last position.", self.introduction());
        let heading = heading_or(heading, || self.ending().trim_end_matches('.').into());
        let board = Diagram::new(game, &self.start).heading(heading).caption(caption).build();
        Figure::new(name, alt, Replay::new(board, moves, seconds_per_ply).to_svg(), data)
    }

    /// The game, its players and its ending.
    pub fn summary(&self) -> String {
        format!("{} {}", self.introduction(), self.ending())
    }

    fn introduction(&self) -> String {
        format!("A game of {} played by {}.", self.game, self.game.seats().map(|seat| self.label(seat)).join(", "))
    }

    fn ending(&self) -> String {
        let last = self.game.after_all(self.start, &self.moves);
        match (&self.result, self.game.result(&last)) {
            (Some(result), _) => result.to_string(),
            (None, Some(end)) => format!("After {} plies {end}.", self.moves.len()),
            (None, None) => format!("After {} plies the game is not over.", self.moves.len()),
        }
    }

    /// A seat, with its player if that is known.
    pub fn label(&self, seat: Seat) -> String {
        let player = self.result.as_ref().and_then(|result| result.players.get(seat.index()));
        player.map_or_else(|| seat.to_string(), |player| format!("{seat} ({player})"))
    }
}

impl Review<'_> {
    /// The leads and costs by ply, with up to `count` mistakes of each seat marked. Its data has a row for every move.
    pub fn figure(&self, name: &str, heading: &str, count: usize) -> Figure {
        let seat = |seat: Seat| {
            let own = self.moves.iter().filter(|judged| judged.position.mover() == seat);
            let leads = own.clone().filter_map(|judged| Some((judged.ply as f64, judged.lead?))).collect();
            let costs: Vec<_> = own.filter_map(|judged| Some((judged.ply as f64, judged.cost?.moves()?))).collect();
            let total = costs.iter().fold(0.0, |total, point| total + point.1);
            let label = format!("{}: cost {total:.1} in {} moves", self.played.label(seat), costs.len());
            ReviewSeat { label, leads, costs }
        };
        let seats: Vec<_> = self.played.game.seats().map(seat).collect();
        let lead_title = match seats.len() {
            1 => "Moves to go, negated",
            2 => "Lead (moves)",
            _ => "Lead over the best rival (moves)",
        };
        let mistakes = self
            .mistakes(count.min(MOST_MARKED / seats.len()))
            .into_iter()
            .map(|judged| (judged.ply as f64, self.sentence(judged)));
        let alt = self.played.summary();
        let heading = heading_or(heading, || match self.decided_at {
            Some(0) => "The game was decided before its first move".into(),
            Some(ply) => format!("The game was decided by move {}", self.move_number(ply)),
            None => "The game stayed open to its last move".into(),
        });
        let mut chart = ReviewChart::default();
        chart.heading = heading;
        chart.caption =
            format!("{alt} {}", self.played.game.seats().map(|seat| self.story(seat, &seat.to_string())).format(" "));
        chart.lead_title = lead_title.into();
        chart.seats = seats;
        chart.mistakes = mistakes.collect();
        Figure::new(name, alt, chart.to_svg(), self.table(&self.moves)).with_method(self.method())
    }

    /// How many mistakes there were, and what the numbers mean.
    pub fn method(&self) -> String {
        let opening = match self.played.opening {
            0 => String::new(),
            plies => format!(" The first {plies} plies were set for the players, and are not judged."),
        };
        format!(
            "Of {} moves judged, {} are mistakes: they cost {} of a move or more while the game was still open. A cost \
             is how much better master finds its own choice \
             than the move played, searching both to depth {} and one less, and taking the smaller gap. Leads and \
             costs are its estimates, not proofs.{opening}",
            self.moves.iter().filter(|judged| judged.cost.is_some()).count(),
            self.mistakes(usize::MAX).len(),
            f64::from(LEAST_MISTAKE) / 100.0,
            self.depth,
        )
    }

    /// A row for each of these moves.
    pub fn table<'m>(&self, moves: impl IntoIterator<Item = &'m ReviewedMove>) -> Table {
        let mut table = Table::new(["ply", "seat", "move", "better", "cost", "lead"]);
        for ReviewedMove { ply, position, played, lead, cost, better, .. } in moves {
            table.push([
                ply.to_string(),
                position.mover().to_string(),
                self.written(position, Some(*played)),
                self.written(position, *better),
                cost.map(|cost| cost.to_string()).unwrap_or_default(),
                lead.map(|lead| format!("{lead:.2}")).unwrap_or_default(),
            ]);
        }
        table
    }

    /// The position of a mistake, with the move played and the better one.
    pub fn mistake_figure(&self, name: &str, heading: &str, judged: &ReviewedMove) -> Figure {
        let (game, ReviewedMove { position, played, better, .. }) = (&self.played.game, judged);
        let [played, better] = [Some(*played), *better]
            .map(|chosen| chosen.and_then(|chosen| game.route(position, chosen)).unwrap_or_default());
        let heading =
            heading_or(heading, || self.lesson(judged).map_or(String::new(), |lesson| capitalised(lesson.kind.name())));
        let alt = self.sentence(judged);
        let diagram = Diagram::new(game, position).with_goals(game).heading(heading).caption(&alt);
        let svg = diagram.compare(Role::Worse, "played", &played).compare(Role::Better, "better", &better).to_svg();
        Figure::new(name, alt, svg, self.table([judged]))
    }

    /// A mistake, the better move and the reason.
    pub fn sentence(&self, judged @ ReviewedMove { ply, position, played, cost, better, .. }: &ReviewedMove) -> String {
        let [played, better] = [Some(*played), *better].map(|chosen| self.written(position, chosen));
        let (seat, harm) = (position.mover(), harm(cost.unwrap_or(Cost::Hundredths(0))));
        let lesson = self.lesson(judged).map(|lesson| format!(" {}", lesson.reason)).unwrap_or_default();
        format!(
            "At move {} (ply {ply}), {seat} played {played}, which {harm}; better is {better}.{lesson}",
            self.move_number(*ply)
        )
    }

    fn written(&self, position: &Position, chosen: Option<Move>) -> String {
        chosen.map(|chosen| self.played.game.route_text(position, chosen)).unwrap_or_default()
    }
}
