//! The HTTP interface. A route is added with its description, so the OpenAPI document cannot miss one.

mod answers;
mod events;
mod guard;
mod holds;
mod jobs;
mod limits;
mod metrics;
mod problem;
mod request;
mod submit;

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json, Router};
use serde_json::{Value, json};
use tarstuff_solver::Options;
use tokio::sync::Semaphore;
use tracing::{debug, info};
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(crate) use self::guard::Guard;
pub(crate) use self::limits::{Lane, Limits, Upload};
use self::metrics::Metrics;
pub(crate) use self::problem::Problem;
use crate::life::Closing;
use crate::store::Store;

/// What every route can reach.
#[derive(Clone)]
pub(crate) struct App {
    store: Store,
    limits: Limits,
    metrics: Metrics,
    closing: Closing,
    /// For work that takes a moment, such as reading a room. It never waits behind the other lane.
    pub(crate) quick: Lane,
    /// For work that may take seconds, such as reading a hold or checking a certificate.
    pub(crate) slow: Lane,
    /// A permit for each KiB of the bodies that are in memory.
    uploads: Arc<Semaphore>,
    streams: Arc<Semaphore>,
}

#[derive(OpenApi)]
#[openapi(info(title = "tarstuff", description = "Solves DROD tar, mud and gel puzzles, and proves its answers."), security((), ("token" = [])), components(schemas(Problem)))]
struct Description;

#[derive(Clone)]
struct Document(Arc<str>);

impl App {
    pub(crate) fn new(store: Store, limits: Limits, closing: Closing) -> Self {
        let cores = Options::default().threads;
        Self {
            store,
            limits,
            metrics: Metrics::new(),
            closing,
            quick: Lane::new(cores.max(2)),
            slow: Lane::new(cores),
            uploads: Arc::new(Semaphore::new(limits.upload_kib())),
            streams: Arc::new(Semaphore::new(events::MOST_STREAMS)),
        }
    }
}

pub(crate) fn router(app: App, guard: Guard) -> Router {
    let (router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(submit::solve, jobs::list))
        .routes(routes!(submit::audit))
        .routes(routes!(jobs::get, jobs::delete))
        .routes(routes!(jobs::cancel))
        .routes(routes!(jobs::certificate))
        .routes(routes!(jobs::batches))
        .routes(routes!(events::follow))
        .routes(routes!(holds::rooms))
        .routes(routes!(answers::verify))
        .routes(routes!(answers::check))
        .routes(routes!(limits::get))
        .routes(routes!(metrics::get))
        .routes(routes!(health))
        .routes(routes!(openapi))
        .merge(crate::workbench::router())
        .split_for_parts();
    let token = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", token);
    problem::describe(&mut description);
    router
        .layer(Extension(Document(json!(description).to_string().into())))
        .layer(from_fn_with_state(Arc::new(guard), guard::admit))
        .layer(from_fn_with_state(app.clone(), oversee))
        .with_state(app)
}

/// Says that the server is up
///
/// It needs no token, and does not ask the database.
#[utoipa::path(get, path = "/healthz", tag = "server", security(()), responses((status = OK, description = "It is up", body = Object)))]
async fn health() -> Json<Value> {
    Json(json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")}))
}

/// Describes every route
#[utoipa::path(get, path = "/api/v1/openapi.json", tag = "server", responses((status = OK, description = "This document", body = Object)))]
async fn openapi(Extension(Document(json)): Extension<Document>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], json.to_string())
}

/// Wraps every request: makes its errors JSON, then counts and logs it.
async fn oversee(State(app): State<App>, request: Request, next: Next) -> Response {
    let (began, method) = (Instant::now(), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    // In a task of its own, a panic costs one answer, and a client that leaves cuts no transaction short.
    let mut response = match tokio::spawn(next.run(request)).await {
        Ok(response) => problem::as_json(response).await,
        Err(panic) => Problem::internal(panic).into_response(),
    };
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    let (status, seconds) = (response.status(), began.elapsed().as_secs_f64());
    app.metrics.count(route, status, seconds);
    if status < StatusCode::BAD_REQUEST {
        debug!(%method, route, status = status.as_u16(), seconds, "request");
    } else {
        info!(%method, route, status = status.as_u16(), seconds, "request refused");
    }
    response
}
