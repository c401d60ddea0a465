//! The computer players on offer, and asking one for a move.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use halma_players::{Limits, Player, PlayerSpec, Roster, turn_rng};
use halma_rules::Game;
use serde_json::{Value, json};

use crate::app::{App, blocking};
use crate::limits;
use crate::line::PlayedLine;
use crate::refusal::Refusal;

/// Players kept from their last move. `master` carries a plan from move to move, and can do without it now and then.
const KEPT: usize = 64;

pub(crate) struct Computers {
    offered: Vec<PlayerSpec>,
    roster: Roster,
    seed: u64,
    /// Each under the key of its game up to that move, the latest last.
    kept: Mutex<VecDeque<(u64, Box<dyn Player>)>>,
}

impl Computers {
    pub(crate) fn new(offered: Vec<PlayerSpec>, seed: u64) -> Computers {
        let roster = offered.iter().cloned().fold(Roster::default(), Roster::with_player);
        Computers { offered, roster, seed, kept: Mutex::default() }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.offered.iter().map(PlayerSpec::label)
    }

    /// The game's named levels, and the other computers, each with a sentence.
    pub(crate) fn described(&self, game: &Game) -> Value {
        let mut levels = self.roster.named_levels(game);
        levels.retain(|level| self.names().any(|name| name == level.name));
        let is_level = |name| Roster::is_named_level(name) || levels.iter().any(|level| level.name == name);
        let others = self.offered.iter().filter(|player| !is_level(player.label()));
        let others: Value = others.map(|player| json!({"name": player.label(), "about": player.about()})).collect();
        json!({"levels": levels, "others": others})
    }

    /// The computer that takes over a seat which a person has left.
    pub(crate) fn stand_in(&self) -> Option<PlayerSpec> {
        self.find("medium").ok().or_else(|| self.offered.first().cloned())
    }

    /// Only a whole name will do: settings after it could name a file or a command.
    pub(crate) fn find(&self, name: &str) -> Result<PlayerSpec, Refusal> {
        let unknown = || Refusal::bad(format!("The computers here are {}.", Vec::from_iter(self.names()).join(", ")));
        self.offered.iter().find(|player| player.label() == name).cloned().ok_or_else(unknown)
    }

    fn choose(&self, spec: &PlayerSpec, line: &PlayedLine, seed: u64, limits: &Limits) -> Result<String, Refusal> {
        let (game, plies) = (&line.game, line.routes.len());
        let key = |plies: usize| {
            let mut hasher = DefaultHasher::new();
            (spec.label(), game.to_string(), seed, line.start, &line.routes[..plies]).hash(&mut hasher);
            hasher.finish()
        };
        // A named level begins each move afresh, as in the npm package, so that both play the same moves.
        let is_level = Roster::is_level_for(game, spec.label());
        let kept = self.take(plies.checked_sub(game.seats().len()).filter(|_| !is_level).map(key))?;
        let mut player = kept.map_or_else(|| build(spec, game), Ok)?;
        // The server's usual seed, 1, leaves the game's as it is.
        let mut rng = turn_rng(seed ^ self.seed ^ 1, line.position());
        let chosen = player.think_in(&line.state, &mut rng, limits, &mut |_| {});
        let mut kept = self.kept.lock()?;
        if kept.len() == KEPT {
            kept.pop_front();
        }
        kept.push_back((key(plies), player));
        Ok(game.move_text(chosen))
    }

    fn take(&self, key: Option<u64>) -> Result<Option<Box<dyn Player>>, Refusal> {
        let mut kept = self.kept.lock()?;
        let place = kept.iter().position(|(known, _)| Some(*known) == key);
        Ok(place.and_then(|place| kept.remove(place)).map(|(_, player)| player))
    }
}

pub(crate) fn build(spec: &PlayerSpec, game: &Game) -> Result<Box<dyn Player>, Refusal> {
    let unable = |cause| Refusal::bad(format!("{} cannot play this game: {cause}", spec.label())).hiding(spec.files());
    spec.build(game).map_err(unable)
}

impl App {
    /// A computer's move in a line that is not over. It thinks within its own limits, and the server's.
    pub(crate) async fn think(
        self: &Arc<App>,
        spec: PlayerSpec,
        line: PlayedLine,
        seed: u64,
    ) -> Result<String, Refusal> {
        let (stop, mut limits) = (Arc::new(AtomicBool::new(false)), Limits::default());
        limits.stop = Some(stop.clone());
        tokio::spawn(async move {
            tokio::time::sleep(limits::THINKING_TIME).await;
            stop.store(true, Ordering::Relaxed);
        });
        let (app, is_quick) = (self.clone(), spec.kind().is_instant());
        let work = move || app.computers.choose(&spec, &line, seed, &limits);
        if is_quick { blocking(work).await } else { self.long_task(work).await }
    }
}
