//! What `levels` and `sweep` do alike round their matches: the player's limits, and the store of their games.

use std::path::Path;

use anyhow::Result;
use halma_arena::{GameStore, MoveLimits, Settings, Tournament};
use halma_lab::app::note;
use halma_lab::master;
use halma_players::{Kind, PlayerSpec};
use halma_rules::Game;
use halma_tuning::Knob;

/// For an engine that is given no limit at all.
const USUAL_MOVETIME: u32 = 100;

/// The player with the command's limits as keys of its own, so that a players file keeps them. It is started once.
pub(crate) fn prepared(player: PlayerSpec, knobs: &[Knob], game: &Game, settings: &Settings) -> Result<PlayerSpec> {
    let turned = |player: &PlayerSpec| {
        knobs.iter().try_fold(player.clone(), |player, knob| player.with(&knob.key, &knob.values[0]))
    };
    let (mut player, MoveLimits { nodes, depth, movetime_ms, clock_ms, increment_ms, .. }) = (player, &settings.limits);
    if matches!(player.kind(), Kind::Ugi(_) | Kind::Ccp(_) | Kind::Master(_)) && !turned(&player)?.has_own_limit() {
        if let Some(time) = clock_ms {
            player = player.with("clock", &format!("{time}e-3+{increment_ms}e-3"))?;
        }
        let mut limits = [("nodes", *nodes), ("depth", depth.map(u64::from)), ("movetime", movetime_ms.map(u64::from))];
        if matches!(player.kind(), Kind::Ugi(_) | Kind::Ccp(_))
            && clock_ms.is_none()
            && limits.iter().all(|(_, limit)| limit.is_none())
        {
            note(format_args!("note: the engine has no limit, so it gets --movetime {USUAL_MOVETIME}"));
            limits[2].1 = Some(USUAL_MOVETIME.into());
        }
        for (key, limit) in limits.into_iter().filter_map(|(key, limit)| Some((key, limit?))) {
            player = player.with(key, &limit.to_string())?;
        }
    }
    master::note_missing_weights(game, [&player]);
    Tournament::new(game.clone(), vec![turned(&player)?], settings.clone())?.try_engines()?;
    Ok(player)
}

/// Does work with the games in this folder, which is kept if the work says that it can go on, fails after a match or
/// is interrupted.
pub(crate) fn with_store<T>(path: &Path, work: impl FnOnce(&GameStore) -> Result<(T, bool)>) -> Result<T> {
    let store = GameStore::open(path)?;
    if let matches @ 1.. = store.matches() {
        note(format_args!("resuming with the {matches} matches in {}", path.display()));
    }
    let result = work(&store);
    if result.as_ref().is_ok_and(|(_, can_go_on)| !can_go_on) || store.matches() == 0 {
        store.discard()?;
    }
    result.map(|(result, _)| result)
}
