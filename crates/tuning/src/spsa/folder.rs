//! A run's folder. `spsa.json` holds its settings, and `path.csv` gains a line with each batch.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use halma_arena::{ArenaError, Manifest};
use halma_players::Roster;
use halma_store::{Format, LockedFolder, Log, at};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Spsa, SpsaPath};
use crate::TuneError;

const PATH: &str = "path.csv";
const PLAYERS: &str = "players.toml";
const CHART: &str = "path.svg";
const FORMAT: Format = Format { settings: "spsa.json", results: &[PATH, PLAYERS, CHART] };

/// How often the lines are forced to the disk, and the chart and the players file are brought up to date.
const CHECKPOINT: Duration = Duration::from_secs(5);

/// A folder that is open for one run, and closed to other writers.
pub struct SpsaFolder<'a> {
    spsa: &'a Spsa,
    folder: LockedFolder,
    log: Log,
    path: SpsaPath<'a>,
    earlier_generation: Option<u16>,
}

impl<'a> SpsaFolder<'a> {
    /// Whether a file is one of those that a run keeps in its folder. Nothing else may write it.
    pub fn owns(file: &Path) -> bool {
        FORMAT.owns(file)
    }

    /// Makes the folder, or reopens one that holds the same run. Anything else is refused and left as it is.
    pub fn open(place: &Path, spsa: &'a Spsa) -> Result<SpsaFolder<'a>, TuneError> {
        let (folder, stored) = FORMAT.open(place, &Stored::of(spsa))?;
        let file = place.join(PATH);
        let mut path = SpsaPath::new(spsa);
        let head = path.head();
        let text = if file.exists() { fs::read_to_string(&file).map_err(at(&file))? } else { String::new() };
        // A crash can cut the last line short. That batch is played again.
        let whole = text.rfind('\n').filter(|&end| end + 1 >= head.len()).map_or("", |end| &text[..=end]);
        let is_sound = |(index, line): (usize, &str)| {
            head.lines().nth(index).map_or_else(|| path.replay(line).is_some(), |due| due == line)
        };
        if let Some(index) = whole.lines().enumerate().map(is_sound).position(|is_sound| !is_sound) {
            let cause = "it does not follow from the lines above; delete it and all below to go on".into();
            return Err(ArenaError::Line { path: file, line: index as u64 + 1, cause }.into());
        }
        let log = Log::open(file, head, whole.len() as u64)?;
        let earlier_generation = stored.and_then(|stored| stored.start.earlier_generation());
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
        let mut saved = Instant::now();
        while self.path.games() < self.spsa.games() {
            let score = self.spsa.play(&self.path)?;
            // Each batch starts its engines anew, and would not notice a new build.
            FORMAT.check(self.folder.path(), &Stored::of(self.spsa))?;
            self.path.advance(score);
            self.log.append(self.path.row(score).as_bytes())?;
            on_batch(&self.path);
            if saved.elapsed() > CHECKPOINT {
                self.save()?;
                saved = Instant::now();
            }
        }
        self.save()
    }

    fn save(&mut self) -> Result<(), TuneError> {
        self.log.sync()?;
        self.folder.replace(PLAYERS, Roster::file_text(self.spsa.confirmation(&self.path)?.players())?)?;
        Ok(self.folder.replace(CHART, self.path.chart().to_svg())?)
    }
}

/// Everything that decides a run: a tournament's manifest for the start player, and what SPSA adds.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    start: Manifest,
    // With defaults, so that a later format is refused for its version, which is read last.
    #[serde(default)]
    parameters: Value,
    #[serde(default)]
    plan: Value,
}

impl Stored {
    fn of(spsa: &Spsa) -> Stored {
        Stored { start: Manifest::new(&spsa.start), parameters: json!(spsa.parameters), plan: json!(spsa.plan) }
    }
}

impl Spsa {
    /// The same with its player's settings as an earlier release stored them in this folder, so that it can go on.
    pub fn as_stored_in(self, place: &Path) -> Result<Spsa, TuneError> {
        let stored = FORMAT.read::<Stored>(place)?;
        let start = self.start.as_stored(stored.as_ref().map_or(&[], |stored| stored.start.players()));
        Ok(Spsa { start, ..self })
    }
}
