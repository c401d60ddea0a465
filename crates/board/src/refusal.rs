//! Why a request was not carried out, in words for the person at the page.

use std::fmt::Display;
use std::path::Path;
use std::sync::PoisonError;

use axum::Json;
use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use halma_formats::FileError;
use halma_rules::{GameError, PositionError};
use serde_json::json;
use tokio::task::JoinError;

use crate::limits;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Refusal {
    pub(crate) status: StatusCode,
    message: String,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, message: impl Display) -> Refusal {
        Refusal { status, message: message.to_string() }
    }

    pub(crate) fn bad(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, message)
    }

    pub(crate) fn forbidden(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::FORBIDDEN, message)
    }

    pub(crate) fn missing(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::NOT_FOUND, message)
    }

    pub(crate) fn too_large(limit: usize) -> Refusal {
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("That is larger than the limit of {} kB.", limit >> 10))
    }

    pub(crate) fn too_many(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
    }

    /// Where the operator's files lie is no business of a visitor's.
    pub(crate) fn hiding<'a>(mut self, files: impl IntoIterator<Item = &'a Path>) -> Refusal {
        for file in files {
            let name = file.file_name().unwrap_or_default().display().to_string();
            self.message = self.message.replace(&file.display().to_string(), &name);
        }
        self
    }

    pub(crate) fn failure(cause: impl Display) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("The server could not do that: {cause}"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({"error": self.message}))).into_response()
    }
}

macro_rules! refuse_as {
    ($kind:ident: $($error:ty),+) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Refusal {
                Refusal::$kind(error)
            }
        }
    )+};
}

refuse_as!(bad: GameError, PositionError, FileError, PathRejection, QueryRejection);
refuse_as!(failure: rusqlite::Error, serde_json::Error, getrandom::Error, JoinError);

impl<T> From<PoisonError<T>> for Refusal {
    fn from(error: PoisonError<T>) -> Refusal {
        Refusal::failure(error)
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Refusal {
        match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Refusal::too_large(limits::REQUEST_BYTES),
            status => Refusal::new(status, rejection.body_text()),
        }
    }
}
