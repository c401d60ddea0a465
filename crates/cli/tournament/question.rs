//! Reading a question file, playing it, and printing its answer.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use halma_analysis::{answers, studies};
use halma_experiments::question::{Answer, Plan, Question, QuestionFolder};
use halma_lab::app::Status;
use halma_lab::files::{input_name, read_text};
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::out_file::{OutFile, deliver};
use halma_lab::output::{Format, Table};
use halma_lab::players::{RosterOptions, admitted};
use halma_lab::{master, progress};

/// The plan of a question file, once `change` has applied the command's options to it.
pub(crate) fn plan(
    file: &Path,
    roster: &RosterOptions,
    game: &GameOptions,
    seed: u64,
    change: impl FnOnce(&mut Question),
) -> Result<Plan> {
    ensure!(!game.are_given(), "a question file names its own game and rules, so leave those options out");
    let mut question = Question::parse(&read_text(file)?).with_context(|| input_name(file))?;
    change(&mut question);
    admitted_plan(Plan::new(question, &roster.roster()?, seed).with_context(|| input_name(file))?)
}

/// The plan, once the user knows what there is to know of its players.
pub(crate) fn admitted_plan(plan: Plan) -> Result<Plan> {
    plan.players().try_for_each(|player| admitted(player.clone()).map(drop))?;
    master::note_missing_weights(&plan.game()?, plan.players());
    Ok(plan)
}

/// The folder of the games and the file of the answer, from the name of either.
pub(crate) fn places(out: &Path) -> Result<(PathBuf, Option<OutFile>)> {
    let file = QuestionFolder::answer_file(out).unwrap_or_else(|| out.into());
    Ok((QuestionFolder::of_answer(&file), Some(OutFile::new(&file)?)))
}

/// Goes on with the question or the shard in a folder.
pub(crate) fn resume(path: &Path, common: &CommonOptions) -> Result<Status> {
    let folder = QuestionFolder::resume(path)?;
    let file = QuestionFolder::answer_file(path).filter(|_| folder.shard().is_none());
    answer(folder, file.map(|file| OutFile::new(&file)).transpose()?, common)
}

/// Plays the games that the folder lacks, and delivers the answer.
pub(crate) fn answer(folder: QuestionFolder, out: Option<OutFile>, common: &CommonOptions) -> Result<Status> {
    common.start_threads()?;
    if let Some(shard) = folder.shard() {
        halma_lab::app::note(format_args!("note: these figures are of shard {shard} alone; merge gives the answer"));
    }
    let answer = folder.answer(&progress::of_question())?;
    deliver(out.iter().map(|out| (out, answer.to_json())), || print(&answer, common.format))?;
    Ok(Status::Success)
}

fn print(answer: &Answer, format: Format) -> Result<()> {
    let (question, records) = (&answer.plan.question, answers::records(answer));
    let remarks: String = answers::remarks(answer).iter().map(|remark| format!("\n{remark}")).collect();
    let (finding, table) = (answers::finding(answer), answers::table(answer));
    let text = format!("{} ({})\n{finding}.\n\n{table}{remarks}", question.question, question.setting());
    let text = format!("{}\n", text.trim());
    if answer.plan.study.is_none() {
        return format.print(&records, &Table::of_records(&records), text);
    }
    let rows = studies::records(answer);
    format.print(&serde_json::json!({"answer": finding, "rows": rows}), &Table::of_records(&rows), text)
}
