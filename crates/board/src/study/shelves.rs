//! Games to step through. A request picks a shelf and a game by number, and never by a path.

use std::error::Error;
use std::path::PathBuf;

use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use halma_arena::{GameResult, GamesReader};
use halma_rules::{Game, Seat};
use halma_solve::reach::best::StoredCurves;
use halma_solve::records::Record;
use serde::{Deserialize, Serialize};

use crate::Config;
use crate::app::{App, Reply, Shared};
use crate::line::{LineText, PlayedLine};
use crate::refusal::Refusal;

const PAGE: usize = 100;

pub(crate) struct Shelf {
    pub(crate) name: String,
    contents: Contents,
}

enum Contents {
    /// Read at each request, so that a run of any size takes no memory and one that is still going can be watched.
    Run(PathBuf, Game),
    Fixed(Vec<Exhibit>),
}

#[derive(Clone, Serialize)]
pub(super) struct Exhibit {
    title: String,
    /// In seat order, where they are known.
    players: Vec<String>,
    line: LineText,
}

#[derive(Serialize)]
struct Entry {
    number: u64,
    title: String,
}

#[derive(Serialize)]
pub(super) struct Page {
    entries: Vec<Entry>,
    /// What to skip for the next page, if there is one.
    next: Option<usize>,
}

impl Shelf {
    pub(crate) fn all(config: &Config) -> Result<Vec<Shelf>, Box<dyn Error>> {
        let run = |(path, game): &(PathBuf, Game)| Shelf {
            name: format!("Run {}", path.file_name().unwrap_or(path.as_os_str()).display()),
            contents: Contents::Run(path.clone(), game.clone()),
        };
        let fixed = [
            ("Shortest transfers and games", config.records.iter().map(record).collect::<Result<_, _>>()?),
            ("Longest chains", chains(&config.curves)?),
        ];
        let fixed = fixed.into_iter().filter(|(_, exhibits)| !exhibits.is_empty());
        let fixed = fixed.map(|(name, exhibits)| Shelf { name: name.into(), contents: Contents::Fixed(exhibits) });
        Ok(config.runs.iter().map(run).chain(fixed).collect())
    }

    fn file(&self) -> Option<&std::path::Path> {
        if let Contents::Run(path, _) = &self.contents { Some(path) } else { None }
    }

    fn page(&self, skip: usize) -> Result<Page, Refusal> {
        let mut entries: Vec<Entry> = match &self.contents {
            Contents::Fixed(exhibits) => {
                let entries =
                    (0..).zip(exhibits).map(|(number, Exhibit { title, .. })| Entry { number, title: title.clone() });
                entries.skip(skip).take(PAGE + 1).collect()
            }
            Contents::Run(path, _) => {
                let games = GamesReader::open(path).map_err(Refusal::bad)?.skip(skip).take(PAGE + 1);
                let entries =
                    games.map(|game| game.map(|game| Entry { number: game.result.number, title: title(&game.result) }));
                entries.collect::<Result<_, _>>().map_err(Refusal::bad)?
            }
        };
        let next = (entries.len() > PAGE).then(|| skip + PAGE);
        entries.truncate(PAGE);
        Ok(Page { entries, next })
    }

    fn exhibit(&self, number: u64) -> Result<Exhibit, Refusal> {
        match &self.contents {
            Contents::Fixed(exhibits) => {
                let exhibit = usize::try_from(number).ok().and_then(|number| exhibits.get(number));
                exhibit.cloned().ok_or_else(|| Refusal::missing(format!("There is no entry {number}.")))
            }
            Contents::Run(path, game) => {
                let record =
                    GamesReader::open(path).and_then(|games| games.record(number, game)).map_err(Refusal::missing)?;
                let line = LineText {
                    moves: game.moves_text(&record.moves),
                    ..PlayedLine::new(game.clone(), record.start).text()
                };
                Ok(Exhibit { title: title(&record.result), players: record.result.players, line })
            }
        }
    }
}

fn title(result: &GameResult) -> String {
    format!("Game {}: {}. {result}", result.number, result.players.join(" v "))
}

fn record(record: &Record) -> Result<Exhibit, Box<dyn Error>> {
    let game = record.game()?;
    let only = if record.jumps_only { " by jumps only" } else { "" };
    let standing = if record.is_proved() { format!("optimal on {}", record.covers) } else { "best found".into() };
    let title = format!("{game}: a {}{only} in {} ({standing})", record.problem, record.length());
    let line = LineText { moves: record.moves.clone(), ..PlayedLine::new(game.clone(), game.start()).text() };
    Ok(Exhibit { title, players: Vec::new(), line })
}

fn chains(curves: &StoredCurves) -> Result<Vec<Exhibit>, Box<dyn Error>> {
    let exhibit = |turn: Result<(&Game, _, Vec<_>), _>| {
        let (game, position, chain) = turn?;
        let line = PlayedLine::new(game.clone(), position);
        let title = format!("{game}: jumps {}, other pieces {}", chain.len() - 1, line.start.army(Seat::X).len());
        Ok(Exhibit {
            title,
            players: Vec::new(),
            line: LineText { moves: game.board().path_text(&chain), ..line.text() },
        })
    };
    curves.turns().map(exhibit).collect()
}

fn from_shelf<T>(app: &App, place: usize, take: impl FnOnce(&Shelf) -> Result<T, Refusal>) -> Reply<T> {
    let shelf = app.shelves.get(place).ok_or_else(|| Refusal::missing(format!("There is no shelf {place}.")))?;
    take(shelf).map(Json).map_err(|refusal| refusal.hiding(shelf.file()))
}

#[derive(Deserialize)]
pub(super) struct Paging {
    #[serde(default)]
    skip: usize,
}

pub(super) async fn list(
    State(app): Shared,
    place: Result<Path<usize>, PathRejection>,
    paging: Result<Query<Paging>, QueryRejection>,
) -> Reply<Page> {
    app.clone().long_task(move || from_shelf(&app, place?.0, |shelf| shelf.page(paging?.skip))).await
}

pub(super) async fn open(State(app): Shared, numbers: Result<Path<(usize, u64)>, PathRejection>) -> Reply<Exhibit> {
    let Path((place, number)) = numbers?;
    app.clone().long_task(move || from_shelf(&app, place, |shelf| shelf.exhibit(number))).await
}
