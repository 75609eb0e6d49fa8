//! Files on their way in and out: in base 64 within the JSON, or as bytes that follow it.

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ezoc_words::msg;

use super::Service;
use crate::Error;

parts! {
    /// A file for the user to keep.
    pub struct Download {
        /// A name to save it under.
        pub name: String,
        /// Its bytes, in base 64.
        pub data: String,
    }
}

request! {
    /// A file to keep in the folder, under its own name. If that is taken by another file, a number is added. One that
    /// is there already is not kept twice.
    pub struct Upload {
        /// Its name.
        pub name: String,
        /// Its bytes, in base 64.
        pub data: String,
    }
}

/// A file to hand out.
pub(super) struct Parcel {
    name: String,
    bytes: Vec<u8>,
}

impl Parcel {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// The bytes that follow the JSON of a request and of its reply.
#[derive(Default)]
pub(super) struct Enclosures {
    received: Vec<u8>,
    to_send: Vec<u8>,
}

impl Service {
    /// For ezoc's own page, and no part of the released interface. The request and its reply are each a line of JSON,
    /// then the bytes of the file that it brings, whose `data` is left empty.
    #[doc(hidden)]
    pub fn exchange(&mut self, name: &str, request: &[u8]) -> Result<Vec<u8>, Error> {
        let mut parts = request.splitn(2, |&byte| byte == b'\n');
        let json = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let received = parts.next().unwrap_or_default();
        if received.len() > Self::MAX_REQUEST {
            return Err(self.referee.error(msg!(RequestTooLarge)));
        }
        self.enclosures = Some(Enclosures { received: received.to_vec(), to_send: Vec::new() });
        let reply = self.answer_as(Some(name), &json);
        let Enclosures { to_send, .. } = self.enclosures.take().unwrap_or_default();
        Ok([reply?.as_bytes(), b"\n", &to_send].concat())
    }

    pub(super) fn hand_out(
        &mut self,
        make: impl FnOnce(&mut Self) -> Result<Parcel, Error>,
    ) -> Result<Download, Error> {
        let Parcel { name, bytes } = make(self)?;
        let Some(enclosures) = &mut self.enclosures else {
            return Ok(Download { name, data: BASE64_STANDARD.encode(bytes) });
        };
        enclosures.to_send = bytes;
        Ok(Download { name, data: String::new() })
    }

    pub(super) fn bytes_of(&self, file: &Upload) -> Result<Cow<'_, [u8]>, Error> {
        if let Some(enclosures) = &self.enclosures {
            return Ok(Cow::Borrowed(&enclosures.received));
        }
        let malformed = |error: base64::DecodeError| msg!(RequestMalformed { cause: error.to_string() });
        BASE64_STANDARD.decode(&file.data).map(Cow::Owned).map_err(|error| self.referee.error(malformed(error)))
    }
}
