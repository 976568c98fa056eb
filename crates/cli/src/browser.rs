//! Shows the workbench in the user's browser.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::thread;

use crate::report::Report;

/// Opens the page of the server that listens on this address. The page fetches any files by itself.
pub(crate) fn open(address: SocketAddr, has_files: bool) {
    let fragment = if has_files { "#given" } else { "" };
    let url = format!("http://{}/{fragment}", reachable(address));
    // A browser that runs in the terminal does not return, and the server must answer it meanwhile.
    thread::spawn(move || {
        if let Err(error) = webbrowser::open(&url) {
            Report::new(false).warn(format!("cannot start a browser: {error}. Open {url} yourself"));
        }
    });
}

/// A server may listen on every address, but a browser needs one.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    address
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_address_that_stands_for_all_becomes_loopback() {
        let reached = |address: &str| reachable(address.parse().unwrap()).to_string();
        assert_eq!(reached("0.0.0.0:80"), "127.0.0.1:80");
        assert_eq!(reached("[::]:80"), "[::1]:80");
        assert_eq!(reached("192.0.2.1:80"), "192.0.2.1:80");
    }
}
