//! A row of tabs, moved through with the arrow keys, and the panel that it controls.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

pub trait Tab: Copy + PartialEq + Send + Sync + 'static {
    const ALL: &'static [Self];

    fn label(self) -> &'static str;
}

/// `id` ties the tabs to their [`TabPanel`], and must be unique on the page.
#[component]
pub fn Tabs<T: Tab>(
    id: &'static str,
    label: &'static str,
    #[prop(into)] selected: Signal<T>,
    #[prop(into)] on_select: Callback<(T,)>,
) -> impl IntoView {
    let labels = T::ALL.iter().map(|tab| tab.label()).collect();
    let on_select = Callback::new(move |index: usize| on_select.run((T::ALL[index],)));
    tab_list(id, label, labels, index_of(selected), on_select)
}

#[component]
pub fn TabPanel<T: Tab>(
    id: &'static str,
    class: &'static str,
    #[prop(into)] selected: Signal<T>,
    children: Children,
) -> impl IntoView {
    let selected = index_of(selected);
    view! {
        <div id=id class=class role="tabpanel" aria-labelledby=move || tab_id(id, selected.get())>
            {children()}
        </div>
    }
    .into_any()
}

fn index_of<T: Tab>(selected: Signal<T>) -> Signal<usize> {
    Signal::derive(move || T::ALL.iter().position(|tab| *tab == selected.get()).unwrap_or(0))
}

fn tab_id(id: &str, index: usize) -> String {
    format!("{id}-tab-{index}")
}

fn tab_list(
    id: &'static str,
    label: &'static str,
    labels: Vec<&'static str>,
    selected: Signal<usize>,
    on_select: Callback<usize>,
) -> AnyView {
    let count = labels.len();
    let move_by_key = move |event: KeyboardEvent| {
        let index = match event.key().as_str() {
            "ArrowRight" => (selected.get_untracked() + 1) % count,
            "ArrowLeft" => (selected.get_untracked() + count - 1) % count,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        };
        event.prevent_default();
        on_select.run(index);
        if let Some(tab) = document().get_element_by_id(&tab_id(id, index)) {
            let _ = tab.unchecked_into::<web_sys::HtmlElement>().focus();
        }
    };
    let tab = move |(index, label): (usize, &'static str)| {
        let is_selected = move || selected.get() == index;
        view! {
            <button
                role="tab"
                id=tab_id(id, index)
                aria-controls=id
                aria-selected=move || is_selected().to_string()
                tabindex=move || if is_selected() { "0" } else { "-1" }
                on:click=move |_| on_select.run(index)
            >
                {label}
            </button>
        }
    };
    view! {
        <div class="tabs" role="tablist" aria-label=label on:keydown=move_by_key>
            {labels.into_iter().enumerate().map(tab).collect_view()}
        </div>
    }
    .into_any()
}
