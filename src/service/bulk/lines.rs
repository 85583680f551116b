//! Reading the lines of the input, a few at a time.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

const BUFFER: usize = 256 << 10;

pub(super) struct Lines {
    input: BufReader<Box<dyn Read + Send>>,
    longest: usize,
    count: u64,
    chunks_read: u64,
}

/// Lines that follow each other.
#[derive(Default)]
pub(super) struct Chunk {
    pub number: u64,
    first_line: u64,
    bytes: Vec<u8>,
    /// `None` for a line that was too long to keep.
    spans: Vec<Option<Range<usize>>>,
}

impl Chunk {
    /// Each line with its number, counted from 1.
    pub(super) fn lines(&self) -> impl Iterator<Item = (u64, Option<&[u8]>)> {
        (self.first_line..).zip(self.spans.iter().map(|span| span.clone().map(|span| &self.bytes[span])))
    }
}

impl Lines {
    pub(super) fn new(input: Box<dyn Read + Send>, longest: usize) -> Self {
        Self { input: BufReader::with_capacity(BUFFER, input), longest, count: 0, chunks_read: 0 }
    }

    /// Waits for one line, and adds those that have already come, up to `most`. False at the end.
    pub(super) fn read_chunk(&mut self, most: usize, chunk: &mut Chunk) -> io::Result<bool> {
        chunk.bytes.clear();
        chunk.spans.clear();
        if !self.wait_for_a_line(chunk)? {
            return Ok(false);
        }
        let waiting = self.input.buffer();
        let offset = chunk.bytes.len();
        let mut taken = 0;
        for end in memchr::memchr_iter(b'\n', waiting).take(most - 1) {
            chunk.spans.push(Some(offset + taken..offset + end));
            taken = end + 1;
        }
        chunk.bytes.extend_from_slice(&waiting[..taken]);
        self.input.consume(taken);

        chunk.number = self.chunks_read;
        chunk.first_line = self.count + 1;
        self.chunks_read += 1;
        self.count += chunk.spans.len() as u64;
        Ok(true)
    }

    fn wait_for_a_line(&mut self, chunk: &mut Chunk) -> io::Result<bool> {
        let with_line_break = self.longest as u64 + 2;
        if (&mut self.input).take(with_line_break).read_until(b'\n', &mut chunk.bytes)? == 0 {
            return Ok(false);
        }
        let has_ended = chunk.bytes.ends_with(b"\n");
        let length = chunk.bytes.len() - usize::from(has_ended) - usize::from(chunk.bytes.ends_with(b"\r\n"));
        chunk.spans.push((length <= self.longest).then_some(0..length));
        if length > self.longest && !has_ended {
            self.input.skip_until(b'\n')?;
        }
        Ok(true)
    }
}
