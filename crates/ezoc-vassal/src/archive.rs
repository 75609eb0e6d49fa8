//! The ZIP archive that every VASSAL file is. Entries are read by name, and no name is ever used as a path.

use std::io::{Cursor, Read, Seek, SeekFrom};
use std::panic::{RefUnwindSafe, UnwindSafe};

use zip::ZipArchive;

use crate::{Damage, Limit};

pub trait Source: Read + Seek + Send + Sync + UnwindSafe + RefUnwindSafe {}
impl<T: Read + Seek + Send + Sync + UnwindSafe + RefUnwindSafe> Source for T {}

pub struct Archive(ZipArchive<Box<dyn Source>>);

/// The oldest saves are not zipped.
pub fn is_bare_game(start: &[u8]) -> bool {
    ["begin_save", "!VCSK"].iter().any(|sign| start.starts_with(sign.as_bytes()))
}

impl Archive {
    pub fn open(mut source: impl Source + 'static) -> Result<Self, Damage> {
        let mut head = Vec::new();
        source.by_ref().take(16).read_to_end(&mut head)?;
        if is_bare_game(&head) {
            source.take(2 * Limit::Game.bytes() as u64 + 16).read_to_end(&mut head)?;
            return Self::open(Cursor::new(crate::write::archive(&[("savedGame", &head)])?));
        }
        // Only a ZIP64 directory can list too many entries, and it is counted before it is read into memory.
        let length = source.seek(SeekFrom::End(0))?;
        let mut tail = Vec::new();
        source.seek(SeekFrom::Start(length.saturating_sub(1 << 17)))?;
        source.read_to_end(&mut tail)?;
        for record in tail.windows(40).filter(|record| record.starts_with(b"PK\x06\x06")) {
            let count =
                record[32..].iter().rev().fold(0usize, |count, &byte| count.saturating_mul(256) | usize::from(byte));
            Limit::Entries.check(count)?;
        }
        Ok(Self(ZipArchive::new(Box::new(source) as Box<dyn Source>)?))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// Whether it is a save or a log.
    pub fn is_game(&self) -> bool {
        self.has("savedGame")
    }

    pub(crate) fn entry(&mut self, name: &str) -> Result<impl Read + '_, Damage> {
        Ok(self.0.by_name(name)?)
    }

    /// At most the first `most` bytes of an entry, whatever size it declares.
    pub(crate) fn start(&mut self, name: &str, most: usize) -> Result<Vec<u8>, Damage> {
        let mut bytes = Vec::new();
        self.entry(name)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn whole(&mut self, name: &str, limit: Limit) -> Result<Vec<u8>, Damage> {
        Some(self.start(name, limit.bytes() + 1)?)
            .filter(|bytes| bytes.len() <= limit.bytes())
            .ok_or(Damage::Past(limit))
    }

    /// An entry's bytes, if it has one of that name.
    pub fn file(&mut self, name: &str) -> Result<Option<Vec<u8>>, Damage> {
        self.has(name).then(|| self.whole(name, Limit::BuildFile)).transpose()
    }

    /// An archive inside this one, such as the save of a predefined set-up.
    pub fn inner(&mut self, name: &str) -> Result<Self, Damage> {
        Self::open(Cursor::new(self.whole(name, Limit::BuildFile)?))
    }

    fn datum(&mut self, entry: &str, key: &str) -> Option<String> {
        let data = crate::xml::parse(&self.start(entry, 1 << 20).ok()?).ok()?;
        data.below(key).first().map(|element| element.text.trim().to_owned())
    }

    /// The name of the module that this file is, or was saved with. Old files do not say.
    pub fn module_name(&mut self) -> Option<String> {
        self.datum("moduledata", "name")
    }

    /// Whether the release of VASSAL that saved it is known to mark its undos.
    pub(crate) fn marks_undos(&mut self) -> bool {
        const FIRST_TO_MARK: [u32; 3] = [3, 6, 7];
        let version = self.datum("savedata", "VassalVersion").unwrap_or_default();
        Vec::from_iter(version.split(['.', '-']).map_while(|number| number.parse::<u32>().ok()))[..]
            >= FIRST_TO_MARK[..]
    }

    /// The checksum of its game, which tells it from another of the same name.
    pub fn fingerprint(&mut self) -> String {
        self.0.by_name("savedGame").map(|entry| format!("{:08x}", entry.crc32())).unwrap_or_default()
    }
}
