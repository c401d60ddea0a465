//! `halma-verify camps`: whether slice lengths describe the game's camp.

use anyhow::Result;
use clap::Args;
use halma_lab::app::Status;
use halma_lab::output::{Format, Table};
use halma_rules::{Cells, Game, Marks, Seat, Slicing};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

/// Show the camp's slices, or check given slices against the camp
#[derive(Args)]
pub(crate) struct Arguments {
    /// Cells in each row, from the corner
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = length)]
    rows: Option<Vec<usize>>,
    /// Cells on each diagonal, from the corner; a short one takes the middle cells
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = length)]
    diagonals: Option<Vec<usize>>,
}

fn length(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "a slice is a whole number of cells")
}

#[derive(Serialize)]
struct Check {
    slicing: &'static str,
    lengths: Vec<usize>,
    matches: bool,
    /// How the cells differ from the camp.
    fault: Option<String>,
}

impl Arguments {
    pub(crate) fn run(self, game: &Game, format: Format) -> Result<Status> {
        let [rows, diagonals] = [Slicing::Rows, Slicing::Diagonals].map(|slicing| slicing.measure(game, Seat::O));
        let given = [("rows", Slicing::Rows, self.rows), ("diagonals", Slicing::Diagonals, self.diagonals)];
        let checks: Vec<Check> = given
            .into_iter()
            .filter_map(|(name, slicing, lengths)| {
                let fault = fault(game, slicing, lengths.as_ref()?);
                Some(Check { slicing: name, lengths: lengths?, matches: fault.is_none(), fault })
            })
            .collect();
        let (size, matches) = (game.home(Seat::O).len(), checks.iter().all(|check| check.matches));

        let listed = |lengths: &[usize]| lengths.iter().join(",");
        let mut text = format!(
            "{}\nEach camp of {} has {size} cells: {} by row, and {} by diagonal.\n",
            game.picture(&game.start(), Marks::default()),
            game.name(),
            listed(&rows),
            listed(&diagonals),
        );
        let mut table = Table::new(["slicing", "camp", "given", "matches", "fault"]);
        for (name, measured) in [("rows", &rows), ("diagonals", &diagonals)] {
            let Some(Check { lengths, matches, fault, .. }) = checks.iter().find(|check| check.slicing == name) else {
                table.push_plain([name, &listed(measured), "", "", ""]);
                continue;
            };
            let verdict = fault.as_ref().map_or("are the camp".into(), |fault| format!("are not the camp: {fault}"));
            text += &format!("The {name} {} {verdict}.\n", listed(lengths));
            table.push_plain([
                name,
                &listed(measured),
                &listed(lengths),
                &matches.to_string(),
                fault.as_deref().unwrap_or(""),
            ]);
        }
        let json = json!({"game": game.name(), "size": size, "rows": rows, "diagonals": diagonals, "checks": checks, "matches": matches});
        format.print(&json, &table, text)?;
        Ok(if matches { Status::Success } else { Status::CheckFailed })
    }
}

/// Why the slices are not every seat's camp, if they are not.
fn fault(game: &Game, slicing: Slicing, lengths: &[usize]) -> Option<String> {
    let listed = |(verb, cells): (&str, Cells)| {
        let in_order = cells.iter().sorted_by_key(|&cell| game.board().coordinates(cell));
        (!cells.is_empty()).then(|| format!("they {verb} {}", in_order.map(|cell| game.board().name(cell)).join(" ")))
    };
    game.seats().find_map(|seat| match slicing.compare(game, seat, lengths) {
        Ok(found) if found.matches() => None,
        Ok(found) => {
            Some([("leave out", found.missing), ("add", found.extra)].into_iter().filter_map(listed).join(", and "))
        }
        Err(cause) => Some(cause.to_string()),
    })
}
