//! A labelled native range input.
//!
//! A wide range feels logarithmic under the pointer, yet the input always holds the true value,
//! so keyboards, screen readers and scripts see plain numbers. For that the thumb is drawn apart
//! from the input's own, which is invisible.

use std::time::Duration;

use leptos::ev::{Event, KeyboardEvent, PointerEvent};
use leptos::html::Input;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

#[component]
pub fn Slider(
    #[prop(into)] label: String,
    /// A few words after the label.
    #[prop(optional, into)]
    description: Signal<String>,
    /// A sentence for the pointer to find, and for screen readers.
    #[prop(optional)]
    help: &'static str,
    #[prop(into)] min: Signal<i64>,
    #[prop(into)] max: Signal<i64>,
    #[prop(into)] value: Signal<i64>,
    #[prop(into)] on_change: Callback<(i64,)>,
    /// Shown in place of the number.
    #[prop(optional, into)]
    value_text: MaybeProp<String>,
    /// For a range from 0 whose small values matter most. They get more of the track.
    #[prop(optional)]
    favours_small: bool,
    /// Why the slider has no effect, if it has none.
    #[prop(optional, into)]
    disabled_because: MaybeProp<String>,
) -> impl IntoView {
    let scale = move || Scale { min: min.get(), max: max.get(), favours_small };
    let by_pointer = StoredValue::new(false);
    let change = move |next: i64| {
        if next != value.get_untracked() {
            on_change.run((next,));
        }
    };
    let read_input = move |event: Event| {
        let scale = untrack(scale);
        let input = event_target::<HtmlInputElement>(&event);
        let mut next = input.value_as_number() as i64;
        if by_pointer.get_value() && (scale.is_logarithmic() || favours_small) {
            next = scale.value_at((next - scale.min) as f64 / (scale.max - scale.min) as f64);
            input.set_value_as_number(next as f64);
        }
        change(next);
    };
    let read_key = move |event: KeyboardEvent| {
        by_pointer.set_value(false);
        let scale = untrack(scale);
        let next = match event.key().as_str() {
            "PageUp" if scale.is_logarithmic() => value.get_untracked().saturating_mul(2),
            "PageDown" if scale.is_logarithmic() => value.get_untracked() / 2,
            _ => return,
        };
        event.prevent_default();
        change(next.clamp(scale.min, scale.max));
    };
    // Firefox moves the thumb once more after a release. A tap moves it later still, so a touch
    // ends with its click instead.
    let release = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            set_timeout(move || _ = by_pointer.try_set_value(false), Duration::ZERO);
        }
    };
    // The browser clamps the value to the range, so it is set again after the range has changed.
    let input = NodeRef::<Input>::new();
    Effect::new(move || {
        if let Some(input) = input.get() {
            input.set_min(&min.get().to_string());
            input.set_max(&max.get().to_string());
            input.set_value(&value.get().to_string());
        }
    });
    let is_disabled = move || disabled_because.get().is_some();
    let shown = move || match is_disabled() {
        true => "not used".to_string(),
        false => value_text.get().unwrap_or_else(|| written(value.get())),
    };

    // The stylesheet keeps room for this, so that a drag never changes the track's length.
    let name = label.clone();
    let widest = move || format!("{name} {} {}", written(max.get()), *description.read());

    view! {
        <div class="slider has-tip" data-widest=widest class:disabled=is_disabled tabindex=move || is_disabled().then_some("0")>
            <span class="slider-label" aria-hidden="true" title=help>{label.clone()}</span>
            <span class="slider-description" aria-hidden="true">
                {description}
            </span>
            <span class="slider-value" aria-hidden="true">{shown}</span>
            <span class="slider-track" style=("--position", move || scale().position_of(value.get()).to_string())>
                <input
                    type="range"
                    node_ref=input
                    aria-label=label
                    aria-description=move || disabled_because.get().unwrap_or_else(|| description.get() + help)
                    aria-valuetext=move || value_text.get()
                    disabled=is_disabled
                    on:input=read_input
                    on:keydown=read_key
                    on:pointerdown=move |_| by_pointer.set_value(true)
                    on:pointerup=release
                    on:click=move |_| by_pointer.set_value(false)
                    on:blur=move |_| by_pointer.set_value(false)
                />
            </span>
            {move || disabled_because.get().map(|reason| view! { <span class="tip">{reason}</span> })}
        </div>
    }
    .into_any()
}

fn written(value: i64) -> String {
    let sign = if value < 0 { "−" } else { "" };
    format!("{sign}{}", charts::number::grouped(value.unsigned_abs()))
}

/// Maps between values and positions along the track, from 0 to 1.
#[derive(Clone, Copy)]
struct Scale {
    min: i64,
    max: i64,
    favours_small: bool,
}

impl Scale {
    fn is_logarithmic(self) -> bool {
        self.min >= 1 && self.max / self.min >= 50
    }

    fn position_of(self, value: i64) -> f64 {
        if self.max <= self.min {
            return 0.0;
        }
        let warp = |value: i64| match value as f64 {
            value if self.favours_small => value.sqrt(),
            value if self.is_logarithmic() => value.ln(),
            value => value,
        };
        let value = value.clamp(self.min, self.max);
        (warp(value) - warp(self.min)) / (warp(self.max) - warp(self.min))
    }

    /// For a scale that is not linear. It favours round values, which a pointer could seldom hit.
    fn value_at(self, position: f64) -> i64 {
        if self.favours_small {
            let value = position * position * self.max as f64;
            let step = if value < 50.0 { 1.0 } else { 10.0 };
            return (((value / step).round() * step) as i64).min(self.max);
        }
        let exponent =
            (self.min as f64).log2() + position * (self.max as f64 / self.min as f64).log2();
        let near_power = (exponent - exponent.round()).abs() < 0.08;
        let snaps = near_power && position > 0.0 && position < 1.0;
        let exponent = if snaps { exponent.round() } else { exponent };
        (exponent.exp2().round() as i64).clamp(self.min, self.max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(min: i64, max: i64) -> Scale {
        Scale { min, max, favours_small: false }
    }

    #[test]
    fn small_values_can_be_given_more_of_the_track() {
        let share = Scale { favours_small: true, ..between(0, 1000) };
        assert_eq!([0.0, 0.126, 0.32, 1.0].map(|at| share.value_at(at)), [0, 16, 100, 1000]);
        assert!((share.position_of(250) - 0.5).abs() < 1e-9);
    }

    #[test]
    fn a_wide_range_is_logarithmic_and_reaches_both_ends() {
        let workers = between(1, 64);
        assert_eq!([0.0, 0.5, 0.83, 1.0].map(|at| workers.value_at(at)), [1, 8, 32, 64]);
        assert!((workers.position_of(8) - 0.5).abs() < 1e-9);
        let size = between(3, 1030);
        assert_eq!([0.0, 1.0].map(|at| size.value_at(at)), [3, 1030]);
    }

    #[test]
    fn other_ranges_are_linear() {
        assert_eq!(between(0, 100).position_of(25), 0.25);
        assert_eq!(between(7, 7).position_of(7), 0.0);
    }
}
