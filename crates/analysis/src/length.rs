//! A picture of how long games last.

use std::ops::RangeInclusive;

use halma_arena::{Lengths, Termination};
use halma_charts::{Band, LengthChart, LengthSeries};
use itertools::Itertools;

use halma_document::{Figure, Table, phrase};

/// One histogram for each player, with a range of plies shaded. Its data is the count of games at each length.
///
/// Here and in every other figure, an empty heading gives way to the finding.
pub fn figure(name: &str, heading: &str, all: &[Lengths], band: Option<RangeInclusive<u32>>) -> Figure {
    let finding = |lengths: &Lengths| {
        let within = band.clone().map(|band| format!(", {} in the band", phrase::percent(lengths.share_within(band))));
        let median = phrase::quantile(&lengths.finished, 0.5);
        format!("{}: median {median}{}, n = {}", lengths.player, within.unwrap_or_default(), lengths.games())
    };
    let caption = format!("{}. Brackets hold 95% intervals.", all.iter().map(finding).format("; "));
    let medians = all.iter().filter_map(|lengths| lengths.finished.quantile_value(0.5));
    let heading = phrase::heading_or(heading, || match medians.minmax().into_option() {
        None => "No game ended in a win".into(),
        Some((least, most)) if least == most => format!("The median game lasts {most} plies"),
        Some((least, most)) => format!("The median game lasts {least} to {most} plies, depending on the player"),
    });
    let mut data = Table::new(["player", "ending", "plies", "games"]);
    let mut series = Vec::new();
    for Lengths { player, finished, blocked, capped, forfeit, draws, given_up, .. } in all.iter().cloned() {
        for (plies, games) in finished.iter() {
            data.push([player.clone(), Termination::Win.name().into(), plies.to_string(), games.to_string()]);
        }
        for (ending, games) in
            [(Termination::Blocked, blocked), (Termination::Capped, capped), (Termination::Forfeit, forfeit)]
        {
            data.push([player.clone(), ending.name().into(), String::new(), games.to_string()]);
        }
        if draws > 0 {
            data.push([player.clone(), Termination::Draw.name().into(), String::new(), draws.to_string()]);
        }
        if given_up > 0 {
            data.push([player.clone(), "given up".into(), String::new(), given_up.to_string()]);
        }
        let label = match (draws, given_up) {
            (0, 0) => player,
            (_, 0) => format!("{player}, without {draws} draws"),
            _ => format!("{player}, without {} games drawn or given up", draws + given_up),
        };
        series.push(LengthSeries { label, counts: finished.iter().collect(), blocked, capped, forfeit });
    }
    let band =
        band.map(|band| band.into_inner())
            .map(|(low, high)| Band { low, high, label: format!("{low}–{high} plies") });
    let mut chart = LengthChart::default();
    chart.heading = heading.clone();
    chart.caption = caption;
    chart.series = series;
    chart.band = band;
    let svg = chart.to_svg();
    let repeats = all.iter().map(|lengths| lengths.repeats).max().filter(|&games| games > 0).map(phrase::repeats);
    Figure::new(name, heading, svg, data).with_method(format!(
        "Medians are of the games that ended in a win. Shares are of all games. {}",
        repeats.unwrap_or_default()
    ))
}
