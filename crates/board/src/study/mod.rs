//! The routes of the study: making a position, asking about it, and taking it elsewhere.

mod export;
mod insight;
mod positions;
mod review;
mod shelves;

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};
pub(crate) use shelves::Shelf;

use crate::app::App;

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/read", post(positions::read))
        .route("/read-moves", post(positions::read_moves))
        .route("/set-up", post(positions::set_up))
        .route("/reach", post(insight::reach))
        .route("/assess", post(insight::assessment))
        .route("/review", post(review::review))
        .route("/export", post(export::export))
        .route("/shelves/{shelf}", get(shelves::list))
        .route("/shelves/{shelf}/{number}", get(shelves::open))
}
