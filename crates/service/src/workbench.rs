//! The page at `/`, and the routes that draw and play puzzles for it. Any other client may use them too.
//!
//! The page knows no rule of the game: it sends `.room` text, and gets back pictures and what is legal.

mod exchange;
mod explain;
mod files;
mod grid;
mod inspect;
mod open;
mod outlook;
mod picture;
mod play;
mod positions;
mod render;

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::App;

pub(crate) fn router() -> OpenApiRouter<App> {
    OpenApiRouter::from(files::router())
        .routes(routes!(open::open))
        .routes(routes!(inspect::inspect))
        .routes(routes!(play::play))
        .routes(routes!(outlook::outlook))
        .routes(routes!(render::render))
        .routes(routes!(explain::explain))
}
