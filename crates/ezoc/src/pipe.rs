//! `ezoc api`: the server's requests, a line of JSON each way.

use std::io::{self, BufRead, Read};

use ezoc_api::{Error, Service};
use ezoc_words::msg;

use crate::output::{Output, Verdict};

pub fn run(output: &Output) -> Result<Verdict, Error> {
    let mut service = Service::new(output.referee());
    let mut input = io::stdin().lock();
    let failed = |error: io::Error| output.error(msg!(FileFailed { cause: error.to_string() }));
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(Service::MAX_REQUEST as u64 + 1).read_until(b'\n', &mut line).map_err(failed)? == 0 {
            return Ok(Verdict::Yes);
        }
        if line.len() > Service::MAX_REQUEST && !line.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(failed)?;
        }
        if !line.trim_ascii().is_empty() {
            let reply = service.answer(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}'));
            output.print(&reply.unwrap_or_else(|error| serde_json::to_string(&error).unwrap_or_default()))?;
        }
    }
}
