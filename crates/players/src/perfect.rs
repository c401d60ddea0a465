//! The player that reads its moves from a solved table.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use halma_rules::{Game, Move, Position};
use halma_table::{Table, TableError, Value};
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::{LevelSettings, Limits, Player, PlayerError, Rng, Score, SearchInfo};

/// The settings of the player `table`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TableSettings {
    /// A file that `halma-solve table --out` wrote.
    pub(crate) file: String,
}

/// Wins in the fewest plies, loses in the most, and draws lots among equal moves.
pub(crate) struct Perfect {
    table: Arc<Table>,
    /// For study positions with other numbers of pieces, which no table holds.
    stand_in: Level,
    nodes: u64,
}

impl Perfect {
    pub(crate) fn new(game: &Game, settings: &TableSettings) -> Result<Perfect, PlayerError> {
        let file = &settings.file;
        if file.is_empty() {
            return Err(PlayerError("the player table needs file=PATH, as written by halma-solve table --out".into()));
        }
        let table = shared(Path::new(file)).map_err(|error| PlayerError(error.to_string()))?;
        if !table.is_for(game) {
            return Err(PlayerError(format!("the table {file} is for {}, not {game}", table.game())));
        }
        Ok(Perfect { table, stand_in: Level::new(game, LevelSettings::stand_in()), nodes: 0 })
    }
}

/// Tables are large, so all the players of one file hold one copy.
fn shared(path: &Path) -> Result<Arc<Table>, TableError> {
    static OPEN: Mutex<BTreeMap<PathBuf, Weak<Table>>> = Mutex::new(BTreeMap::new());
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    let held = open.entry(path.into()).or_default();
    let table = held.upgrade().map_or_else(|| Table::open(path).map(Arc::new), Ok)?;
    *held = Arc::downgrade(&table);
    Ok(table)
}

impl Player for Perfect {
    fn new_game(&mut self) {
        self.stand_in.new_game();
    }

    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move {
        self.think(position, rng, &Limits::default(), &mut |_| ())
    }

    fn think(&mut self, position: &Position, rng: &mut Rng, _: &Limits, report: &mut dyn FnMut(&SearchInfo)) -> Move {
        let Some(moves) = self.table.moves(position).filter(|moves| !moves.is_empty()) else {
            let chosen = self.stand_in.choose(position, rng);
            self.nodes = self.stand_in.nodes();
            return chosen;
        };
        let equals = moves.partition_point(|&(_, value)| value == moves[0].1);
        let (chosen, value) = moves[rng.below(equals)];
        let score = match value {
            Value::Win(plies) => Score::End(plies.div_ceil(2).into()),
            Value::Draw => Score::Lead(0),
            Value::Loss(plies) => Score::End(-i32::from(plies.div_ceil(2))),
        };
        self.nodes = 1;
        report(&SearchInfo::new(value.plies().map_or(1, u32::from), score, self.nodes, vec![chosen]));
        chosen
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
