//! The files of a training. Each is written whole, and `rounds.csv` last, so a round counts only once it is complete.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use halma_players::{MasterSettings, Samples, TrainingSettings, Weights};
use halma_rules::Game;
use halma_store::{Format, LockedFolder, at, replace_file};
use serde_json::{Value, json};

use super::{Round, strength_chart};
use crate::TuneError;

const FORMAT_VERSION: u32 = 1;
const ROUNDS: &str = "rounds.csv";
const CHART: &str = "strength.svg";
const FORMAT: Format = Format { settings: "training.json", results: &[ROUNDS, CHART] };

pub(super) struct Folder<'a> {
    path: PathBuf,
    game: &'a Game,
}

impl<'a> Folder<'a> {
    /// The first of `OUT.training`, `OUT.training-2` and so on that holds this training, or nothing yet.
    pub(super) fn find(
        out: &Path,
        game: &'a Game,
        settings: &TrainingSettings,
        loaded: Option<&Weights>,
    ) -> Result<Folder<'a>, TuneError> {
        let wanted = json!({
            "format_version": FORMAT_VERSION, "generation": MasterSettings::GENERATION, "game": game.name(),
            "rules": game.rules().to_string(), "nodes": settings.nodes, "rate": settings.rate.to_string(),
            "pairs": settings.pairs, "seed": settings.seed, "loaded": loaded.is_some(),
        });
        let name = |number| {
            out.with_added_extension(if number > 1 { format!("training-{number}") } else { "training".into() })
        };
        for folder in (1..).map(|number| Folder { path: name(number), game }) {
            let Some(found) = FORMAT.read::<Value>(&folder.path)? else {
                folder.store_weights(0, loaded.unwrap_or(&Weights::by_distance(game)))?;
                // Shards may begin it together, so this takes no lock.
                return write(&folder.path.join(FORMAT.settings), format!("{wanted:#}\n").as_bytes()).map(|()| folder);
            };
            if found == wanted && loaded.is_none_or(|loaded| folder.has_met(loaded)) {
                return Ok(folder);
            }
        }
        unreachable!("there are only so many folders")
    }

    /// Whether the training began with these weights or made them, as it has if it writes the file that it loaded.
    pub(super) fn has_met(&self, weights: &Weights) -> bool {
        let files = fs::read_dir(self.path.join("weights")).into_iter().flatten().flatten();
        files.into_iter().any(|file| Weights::read(&file.path(), self.game).is_ok_and(|known| known == *weights))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn rounds(&self) -> Result<Vec<Round>, TuneError> {
        let file = self.path.join(ROUNDS);
        let text = if file.exists() { read(&file)? } else { Vec::new() };
        let rounds: Result<Vec<Round>, _> = csv::Reader::from_reader(&text[..]).deserialize().collect();
        let damaged = |cause: &dyn std::fmt::Display| TuneError::Refused(format!("{}: {cause}", file.display()));
        let rounds: Vec<_> = [Round::start()].into_iter().chain(rounds.map_err(|cause| damaged(&cause))?).collect();
        match rounds.windows(2).all(|pair| pair[1].round == pair[0].round + 1 && pair[1].games > pair[0].games) {
            true => Ok(rounds),
            false => Err(damaged(&"its rounds are out of order; delete the folder to start again")),
        }
    }

    pub(super) fn record(&self, lock: &LockedFolder, rounds: &[Round]) -> Result<(), TuneError> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        rounds[1..].iter().try_for_each(|round| writer.serialize(round)).expect("writing to memory cannot fail");
        let text = writer.into_inner().expect("writing to memory cannot fail");
        lock.replace(CHART, strength_chart(self.game, &rounds[1..]).to_svg())?;
        Ok(lock.replace(ROUNDS, text)?)
    }

    pub(super) fn weights_file(&self, round: usize) -> PathBuf {
        self.path.join(format!("weights/{round}.weights"))
    }

    pub(super) fn weights(&self, round: usize) -> Result<Weights, TuneError> {
        Ok(Weights::read(&self.weights_file(round), self.game)?)
    }

    pub(super) fn store_weights(&self, round: usize, weights: &Weights) -> Result<(), TuneError> {
        // A round that is played again outdates its result.
        let _ = fs::remove_file(self.result_file(round));
        write(&self.weights_file(round), &weights.to_bytes())
    }

    pub(super) fn result_file(&self, round: usize) -> PathBuf {
        self.path.join(format!("weights/result-{round}.weights"))
    }

    /// The finished weights after a round. They are made once.
    pub(super) fn result(
        &self,
        after: &Round,
        make: impl FnOnce() -> Result<Weights, TuneError>,
    ) -> Result<Weights, TuneError> {
        let file = self.result_file(after.round);
        Weights::read(&file, self.game).or_else(|_| {
            let weights = make()?;
            write(&file, &weights.to_bytes()).map(|()| weights)
        })
    }

    fn positions_file(&self, games: Range<u64>) -> PathBuf {
        self.path.join(format!("positions/{}-{}", games.start, games.end))
    }

    pub(super) fn positions(&self, games: Range<u64>) -> Result<Samples, TuneError> {
        let file = self.positions_file(games);
        Samples::from_bytes(&read(&file)?, self.game)
            .map_err(|cause| TuneError::Refused(format!("{}: {cause}", file.display())))
    }

    pub(super) fn store_positions(&self, games: Range<u64>, samples: &Samples) -> Result<(), TuneError> {
        write(&self.positions_file(games), &samples.to_bytes())
    }

    /// Frees the disk of positions that no fit will use again.
    pub(super) fn forget_positions_before(&self, game: u64) -> Result<(), TuneError> {
        let is_old = |file: &fs::DirEntry| {
            let first =
                file.file_name().to_string_lossy().split('-').next().and_then(|first| first.parse::<u64>().ok());
            first.is_some_and(|first| first < game)
        };
        let files = fs::read_dir(self.path.join("positions")).into_iter().flatten().flatten();
        Ok(files.filter(is_old).try_for_each(|file| fs::remove_file(file.path()).map_err(at(&file.path())))?)
    }
}

fn read(file: &Path) -> Result<Vec<u8>, TuneError> {
    Ok(fs::read(file).map_err(at(file))?)
}

fn write(file: &Path, bytes: &[u8]) -> Result<(), TuneError> {
    Ok(replace_file(file, bytes).map_err(at(file))?)
}
