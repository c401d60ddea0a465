//! A run's folder. `spsa.json` holds its settings, and `path.csv` gains a line with each batch.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use halma_arena::{ArenaError, LockedFolder, Manifest};
use halma_players::{PlayerSpec, Roster};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Spsa, SpsaPath};
use crate::TuneError;

const FORMAT_VERSION: u64 = 1;
const SETTINGS: &str = "spsa.json";
const PATH: &str = "path.csv";
const PLAYERS: &str = "players.toml";
const CHART: &str = "path.svg";

/// How often the lines are forced to the disk, and the chart and the players file are brought up to date.
const CHECKPOINT: Duration = Duration::from_secs(5);

/// A folder that is open for one run, and closed to other writers.
pub struct SpsaFolder<'a> {
    spsa: &'a Spsa,
    folder: LockedFolder,
    log: PathBuf,
    path: SpsaPath<'a>,
    earlier_generation: Option<u16>,
}

impl<'a> SpsaFolder<'a> {
    /// Whether a file is one of those that a run keeps in its folder. Nothing else may write it.
    pub fn owns(file: &Path) -> bool {
        let is_named = [SETTINGS, PATH, PLAYERS, CHART, ".lock"].iter().any(|name| file.ends_with(name));
        is_named && file.with_file_name(SETTINGS).is_file()
    }

    /// Makes the folder, or reopens one that holds the same run. Anything else is refused and left as it is.
    pub fn open(place: &Path, spsa: &'a Spsa) -> Result<SpsaFolder<'a>, TuneError> {
        let wanted = settings(spsa);
        // Once before the lock, so that a refusal leaves no lock file behind, and once under it.
        holds_run(place, &wanted)?;
        let folder = LockedFolder::open(place)?;
        let stored = holds_run(place, &wanted)?;
        if stored.is_none() {
            folder.replace(SETTINGS, &format!("{wanted:#}\n"))?;
        }
        let (log, mut path) = (place.join(PATH), SpsaPath::new(spsa));
        let mut text = path.head();
        if log.exists() {
            let stored = fs::read_to_string(&log).map_err(at(&log))?;
            // A crash can cut the last line short. That batch is played again.
            let whole = stored.rfind('\n').map_or("", |end| &stored[..=end]);
            for (index, line) in whole.lines().enumerate() {
                let is_sound = match index {
                    0 | 1 => text.lines().nth(index) == Some(line),
                    _ => path.replay(line).inspect(|()| text.extend([line, "\n"])).is_some(),
                };
                if !is_sound {
                    let cause = "it does not follow from the lines above; delete it and all below to go on".into();
                    return Err(ArenaError::Line { path: log, line: index as u64 + 1, cause }.into());
                }
            }
        }
        folder.replace(PATH, &text)?;
        let earlier_generation = stored.iter().flatten().find_map(PlayerSpec::earlier_generation);
        Ok(SpsaFolder { spsa, folder, log, path, earlier_generation })
    }

    /// The generation of `master` that began the run, if it is not the current one.
    pub fn earlier_generation(&self) -> Option<u16> {
        self.earlier_generation
    }

    /// The run as far as the folder holds it.
    pub fn path(&self) -> &SpsaPath<'a> {
        &self.path
    }

    /// Plays the batches that the folder lacks, and writes `players.toml` and `path.svg`.
    pub fn complete(&mut self, mut on_batch: impl FnMut(&SpsaPath<'a>)) -> Result<(), TuneError> {
        let mut log = File::options().append(true).open(&self.log).map_err(at(&self.log))?;
        let mut saved = Instant::now();
        while self.path.games() < self.spsa.games() {
            let score = self.spsa.play(&self.path)?;
            self.path.advance(score);
            log.write_all(self.path.row(score).as_bytes()).map_err(at(&self.log))?;
            on_batch(&self.path);
            if saved.elapsed() > CHECKPOINT {
                self.save(&log)?;
                saved = Instant::now();
            }
        }
        self.save(&log)
    }

    fn save(&self, log: &File) -> Result<(), TuneError> {
        log.sync_data().map_err(at(&self.log))?;
        self.folder.replace(PLAYERS, &Roster::file_text(self.spsa.confirmation(&self.path)?.players())?)?;
        Ok(self.folder.replace(CHART, &self.path.chart().to_svg())?)
    }
}

/// Everything that decides a run: a tournament's manifest for the start player, and what SPSA adds.
fn settings(spsa: &Spsa) -> Value {
    let mut settings = json!(Manifest::new(&spsa.start));
    settings["format_version"] = FORMAT_VERSION.into();
    settings["parameters"] = json!(spsa.parameters);
    settings["plan"] = json!(spsa.plan);
    settings
}

/// The stored players if the folder holds the wanted run, or `None` if it holds none.
///
/// Another run, or files that it would replace, are refused.
fn holds_run(place: &Path, wanted: &Value) -> Result<Option<Vec<PlayerSpec>>, TuneError> {
    // These come after the settings, so looking for them first is right even while another process starts the run.
    let other = [PATH, PLAYERS, CHART].into_iter().find(|name| place.join(name).exists());
    let file = place.join(SETTINGS);
    let refusal = |at: &Path, cause: String| TuneError::Refused(format!("{}: {cause}", at.display()));
    if !file.exists() {
        return other.map_or(Ok(None), |name| Err(refusal(place, format!("it has {name} but no {SETTINGS}"))));
    }
    let mut found: Value = serde_json::from_slice(&fs::read(&file).map_err(at(&file))?)
        .map_err(|error| refusal(&file, error.to_string()))?;
    let version = &found["format_version"];
    if version != FORMAT_VERSION {
        return Err(refusal(
            &file,
            format!("format version {version} is unknown; this release reads {FORMAT_VERSION}"),
        ));
    }
    // Reading the players gives them the keys that later releases added.
    let players =
        Vec::<PlayerSpec>::deserialize(&found["players"]).map_err(|error| refusal(&file, error.to_string()))?;
    found["players"] = serde_json::json!(players);
    LockedFolder::check_settings(place, &found, wanted)?;
    Ok(Some(players))
}

fn at(path: &Path) -> impl Fn(io::Error) -> ArenaError {
    move |cause| ArenaError::File { path: path.into(), cause }
}
