//! The ZIP archive that every VASSAL file is. Entries are read by name, and no name is ever used as a path.

use std::io::{Cursor, Read, Seek, SeekFrom};

use zip::ZipArchive;

use crate::{Damage, Limit};

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

pub struct Archive(ZipArchive<Box<dyn Source>>);

impl Archive {
    pub fn open(mut source: impl Read + Seek + Send + 'static) -> Result<Self, Damage> {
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

    /// An archive inside this one, such as the save of a predefined set-up.
    pub fn inner(&mut self, name: &str) -> Result<Self, Damage> {
        Self::open(Cursor::new(self.whole(name, Limit::BuildFile)?))
    }

    /// The name of the module that this file is, or was saved with. Old files do not say.
    pub fn module_name(&mut self) -> Option<String> {
        let data = crate::xml::parse(&self.start("moduledata", 1 << 20).ok()?).ok()?;
        data.below("name").first().map(|name| name.text.trim().to_owned())
    }
}
