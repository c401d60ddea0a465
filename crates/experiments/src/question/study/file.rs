//! The study files of releases 0.1.0 and 0.2.0, which are read as answers.

use halma_arena::{Forfeit, GameResult, Termination};
use halma_players::PlayerSpec;
use halma_rules::{Game, Seat};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::{Detail, Study};
use crate::ExperimentError;
use crate::question::{Answer, Effect, Flaws, Measure, Plan, Stop, TREATED, UNTREATED, Version, refusal};

/// Each treatment's games, one by one.
#[derive(Deserialize)]
pub struct StudyFile {
    #[serde(rename = "format_version")]
    _version: Version,
    question: Study,
    game: String,
    rules: String,
    seed: u64,
    players: Vec<PlayerSpec>,
    arms: Vec<Arm>,
    selection: Vec<Arm>,
    confirmation: Vec<Arm>,
}

#[derive(Deserialize)]
struct Arm {
    treatment: Treatment,
    /// By player.
    samples: Vec<Sample>,
}

#[derive(Deserialize)]
struct Treatment {
    name: String,
    line: String,
    gift: u32,
    hold_turns: u32,
    rules: Option<String>,
}

#[derive(Deserialize)]
struct Sample {
    distinct: u64,
    interrupted: u64,
    /// How each ended for the treated side, and the moves that it and its opponent needed.
    games: Vec<(String, Option<[f64; 2]>)>,
}

impl StudyFile {
    /// What those games show.
    pub fn to_answer(&self) -> Result<Answer, ExperimentError> {
        let sequels = [&self.selection, &self.confirmation].into_iter().filter(|_| !self.selection.is_empty());
        let mut answer = self.stage(&self.arms)?;
        answer.sequels = sequels.map(|arms| self.stage(arms)).try_collect()?;
        Ok(answer)
    }

    fn stage(&self, arms: &[Arm]) -> Result<Answer, ExperimentError> {
        let labels = self.players.iter().map(|player| player.label().to_owned()).collect_vec();
        let treatment = |Arm { treatment: Treatment { name, line, gift, hold_turns, rules }, .. }: &Arm| json!({"name": name, "opening": line, "gift": gift, "turns": [1, hold_turns], "rules": rules});
        let game = Game::with_flags(&self.game, &self.rules)?;
        let question = self.question.question_with(&game, &labels, arms.iter().map(treatment).collect())?;
        let effect = |((player, label), arm): ((usize, &String), &Arm)| {
            let absent = || refusal(format!("{:?} does not have one sample for each player", arm.treatment.name));
            arm.samples.get(player).ok_or_else(absent)?.effect(&arm.treatment.name, label, question.measure)
        };
        let effects: Vec<Effect> = labels.iter().enumerate().cartesian_product(arms).map(effect).try_collect()?;
        let games = effects.iter().step_by(arms.len().max(1)).map(|effect| effect.games).collect();
        let players = labels.into_iter().zip(self.players.clone()).collect();
        let plan = Plan { question, seed: self.seed, players, study: Some(self.question), games, has_own_cap: false };
        Ok(Answer::new(plan, effects))
    }
}

impl Sample {
    fn effect(&self, name: &str, player: &str, measure: Measure) -> Result<Effect, ExperimentError> {
        let games = (0..).zip(&self.games).map(|(number, (end, needed))| result(number, end).map(|end| (end, *needed)));
        let detail = games.process_results(|games| Detail::of_games(games))?;
        let tally = detail.tally;
        let unfinished = tally.blocked + tally.capped;
        let (estimate, counted) = match measure {
            Measure::Lead => (detail.lead.estimate(), detail.lead.count()),
            _ => (halma_stats::proportion(unfinished, tally.games).map(|share| share.scaled(100.0)), tally.games),
        };
        Ok(Effect {
            name: name.into(),
            player: player.into(),
            interval: estimate.map(|estimate| estimate.numbers()),
            games: tally.games,
            distinct: self.distinct,
            counted,
            stop: Stop::MostGames,
            flaws: Flaws { unfinished, forfeited: tally.forfeits, interrupted: self.interrupted, ..Flaws::default() },
            run: String::new(),
            control_run: None,
            witnesses: Vec::new(),
            detail: Some(detail),
        })
    }
}

/// With the treated side as `o`.
fn result(number: u64, end: &str) -> Result<GameResult, ExperimentError> {
    let (termination, winner) = match end {
        "won" => (Termination::Win, Some(Seat::O)),
        "lost" => (Termination::Win, Some(Seat::X)),
        "forfeited" => (Termination::Forfeit, Some(Seat::X)),
        "blocked" => (Termination::Blocked, None),
        "capped" => (Termination::Capped, None),
        _ => return Err(refusal(format!("{end:?} is no ending of a game"))),
    };
    let mut result = GameResult::new(number, vec![TREATED.into(), UNTREATED.into()], termination, 0);
    result.winner = winner;
    result.forfeit = (termination == Termination::Forfeit).then(|| Forfeit::new(Seat::O, ""));
    Ok(result)
}
