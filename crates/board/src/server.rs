//! Opening the port and the database, and serving until the process ends.

use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::serve::ListenerExt;
use axum::{Router, middleware};

use crate::app::App;
use crate::refusal::Refusal;
use crate::{Config, assets, guard, limits, play, study, tables};

/// Why a server could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The address cannot be listened on.
    #[error(transparent)]
    Network(#[from] io::Error),
    /// The file of tables cannot be used. It has not been changed.
    #[error("{0}")]
    Database(String),
    /// A stored record does not replay.
    #[error("{0}")]
    Record(String),
}

/// A server that holds its port and its tables, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    threads: Option<usize>,
    app: Arc<App>,
}

impl Server {
    /// Takes the address, where port 0 means any free one, and loads the tables.
    pub fn bind(address: impl ToSocketAddrs, config: Config) -> Result<Server, ServerError> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok(Server { listener, address, threads: config.threads, app: Arc::new(App::new(config, address.ip())?) })
    }

    /// The address on which it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves for ever. All that was acknowledged is on disk, so the process may end at any moment.
    pub fn run(self) -> Result<(), ServerError> {
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        if let Some(threads) = self.threads {
            runtime.worker_threads(threads.max(1));
        }
        Ok(runtime.enable_all().build()?.block_on(async {
            tokio::spawn(tables::keep(self.app.clone()));
            // A move is one small packet, which must not wait for company.
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|tcp| drop(tcp.set_nodelay(true)));
            axum::serve(listener, router(self.app).into_make_service_with_connect_info::<SocketAddr>()).await
        })?)
    }
}

fn router(app: Arc<App>) -> Router {
    assets::routes()
        .route("/guide/{*file}", axum::routing::get(crate::guide::file))
        .nest("/api/1", play::routes().merge(study::routes()).merge(tables::routes()))
        .fallback(async || Refusal::missing("There is no such page."))
        .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(app.clone(), guard::admit))
        .with_state(app)
}
