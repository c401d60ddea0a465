//! A picture of how well `master`'s chance of winning matches what happens.

use halma_charts::{LineChart, LinePoint, LineSeries};
use halma_experiments::calibration::Calibration;

use halma_document::phrase;
use halma_document::{Figure, Table};

/// The share of games won against the chance that was forecast, beside the line on which a perfect forecast lies.
pub fn figure(name: &str, heading: &str, calibration: &Calibration) -> Figure {
    let mut data = Table::new(["forecast_percent", "win_percent", "low", "high", "positions"]);
    let mut points = Vec::new();
    for bin in &calibration.bins {
        let Some((forecast, won)) = bin.forecast.estimate().zip(bin.won.estimate()) else { continue };
        let (x, [y, low, high]) = (100.0 * forecast.value, won.scaled(100.0).numbers());
        data.push_plain(
            [x, y, low, high].map(|percent| format!("{percent:.1}")).into_iter().chain([bin.won.count().to_string()]),
        );
        points.push(LinePoint { x, y, interval: Some((low, high)) });
    }
    let covers = |point: &&LinePoint| point.interval.is_some_and(|(low, high)| (low..=high).contains(&point.x));
    let (right, groups) = (points.iter().filter(covers).count(), points.len());
    let heading = phrase::heading_or(heading, || {
        format!("master's chance of winning is borne out in {right} of {groups} ranges")
    });
    let mut chart = LineChart::default();
    chart.heading = heading.clone();
    chart.caption = format!(
        "The forecast lies within the 95% interval of the share won in {right} of {groups} groups, n = {} positions of {} games. \
         The Brier score is {}, where always saying 50% scores 0.25.",
        calibration.squared_error.count(),
        calibration.games,
        phrase::quantity(calibration.squared_error.estimate(), 3),
    );
    chart.x_title = "Chance of winning that master gave the mover (%)".into();
    chart.y_title = "Games that the mover won (%)".into();
    chart.markers = true;
    let perfect = [0.0, 100.0].map(|x| LinePoint { x, y: x, interval: None }).into();
    chart.series =
        vec![LineSeries { label: "observed".into(), points }, LineSeries { label: "perfect".into(), points: perfect }];
    Figure::new(name, heading, chart.to_svg(), data)
}
