//! Errors as clients get them: always JSON, with a cause.

use std::fmt::Display;

use axum::Json;
use axum::http::header::{ALLOW, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tarstuff_jobs::input::BadInput;
use tracing::error;
use utoipa::ToSchema;
use utoipa::openapi::{Content, OpenApi, Ref, ResponseBuilder};

use crate::store::Refusal;

/// Why a request was refused.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    /// The HTTP status again.
    status: u16,
    /// The cause, for people.
    error: String,
    /// For a puzzle that cannot be read, the field and the place in it, such as `puzzle:12`.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

impl Problem {
    pub(crate) fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status: status.as_u16(), error: cause.to_string(), source: None }
    }

    pub(crate) fn bad(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub(super) fn too_large(cause: impl Display) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
    }

    pub(super) fn busy(cause: impl Display) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, format!("{cause}; try again later"))
    }

    pub(crate) fn internal(cause: impl Display) -> Self {
        error!(%cause, "a request failed");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed on this request; its log says how")
    }
}

impl From<BadInput> for Problem {
    fn from(bad: BadInput) -> Self {
        Self { source: Some(bad.source), ..Self::bad(bad.message) }
    }
}

impl From<sqlx::Error> for Problem {
    fn from(cause: sqlx::Error) -> Self {
        error!(%cause, "the database failed");
        let away = |why| Self::new(StatusCode::SERVICE_UNAVAILABLE, format!("{why}; try again later"));
        match Refusal::of(&cause) {
            Some(Refusal::Encoding) => {
                Self::bad("the job database is not in UTF-8, and cannot hold this text; use names in ASCII")
            }
            Some(Refusal::Unwritable) => {
                away("the job database cannot be written, perhaps as its disk is full")
            }
            None => away("the job database is not available"),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let advice = match status {
            StatusCode::UNAUTHORIZED => Some([(WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => Some([(RETRY_AFTER, "5")]),
            _ => None,
        };
        (status, advice, Json(self)).into_response()
    }
}

/// Rewrites axum's own refusals, which are plain text or empty.
pub(super) async fn as_json(response: Response) -> Response {
    let status = response.status();
    let headers = response.headers();
    if status < StatusCode::BAD_REQUEST
        || headers.get(CONTENT_TYPE) == Some(&HeaderValue::from_static("application/json"))
    {
        return response;
    }
    let allowed = headers.get(ALLOW).cloned().map(|methods| [(ALLOW, methods)]);
    let text = axum::body::to_bytes(response.into_body(), 1 << 16).await.unwrap_or_default();
    let cause = match status {
        StatusCode::NOT_FOUND => "there is no such route; /api/v1/openapi.json lists them".into(),
        StatusCode::METHOD_NOT_ALLOWED => "this route does not take that method".into(),
        _ => String::from_utf8_lossy(&text),
    };
    (allowed, Problem::new(status, cause)).into_response()
}

/// Any route may refuse, so each gets the same description of that.
pub(super) fn describe(description: &mut OpenApi) {
    let refusals = [
        (
            "4XX",
            "400 bad input, 401 no token, 403 another origin or host, 404, 405, 408, 413 too large, 429 busy",
        ),
        ("5XX", "503 the database is away, 500 a fault in the server"),
    ];
    let paths = description.paths.paths.values_mut();
    for operation in paths.flat_map(|path| [&mut path.get, &mut path.post, &mut path.delete]).flatten() {
        for (status, meaning) in refusals {
            let content = Content::new(Some(Ref::from_schema_name("Problem")));
            let response = ResponseBuilder::new().description(meaning).content("application/json", content);
            operation.responses.responses.insert(status.to_owned(), response.build().into());
        }
    }
}
