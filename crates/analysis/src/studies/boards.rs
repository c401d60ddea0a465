//! A study's forced moves on small boards.

use halma_charts::{Thumbnail, ThumbnailCell, Thumbnails};
use halma_document::phrase::signed;
use halma_document::{Figure, Table};
use halma_experiments::question::Answer;
use halma_experiments::{ExperimentError, SoloLine, ladder};
use halma_rules::{Cell, Game, Seat};
use halma_stats::Estimate;
use itertools::Itertools;

use super::{View, gain, lead};

pub(super) fn draw(answer: &Answer, view: View, heading: &str, caption: String) -> Result<String, ExperimentError> {
    let game = &answer.plan.game()?;
    let players = answer.players();
    let figures = |line: &str, estimate: fn(&Answer, &str, &str) -> Option<Estimate>| {
        players.iter().map(|player| format!("{player} {}", signed(estimate(answer, line, player), 1))).collect_vec()
    };
    let treatments = answer.plan.question.treatments.iter();
    let mut openings = treatments.filter_map(|treatment| treatment.opening.as_deref()).filter(|line| !line.is_empty());
    let mut entries = Vec::new();
    match view {
        View::FirstMoveBoards => {
            for (rank, effect) in (1..).zip(players.iter().take(1).flat_map(|first| answer.ranked(first))) {
                let line = SoloLine::parse(game, &effect.name)?;
                let twin = Some(line.mirrored(game)).filter(|twin| *twin != line);
                let twin = twin.map_or("no mirror image".into(), |twin| format!("or {}", twin.text(game)));
                entries.push((
                    line,
                    format!("{rank}. {}", effect.name),
                    [vec![twin], figures(&effect.name, lead)].concat(),
                ));
            }
        }
        View::Lines => {
            for text in openings {
                entries.push((SoloLine::parse(game, text)?, text.into(), figures(text, gain)));
            }
        }
        _ => {
            let text = openings.next().unwrap_or_default();
            let cells = ladder::rungs(game, Seat::O).iter().map(|cell| game.board().name(cell)).sorted().join(", ");
            entries.push((SoloLine::parse(game, text)?, text.into(), vec![format!("rungs on {cells}")]));
        }
    }
    let mut chart = Thumbnails::default();
    chart.heading = heading.into();
    chart.caption = caption;
    chart.pictures = thumbnails(game, entries);
    Ok(chart.to_svg())
}

/// A picture of each line, with its title and notes. All show the same part of the board.
fn thumbnails(game: &Game, lines: Vec<(SoloLine, String, Vec<String>)>) -> Vec<Thumbnail> {
    let board = game.board();
    let visited = lines.iter().flat_map(|(line, ..)| line.routes(game)).flatten().chain(game.home(Seat::O));
    let depth = |cell| board.steps_between(game.home_corner(Seat::O), cell);
    let deepest = visited.map(depth).max().unwrap_or(0);
    let shown = board.cells().iter().filter(|&cell| depth(cell) <= deepest).collect_vec();
    let thumbnail = |(line, title, notes): (SoloLine, String, Vec<String>)| {
        let army = line.end(game).army(Seat::O);
        let cell = |&cell: &Cell| ThumbnailCell { centre: board.centre(cell), has_piece: army.contains(cell) };
        let centres = |route: Vec<Cell>| route.into_iter().map(|cell| board.centre(cell)).collect();
        let moves = line.routes(game).into_iter().map(centres).collect();
        Thumbnail { title, notes, cells: shown.iter().map(cell).collect(), moves }
    };
    lines.into_iter().map(thumbnail).collect()
}

/// A row of boards, one for each move of a line.
pub fn line_figure(name: &str, heading: &str, game: &Game, line: &SoloLine) -> Figure {
    let routes = line.routes(game);
    let titles = (1..).zip(&line.0).map(|(number, &chosen)| format!("{number}. {}", game.move_text(chosen)));
    let stages = (1..).zip(titles).map(|(moves, title)| (SoloLine(line.0[..moves].into()), title, Vec::new()));
    let mut chart = Thumbnails::default();
    chart.heading = heading.into();
    chart.is_one_row = true;
    chart.pictures = thumbnails(game, stages.collect());
    chart.pictures.iter_mut().for_each(|picture| drop(picture.moves.drain(..picture.moves.len().saturating_sub(1))));
    let mut data = Table::new(["move", "route"]);
    (1..).zip(routes).for_each(|(number, route)| data.push([format!("{number}"), game.board().path_text(&route)]));
    Figure::new(name, format!("{heading}: {}", line.text(game)), chart.to_svg(), data)
}
