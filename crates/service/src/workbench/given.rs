//! The files that the server was started with, which the page fetches and opens as if they were dropped on it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::{Extension, Json, extract};
use serde::Serialize;
use tarstuff_jobs::draft::about;
use utoipa::ToSchema;

use crate::api::Problem;

/// A file for the page to open. It is read once, at the start, so no request ever reaches the disk.
#[derive(Clone)]
pub struct GivenFile {
    name: String,
    bytes: Bytes,
}

pub(super) type Given = Extension<Arc<[GivenFile]>>;

#[derive(Serialize, ToSchema)]
pub(super) struct GivenNames {
    /// Without their folders.
    names: Vec<String>,
}

/// A file's bytes.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct GivenBytes(Bytes);

impl GivenFile {
    /// The page sends each file back, so none may be larger than the body of a request.
    pub fn read_all(paths: &[PathBuf], max_body: u64) -> io::Result<Vec<Self>> {
        let read = |path| Self::read(path, max_body).map_err(|error| about(path, "cannot open it", &error));
        paths.iter().map(PathBuf::as_path).map(read).collect()
    }

    fn read(path: &Path, max_body: u64) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?.take(max_body.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > max_body {
            let cause =
                format!("it has more than {max_body} bytes; give `tarstuff serve` a larger --max-body");
            return Err(io::Error::other(cause));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, bytes: bytes.into() })
    }
}

/// Lists the files that were given to `serve --open`
#[utoipa::path(get, path = "/api/v1/given", tag = "workbench", operation_id = "given_names", responses((status = OK, description = "Their names", body = GivenNames)))]
pub(super) async fn names(Extension(files): Given) -> Json<GivenNames> {
    Json(GivenNames { names: files.iter().map(|file| file.name.clone()).collect() })
}

/// Gives one of those files
#[utoipa::path(get, path = "/api/v1/given/{index}", tag = "workbench", operation_id = "given_file", params(("index" = usize, Path, description = "Its place in the list, from 0")), responses((status = OK, description = "The file, as it was when the server started", body = GivenBytes, content_type = "application/octet-stream")))]
pub(super) async fn file(
    Extension(files): Given,
    extract::Path(index): extract::Path<usize>,
) -> Result<Bytes, Problem> {
    let missing = || Problem::new(StatusCode::NOT_FOUND, format!("the server was given no file {index}"));
    let body = GivenBytes(files.get(index).ok_or_else(missing)?.bytes.clone());
    Ok(body.0)
}
