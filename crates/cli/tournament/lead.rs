//! `halma-tournament lead`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use halma_document::phrase::quantity;
use halma_experiments::margins::Margins;
use halma_lab::app::Status;
use halma_lab::options::GameOptions;
use halma_lab::output::{Format, Table, with_interval};
use halma_lab::{master, progress, runs};
use serde_json::json;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// A run folder, or a games.csv
    run: PathBuf,
    #[command(flatten)]
    game: GameOptions,
}

pub(crate) fn run(arguments: &Arguments, format: Format) -> Result<Status> {
    let run = runs::open(&arguments.run)?;
    let game = runs::game(&run, &arguments.game)?;
    ensure!(game.seats().len() == 2, "a lead is measured in games of two seats, and {game} has more");
    master::note_stand_in(&game);
    let (mut margins, counter) = (Margins::new(&game), progress::counter("games"));
    runs::replay(&run, &game, |record| {
        margins.add(record);
        counter.inc(1);
    })?;
    drop(counter);

    let (mut table, mut records) = (Table::new(["player", "mean lead in moves (95%)", "n", "left out"]), Vec::new());
    for (label, margin) in &margins.players {
        let (lead, games, left_out) = (margin.lead.estimate(), margin.lead.count(), margin.left_out);
        table.push_plain([label.clone(), quantity(lead, 1), games.to_string(), left_out.to_string()]);
        records.push(with_interval(json!({"player": label, "games": games, "left_out": left_out}), "lead", lead));
    }
    format.print(&records, &Table::of_records(&records), table).map(|()| Status::Success)
}
