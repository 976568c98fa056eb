//! The page at `/`, and the routes that draw and play puzzles for it. Any other client may use them too.
//!
//! The page knows no rule of the game: it sends `.room` text, and gets back pictures and what is legal.

mod aids;
mod atlas;
mod elements;
mod exchange;
mod explain;
mod files;
mod given;
mod grid;
mod inspect;
mod layout;
mod open;
mod orders;
mod origin;
mod outlook;
mod picture;
mod play;
mod positions;
mod recast;
mod render;
mod rooms;
mod save;

use std::sync::Arc;

use axum::Extension;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub use self::given::GivenFile;
use crate::api::App;

pub(crate) fn router(given: &[GivenFile]) -> OpenApiRouter<App> {
    OpenApiRouter::from(files::router())
        .routes(routes!(open::open))
        .routes(routes!(inspect::inspect))
        .routes(routes!(play::play))
        .routes(routes!(outlook::outlook))
        .routes(routes!(render::render))
        .routes(routes!(explain::explain))
        .routes(routes!(elements::elements))
        .routes(routes!(recast::recast))
        .routes(routes!(atlas::of_hold))
        .routes(routes!(atlas::of_survey))
        .routes(routes!(rooms::room))
        .routes(routes!(rooms::demos))
        .routes(routes!(orders::puzzle))
        .routes(routes!(save::demo))
        .routes(routes!(save::export))
        .routes(routes!(given::names))
        .routes(routes!(given::file))
        .layer(Extension(Arc::<[GivenFile]>::from(given)))
}
