//! `halma-plot board`.

use anyhow::{Context, Result, ensure};
use halma_charts::Diagram;
use halma_lab::options::GameOptions;
use halma_lab::position::{Given, PositionOptions};
use halma_solve::reach::{Reach, WORK_LIMIT};
use itertools::Itertools;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A legal move to draw, by the cells given or else by its shortest route; may be repeated [default: the longest chain]
    #[arg(long = "chain", value_name = "MOVE")]
    chains: Vec<String>,
    /// Draw the position alone
    #[arg(long, conflicts_with = "chains")]
    no_chain: bool,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    game: GameOptions,
}

pub(crate) fn draw(arguments: &Arguments, title: &str) -> Result<String> {
    let game = arguments.game.game()?;
    let Given { position, has_direction } = arguments.position.read(&game, !arguments.chains.is_empty())?;
    let mut diagram =
        Diagram::new(&game, &position).heading(if title.is_empty() { game.to_string() } else { title.into() });
    if !has_direction {
        diagram = diagram.without_camps();
    }
    let mut caption = format!("{} to move.", position.mover());
    for text in &arguments.chains {
        let (chosen, path) = game.parse_route(&position, text).with_context(|| format!("--chain {text}"))?;
        ensure!(!chosen.is_pass(), "--chain {text}: a pass cannot be drawn");
        caption += &format!(" {}.", game.board().path_text(&path));
        diagram = diagram.chain(&path);
    }
    if arguments.chains.is_empty() && !arguments.no_chain {
        let reach = if has_direction { Reach::of } else { Reach::ignoring_camps };
        let pieces = position.army(position.mover()).iter();
        let chains = pieces.map(|from| reach(&game, &position, from, WORK_LIMIT).longest_chain).collect_vec();
        if let Some(longest) = chains.iter().filter(|chain| chain.jumps() > 0).max_by_key(|chain| chain.jumps()) {
            let found = if chains.iter().all(|chain| chain.exact) { "" } else { " found" };
            caption += &format!(" The longest chain{found}: {}.", game.board().path_text(&longest.path));
            diagram = diagram.chain(&longest.path);
        }
    }
    Ok(diagram.caption(caption).to_svg())
}
