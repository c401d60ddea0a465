//! `halma-reach best`: the best turn that any position with k other pieces allows.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use halma_analysis::best_turn;
use halma_lab::app;
use halma_lab::options::CommonOptions;
use halma_lab::out_file::{self, OutFile};
use halma_lab::output::Table;
use halma_lab::search::SearchOptions;
use halma_rules::{Assumption, Game, Marks};
use halma_solve::reach::best::{Best, Curve, Effort, Point, StoredCurves};
use serde_json::{Value, json};

const EXAMPLES: &str = "Examples:
  halma-reach best --out best
  halma-reach best --game star2 --long --pieces 5 --boards
  halma-reach best --game halma10 --long --work-limit 100000000 --format csv";

/// Find the greatest distance and the most jumps of one turn, with k other pieces placed freely
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The greatest k [default: until more pieces cannot help]
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..))]
    pieces: Option<u16>,
    /// Partial chains that each search may try for each k; the same limit and seed give the same result
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    work_limit: u64,
    /// Do not start from the built-in results of slow searches
    #[arg(long)]
    fresh: bool,
    /// In text, also print the board at each step of the curves
    #[arg(long)]
    boards: bool,
    /// Write a chart of each curve, a diagram of each step, best.csv and reach.toml in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: SearchOptions,
}

impl Arguments {
    pub(crate) fn run(self, game: &Game, common: &CommonOptions) -> Result<()> {
        let rules = game.rules();
        if let Some(flag) =
            [Assumption::Unrestricted, Assumption::EndsByFullGoal].iter().find_map(|&needed| rules.breaks(needed))
        {
            bail!("best ignores the camps and the end of the game, so {flag} does not apply");
        }
        if let Some(folder) = &self.out {
            out_file::check_folder(folder)?;
            ["reach.toml", "best.csv"].iter().try_for_each(|name| OutFile::new(&folder.join(name)).map(drop))?;
        }
        common.start_threads()?;
        let pieces = self.pieces.map_or(usize::MAX, usize::from);
        let effort = Effort::new(pieces, self.work_limit, common.seed);
        let stored = if self.fresh { StoredCurves::default() } else { StoredCurves::built_in() };
        let control = self.limits.control(None)?;
        let best = Best::search(game, effort, &stored, &control)?;
        let stopped = control.should_stop();
        drop(control);
        if stopped {
            app::note("note: the search was stopped early; these are its results so far");
        }

        let rows = |curve: &Curve| curve.points.iter().map(|point| record(game, curve, point)).collect::<Vec<_>>();
        let [distance, jumps] = best.curves().map(rows);
        let table = Table::of_records(&[&distance[..], &jumps].concat());
        let json = json!({
            "game": game.name(), "long": rules.long, "stopped": stopped, "stored_command": best.stored_command,
            "distance": distance, "jumps": jumps,
        });
        // Neither a closed pipe nor a full disk may cost the other copy of the result.
        let written = self.out.as_deref().map(|folder| write(folder, &best, &table)).transpose();
        let printed = common.format.print(&json, &table, self.text(&best));
        written.and(printed)
    }

    fn text(&self, best: &Best) -> String {
        let (game, mut text) = (&best.game, String::new());
        for curve in best.curves() {
            let mut table = Table::new(["pieces", curve.measure.word(), "bound", "status", "chain"]);
            for point @ Point { pieces, value, bound, basis, chain, .. } in &curve.points {
                let status =
                    if point.is_proved() { format!("proved by {}", basis.words()) } else { "best found".into() };
                table.push_plain([
                    pieces.to_string(),
                    value.to_string(),
                    bound.to_string(),
                    status,
                    game.board().path_text(chain),
                ]);
            }
            text += &format!("{} ({})\n\n{table}\n", best_turn::title(curve.measure), best_turn::setting(game));
            for point in curve.steps().filter(|_| self.boards) {
                let marks = Marks { jumps: point.chain[1..].iter().copied().collect(), ..Marks::default() };
                let (position, word) = (point.position(game), curve.measure.word());
                text +=
                    &format!("Pieces {}, {word} {}: {}\n", point.pieces, point.value, game.position_text(&position));
                text += &format!("{}\n", game.picture(&position, marks));
            }
        }
        text += "The other pieces stand halfway along the jumps. Distances are in steps.\n";
        text.extend(best.stored_command.iter().map(|command| format!("Stored results came from: {command}\n")));
        text
    }
}

fn record(game: &Game, curve: &Curve, point: &Point) -> Value {
    json!({
        "measure": curve.measure.word(),
        "pieces": point.pieces,
        "value": point.value,
        "bound": point.bound,
        "proved": point.is_proved(),
        "bound_from": point.basis.words(),
        "position": game.position_text(&point.position(game)),
        "move": game.board().path_text(&point.chain),
    })
}

fn write(folder: &Path, best: &Best, table: &Table) -> Result<()> {
    let arguments: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    let command = shlex::try_join(["halma-reach"].into_iter().chain(arguments.iter().map(String::as_str)))?;
    let mut files = vec![("reach.toml".into(), best.to_toml(&command)), ("best.csv".into(), table.to_csv())];
    for curve in best.curves() {
        let (measure, word) = (curve.measure, curve.measure.word());
        let diagram =
            |point: &Point| best_turn::diagram(&format!("{word}-{:02}", point.pieces), &best.game, measure, point);
        for figure in curve.steps().map(diagram).chain([best_turn::chart(word, measure, std::slice::from_ref(best))]) {
            files.push((format!("{}.svg", figure.name), figure.svg));
        }
    }
    out_file::write_all(folder, &files)
}
