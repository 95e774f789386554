//! Going on after a panic, so that one run finds many.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use crate::on_small_stack;

/// The place and message of the last panic.
static REPORT: Mutex<String> = Mutex::new(String::new());

static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folder = PathBuf::from(env::var_os("OPSMITH_FUZZ_KEEP_GOING")?);
    fs::create_dir_all(&folder).expect("the folder can be made");
    // This replaces libFuzzer's hook, which aborts.
    panic::set_hook(Box::new(|info| *REPORT.lock().expect("no holder panics") = info.to_string()));
    Some(folder)
});

/// As [`on_small_stack`], and says whether `check` passed. If `OPSMITH_FUZZ_KEEP_GOING` names a folder, a panic does not
/// end the run: the folder gets the shortest input of each kind of panic, beside its report.
pub fn passes_or_is_kept(check: fn(&[u8]), input: &[u8]) -> bool {
    let Some(folder) = &*FOLDER else {
        on_small_stack(check, input);
        return true;
    };
    if panic::catch_unwind(|| on_small_stack(check, input)).is_ok() {
        return true;
    }
    let report = REPORT.lock().expect("no holder panics");
    let path = folder.join(kind(&report));
    if !fs::metadata(&path).is_ok_and(|kept| kept.len() <= input.len() as u64) {
        fs::write(&path, input).and_then(|()| fs::write(path.with_extension("txt"), &*report)).expect("it is written");
    }
    false
}

/// A file name made of the place of a panic and the first words of its message.
fn kind(report: &str) -> String {
    let mut lines = report.lines();
    let place = lines.next().unwrap_or_default().rsplit('/').next().unwrap_or_default();
    let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let words = lines.next().unwrap_or_default().split([' ', '.', '\'', '"']).filter(is_word).take(9);
    place.split([':', '.']).chain(words).flat_map(|word| word.chars().take(24).chain(['-'])).collect()
}
