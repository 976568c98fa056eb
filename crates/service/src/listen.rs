//! Takes connections. It stands in for `axum::serve`, which would wait for a request's headers for ever.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

use crate::life::Closing;

/// A connection that is idle between requests has as long.
const TIME_FOR_HEADERS: Duration = Duration::from_secs(30);

/// Returns once the server is closing and every request in flight has its answer.
pub(crate) async fn answer(mut listener: TcpListener, routes: Router, closing: Closing) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            // Unlike tokio's own, this waits out errors such as a lack of file handles.
            (stream, _) = Listener::accept(&mut listener) => {
                connections.spawn(converse(stream, routes.clone(), TIME_FOR_HEADERS, closing.clone().begins()));
            }
            Some(_) = connections.join_next() => {}
            () = closing.clone().begins() => break,
        }
    }
    drop(listener);
    while connections.join_next().await.is_some() {}
}

async fn converse(
    stream: TcpStream,
    routes: Router,
    time_for_headers: Duration,
    closing: impl Future<Output = ()>,
) {
    _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(time_for_headers);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes)));
    tokio::select! {
        _ = connection.as_mut() => return,
        () = closing => connection.as_mut().graceful_shutdown(),
    }
    _ = connection.await;
}

#[cfg(test)]
mod tests {
    use std::future::pending;
    use std::io::{Read, Write};

    use super::*;

    #[tokio::test]
    async fn half_a_request_is_not_waited_for_for_ever() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.write_all(b"GET / HTTP/1.1\r\nHost: localh").unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        let talk = converse(stream, Router::new(), Duration::from_millis(50), pending());
        tokio::time::timeout(Duration::from_secs(20), talk).await.expect("the server hangs up");
        assert_eq!(client.read(&mut [0]).unwrap_or(0), 0);
    }
}
