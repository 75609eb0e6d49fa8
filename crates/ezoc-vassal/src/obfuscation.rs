//! The disguises that a game's text is stored under.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};

use crate::{Damage, Limit};

struct Keyed<R>(R, u8);

impl<R: Read> Read for Keyed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        for byte in buffer[..length].iter_mut() {
            *byte ^= self.1;
        }
        Ok(length)
    }
}

fn bounded(plain: impl Read) -> Result<Vec<u8>, Damage> {
    let mut bytes = Vec::new();
    plain.take(Limit::Game.bytes() as u64 + 1).read_to_end(&mut bytes)?;
    Some(bytes).filter(|bytes| bytes.len() <= Limit::Game.bytes()).ok_or(Damage::Past(Limit::Game))
}

/// Pairs of hex digits, of which the first is the key.
fn from_digits(digits: impl Read) -> Result<Vec<u8>, Damage> {
    let mut digits = BufReader::with_capacity(1 << 16, digits);
    let mut bytes = Vec::new();
    let mut high = None;
    let mut key = None;
    let spoilt = |bytes: &Vec<u8>| Damage::Digits(2 * bytes.len() + 8);
    while let chunk @ [_, ..] = digits.fill_buf()? {
        for &digit in chunk {
            let value = char::from(digit).to_digit(16).ok_or_else(|| spoilt(&bytes))? as u8;
            match (high.take(), key) {
                (None, _) => high = Some(value << 4),
                (Some(high), None) => key = Some(high | value),
                (Some(high), Some(key)) => bytes.push((high | value) ^ key),
            }
        }
        let length = chunk.len();
        digits.consume(length);
        if bytes.len() > Limit::Game.bytes() {
            return Err(Damage::Past(Limit::Game));
        }
    }
    if high.is_some() { Err(spoilt(&bytes)) } else { Ok(bytes) }
}

pub(crate) fn reveal(mut entry: impl Read) -> Result<String, Damage> {
    let mut head = Vec::new();
    entry.by_ref().take(6).read_to_end(&mut head)?;
    let bytes = match &head[..] {
        [b'!', b'V', b'C', b'S', b'K', rest @ ..] => from_digits(rest.chain(entry))?,
        [b'!', b'V', b'C', b'S', b'Z', ..] => return Err(Damage::Unreleased),
        [b'V', b'O', b'B', b'S', key, rest @ ..] | [b'!', b'V', b'O', b'B', b'S', key, rest @ ..] => {
            bounded(Keyed(rest.chain(entry), *key))?
        }
        [b'!', b'V', b'O', b'X', b'Z', key] => {
            bounded(lzma_rust2::XzReader::new_mem_limit(BufReader::new(Keyed(entry, *key)), false, 128 << 10))?
        }
        plain => bounded(plain.chain(entry))?,
    };
    // Old releases wrote in the system's encoding.
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect()))
}

/// Writes the parts of a text in the form that every release of VASSAL reads. That is twice as long, so it is never
/// held whole.
pub(crate) fn disguise(parts: &[Cow<'_, str>], to: &mut dyn Write) -> io::Result<()> {
    const KEY: u8 = 0x5a;
    let digits = |byte: u8| [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
    to.write_all(b"!VCSK")?;
    to.write_all(&digits(KEY))?;
    for chunk in parts.iter().flat_map(|part| part.as_bytes().chunks(1 << 16)) {
        to.write_all(&Vec::from_iter(chunk.iter().flat_map(|byte| digits(byte ^ KEY))))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_disguise_gives_the_same_text() {
        let keyed = |header: &str, bytes: &[u8]| {
            [header.as_bytes(), &[7], &bytes.iter().map(|byte| byte ^ 7).collect::<Vec<_>>()].concat()
        };
        let xz = b"\xfd\x37\x7a\x58\x5a\x00\x00\x01\x69\x22\xde\x36\x02\x00\x21\x01\x0c\x00\x00\x00\x8f\x98\x41\x9c\x01\x00\x04\x62\x65\x67\x69\x6e\x00\x00\x00\x00\x15\x95\x85\x7a\x00\x01\x19\x05\xbc\xe8\xec\xcb\x90\x42\x99\x0d\x01\x00\x00\x00\x00\x01\x59\x5a";
        let mut ours = Vec::new();
        disguise(&["be".into(), "gin".into()], &mut ours).unwrap();
        let forms = [
            ours,
            b"!VCSK5A383F3D3334".to_vec(),
            keyed("VOBS", b"begin"),
            keyed("!VOBS", b"begin"),
            keyed("!VOXZ", xz),
            b"begin".to_vec(),
        ];
        for form in forms.iter() {
            assert_eq!(reveal(&form[..]).as_deref(), Ok("begin"));
        }
        assert_eq!(reveal(&b"!VCSK5a383"[..]), Err(Damage::Digits(10)));
        assert_eq!(reveal(&b"!VCSK5a38zz"[..]), Err(Damage::Digits(10)));
    }
}
