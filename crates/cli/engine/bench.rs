//! `halma-engine bench`: a fixed piece of work, whose node total changes whenever the search or the evaluation does.

use std::time::Instant;

use anyhow::Result;
use halma_lab::output::Format;
use halma_players::{Rng, Roster};
use halma_rules::Game;
use serde_json::json;

/// Each game is played from the start to its end, so that it covers the duel, the race and the finish.
const GAMES: [(&str, &str, &str); 5] = [
    ("halma", "", "master:depth=6"),
    ("halma8", "--win filled --goal-lock --home-first", "master:depth=5"),
    ("star2", "", "master:depth=8"),
    ("star2", "--long", "master:depth=6"),
    ("star3", "", "master:depth=2"),
];
const MOST_PLIES: u32 = 300;

pub(crate) fn run(format: Format) -> Result<()> {
    let (began, mut nodes) = (Instant::now(), 0);
    for (name, rules, player) in GAMES {
        let game = Game::with_flags(name, rules)?;
        let (mut player, mut position) = (Roster::default().resolve(player)?.build(&game)?, game.start());
        while !game.is_over(&position) && position.plies() < MOST_PLIES {
            let chosen = player.choose(&position, &mut Rng::new(&[]));
            game.play(&mut position, chosen);
            nodes += player.nodes();
        }
    }
    let nps = (nodes as f64 / began.elapsed().as_secs_f64()) as u64;
    let fields = json!({"nodes": nodes, "nps": nps});
    format.print_record(fields, format_args!("{nodes} nodes {nps} nps\n"))
}
