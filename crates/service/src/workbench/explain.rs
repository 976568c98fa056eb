//! The route that draws a certificate's argument.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use tarstuff_draw::{Picture as Drawing, Sequel};
use tarstuff_jobs::words;
use tarstuff_proof::{Certificate, Explanation};
use tarstuff_puzzle::{AnyPuzzle, Claim, Solution, Status};
use utoipa::ToSchema;

use super::aids::Aids;
use super::inspect::identity;
use super::picture::Picture;
use super::render::Rendering;
use crate::api::{App, Problem, Upload};

#[derive(Serialize, ToSchema)]
pub(super) struct Checked {
    /// What it proves, or why it is not valid.
    reason: String,
    /// Null unless it is valid.
    proof: Option<Argument>,
}

#[derive(Serialize, ToSchema)]
struct Argument {
    /// Its puzzle, as `.room` text.
    puzzle: String,
    /// As `inspect` gives it.
    identity: String,
    #[schema(value_type = String)]
    status: Status,
    #[schema(value_type = Option<String>)]
    solution: Option<Solution>,
    /// The main reason, in a few words.
    summary: String,
    paragraphs: Vec<String>,
    /// Further pictures, such as one for each case.
    figures: Vec<Figure>,
    #[serde(flatten)]
    rendering: Rendering,
}

#[derive(Serialize, ToSchema)]
struct Figure {
    title: String,
    picture: Picture,
    paragraphs: Vec<String>,
}

impl From<&Sequel> for Figure {
    fn from(Sequel { title, picture, paragraphs }: &Sequel) -> Self {
        Self { title: title.clone(), picture: picture.into(), paragraphs: paragraphs.clone() }
    }
}

/// Checks a certificate, and draws its argument on its room
///
/// The body is the certificate itself. A malformed or false one has no `proof`, and is no error.
#[utoipa::path(post, path = "/api/v1/explain", tag = "workbench", request_body = Object, responses((status = OK, description = "The verdict", body = Checked)))]
pub(super) async fn explain(State(app): State<App>, body: Upload) -> Result<Json<Checked>, Problem> {
    app.slow.run(move || Ok(Json(checked(&body)))).await
}

fn checked(file: &[u8]) -> Checked {
    match Certificate::read(file).and_then(|it| it.check().map(|()| it)) {
        Ok(certificate) => drawn(certificate),
        Err(refusal) => Checked { reason: refusal.to_string(), proof: None },
    }
}

fn drawn(certificate: Certificate) -> Checked {
    let mut why = tarstuff_solver::explain(&certificate);
    let Certificate { puzzle, claim, .. } = certificate;
    let drawing = drawing(&puzzle, &claim, &mut why);
    let rendering = Rendering::new(&drawing, puzzle.name(), &words::caption(&puzzle, &claim, Some(&why)));
    Checked {
        reason: words::claim(&puzzle, &claim),
        proof: Some(Argument {
            puzzle: puzzle.to_string(),
            identity: identity(&puzzle),
            status: claim.status,
            solution: claim.solution,
            summary: why.summary,
            paragraphs: why.paragraphs,
            figures: drawing.sequels().iter().map(Figure::from).collect(),
            rendering,
        }),
    }
}

/// A proof that has no marks of its own gets what it reasons about: the knots, and the cuts.
fn drawing(puzzle: &AnyPuzzle, claim: &Claim, why: &mut Explanation) -> Drawing {
    let Some(cuts) = puzzle.as_cuts().filter(|_| why.marks.is_empty()) else {
        let mut drawing = Drawing::of(puzzle);
        drawing.explain(why);
        return drawing;
    };
    let aids = Aids::of(cuts.room());
    let (mut drawing, shown) = match &claim.solution {
        Some(solution) => (Drawing::solved(puzzle, solution), "the cuts of the solution"),
        None => {
            let mut drawing = Drawing::of(puzzle);
            aids.draw_cuttable(&mut drawing);
            (drawing, "the squares that can be cut first")
        }
    };
    aids.draw_corners(&mut drawing);
    why.paragraphs.push(format!("The picture shows the knots that cuts can undo, and {shown}."));
    drawing
}
