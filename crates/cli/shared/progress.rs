//! Progress bars, which appear on standard error and only on a terminal.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use halma_experiments::question::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

/// A bar over `total` things, such as games. It disappears when dropped.
pub fn bar(total: u64, things: &str) -> ProgressBar {
    let template = format!("{{bar:32}} {{human_pos}}/{{human_len}} {things}, {{eta}} left {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A count of things whose total is not known beforehand. It disappears when dropped.
pub fn counter(things: &str) -> ProgressBar {
    let template = format!("{{spinner}} {{human_pos}} {things} in {{elapsed}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar for the treatment that is being played, and, terminal or not, a line for each that is done.
pub fn of_question() -> impl Fn(&Progress) + Sync {
    let bar = bar(0, "games");
    move |&Progress { name, player, games, expected, effect, .. }| match effect {
        Some(effect) => {
            let found = halma_document::phrase::quantity(effect.estimate(), 2);
            bar.suspend(|| crate::app::note(format_args!("{name}, {player}: {found} after {} games", effect.games)));
            bar.reset();
        }
        None => {
            bar.set_length(expected);
            bar.set_position(games);
            bar.set_message(format!("{name}, {player}"));
        }
    }
}

/// A bar for tuning. Where there is no terminal to show it, a line every ten seconds takes its place.
///
/// As soon as the work is seen to be long, a line says what it will cost, with `advice` on how to shorten it.
pub fn of_tuning(advice: Option<&str>) -> impl Fn(halma_tuning::Progress) + Sync {
    const PAUSE: Duration = Duration::from_secs(10);
    const LONG: Duration = Duration::from_secs(60);
    let bar = bar(0, "games");
    let last_line = Mutex::new((Instant::now(), None, advice));
    move |halma_tuning::Progress { games, expected, stage, .. }| {
        bar.set_length(expected);
        bar.set_position(games);
        if bar.message() != stage {
            bar.set_message(stage.to_owned());
        }
        let (time, earlier_games, unsaid) = &mut *last_line.lock().expect("no worker panics");
        // Stored games take no time, so the pace is not counted from the start.
        if earlier_games.is_none() && time.elapsed() > PAUSE / 10 {
            (*time, *earlier_games) = (Instant::now(), Some(games));
        }
        let Some(before) = earlier_games.filter(|&before| before < games && time.elapsed() > PAUSE / 5) else { return };
        let left = time.elapsed().mul_f64(expected.saturating_sub(games) as f64 / (games - before) as f64);
        if let Some(advice) = unsaid.take_if(|_| left > LONG) {
            bar.suspend(|| {
                crate::app::note(format_args!(
                    "This takes up to {expected} games, or about {}; {advice}.",
                    HumanDuration(left)
                ))
            });
        } else if bar.is_hidden() && time.elapsed() > PAUSE {
            let left = advice.map(|_| format!(", about {} left", HumanDuration(left))).unwrap_or_default();
            crate::app::note(format_args!("{stage}: {games} games played{left}"));
            (*time, *earlier_games) = (Instant::now(), Some(games));
        }
    }
}

/// A bar for each stage of some work, and, terminal or not, a line when one begins.
pub fn of_stages() -> impl Fn(&str, usize, usize) + Sync {
    let bar = bar(0, "steps");
    let current = Mutex::new(String::new());
    move |stage, done, total| {
        let mut current = current.lock().expect("no worker panics");
        if *current != stage {
            stage.clone_into(&mut current);
            bar.suspend(|| crate::app::note(format_args!("{stage}.")));
            bar.reset();
        }
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}
