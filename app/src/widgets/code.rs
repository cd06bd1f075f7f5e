//! Sentences that quote source text.

use leptos::prelude::*;

/// The compiler puts source text between backticks.
pub fn with_code(text: &str) -> Vec<AnyView> {
    let is_balanced = text.matches('`').count().is_multiple_of(2);
    let parts = if is_balanced { text.split('`').collect() } else { vec![text] };
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_string().into_any(),
        _ => view! { <code>{part.to_string()}</code> }.into_any(),
    };
    parts.into_iter().enumerate().map(part).collect()
}
