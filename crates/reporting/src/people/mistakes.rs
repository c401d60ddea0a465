//! The people's commonest kinds of mistake, from reviews of a sample of their games.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use halma_analysis::review::{LEAST_MISTAKE, MistakeKind, Review};
use halma_analysis::sample::{Sample, SampledGame};
use halma_charts::IntervalChart;
use halma_document::phrase::{capitalised, count};
use halma_document::{Block, Section};
use halma_experiments::review::ReviewedMove;
use halma_stats::Mean;
use itertools::Itertools;
use rayon::prelude::*;

use super::{PeoplesGames, interval_figure, interval_row};

const DEPTH: u32 = 4;
/// The moves that are judged, each counted by its army's pieces, which is about how the time of a search grows.
const MOST_WORK: usize = 300_000;
const PICTURES: usize = 4;
/// A picture shows the mistake that is costlier than this share of its kind: clear, but no freak.
const TYPICAL: f64 = 0.9;

/// A mistake, with the place of its game in the sample.
type Found<'a> = (usize, &'a ReviewedMove);

pub(super) fn section(games: &PeoplesGames, sample: &Sample) -> Section {
    let mut work = 0;
    let has_room = |sampled: &&SampledGame| {
        let before = work;
        work += sampled
            .seats
            .iter()
            .map(|&seat| sampled.turns_of(seat).count() * games.game.home(seat).len())
            .sum::<usize>();
        before < MOST_WORK
    };
    let chosen = &sample.games[..sample.games.iter().take_while(has_room).count()];
    let done = AtomicUsize::new(0);
    let reviews: Vec<Review> = chosen
        .par_iter()
        .map(|SampledGame { played, seats, .. }| Review::of_seats(played, seats, DEPTH))
        .inspect(|_| (games.progress)("Reviewing games", done.fetch_add(1, Ordering::Relaxed) + 1, chosen.len()))
        .collect();
    let mut by_kind: BTreeMap<MistakeKind, Vec<Found>> = BTreeMap::new();
    for (place, review) in reviews.iter().enumerate() {
        for judged in review.mistakes(usize::MAX) {
            by_kind
                .entry(review.lesson(judged).map_or(MistakeKind::Other, |lesson| lesson.kind))
                .or_default()
                .push((place, judged));
        }
    }
    let kinds = by_kind.into_iter().sorted_by_key(|(_, found)| std::cmp::Reverse(found.len())).collect_vec();
    let which = match chosen.len() {
        all if all == sample.total => format!("all {}", count(all, "game")),
        some => format!("a sample of {some} of the {} games, drawn by lot", sample.total),
    };
    let mut blocks = vec![Block::paragraph(format!(
        "The engine reviewed {which}, looking {DEPTH} plies ahead. A mistake is a move that costs {} of a move or more while \
         the game is still open. It found {}.",
        f64::from(LEAST_MISTAKE) / 100.0,
        kinds.iter().map(|(_, found)| found.len()).sum::<usize>(),
    ))];
    let mut explained = kinds.iter().filter(|(kind, _)| *kind != MistakeKind::Other).peekable();
    blocks.extend(explained.peek().map(|(commonest, _)| chart(*commonest, &kinds, chosen)));
    for (number, (kind, found)) in (1..).zip(explained.take(PICTURES)) {
        let by_cost = found.iter().sorted_by_key(|(_, judged)| judged.cost).collect_vec();
        let &(place, judged) = by_cost[(TYPICAL * by_cost.len() as f64) as usize];
        let game = chosen[place].played.result.as_ref().map_or(0, |result| result.number);
        let heading = format!("{}, in game {game}", capitalised(kind.name()));
        blocks.push(reviews[place].mistake_figure(&format!("mistake-{number}"), &heading, judged).into());
    }
    Section::new("mistakes", "Their commonest mistakes", blocks)
}

fn chart(commonest: MistakeKind, kinds: &[(MistakeKind, Vec<Found>)], games: &[SampledGame]) -> Block {
    let mut chart = IntervalChart::default();
    for (kind, found) in kinds {
        let by_game = found.iter().counts_by(|(place, _)| *place);
        let rate = |(place, game): (usize, &SampledGame)| {
            by_game.get(&place).copied().unwrap_or(0) as f64 / game.seats.len() as f64
        };
        let mean =
            games.iter().enumerate().map(rate).collect::<Mean>().estimate().map(|it| it.map(|number| number.max(0.0)));
        let cost = found.iter().filter_map(|(_, judged)| judged.cost?.moves()).sum::<f64>() / found.len() as f64;
        chart.rows.push(interval_row(
            capitalised(kind.name()),
            mean,
            format!("{}, at {cost:.1} moves each", found.len()),
        ));
    }
    chart.heading = format!("The commonest mistake is {}", commonest.name());
    chart.caption =
        format!("The card's habit in which the better move leads most names each mistake. n = {} games.", games.len());
    chart.axis_title = "Mistakes in a player's game".into();
    interval_figure("mistakes", &chart)
}
