//! Reads a database's URL. What it asks for is done or refused, and no message quotes what may be a password.

use std::env;

use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;
use url::Url;

use super::tls::{self, Trust};
use crate::Error;

/// What sqlx reads besides the settings of TLS. It would pass over any other setting.
const PLAIN: &[&str] = &[
    "application_name",
    "dbname",
    "host",
    "hostaddr",
    "options",
    "password",
    "port",
    "statement-cache-capacity",
    "user",
];
/// Settings of psql without which a connection is no less safe.
const HARMLESS: &[&str] = &[
    "channel_binding",
    "client_encoding",
    "connect_timeout",
    "fallback_application_name",
    "gssencmode",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "sslnegotiation",
    "sslsni",
    "target_session_attrs",
    "tcp_user_timeout",
];
/// Protections that sqlx lacks, so they are harmless only as long as they are not demanded.
const LACKING: [(&str, &str); 2] = [("channel_binding", "PGCHANNELBINDING"), ("gssencmode", "PGGSSENCMODE")];

pub(super) enum Address {
    Sqlite(String),
    Postgres(Box<PgConnectOptions>),
}

impl Address {
    pub(super) fn read(url: &str, warnings: &mut Vec<String>) -> Result<Self, Error> {
        match url.split_once(':') {
            Some(("sqlite", path)) => sqlite(path.strip_prefix("//").unwrap_or(path)),
            Some(("postgres" | "postgresql", _)) => postgres(url, warnings),
            _ => Err(Error::Url),
        }
    }

    /// Without user and password.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Sqlite(path) => format!("sqlite://{path}"),
            Self::Postgres(options) => {
                let name = options.get_database().unwrap_or_default();
                format!("postgres://{}:{}/{name}", options.get_host(), options.get_port())
            }
        }
    }
}

pub(super) fn refusal(cause: impl Into<String>) -> Error {
    Error::Setting(cause.into())
}

fn sqlite(path: &str) -> Result<Address, Error> {
    // Such a database would vanish with its connection.
    if ["", ":memory:"].contains(&path) {
        return Err(Error::Url);
    }
    if path.starts_with("file:") {
        return Err(refusal("sqlite:// takes a plain path; leave out `file:`"));
    }
    // A path of Windows may begin with `\\?\`.
    if path.trim_start_matches(r"\\?\").contains('?') {
        return Err(refusal(
            "sqlite:// takes no settings; leave out the `?` and all after it. \
             If your jobs are in a file with `?` in its name, rename it",
        ));
    }
    Ok(Address::Sqlite(path.to_owned()))
}

fn postgres(url: &str, warnings: &mut Vec<String>) -> Result<Address, Error> {
    let rest = url.split_once("://").ok_or(Error::Url)?.1;
    let (authority, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    // A `/`, `?` or `#` in a password ends the host early, and the password would be shown as host and name.
    if tail.contains('@') && !authority.contains('@') {
        return Err(Error::Url);
    }
    let several_hosts = || refusal("it has a list of hosts; give only one");
    if authority.rsplit('@').next().is_some_and(|hosts| hosts.contains(',')) {
        return Err(several_hosts());
    }
    let url = Url::parse(url).map_err(|_| Error::Url)?;
    let settings = Settings(url.query_pairs().into_owned().collect());
    if settings.get(&["host"], "PGHOST").is_some_and(|hosts| hosts.contains(',')) {
        return Err(several_hosts());
    }
    settings.check_names(warnings)?;
    let trust = Trust::read(&settings, warnings)?;
    let options = PgConnectOptions::from_url(&url)
        .map_err(|_| refusal("a value cannot be read; check `port`, `hostaddr` and what follows each `%`"))?;
    Ok(Address::Postgres(Box::new(trust.apply(options))))
}

/// What follows the `?`.
pub(super) struct Settings(Vec<(String, String)>);

impl Settings {
    /// As in psql, the last one counts, or else the variable.
    pub(super) fn get(&self, names: &[&str], variable: &str) -> Option<String> {
        let given = self.0.iter().rfind(|(name, _)| names.contains(&name.as_str()));
        let value = given.map(|(_, value)| value.clone()).or_else(|| env::var(variable).ok());
        value.filter(|value| !value.is_empty())
    }

    fn check_names(&self, warnings: &mut Vec<String>) -> Result<(), Error> {
        for (name, variable) in LACKING {
            if self.get(&[name], variable).is_some_and(|value| value != "disable" && value != "prefer") {
                let advice = format!("leave it out, unset {variable}, and use sslmode=verify-full");
                return Err(refusal(format!("`{name}` cannot be required; {advice}")));
            }
        }
        let known = [PLAIN, &tls::NAMES.concat()].concat();
        let mut follows_password = false;
        for (name, _) in &self.0 {
            if HARMLESS.contains(&name.as_str()) {
                warnings.push(format!("the setting `{name}` in the database's URL has no effect"));
            } else if !known.contains(&name.as_str()) && !name.starts_with("options[") {
                // It may be the rest of a password with a `&` or a `?` in it.
                let which = if follows_password || name.contains('@') {
                    "a setting that may be part of the password".to_owned()
                } else {
                    format!("the setting `{}`", name.escape_debug())
                };
                return Err(refusal(format!("{which} is not supported; correct it, or leave it out")));
            }
            follows_password |= name == "password";
        }
        Ok(())
    }
}
