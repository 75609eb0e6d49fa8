//! A file is written beside its place, under a temporary name, and takes the place in one step.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::Duration;

use tempfile::TempPath;

const PREFIX: &str = ".ezoc-";
const SUFFIX: &str = ".draft";
/// The first release took no lock and gave no suffix, so its drafts are stale only by their age.
const OLD_DRAFT_AGE: Duration = Duration::from_secs(3600);

/// A draft of these bytes for a place, with the permissions of any file that is there.
pub(super) fn stage(place: &Path, folder: &Path, mut contents: impl Read) -> io::Result<TempPath> {
    // Opened the plain way, so that a new file gets the user's usual permissions.
    let mut draft =
        tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
    io::copy(&mut contents, draft.as_file_mut())?;
    if let Ok(facts) = place.metadata() {
        unless_refused(draft.as_file().set_permissions(facts.permissions()))?;
    }
    unless_refused(draft.as_file().sync_all())?;
    Ok(draft.into_temp_path())
}

/// Passes over a drive's refusal of something that it does not offer, but not a failure to store.
pub(super) fn unless_refused(result: io::Result<()>) -> io::Result<()> {
    /// Windows' "invalid function" and "not supported".
    const WINDOWS_REFUSALS: [i32; 2] = [1, 50];
    let Err(error) = &result else { return result };
    let is_refusal =
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput | ErrorKind::PermissionDenied)
            || (cfg!(windows) && error.raw_os_error().is_some_and(|code| WINDOWS_REFUSALS.contains(&code)));
    if is_refusal { Ok(()) } else { result }
}

/// Removes what writers that died have left in a folder. The caller holds its lock, so no draft is in use.
pub(super) fn clear_stale(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(rest) = name.to_str().and_then(|name| name.strip_prefix(PREFIX)) else { continue };
        let age = entry.metadata().and_then(|facts| facts.modified()).ok().and_then(|time| time.elapsed().ok());
        if rest.ends_with(SUFFIX) || (is_random(rest) && age > Some(OLD_DRAFT_AGE)) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Six letters and digits that are no word, such as `Backup`, that a user might have chosen.
fn is_random(name: &str) -> bool {
    name.len() == 6
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !name[1..].bytes().all(|byte| byte.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_to_sync_is_borne_and_a_full_disk_is_not() {
        for kind in [ErrorKind::Unsupported, ErrorKind::InvalidInput] {
            assert!(unless_refused(Err(kind.into())).is_ok());
        }
        for kind in [ErrorKind::StorageFull, ErrorKind::Other] {
            assert!(unless_refused(Err(kind.into())).is_err());
        }
    }
}
