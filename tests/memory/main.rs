//! What reading takes from the heap. This is a program of its own, as it replaces the allocator.

mod bad_rows;
mod groups;
mod growth;
mod heap;
mod hostile;
mod steady;

use std::io::{self, Read};

/// The same bytes again and again.
struct Cycle<'b> {
    bytes: &'b [u8],
    at: usize,
}

impl Read for Cycle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let mut count = 0;
        while count < room.len() {
            let len = (&self.bytes[self.at..]).read(&mut room[count..])?;
            (count, self.at) = (count + len, (self.at + len) % self.bytes.len());
        }
        Ok(count)
    }
}
