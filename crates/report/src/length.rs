//! A picture of how long games last.

use std::ops::RangeInclusive;

use halma_arena::{Lengths, Termination};
use halma_charts::{Band, LengthChart, LengthSeries};

use crate::document::{Figure, Table};
use crate::phrase;

/// One histogram for each player, with a range of plies shaded. Its data is the count of games at each length.
pub fn figure(name: &str, heading: &str, all: &[Lengths], band: Option<RangeInclusive<u32>>) -> Figure {
    let finding = |lengths: &Lengths| {
        let within = band.clone().map(|band| format!(", {} in the band", phrase::percent(lengths.share_within(band))));
        let median = phrase::quantity(lengths.finished.quantile(0.5), 0);
        format!("{}: median {median}{}, n = {}.", lengths.player, within.unwrap_or_default(), lengths.games())
    };
    let findings: Vec<String> = all.iter().map(finding).collect();
    let caption = format!(
        "{} Medians are plies of the games that ended in a win; shares are of all games; 95% intervals in brackets.",
        findings.join(" ")
    );
    let mut data = Table::new(["player", "ending", "plies", "games"]);
    let mut series = Vec::new();
    for Lengths { player, finished, blocked, capped, forfeit, .. } in all.iter().cloned() {
        for (plies, games) in finished.iter() {
            data.push([player.clone(), Termination::Win.name().into(), plies.to_string(), games.to_string()]);
        }
        for (ending, games) in
            [(Termination::Blocked, blocked), (Termination::Capped, capped), (Termination::Forfeit, forfeit)]
        {
            data.push([player.clone(), ending.name().into(), String::new(), games.to_string()]);
        }
        series.push(LengthSeries { label: player, counts: finished.iter().collect(), blocked, capped, forfeit });
    }
    let band =
        band.map(|band| band.into_inner())
            .map(|(low, high)| Band { low, high, label: format!("{low}–{high} plies") });
    let mut chart = LengthChart::default();
    chart.heading = heading.into();
    chart.caption = caption;
    chart.series = series;
    chart.band = band;
    let svg = chart.to_svg();
    Figure::new(name, heading, svg, data)
}
