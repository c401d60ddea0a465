//! The browser board: a server for playing, online tables and study, with its page embedded.
//!
//! The page knows no rules. It sends a game's start and moves, and draws what comes back. Local games and study are
//! therefore stateless requests, and only online tables are kept here.
//!
//! ```no_run
//! use halma_board::{Config, Server};
//!
//! let game = halma_rules::Game::new("star2", Default::default())?;
//! let server = Server::bind("127.0.0.1:0", Config::new(game, "tables.sqlite".into()))?;
//! println!("http://{}/", server.address());
//! server.run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod assets;
mod computers;
mod config;
mod guard;
mod guide;
mod layout;
mod limits;
mod line;
mod play;
mod rate;
mod refusal;
mod server;
mod study;
mod tables;
mod view;

pub use config::{Config, WriteGuides};
pub use server::{Server, ServerError};
pub use tables::archive::stored_games;
