//! Lists the routes. A route is added with its description, so the OpenAPI document cannot miss one.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};
use serde_json::json;
use tracing::{debug, info};
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::about::{self, Document};
use super::app::App;
use super::guard::{self, Guard};
use super::problem::{self, Problem};
use super::{answers, events, holds, jobs, metrics, submit};

#[derive(OpenApi)]
#[openapi(info(title = "tarstuff", description = "Solves DROD tar, mud and gel puzzles, and proves its answers."), security((), ("token" = [])), components(schemas(Problem)))]
struct Description;

pub(crate) fn router(app: App, guard: Guard, workbench: OpenApiRouter<App>) -> Router {
    let (router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(submit::solve, jobs::list))
        .routes(routes!(submit::audit))
        .routes(routes!(submit::survey))
        .routes(routes!(jobs::get, jobs::delete))
        .routes(routes!(jobs::cancel))
        .routes(routes!(jobs::certificate))
        .routes(routes!(jobs::batches))
        .routes(routes!(events::follow))
        .routes(routes!(holds::rooms))
        .routes(routes!(answers::verify))
        .routes(routes!(answers::check))
        .routes(routes!(about::limits))
        .routes(routes!(metrics::get))
        .routes(routes!(about::health))
        .routes(routes!(about::openapi))
        .merge(workbench)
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

/// Wraps every request: makes its errors JSON, then counts and logs it.
async fn oversee(State(app): State<App>, request: Request, next: Next) -> Response {
    let began = Instant::now();
    let method = request.method().clone();
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    // In a task of its own, a panic costs one answer, and a client that leaves cuts no transaction short.
    let mut response = match tokio::spawn(next.run(request)).await {
        Ok(response) => problem::as_json(response).await,
        Err(panic) => Problem::internal(panic).into_response(),
    };
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    let status = response.status();
    let seconds = began.elapsed().as_secs_f64();
    app.counters.count(route, status, seconds);
    if status < StatusCode::BAD_REQUEST {
        debug!(%method, route, status = status.as_u16(), seconds, "request");
    } else {
        info!(%method, route, status = status.as_u16(), seconds, "request refused");
    }
    response
}
