//! What all requests share.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use tokio::sync::Semaphore;

use crate::computers::Computers;
use crate::guard::Guard;
use crate::guide::Guides;
use crate::line::{LineText, PlayedLine};
use crate::refusal::Refusal;
use crate::study::Shelf;
use crate::tables::Lobby;
use crate::{Config, ServerError, limits};

pub(crate) type Shared = State<Arc<App>>;
/// A request's JSON. The handler unwraps it, so that a malformed one is refused like anything else.
pub(crate) type Body<T> = Result<Json<T>, JsonRejection>;
pub(crate) type Reply<T> = Result<Json<T>, Refusal>;

pub(crate) struct App {
    pub(crate) guard: Guard,
    pub(crate) computers: Computers,
    pub(crate) lobby: Lobby,
    pub(crate) shelves: Vec<Shelf>,
    /// The operator's game and position.
    pub(crate) opening: LineText,
    pub(crate) guides: Guides,
    pub(crate) write_guides: crate::WriteGuides,
    long_tasks: Arc<Semaphore>,
}

impl App {
    pub(crate) fn new(config: Config, listening: IpAddr) -> Result<App, ServerError> {
        let unusable = |cause| format!("cannot keep tables in {}: {cause}", config.database.display());
        let mut opening = PlayedLine::new(config.game.clone(), config.position.unwrap_or(config.game.start())).text();
        opening.start = opening.start.filter(|_| config.position.is_some());
        Ok(App {
            shelves: Shelf::all(&config).map_err(|cause| ServerError::Record(cause.to_string()))?,
            lobby: Lobby::open(&config.database, config.absence)
                .map_err(|cause| ServerError::Database(unusable(cause)))?,
            guard: Guard::new(config.hosts, listening, config.behind_proxy),
            computers: Computers::new(config.players, config.seed),
            opening,
            guides: Guides::new(),
            write_guides: config.guides,
            long_tasks: Arc::new(Semaphore::new(limits::LONG_TASKS)),
        })
    }

    /// Runs work that may take seconds on a thread of its own, or refuses at once if too much is running.
    pub(crate) async fn long_task<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = |_| Refusal::too_many(format!("{} searches are running, which is the limit.", limits::LONG_TASKS));
        // The thread holds the permit, because it runs on when a client hangs up.
        let permit = self.long_tasks.clone().try_acquire_owned().map_err(busy)?;
        blocking(move || (work(), permit).0).await
    }
}

/// Runs short work that may wait for the disk or a lock, away from the threads that answer requests.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await?
}
