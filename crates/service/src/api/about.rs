//! The routes in which the server tells of itself.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde_json::{Value, json};

use super::app::App;
use super::limits::Limits;

/// The OpenAPI document, as JSON.
#[derive(Clone)]
pub(super) struct Document(pub(super) Arc<str>);

/// Says that the server is up
///
/// It needs no token, and does not ask the database.
#[utoipa::path(get, path = "/healthz", tag = "server", security(()), responses((status = OK, description = "It is up", body = Object)))]
pub(super) async fn health() -> Json<Value> {
    Json(json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")}))
}

/// Describes every route
#[utoipa::path(get, path = "/api/v1/openapi.json", tag = "server", responses((status = OK, description = "This document", body = Object)))]
pub(super) async fn openapi(Extension(Document(json)): Extension<Document>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], json.to_string())
}

/// States the limits
#[utoipa::path(get, path = "/api/v1/limits", tag = "server", operation_id = "limits", responses((status = OK, description = "The limits", body = Limits)))]
pub(super) async fn limits(State(app): State<App>) -> Json<Limits> {
    Json(app.limits)
}
