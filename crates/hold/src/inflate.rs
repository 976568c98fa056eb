//! The compressed wrapping around a hold's XML, and the limits on what comes out of it.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read};
use std::rc::Rc;

use flate2::read::{GzDecoder, ZlibDecoder};

use crate::error::{HOW_TO_EXPORT, HoldError};

const MIB: u64 = 1 << 20;
const MAX_FILE: u64 = 1024 * MIB;
const MAX_XML: u64 = 2048 * MIB;
/// One element is held in memory whole, and may carry a film.
const MAX_ELEMENT: u64 = 256 * MIB;
/// Only pictures and sound make a hold large, and they hardly compress. So past a generous
/// allowance, a high ratio gives away a file that inflates without end long before `MAX_XML` would.
const ALLOWANCE: u64 = 48 * MIB;
const MAX_RATIO: u64 = 50;

pub(crate) const CUT_OFF: &str = "the hold is cut off; copy or export it again";

const GZIP: [u8; 2] = [0x1F, 0x8B];

/// Whether a file that starts with these bytes is wrapped as a hold is. No text starts that way.
pub fn looks_like_hold(start: &[u8]) -> bool {
    start.starts_with(&GZIP) || start.first() == Some(&!0x78)
}

/// The XML of a hold, as a stream that fails once it passes a limit.
pub(crate) struct Inflated<'a> {
    decoder: Box<dyn Read + 'a>,
    packed: Rc<Cell<u64>>,
    unpacked: u64,
    element_start: u64,
}

/// The file's bytes, counted, and inverted if a game before 5.2 wrote them.
struct Packed<R> {
    file: R,
    mask: u8,
    count: Rc<Cell<u64>>,
}

impl<'a> Inflated<'a> {
    pub(crate) fn new(mut file: impl Read + 'a) -> Result<Self, HoldError> {
        let mut start = Vec::new();
        file.by_ref().take(2).read_to_end(&mut start).map_err(HoldError::new)?;
        if start.len() < 2 {
            return Err(HoldError::new(CUT_OFF));
        } else if !looks_like_hold(&start) {
            return Err(HoldError::new(format!(
                "this is not a hold: it is not compressed as the game does it. {HOW_TO_EXPORT}"
            )));
        }
        let is_gzip = start == GZIP;
        let packed = Rc::new(Cell::new(0));
        let file = io::Cursor::new(start).chain(file);
        let bytes = Packed { file, mask: if is_gzip { 0 } else { 0xFF }, count: Rc::clone(&packed) };
        let decoder: Box<dyn Read> =
            if is_gzip { Box::new(GzDecoder::new(bytes)) } else { Box::new(ZlibDecoder::new(bytes)) };
        Ok(Self { decoder, packed, unpacked: 0, element_start: 0 })
    }

    pub(crate) fn start_element(&mut self) {
        self.element_start = self.unpacked;
    }
}

impl Read for Inflated<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other(CUT_OFF),
            ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                io::Error::other(format!("the compressed data is damaged ({error})"))
            }
            _ => error,
        })?;
        self.unpacked += length as u64;
        let limit = MAX_XML.min(ALLOWANCE + MAX_RATIO * self.packed.get());
        if self.unpacked > limit {
            let packed = self.packed.get().div_ceil(1024);
            let limit = limit / MIB;
            Err(io::Error::other(format!("{packed} KiB inflate to over {limit} MiB, as no real hold does")))
        } else if self.unpacked - self.element_start > MAX_ELEMENT {
            Err(io::Error::other(format!("an element is longer than {} MiB", MAX_ELEMENT / MIB)))
        } else {
            Ok(length)
        }
    }
}

impl<R: Read> Read for Packed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        for byte in &mut buffer[..length] {
            *byte ^= self.mask;
        }
        self.count.set(self.count.get() + length as u64);
        if self.count.get() > MAX_FILE {
            return Err(io::Error::other(format!("the file is larger than {} MiB", MAX_FILE / MIB)));
        }
        Ok(length)
    }
}
