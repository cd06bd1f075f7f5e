//! Keeps the address bar a link to what the page shows. A reload then loses no edit, even without
//! storage, and the link that was sent still opens as it was sent.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use links::Link;

use super::address_of;
use super::presentation::Presentation;
use crate::route::{LinkUse, Route};
use crate::storage::Slot;

/// Safari allows a hundred changes of address in thirty seconds.
const PAUSE: Duration = Duration::from_millis(350);

#[derive(Clone, Copy)]
struct AddressBar {
    wanted: Memo<(Link, LinkUse)>,
    /// The address that this page last had. Any other means that the reader has left.
    written: StoredValue<Route>,
    is_pausing: RwSignal<bool>,
    problem: RwSignal<Option<String>>,
}

pub fn keep_in_address(
    link: Signal<Link>,
    presentation: Presentation,
    problem: RwSignal<Option<String>>,
) {
    let wanted = Memo::new(move |_| (link.get(), presentation.link_use()));
    let written = StoredValue::new(Route::current());
    let bar = AddressBar { wanted, written, is_pausing: RwSignal::new(false), problem };
    let listener = window_event_listener(ev::pagehide, move |_| bar.note_unwritten());
    on_cleanup(move || listener.remove());
    Effect::new(move |last: Option<(Link, LinkUse)>| match last {
        None => bar.wanted.get(),
        Some(last) if bar.is_pausing.get() => last,
        Some(last) => {
            let wanted = bar.wanted.get();
            if wanted != last {
                bar.write(&wanted);
            }
            wanted
        }
    });
}

/// Puts in the address what a reload came too soon for. Whoever follows the link anew, in this tab
/// or another, must get it as it was sent.
pub fn recover_unwritten() {
    if !is_return_visit() {
        return;
    }
    let Ok(Some((written, wanted))) = unwritten().load::<(String, String)>() else { return };
    if written == Route::current().href() {
        Route::parse(&wanted).replace_address();
    }
    let _ = unwritten().clear();
}

/// Whether the page came by a reload, or by Back or Forward.
fn is_return_visit() -> bool {
    let navigation = window().performance().map(|it| it.get_entries_by_type("navigation").at(0));
    let kind = navigation.and_then(|it| js_sys::Reflect::get(&it, &"type".into()).ok());
    kind.is_some_and(|kind| kind != "navigate")
}

fn unwritten() -> Slot {
    Slot::new("unwritten-link", 1)
}

impl AddressBar {
    /// The page is going, and a change of address would now be too late.
    fn note_unwritten(self) {
        let (link, purpose) = self.wanted.get_untracked();
        let written = self.written.get_value();
        if let Ok(wanted) = address_of(&link, purpose)
            && self.is_pausing.get_untracked()
            && wanted != written
        {
            let _ = unwritten().save(&(written.href(), wanted.href()));
        }
    }

    fn write(self, (link, purpose): &(Link, LinkUse)) {
        if Route::current() != *self.written.read_value() {
            return;
        }
        let address = address_of(link, purpose.clone());
        if let Ok(address) = &address {
            address.replace_address();
            self.written.set_value(Route::current());
        }
        self.problem
            .set(address.err().map(|it| format!("Your changes will not survive a reload. {it}")));
        self.is_pausing.set(true);
        set_timeout(move || _ = self.is_pausing.try_set(false), PAUSE);
    }
}
