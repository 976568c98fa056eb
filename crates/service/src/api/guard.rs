//! Who may ask.
//!
//! On loopback the danger is a web page in the user's own browser. Its requests carry its `Origin`, or, if it
//! has pointed its own name at this machine, its `Host`. On any other address there must be a token.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use sha2::{Digest, Sha256};

use super::Problem;
use crate::Error;

pub(crate) struct Guard {
    /// Digests are compared, so the time that takes says nothing about the token.
    token: Option<[u8; 32]>,
    /// On loopback, the names that are allowed besides loopback's own.
    hosts: Option<Vec<String>>,
}

pub(super) async fn admit(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    guard.check(request.uri().path(), request.headers())?;
    Ok(next.run(request).await)
}

impl Guard {
    pub(crate) fn new(address: SocketAddr, token: Option<&str>, hosts: &[String]) -> Result<Self, Error> {
        let is_local = address.ip().to_canonical().is_loopback();
        match token {
            None if !is_local => Err(Error::NoToken(address)),
            Some(token) if token.is_empty() || !token.bytes().all(|it| it.is_ascii_graphic()) => {
                Err(Error::BadToken)
            }
            _ => Ok(Self { token: token.map(digest), hosts: is_local.then(|| hosts.to_vec()) }),
        }
    }

    fn check(&self, path: &str, headers: &HeaderMap) -> Result<(), Problem> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        if let Some(hosts) = &self.hosts {
            let host = header(HOST).unwrap_or_default();
            if !is_ours(host, hosts) {
                let cause = "this server answers only as localhost; --allow-host adds a name";
                return Err(Problem::new(StatusCode::FORBIDDEN, cause));
            }
            if header(ORIGIN).is_some_and(|origin| !is_our_page(origin, host, hosts)) {
                let cause = "requests from other web origins are refused; --allow-host adds a proxy's name";
                return Err(Problem::new(StatusCode::FORBIDDEN, cause));
            }
        }
        // The page's own files hold no secret, and a browser must load them before it can send a token.
        let is_private = path.starts_with("/api") || path.starts_with("/metrics");
        let given = header(AUTHORIZATION).and_then(|it| it.split_once(' '));
        let given = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        if is_private && self.token.is_some() && self.token != given.map(|(_, token)| digest(token.trim())) {
            let cause = "this server needs its token, in the header `Authorization: Bearer TOKEN`";
            return Err(Problem::new(StatusCode::UNAUTHORIZED, cause));
        }
        Ok(())
    }
}

/// Any port will do, since a tunnel may change it.
fn is_ours(host: &str, others: &[String]) -> bool {
    let Ok(host) = host.parse::<Authority>() else { return false };
    let name = host.host();
    name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.to_canonical().is_loopback())
        || name.eq_ignore_ascii_case("localhost")
        || is_listed(name, others)
}

/// A proxy may rewrite `Host`, so a listed name is enough. Another port of loopback is some other program's page.
fn is_our_page(origin: &str, host: &str, others: &[String]) -> bool {
    let Some(site) = origin.strip_prefix("http://").or(origin.strip_prefix("https://")) else { return false };
    site.eq_ignore_ascii_case(host)
        || site.parse::<Authority>().is_ok_and(|site| is_listed(site.host(), others))
}

fn is_listed(name: &str, others: &[String]) -> bool {
    others.iter().any(|other| other.eq_ignore_ascii_case(name))
}

fn digest(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_and_the_listed_names_are_ours() {
        let others = ["tar.example".to_owned()];
        for host in ["localhost", "LOCALHOST:1", "127.0.0.1:8080", "[::1]:8080", "Tar.example:443"] {
            assert!(is_ours(host, &others), "{host}");
        }
        for host in ["", "localhost.example", "127.0.0.1.example", "mud.example:8080", "192.0.2.1", "a b"] {
            assert!(!is_ours(host, &others), "{host}");
        }
    }

    #[test]
    fn off_loopback_any_host_will_do_but_only_with_the_token() {
        let address = "192.0.2.1:80".parse().unwrap();
        assert!(matches!(Guard::new(address, None, &[]), Err(Error::NoToken(_))));
        assert!(matches!(Guard::new(address, Some(""), &[]), Err(Error::BadToken)));
        let guard = Guard::new(address, Some("sesame"), &[]).unwrap();
        let admits = |path, authorization: &str| {
            let headers = [(HOST, "tar.example"), (AUTHORIZATION, authorization)];
            guard
                .check(path, &headers.into_iter().map(|(name, it)| (name, it.parse().unwrap())).collect())
                .is_ok()
        };
        assert!(admits("/api/v1/jobs", "bearer sesame") && admits("/healthz", "") && admits("/", ""));
        assert!(!admits("/api/v1/jobs", "Basic sesame") && !admits("/metrics", "Bearer sesam"));
    }
}
