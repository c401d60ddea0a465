//! The page's files. Each is embedded under a route of its own, so no request reaches the file system.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! embedded {
    ($($kind:literal: $($name:literal)+;)+) => {
        [$($((concat!("/", $name), $kind, include_str!(concat!("../web/", $name)))),+),+]
    };
}

pub(crate) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let files = embedded! {
        "image/svg+xml": "icon.svg";
        "text/css; charset=utf-8": "page.css" "board.css" "lists.css" "small.css";
        "text/javascript; charset=utf-8":
            "api.js" "app.js" "board.js" "chat.js" "connection.js" "dom.js" "drag.js" "drawing.js" "editor.js"
            "export.js" "games.js" "geometry.js" "help.js" "insight.js" "library.js" "lobby.js" "local.js" "main.js"
            "migration.js" "moves.js" "review.js" "rules.js" "seats.js" "settling.js" "setup.js" "stage.js"
            "stepper.js" "storage.js" "study.js" "table.js" "tokens.js" "variations.js" "wording.js";
    };
    let page = ("/", "text/html; charset=utf-8", include_str!("../web/index.html"));
    files.into_iter().chain([page]).fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(move || async move { ([(CONTENT_TYPE, kind)], text) }))
    })
}
