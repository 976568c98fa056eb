//! Decides how PostgreSQL's certificate is checked. sqlx alone would check less than psql does for the same URL.

use std::path::PathBuf;
use std::{env, fs};

use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::address::{Settings, refusal};
use crate::Error;

const MODE: &[&str] = &["sslmode", "ssl-mode"];
const ROOT: &[&str] = &["sslrootcert", "ssl-root-cert", "ssl-ca"];
const CERTIFICATE: &[&str] = &["sslcert", "ssl-cert"];
const KEY: &[&str] = &["sslkey", "ssl-key"];
pub(super) const NAMES: [&[&str]; 4] = [MODE, ROOT, CERTIFICATE, KEY];

/// How the server is checked.
pub(super) struct Trust {
    mode: PgSslMode,
    /// The authorities besides the public ones, which sqlx always trusts. In PEM form.
    roots: Vec<u8>,
}

impl Trust {
    pub(super) fn read(settings: &Settings, warnings: &mut Vec<String>) -> Result<Self, Error> {
        let root = settings.get(ROOT, "PGSSLROOTCERT");
        let mode = mode(settings, root.as_deref())?;
        if !matches!(mode, PgSslMode::Disable) {
            check_own_files(settings)?;
        }
        if matches!(mode, PgSslMode::Disable | PgSslMode::Allow | PgSslMode::Prefer) {
            if root.is_some() {
                warnings.push("sslrootcert has no effect without sslmode=verify-full".to_owned());
            }
            return Ok(Self { mode, roots: Vec::new() });
        }
        let file = root.or_else(users_root).filter(|root| root != "system");
        let mode =
            if matches!(mode, PgSslMode::Require) && file.is_some() { PgSslMode::VerifyCa } else { mode };
        if matches!(mode, PgSslMode::VerifyCa) {
            let weakness = "a public authority's certificate for any name passes as the database's";
            warnings.push(format!("{weakness}; use sslmode=verify-full"));
        }
        let roots = match (file, settings.get(&[], "SSL_CERT_FILE")) {
            (Some(file), _) => pem(ROOT[0], &file)?,
            (None, Some(file)) if matches!(mode, PgSslMode::VerifyFull) => pem("SSL_CERT_FILE", &file)?,
            (None, _) => Vec::new(),
        };
        Ok(Self { mode, roots })
    }

    pub(super) fn apply(self, options: PgConnectOptions) -> PgConnectOptions {
        options.ssl_mode(self.mode).ssl_root_cert_from_pem(self.roots)
    }
}

fn mode(settings: &Settings, root: Option<&str>) -> Result<PgSslMode, Error> {
    let mode = settings.get(MODE, "PGSSLMODE").map(|mode| mode.parse()).transpose().map_err(|_| {
        refusal("sslmode, or PGSSLMODE, must be disable, allow, prefer, require, verify-ca or verify-full")
    })?;
    match (mode, root) {
        (None | Some(PgSslMode::VerifyFull), Some("system")) => Ok(PgSslMode::VerifyFull),
        (Some(_), Some("system")) => Err(refusal("sslrootcert=system needs sslmode=verify-full")),
        (mode, _) => Ok(mode.unwrap_or_default()),
    }
}

/// sqlx would not say which file it cannot read.
fn check_own_files(settings: &Settings) -> Result<(), Error> {
    for (names, variable) in [(CERTIFICATE, "PGSSLCERT"), (KEY, "PGSSLKEY")] {
        if let Some(file) = settings.get(names, variable) {
            pem(names[0], &file)?;
        }
    }
    Ok(())
}

/// The file that psql uses without being told.
fn users_root() -> Option<String> {
    let folder = if cfg!(windows) {
        PathBuf::from(env::var_os("APPDATA")?).join("postgresql")
    } else {
        env::home_dir()?.join(".postgresql")
    };
    let file = folder.join("root.crt");
    file.exists().then(|| file.display().to_string())
}

fn pem(setting: &str, file: &str) -> Result<Vec<u8>, Error> {
    const BEGIN: &str = "-----BEGIN";
    // sqlx also takes the text itself in a variable.
    if file.contains(BEGIN) {
        return Ok(file.into());
    }
    let bytes = fs::read(file).map_err(|error| refusal(format!("{setting}: cannot read {file}: {error}")))?;
    if !String::from_utf8_lossy(&bytes).contains(BEGIN) {
        return Err(refusal(format!("{setting}: {file} is not in PEM form, which begins with {BEGIN}")));
    }
    Ok(bytes)
}
