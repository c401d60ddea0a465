//! The report's section on records: the stored lines, replayed, beside the published figures.

use std::cmp::Ordering;

use halma_charts::Diagram;
use halma_experiments::ExperimentError;
use halma_rules::{Game, Move};
use halma_solve::records::Record;
use itertools::Itertools;

use halma_claims::conditions::unsuitable;
use halma_document::{Block, Section, Table};

const BETTER: &str = "better than the best published figure that we know of";

pub(crate) fn section() -> Result<Section, ExperimentError> {
    let records = halma_solve::records::built_in();
    let mut table = Table::new(["Problem", "Published", "Published as", "Ours", "Ours is"]);
    let (mut listed, mut details) = (records.iter().collect_vec(), Vec::new());
    listed.sort_by_key(|record| !is_better(record));
    for (number, record) in (1..).zip(listed) {
        let moves =
            record.checked_moves().map_err(|cause| unsuitable(format!("the record for {}: {cause}", name(record))))?;
        let (value, status) = record.published.as_ref().map_or_else(Default::default, |published| {
            (published.value.to_string(), format!("{} ({})", published.status, published.source))
        });
        table.push([name(record), value, status, moves.len().to_string(), standing(record)]);
        if is_better(record) {
            details.push(detail(&format!("record-{number}"), record, &moves)?);
        }
    }
    let opening = format!(
        "A transfer takes a lone army from its home to its goal, and counts its moves. In a shortest game both sides \
         cooperate, and the plies of both count. {}",
        tally()
    );
    let method = "The lines are stored in `data/records.toml`, and were replayed for this report. The lower bounds \
                  were not proved for it, but `halma-solve prove` proves them all again. \
                  A game named `grid:9:6:4-3-2-1` has 9 by 9 cells, 6 directions, and camps with rows of 4, 3, 2 and 1. \
                  Bell 2009 is G. I. Bell, “The shortest game of Chinese Checkers and related problems”, Integers 9, #G01.";
    let blocks = vec![Block::paragraph(opening), Block::Table(table), Block::paragraph(method)];
    Ok(Section::new("shortest", "Shortest transfers and games", blocks).with_sections(details))
}

/// How our lines compare with the published ones, in a sentence.
pub(crate) fn tally() -> String {
    let records = halma_solve::records::built_in();
    let count = |wanted| records.iter().filter(|record| comparison(record) == Some(wanted)).count();
    let [better, equal, longer] = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(count);
    format!("Of our {} lines, {better} are {BETTER}, {equal} equal it and {longer} are longer.", records.len())
}

fn comparison(record: &Record) -> Option<Ordering> {
    record.published.as_ref().map(|published| record.length().cmp(&published.value))
}

fn is_better(record: &Record) -> bool {
    comparison(record) == Some(Ordering::Less)
}

fn name(record: &Record) -> String {
    let game = format!("{} {}", record.game, record.rules);
    format!("`{}` {}{}", game.trim_end(), record.problem, if record.jumps_only { ", jumps only" } else { "" })
}

fn standing(record: &Record) -> String {
    match record.is_proved() {
        true => format!("optimal on {}", record.covers),
        false => format!("best found; at least {} on {}", record.lower_bound, record.covers),
    }
}

fn detail(id: &str, record: &Record, moves: &[Move]) -> Result<Section, ExperimentError> {
    let (game, length) = (record.game().map_err(unsuitable)?, moves.len());
    let published = record.published.iter().map(|other| format!("{} ({})", other.value, other.source)).join("");
    let blocks = vec![
        Block::paragraph(format!("This line of {length} is {BETTER}, {published}.")),
        longest_move(id, &game, moves).ok_or_else(|| unsuitable("a record has moves, and each has a route"))?,
        Block::listing("The line:", moves.chunks(10).map(|row| game.moves_text(row)).join("\n")),
        Block::Command(record.command.clone()),
    ];
    Ok(Section::new(id, &format!("{game}: a {} in {length}", record.problem), blocks))
}

/// The position before the move with the most jumps.
fn longest_move(id: &str, game: &Game, moves: &[Move]) -> Option<Block> {
    let (mut data, mut turns) = (Table::new(["move", "route"]), Vec::new());
    for (number, (position, chosen)) in (1..).zip(game.turns(game.start(), moves)) {
        turns.push((number, position, game.route(&position, chosen)?));
        data.push([number.to_string(), game.route_text(&position, chosen)]);
    }
    let (number, position, route) = turns.iter().max_by_key(|(.., route)| route.len())?;
    let heading = format!("{game}: move {number} of {}", moves.len());
    let caption = format!("No move of the line needs more jumps than these {}.", route.len() - 1);
    let svg = Diagram::new(game, position).heading(&heading).caption(&caption).chain(route).to_svg();
    Some(Block::figure(id, format!("{heading}. {caption}"), svg, data))
}
