//! Which key presses a shortcut may take.

use web_sys::KeyboardEvent;

/// With Ctrl, Cmd or Alt held, a key belongs to the browser or the system.
pub fn is_modified(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key() || event.alt_key()
}
