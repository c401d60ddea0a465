//! `halma-tournament study`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use halma_arena::Shard;
use halma_experiments::question::QuestionFolder;
use halma_lab::app::Status;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::players::RosterOptions;
use halma_reporting::studies::Question as Kind;

use crate::{question, study_kind};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// A question file (see docs/questions.md), or a fixed study: first-moves, straggler, ladder or spoiling
    #[arg(value_name = "FILE|KIND")]
    question: PathBuf,
    /// A player, as NAME[:key=value,…], in place of the file's; each plays itself, and up to six are compared
    #[arg(long = "player", value_name = "PLAYER")]
    pub(crate) players: Vec<String>,
    /// With a file: how far each interval may reach to each side, in place of the file's
    #[arg(long, value_name = "X")]
    within: Option<f64>,
    /// With a file, its most-games. With a KIND, the games for each treatment and player, such as 400,100 [default: 100]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    pub(crate) games: Vec<u64>,
    /// With a file: play only part I of N, counted from 0, into the folder --out; merge joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The result, which halma-plot draws. A question keeps its games in the folder FILE.games
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
    #[command(flatten)]
    pub(crate) roster: RosterOptions,
    #[command(flatten)]
    pub(crate) game: GameOptions,
}

pub(crate) fn run(arguments: Arguments, common: &CommonOptions) -> Result<Status> {
    if let Some(kind) = Kind::ALL.into_iter().find(|kind| arguments.question == *kind.name()) {
        ensure!(arguments.within.is_none() && arguments.shard.is_none(), "--within and --shard need a question file");
        return study_kind::run(kind, arguments, common);
    }
    let Arguments { question: file, players, within, games, shard, out, roster, game } = arguments;
    let kinds = Kind::ALL.map(Kind::name).join(", ");
    ensure!(file == *"-" || file.exists(), "{} is no file, and none of the fixed studies: {kinds}", file.display());
    ensure!(games.len() <= 1, "with a question file, --games takes one number");
    let plan = question::plan(&file, &roster, &game, common.seed, |question| {
        question.within = within.or(question.within);
        question.most_games = games.first().copied().unwrap_or(question.most_games);
        if !players.is_empty() {
            question.players = players;
        }
    })?;
    let (folder, answer) = if shard.is_some() { (out, None) } else { question::places(&out)? };
    question::answer(QuestionFolder::open(&folder, &plan, shard)?, answer, common)
}
