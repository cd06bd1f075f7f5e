//! Parts of the page whose code is fetched when it is first needed.
//!
//! The release build cuts the wasm at each [`part!`]. A development build stays whole.

use std::sync::OnceLock;

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// A function whose code may not be here yet.
pub struct Part<F> {
    fetch: fn() -> LocalBoxFuture<'static, Option<F>>,
    fetched: OnceLock<F>,
}

/// Puts a function, and all that only its file's functions use, in the file of wasm named first.
/// The second name must be unique.
macro_rules! part {
    ($file:ident, $name:ident, $function:path, $type:ty) => {{
        use wasm_split_helpers::SplitLoaderError;

        #[cfg(not(debug_assertions))]
        #[wasm_split_helpers::wasm_split($file, fallible)]
        fn $name() -> Result<$type, SplitLoaderError> {
            Ok($function)
        }

        #[cfg(debug_assertions)]
        async fn $name() -> Result<$type, SplitLoaderError> {
            Ok($function)
        }

        $crate::lazy::Part::new(|| Box::pin(async { $name().await.ok() }))
    }};
}

pub(crate) use part;

impl<F: Copy + Send + Sync + 'static> Part<F> {
    pub const fn new(fetch: fn() -> LocalBoxFuture<'static, Option<F>>) -> Part<F> {
        Part { fetch, fetched: OnceLock::new() }
    }

    /// `None` if the code could not be fetched. A later call tries again.
    pub async fn load(&self) -> Option<F> {
        let function = (self.fetch)().await?;
        Some(*self.fetched.get_or_init(|| function))
    }

    /// Shows `content` once the function is here.
    pub fn show(&'static self, content: impl Fn(F) -> AnyView + Send + Sync + 'static) -> AnyView {
        if let Some(&function) = self.fetched.get() {
            return content(function);
        }
        let loaded = RwSignal::new(None);
        spawn_local(async move { _ = loaded.try_set(Some(self.load().await)) });
        let shown = move || match loaded.get() {
            None => loading(),
            Some(Some(function)) => untrack(|| content(function)),
            Some(None) => unavailable(),
        };
        shown.into_any()
    }
}

pub fn loading() -> AnyView {
    view! { <div class="page-loading" aria-busy="true" /> }.into_any()
}

/// A reload also cures the other cause: the site was updated, and its assets have moved.
pub fn unavailable() -> AnyView {
    view! {
        <div class="placeholder" role="alert">
            <h2>"This part of Spanlab could not be loaded"</h2>
            <p>"Check the connection, and reload the page. Your drafts and progress are safe."</p>
            <button class="button" on:click=|_| _ = window().location().reload()>"Reload"</button>
        </div>
    }
    .into_any()
}
