//! Pictures of the best turns and of the quickest ladder.

use crate::cell_table;
use halma_charts::{Diagram, LineChart, LinePoint, LineSeries};
use halma_rules::{Game, Seat, Shape};
use halma_solve::reach::best::{Best, Curve, Measure, Point};
use halma_solve::reach::ladder::Ladder;

use halma_document::{Figure, Table};

/// The board and the kind of jump, such as `16×16, short jumps`.
pub fn setting(game: &Game) -> String {
    let board = match (game.board().shape(), game.board().directions()) {
        (Shape::Star, _) if game.board().cells().len() == 121 => "star".into(),
        (Shape::Star, _) => format!("star of {} holes", game.board().cells().len()),
        (Shape::Grid { size }, 8) => format!("{size}×{size}"),
        (Shape::Grid { size }, directions) => format!("{size}×{size} in {directions} directions"),
    };
    format!("{board}, {} jumps", if game.rules().long { "long" } else { "short" })
}

/// What a curve shows, as a heading.
pub fn title(measure: Measure) -> &'static str {
    match measure {
        Measure::Distance => "Greatest distance in one turn",
        _ => "Most jumps in one turn",
    }
}

/// One measure over the number of pieces, with a line for each result.
pub fn chart(name: &str, measure: Measure, results: &[Best]) -> Figure {
    let mut data = Table::new(["setting", "pieces", measure.word(), "bound", "proved", "chain"]);
    let (mut series, mut open) = (Vec::new(), Vec::new());
    for best in results {
        let (label, Curve { points, .. }) = (setting(&best.game), best.curve(measure));
        for point in points {
            let numbers = [point.pieces, point.value, point.bound].map(|number| number.to_string());
            let rest = [point.is_proved().to_string(), best.game.board().path_text(&point.chain)];
            data.push([label.clone()].into_iter().chain(numbers).chain(rest));
        }
        let runs = points.split(Point::is_proved).filter(|run| !run.is_empty()).map(|run| match run {
            [first, .., last] => format!("{} to {}", first.pieces, last.pieces),
            _ => run[0].pieces.to_string(),
        });
        let runs = itertools::join(runs, ", ");
        if !runs.is_empty() {
            open.push(format!("{runs} ({label})"));
        }
        let place = |pieces, value, bound| LinePoint {
            x: pieces as f64,
            y: value as f64,
            interval: Some((value as f64, bound as f64)),
        };
        let placed = points.iter().map(|point| place(point.pieces, point.value, point.bound));
        series.push(LineSeries { label, points: [place(0, 0, 0)].into_iter().chain(placed).collect() });
    }
    let proof = match open.is_empty() {
        true => "Every point is proved.".into(),
        false => format!("Proved, except where a band rises from the best found to the bound: {}.", open.join("; ")),
    };
    let overlap = if results.len() > 1 { " Where two lines coincide, one hides the other." } else { "" };
    let greatest = results.iter().filter_map(|best| best.curve(measure).points.last()).map(|top| top.value).max();
    let greatest = greatest.unwrap_or_default();
    let heading = match measure {
        Measure::Distance => format!("One turn can cover {greatest} steps"),
        _ => format!("One turn can have {greatest} jumps"),
    };
    let caption = format!("{proof} Only chains of jumps count.");
    let y_title = if measure == Measure::Jumps { "jumps" } else { "distance, in steps" }.into();
    let alt = format!("{heading}, by the number of other pieces. {caption}");
    let mut chart = LineChart::default();
    chart.heading = heading;
    chart.caption = caption;
    chart.x_title = "other pieces, at most".into();
    chart.y_title = y_title;
    chart.markers = true;
    chart.series = series;
    let svg = chart.to_svg();
    Figure::new(name, alt, svg, data).with_method(overlap)
}

/// The position of one point, with its chain.
pub fn diagram(name: &str, game: &Game, measure: Measure, point: &Point) -> Figure {
    let position = point.position(game);
    let heading = format!("{} ({}): {}", title(measure), setting(game), point.value);
    let verdict = match point.is_proved() {
        true => format!("Proved the best, by {}.", point.basis.words()),
        false => format!("Best found; the upper bound is {}.", point.bound),
    };
    let caption = format!("Other pieces: {}. {verdict}", position.army(Seat::X).len());
    let mut drawing = Diagram::new(game, &position).without_camps().heading(&heading).caption(&caption);
    // Long jumps cross a piece so often that their numbers pile up there, so the landings are numbered too.
    if game.rules().long {
        drawing =
            point.chain.iter().enumerate().skip(1).fold(drawing, |drawing, (jump, &cell)| drawing.text(cell, jump));
    }
    let svg = drawing.chain(&point.chain).to_svg();
    Figure::new(name, format!("{heading}. {caption}"), svg, cell_table(game, &position, &point.chain))
}

/// The ladder as it stands before the climb, if a way to build it was found.
pub fn ladder_diagram(name: &str, ladder: &Ladder) -> Option<Figure> {
    let (game, line) = (&ladder.game, ladder.line.as_ref()?);
    let heading = format!("The ladder, climbed on move {}", line.moves.len());
    let caption = "The position before the climb. No other army is on the board.";
    let svg = Diagram::new(game, &line.built).heading(&heading).caption(caption).chain(&ladder.climb).to_svg();
    let data = cell_table(game, &line.built, &ladder.climb);
    Some(Figure::new(name, format!("{heading}. {caption}"), svg, data))
}

/// A ladder search in words: what is built, what is assumed, and what is proved.
pub fn ladder_summary(ladder: &Ladder) -> String {
    let Ladder { game, rungs, climb, counted_bound, lower_bound, line, .. } = ladder;
    let board = game.board();
    let task = format!(
        "From the start, a lone side puts rungs on {} and then jumps from {} to {} in one turn.",
        itertools::join(rungs.iter().map(|&rung| board.name(rung)), ", "),
        board.name(climb[0]),
        board.name(climb[climb.len() - 1])
    );
    let found = match line {
        Some(_) => format!("The fewest moves are {lower_bound}, counting that jump, and this is proved:"),
        None => format!("The search ended before it found a way. It takes at least {lower_bound} moves:"),
    };
    let searched = match lower_bound > counted_bound {
        true => format!(", and a complete search rules out fewer than {lower_bound}"),
        false => String::new(),
    };
    let in_camp: Vec<&str> = (board.rows().flatten().copied())
        .filter(|cell| game.goal(Seat::O).contains(*cell) && (rungs.contains(cell) || climb.contains(cell)))
        .map(|cell| board.name(cell))
        .collect();
    let camp = match in_camp.is_empty() {
        true => String::new(),
        false => format!(" In a game it would first have to leave {}, which lie in its camp.", in_camp.join(" and ")),
    };
    format!(
        "{task} {found} a move fills one rung at most and advances the foremost piece by at most two diagonals, which \
         needs {counted_bound}{searched}. The other army is off the board, so it neither blocks nor lends a hurdle.{camp}"
    )
}
