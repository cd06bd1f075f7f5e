//! Parts of the page whose code is fetched when it is first needed.
//!
//! The release build cuts the wasm at each [`part!`]. A development build stays whole.

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// Gives a function of the part, or `None` if its code could not be fetched.
pub type Part<F> = fn() -> LocalBoxFuture<'static, Option<F>>;

/// A [`Part`] with this name, for a function of this type. The part holds all that only it uses.
macro_rules! part {
    ($name:ident, $function:path, $type:ty) => {{
        use wasm_split_helpers::SplitLoaderError;

        #[cfg(not(debug_assertions))]
        #[wasm_split_helpers::wasm_split($name, fallible)]
        fn $name() -> Result<$type, SplitLoaderError> {
            Ok($function)
        }

        #[cfg(debug_assertions)]
        async fn $name() -> Result<$type, SplitLoaderError> {
            Ok($function)
        }

        || Box::pin(async { $name().await.ok() })
    }};
}

pub(crate) use part;

/// Shows `content` once `coming` has given what it needs.
pub fn when_loaded<T: Clone + Send + Sync + 'static>(
    coming: impl Future<Output = Option<T>> + 'static,
    content: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let loaded = RwSignal::new(None);
    spawn_local(async move { _ = loaded.try_set(Some(coming.await)) });
    let shown = move || match loaded.get() {
        None => loading(),
        Some(Some(it)) => untrack(|| content(it)),
        Some(None) => unavailable(),
    };
    shown.into_any()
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
