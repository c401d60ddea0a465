//! `halma-board`: the board in a browser.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Parser;
use halma_arena::GamesReader;
use halma_board::{Config, Server, ServerError};
use halma_lab::app::{self, Status};
use halma_lab::master;
use halma_lab::options::{CommonOptions, GameOptions};
use halma_lab::players::RosterOptions;
use halma_lab::position::PositionFlags;
use halma_lab::runs;
use halma_players::{Kind, PlayerSpec, Roster};
use halma_solve::reach::best::StoredCurves;
use halma_solve::records;
use serde_json::json;

const EXAMPLES: &str = "Examples:
  halma-board
  halma-tournament run --game star2 --player easy --player hard --out duel
  halma-board --game star2 duel
  halma-board --listen 0.0.0.0:8016
  halma-board --host halma.example.org --behind-proxy";

/// Serve a board for playing, online tables and study in a browser
#[derive(Parser)]
#[command(name = "halma-board", after_help = EXAMPLES)]
struct Arguments {
    /// Run folders, or their games.csv, whose games can be stepped through
    #[arg(value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// HOST:PORT, or a port on loopback; port 0 is any free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8016")]
    listen: String,
    /// The SQLite file that keeps the online tables
    #[arg(long, value_name = "FILE", default_value = "halma-board.sqlite")]
    database: PathBuf,
    /// A host name to answer to, besides localhost and numeric addresses; may be repeated
    #[arg(long = "host", value_name = "NAME", value_parser = host_name)]
    hosts: Vec<String>,
    /// Count limits against the client that the proxy names in X-Forwarded-For
    #[arg(long)]
    behind_proxy: bool,
    /// How long a player must be away before the others may claim the game [default: 180]
    #[arg(long, value_name = "SECONDS")]
    absence: Option<u32>,
    #[command(flatten)]
    roster: RosterOptions,
    /// Open the study on the position in this file
    #[arg(long, value_name = "FILE")]
    position_file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    common: CommonOptions,
}

fn main() -> ExitCode {
    app::run(|arguments: Arguments| {
        let listen = match arguments.listen.parse::<u16>() {
            Ok(port) => SocketAddr::from((Ipv4Addr::LOCALHOST, port)).to_string(),
            Err(_) => arguments.listen.clone(),
        };
        let server = match Server::bind(&listen, config(&arguments)?) {
            Err(ServerError::Network(cause)) => bail!("cannot listen on {listen}: {cause}; see --listen"),
            Err(ServerError::Database(cause)) => bail!("{cause}; see --database"),
            other => other?,
        };
        let url = url(server.address());
        let result = json!({"url": url});
        let text = format!("The board is at {url} (Ctrl-C stops it)\n");
        arguments.common.format.print_record(result, text)?;
        server.run()?;
        Ok(Status::Success)
    })
}

fn config(arguments: &Arguments) -> Result<Config> {
    let mut config = Config::new(arguments.game.game()?, arguments.database.clone());
    let file = arguments.position_file.as_deref();
    if file.is_some() || arguments.position.are_given() {
        config.position = Some(arguments.position.read(&config.game, file, true)?.position);
    }
    for path in &arguments.runs {
        GamesReader::open(path)?;
        // The options are the page's first game, so they need not be those of a run that has its own.
        let game = runs::open(path)?.game().unwrap_or(&config.game).clone();
        config.runs.push((path.clone(), game));
    }
    config.guides = || {
        let guides = halma_reporting::guides(&halma_claims::Conditions::new(Roster::default(), 1));
        guides.map(|guides| guides.files()).map_err(|cause| cause.to_string())
    };
    config.players = offered(&arguments.roster.roster()?);
    config.players.iter().for_each(master::note_calibrated);
    (config.records, config.curves) = (records::built_in(), StoredCurves::built_in());
    (config.hosts, config.behind_proxy) = (arguments.hosts.clone(), arguments.behind_proxy);
    config.absence = arguments.absence.map_or(config.absence, |seconds| Duration::from_secs(seconds.into()));
    (config.seed, config.threads) = (arguments.common.seed, arguments.common.threads.map(usize::from));
    Ok(config)
}

/// The levels and `master` first. The kinds that are only bases for other players are left out.
fn offered(roster: &Roster) -> Vec<PlayerSpec> {
    const FIRST: [&str; 5] = ["beginner", "easy", "medium", "hard", "master"];
    let can_play = |player: &&PlayerSpec| {
        !matches!(player.kind(), Kind::Ugi(_) | Kind::Ccp(_) | Kind::Csci561(_))
            && !["level", "habits", "table"].contains(&player.label())
    };
    let mut players: Vec<_> = roster.players().iter().filter(can_play).cloned().collect();
    players.sort_by_key(|player| FIRST.iter().position(|&name| name == player.label()).unwrap_or(FIRST.len()));
    players
}

/// "Every address" is not one that a browser can open.
fn url(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}/", address.port())
    } else {
        format!("http://{address}/")
    }
}

fn host_name(text: &str) -> Result<String, &'static str> {
    let is_name = !text.is_empty() && !text.contains(['/', ':', ' ']) || text.parse::<IpAddr>().is_ok();
    is_name.then(|| text.into()).ok_or("give the name alone, such as halma.example.org, with no scheme or port")
}
