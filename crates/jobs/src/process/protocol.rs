//! What parent and child say to each other. The program may be upgraded while a parent runs, so keep it as it is.

use std::io::{self, Read, Write};

use bincode::{Decode, Encode};

use crate::order::Event;

/// The hidden command that calls [`take_orders`](crate::take_orders).
pub const TAKE_ORDERS: &str = "take-orders";

#[derive(Encode, Decode)]
pub(super) enum Request {
    Order { json: String, checkpoint: Option<Vec<u8>>, tells_progress: bool },
    Stop,
}

#[derive(Encode, Decode)]
pub(super) enum Reply {
    Event(Event),
    Done { line: String, certificate: Option<Vec<u8>>, checkpoint: Option<Vec<u8>> },
    Panic(String),
}

pub(super) fn send(pipe: &mut impl Write, message: &impl Encode) -> io::Result<()> {
    let bytes = bincode::encode_to_vec(message, bincode::config::standard()).map_err(io::Error::other)?;
    pipe.write_all(&bytes)?;
    pipe.flush()
}

/// `None` once the other side has gone.
pub(super) fn receive<T: Decode<()>>(pipe: &mut impl Read) -> Option<T> {
    bincode::decode_from_std_read(pipe, bincode::config::standard()).ok()
}
