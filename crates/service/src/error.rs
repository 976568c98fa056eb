//! Why a server, a worker or a batch cannot start or go on.

use std::io;
use std::net::SocketAddr;

/// Why the service cannot start or go on. No message holds a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The database's URL is not understood.
    #[error("give the database as sqlite://PATH or postgres://USER:PASSWORD@HOST/NAME")]
    Url,
    /// The database's URL asks for what cannot be done.
    #[error("the database's URL: {0}")]
    Setting(String),
    /// The database cannot be opened.
    #[error("{database}: {cause}")]
    Database {
        /// The database, without its password.
        database: String,
        /// What went wrong.
        cause: String,
    },
    /// The address can be reached from other machines, and there is no token.
    #[error("{0} is not a loopback address, so it needs a token: give --token, or set TARSTUFF_TOKEN")]
    NoToken(SocketAddr),
    /// The token could not be sent in a header.
    #[error("a token is one or more letters, digits and punctuation marks of ASCII, without spaces")]
    BadToken,
    /// The address cannot be listened on.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The operating system refused something else.
    #[error(transparent)]
    Io(#[from] io::Error),
}
