//! Which of the card's habits the people lack, and what each would gain an imitation of them.

use halma_analysis::card::advice;
use halma_analysis::sample::Sample;
use halma_charts::IntervalChart;
use halma_claims::conditions::unsuitable;
use halma_document::phrase::{number, percent, signed};
use halma_document::{Block, Section, Table};
use halma_experiments::ExperimentError;
use halma_experiments::question::{Answer, Plan, Question, QuestionFolder};
use halma_players::{Habit, PlayerSpec, Roster};
use halma_tuning::imitation::Imitation;

use super::{PeoplesGames, interval_figure, interval_row};

/// About how many trials an imitation takes.
const TRIALS: usize = 10;

pub(super) fn section(games: &PeoplesGames, sample: &Sample) -> Result<Section, ExperimentError> {
    let PeoplesGames { run, game, conditions, progress, .. } = games;
    let trials = std::cell::Cell::new(0);
    let on_trial = || progress("Imitating the people", trials.replace(trials.get() + 1).min(TRIALS), TRIALS);
    let blocks = match Imitation::fit(game, sample, (&run.players(), &conditions.roster), conditions.seed, &on_trial) {
        Ok(imitation) => blocks(games, &imitation)?,
        Err(cause) => vec![Block::paragraph(format!("Their habits cannot be told: {cause}."))],
    };
    Ok(Section::new("habits", "Which habits they lack", blocks))
}

fn blocks(games: &PeoplesGames, Imitation { player, style, .. }: &Imitation) -> Result<Vec<Block>, ExperimentError> {
    let card = games.conditions.roster.card();
    let mut table = Table::new(["Habit", "The card's weight", "People's weight", "Do they have it?"]);
    let mut treatments = vec![("Always play the move that looks best", "temperature=0".to_owned())];
    treatments
        .extend((style.blindness > 0.0).then(|| ("Trace every chain to its end", "miss_turn=0,miss_jump=0".into())));
    for (habit, weight) in card.in_use().filter(|&(habit, _)| habit != Habit::Gain) {
        let (wanted, found) = (weight / card[Habit::Gain], style.habits.intervals[habit as usize]);
        let share = found.scaled(1.0 / wanted);
        let [low, high] = [share.low.min(share.high), share.low.max(share.high)];
        let verdict = match () {
            () if high < 0.25 => "no",
            () if low >= 0.75 => "yes",
            () if low > 0.0 && high < 1.0 => "in part",
            () => "not clear",
        };
        table.push_plain([advice(habit).into(), number(wanted, 2), signed(Some(found), 2), verdict.into()]);
        treatments.extend((share.value < 1.0).then(|| (advice(habit), format!("{}={wanted}", habit.key()))));
    }
    let mut chart = IntervalChart::default();
    let answer = ask(games, player, &treatments)?;
    chart
        .rows
        .extend(answer.effects.iter().map(|it| interval_row(&it.name, it.estimate(), format!("n = {}", it.counted))));
    chart.rows.sort_by(|a, b| b.value.total_cmp(&a.value));
    let best = chart.rows.iter().find(|row| row.low > 0.0 && row.label != treatments[0].0);
    chart.heading = best.map_or("No habit of the card clearly gains them moves".into(), |row| {
        format!("The habit that they need most is “{}”: it gains {:.0} moves a game", row.label, row.value)
    });
    chart.caption = "Each was given to a computer that imitates the people, which then met itself without it.".into();
    chart.axis_title = "Moves gained a game".into();
    chart.reference = Some(0.0);
    let words = format!(
        "These weights best explain {} of their moves, where a row gained counts one. They predict {} of the moves in {} other games.",
        style.moves,
        percent(style.predicted),
        style.held_out_games,
    );
    Ok(vec![interval_figure("habits", &chart), Block::paragraph(words), Block::Table(table)])
}

/// Plays the imitation with each change of its keys against itself.
fn ask(games: &PeoplesGames, player: &PlayerSpec, treatments: &[(&str, String)]) -> Result<Answer, ExperimentError> {
    let PeoplesGames { game, conditions, progress, .. } = games;
    let (name, rules, label) = (game.name(), game.rules(), player.label());
    let mut text = format!(
        "version = 1\ngame = '{name}'\nrules = '{rules}'\nplayer = '{label}'\nwithin = 0.75\nmost-games = 1200\n"
    );
    text.extend(
        treatments.iter().map(|(name, keys)| format!("[[treatment]]\nname = '{name}'\nplayer = '{label}:{keys}'\n")),
    );
    let plan = Plan::new(Question::parse(&text)?, &Roster::default().with_player(player.clone()), conditions.seed)?;
    let folder = tempfile::tempdir().map_err(|cause| unsuitable(format!("cannot make a temporary folder: {cause}")))?;
    let place = |name: &str| treatments.iter().position(|(known, _)| *known == name).unwrap_or(0);
    QuestionFolder::open(folder.path(), &plan, None)?
        .answer(&|now| progress("Trying each habit", place(now.name), treatments.len()))
}
