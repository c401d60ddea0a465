//! A study's estimates as intervals and lines.

use halma_arena::Tally;
use halma_charts::{IntervalPanels, LineChart, LineSeries, Panel};
use halma_experiments::question::{Answer, Treatment};
use halma_stats::{Estimate, proportion};

use super::{View, beyond_control, detail, gain, lead, treatments};
use crate::observe::point;

/// A row for each treatment, a colour for each player, and a panel for each thing that is estimated.
pub(super) fn panels(answer: &Answer, view: View, heading: &str, caption: String) -> String {
    let players = answer.players();
    let rows: Vec<&str> = match view {
        View::FirstMoves => {
            players.iter().take(1).flat_map(|first| answer.ranked(first)).map(|effect| &*effect.name).collect()
        }
        View::Ladder => treatments(answer).into_iter().skip(1).collect(),
        _ => treatments(answer),
    };
    let panel = |title: &str, estimate: &dyn Fn(&str, &str) -> Option<Estimate>| {
        let row = |name: &&str| players.iter().map(|player| estimate(name, player).map(Estimate::numbers)).collect();
        Panel { title: title.into(), estimates: rows.iter().map(row).collect() }
    };
    let percent = |title, share: fn(Tally) -> Option<Estimate>| {
        panel(title, &|name, player| Some(share(detail(answer, name, player)?.tally)?.scaled(100.0)))
    };
    let saved =
        |title, mean| panel(title, &|name, player| beyond_control(answer, name, player, mean).map(Estimate::negated));
    let mut chart = IntervalPanels::default();
    (chart.panels, chart.references) = match view {
        View::FirstMoves => {
            let leads = panel("Lead at the finish, moves", &|name, player| lead(answer, name, player));
            (vec![leads, percent("Score, %", |tally| tally.score())], vec![0.0, 50.0])
        }
        View::Ladder => {
            let own = saved("Builder saves, moves", |detail| detail.own);
            let rival = saved("Opponent saves, moves", |detail| detail.rival);
            (vec![own, rival, panel("Lead gained, moves", &|name, player| gain(answer, name, player))], vec![0.0; 3])
        }
        _ => {
            let open = percent("Unfinished, % of games", |tally| proportion(tally.blocked + tally.capped, tally.games));
            let lost = percent("Spoiler loses, % of games", |tally| proportion(tally.losses, tally.games));
            let won = percent("Spoiler wins, % of games", |tally| proportion(tally.wins, tally.games));
            (vec![open, lost, won], vec![50.0; 3])
        }
    };
    chart.shared_axis = view != View::FirstMoves;
    chart.heading = heading.into();
    chart.caption = caption;
    chart.rows = rows.iter().map(|&name| name.into()).collect();
    chart.series = players.iter().map(|&player| player.into()).collect();
    chart.to_svg()
}

/// The cost of each wait.
pub(super) fn waits(answer: &Answer, heading: &str, caption: String) -> String {
    let series = |player: &str| {
        let cost = |wait: &Treatment| {
            let turns = wait.turns.map_or(0, |[_, last]| last);
            point(turns.into(), gain(answer, &wait.name, player).map(Estimate::negated))
        };
        LineSeries { label: player.into(), points: answer.plan.question.treatments.iter().map(cost).collect() }
    };
    let mut chart = LineChart::default();
    chart.heading = heading.into();
    chart.caption = caption;
    chart.x_title = "Turns for which the piece stays at home".into();
    chart.y_title = "Cost, moves".into();
    chart.markers = true;
    chart.reference = Some(0.0);
    chart.series = answer.players().into_iter().map(series).collect();
    chart.to_svg()
}
