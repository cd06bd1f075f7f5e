//! The browser's file chooser, opened by a button of the page's own.

use leptos::html::Input;
use leptos::prelude::*;
use web_sys::FileList;

#[derive(Clone, Copy)]
pub struct FilePicker {
    input: NodeRef<Input>,
    /// Extensions and media types, separated by commas. Empty for any file.
    accepts: &'static str,
    takes_several: bool,
}

impl FilePicker {
    pub fn new(accepts: &'static str) -> FilePicker {
        FilePicker { input: NodeRef::new(), accepts, takes_several: false }
    }

    pub fn of_several(accepts: &'static str) -> FilePicker {
        FilePicker { takes_several: true, ..FilePicker::new(accepts) }
    }

    pub fn show(self) {
        if let Some(input) = self.input.get_untracked() {
            input.click();
        }
    }

    /// The hidden field. `open` must take its files from the list before it returns.
    pub fn input(
        self,
        test_id: &'static str,
        open: impl Fn(Option<FileList>) + 'static,
    ) -> AnyView {
        let change = move |_| {
            let Some(input) = self.input.get_untracked() else { return };
            open(input.files());
            // Otherwise picking the same file again would count as no change.
            input.set_value("");
        };
        view! {
            <input type="file" accept=self.accepts multiple=self.takes_several hidden data-testid=test_id node_ref=self.input on:change=change />
        }
        .into_any()
    }
}
