//! Catches the panics of hooks without printing them, as shrinking sets one off hundreds of times.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// Where the last panic that was kept quiet happened.
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`, or gives the message and the place of its panic. Panics elsewhere are printed as before.
pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if IS_CATCHING.get() { PLACE.set(info.location().map(ToString::to_string)) } else { previous(info) }
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        let place = PLACE.take().map(|place| format!(", at {place}")).unwrap_or_default();
        format!("{}{place}", message.unwrap_or("no message"))
    })
}
