//! A count over many games, with a chart: `cargo run --release --no-default-features --example count_jumps > jumps.svg`.

use halma_arena::{Settings, Tournament};
use halma_charts::{IntervalChart, IntervalRow};
use halma_players::Roster;
use halma_rules::Game;
use halma_stats::Mean;

const GAMES: u64 = 1000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut chart = IntervalChart::default();
    chart.heading = "How many of a level's moves are jumps?".into();
    chart.caption = "Each level plays itself at Halma. Bars are 95% intervals of the mean over games.".into();
    chart.axis_title = "Moves that jump (%)".into();

    for level in ["easy", "medium", "hard"] {
        let (players, mut share) = (vec![Roster::default().resolve(level)?], Mean::default());
        Tournament::new(Game::with_flags("halma", "")?, players, Settings::new(GAMES, 1))?.play(|record| {
            let jumps = record.moves.iter().filter(|chosen| chosen.is_jump()).count();
            share.add(100.0 * jumps as f64 / record.moves.len() as f64);
        })?;
        let [value, low, high] = share.estimate().ok_or("an interval needs two games")?.numbers();
        chart.rows.push(IntervalRow {
            label: level.into(),
            value,
            low,
            high,
            note: format!("{value:.1}%, n = {GAMES}"),
        });
    }
    print!("{}", chart.to_svg());
    Ok(())
}
