//! `halma-tournament study`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use halma_arena::Shard;
use halma_experiments::question::{Plan, QuestionFolder, Study};
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::players::RosterOptions;

use crate::question;

/// For each treatment of a built-in question.
const USUAL_GAMES: u64 = 100;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// A question file (see docs/questions.md), or a built-in one: first-moves, straggler, ladder or spoiling
    #[arg(value_name = "FILE|KIND")]
    question: PathBuf,
    /// A player, as NAME[:key=value,…], in place of the file's; each plays itself, and up to six are compared
    #[arg(long = "player", value_name = "PLAYER")]
    players: Vec<String>,
    /// How far each interval may reach to each side, in place of the file's or of a number of games
    #[arg(long, value_name = "X")]
    within: Option<f64>,
    /// With a file, its most-games. With a KIND, the games for each treatment and player, such as 400,100 [default: 100]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    games: Vec<u64>,
    /// Play only part I of N, counted from 0, into the folder --out; merge joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The result, which halma-plot draws. Its games are kept in the folder FILE.games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    roster: RosterOptions,
    #[command(flatten)]
    game: GameOptions,
}

pub(crate) fn run(arguments: Arguments, common: &CommonOptions) -> Result<Status> {
    let plan = match Study::ALL.into_iter().find(|study| arguments.question == *study.name()) {
        Some(study) => built_in(study, &arguments, common.seed)?,
        None => of_file(&arguments, common.seed)?,
    };
    let Arguments { shard, out, .. } = arguments;
    let (folder, answer) = if shard.is_some() { (out, None) } else { question::places(&out)? };
    question::answer(QuestionFolder::open(&folder, &plan, shard)?, answer, common)
}

fn built_in(study: Study, arguments: &Arguments, seed: u64) -> Result<Plan> {
    let Arguments { players, within, games, roster, game, .. } = arguments;
    ensure!(!players.is_empty(), "a built-in question needs --player");
    ensure!([0, 1, players.len()].contains(&games.len()), "--games takes one number, or one for each player");
    let mut asked = study.question(&game.game()?, players)?;
    asked.within = *within;
    asked.most_games = games.iter().copied().max().filter(|_| within.is_some()).unwrap_or(asked.most_games);
    let games = if games.is_empty() { &[USUAL_GAMES][..] } else { games };
    let fixed = games.iter().copied().cycle().take(if within.is_some() { 0 } else { players.len() });
    question::admitted_plan(study.plan(asked, fixed.collect(), &roster.roster()?, seed)?)
}

fn of_file(arguments: &Arguments, seed: u64) -> Result<Plan> {
    let Arguments { question: file, players, within, games, roster, game, .. } = arguments;
    let kinds = Study::ALL.map(Study::name).join(", ");
    ensure!(file == "-" || file.exists(), "{} is no file, and none of the built-in questions: {kinds}", file.display());
    ensure!(games.len() <= 1, "with a question file, --games takes one number");
    question::plan(file, roster, game, seed, |question| {
        question.within = within.or(question.within);
        question.most_games = games.first().copied().unwrap_or(question.most_games);
        if !players.is_empty() {
            question.players = players.clone();
        }
    })
}
