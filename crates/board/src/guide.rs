//! The guides of the report, which are written when somebody first asks for one.

use std::collections::HashMap;

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;

use crate::app::Shared;
use crate::refusal::Refusal;

/// The texts of their files, by name.
pub(crate) type Guides = std::sync::OnceLock<Result<HashMap<String, String>, String>>;

/// Those pages carry their own styles, and have no scripts.
const POLICY: &str = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'";
const KINDS: [(&str, &str); 3] =
    [(".html", "text/html; charset=utf-8"), (".svg", "image/svg+xml"), (".csv", "text/csv; charset=utf-8")];

pub(crate) async fn file(
    State(app): Shared,
    name: Result<Path<String>, PathRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let (Path(name), absent) = (name?, || Refusal::missing("There is no such page."));
    let &(_, kind) = KINDS.iter().find(|(ending, _)| name.ends_with(ending)).ok_or_else(absent)?;
    let read = {
        let app = app.clone();
        move || {
            let files = app.guides.get_or_init(|| (app.write_guides)().map(HashMap::from_iter));
            files.as_ref().map_err(Refusal::failure)?.get(&name).cloned().ok_or_else(absent)
        }
    };
    let text = if app.guides.get().is_some() { read() } else { app.long_task(read).await }?;
    Ok(([(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, POLICY)], text))
}
