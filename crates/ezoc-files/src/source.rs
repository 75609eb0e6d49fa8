//! The text of a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use ezoc_words::{Arg, msg};

use crate::Fault;

/// The domain that tells the detector to expect Europe's alphabets. With none, it takes `2–2–4` for Chinese.
const EUROPE: &[u8] = b"eu";

/// A text file, decoded.
#[derive(Debug, Default)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The folder that the paths in it start from; `None` if it may name no other file.
    pub folder: Option<PathBuf>,
}

impl Source {
    /// Text that is no file, and may name none.
    pub fn detached(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned(), folder: None })
    }

    /// `None` for bytes that are not text.
    pub fn decode(bytes: &[u8]) -> Option<String> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let (text, ..) = detector.guess(Some(EUROPE), Utf8Detection::Allow).decode(bytes);
        // DOS ends files with Ctrl-Z, and old Macs end lines with a lone CR.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
        (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Whether `decode` is sure of the letters.
    pub(crate) fn is_unicode(bytes: &[u8]) -> bool {
        Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok()
    }

    /// A file's bytes as UTF-8, where the user names their encoding.
    pub fn recode(name: &Path, bytes: &[u8], label: &str) -> Result<Vec<u8>, Box<Fault>> {
        let found = Arg::quoted(label);
        let Some(encoding) = Encoding::for_label_no_replacement(label.as_bytes()) else {
            return Err(msg!(WantEncoding { found }).into());
        };
        let (text, _, is_spoilt) = encoding.decode(bytes);
        if is_spoilt {
            return Err(Fault::about(name, msg!(FileOtherEncoding { found })));
        }
        Ok(text.into_owned().into_bytes())
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

    use super::Source;

    #[test]
    fn western_and_cyrillic_files_read_as_they_were_typed() {
        let western = [
            "title = \"Été\"",
            "id;camp\n1è;soviétique",
            "ma = \"1½\"",
            "name = \"Großdeutschland\"",
            "à",
            "Führer",
            "foot,0304,2–2–4\n",
        ];
        let cyrillic = ["id,side,class,ma\n45-я стрелковая дивизия,soviet,foot,4\n", "name = \"Киев\""];
        for (texts, encoding) in [(&western[..], WINDOWS_1252), (&cyrillic[..], WINDOWS_1251)] {
            for &text in texts {
                assert_eq!(Source::decode(&encoding.encode(text).0).as_deref(), Some(text));
                assert_eq!(Source::decode(text.as_bytes()).as_deref(), Some(text));
            }
        }
    }
}
