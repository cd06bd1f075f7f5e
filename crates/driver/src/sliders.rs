//! Decides each slider's value, and the grain.

use compiler::GRAIN_MACRO;
use compiler::source::SourceFile;
use protocol::{Grain, Program, Size, Slider};

use crate::execute::Run;

pub struct Values {
    /// `GRAIN` included, if it has a slider comment.
    pub sliders: Vec<Slider>,
    /// `None` leaves `cilk_for` to OpenCilk's default.
    pub grain: Option<u64>,
    /// What a plain `#define GRAIN 16` says.
    plain_grain: Option<u64>,
    mentions_grain: bool,
}

/// How far the Grain slider goes when only a plain `#define` says anything about it.
const PLAIN_GRAIN_RANGE: u64 = 1024;

impl Values {
    pub fn new(program: &Program, files: &[SourceFile]) -> Values {
        let found = compiler::sliders(files);
        let sliders: Vec<_> = found.into_iter().map(|slider| settle(slider, program)).collect();
        let plain_grain = files.iter().flat_map(|file| file.text.lines()).find_map(plain_grain);
        let grain = match grain_slider(&sliders) {
            Some(slider) => Some(at_least_one(slider.value)),
            None => program.grain.map(|grain| grain.max(1)).or(plain_grain),
        };
        let mentions_grain = files.iter().any(|file| file.text.contains(GRAIN_MACRO));
        Values { sliders, grain, plain_grain, mentions_grain }
    }

    /// Only what differs from the files, so that a grain which just drives `cilk_for` needs no new
    /// compilation, and a macro keeps the type that its author gave it.
    pub fn defines(&self) -> Vec<(String, String)> {
        let moved = self.sliders.iter().filter(|slider| slider.value != slider.default);
        let mut defines: Vec<_> =
            moved.map(|slider| (slider.name.clone(), slider.value.to_string())).collect();
        if let Some(grain) = self.grain
            && self.mentions_grain
            && self.grain != self.plain_grain
            && grain_slider(&self.sliders).is_none()
        {
            defines.push((GRAIN_MACRO.to_owned(), grain.to_string()));
        }
        defines
    }

    pub fn sliders_without_grain(&self) -> Vec<Slider> {
        self.sliders.iter().filter(|slider| slider.name != GRAIN_MACRO).cloned().collect()
    }

    /// The range does not depend on the value, so that it holds still while the reader drags.
    pub fn grain_control(&self, run: &Run) -> Grain {
        let value = self.grain.unwrap_or(run.longest_chunk).max(1);
        if let Some(slider) = grain_slider(&self.sliders) {
            let (min, max) = (at_least_one(slider.min), at_least_one(slider.max));
            return Grain { min, max, value, large: slider.large.map(at_least_one) };
        }
        let for_macro = if self.mentions_grain { PLAIN_GRAIN_RANGE } else { 0 };
        let max = run.longest_loop.max(for_macro).max(self.plain_grain.unwrap_or(0)).max(value);
        Grain { min: 1, max, value, large: None }
    }
}

fn settle(slider: compiler::Slider, program: &Program) -> Slider {
    let compiler::Slider { name, description, min, max, value: default, large, .. } = slider;
    let moved = if name == GRAIN_MACRO {
        program.grain.map(|grain| i64::try_from(grain).unwrap_or(i64::MAX))
    } else {
        program.sliders.get(&name).copied()
    };
    let small = moved.map_or(default, |value| value.clamp(min, max));
    let value = match (program.size, moved) {
        (Size::Small, _) => small,
        (Size::LargeWithGrain, Some(grain)) if name == GRAIN_MACRO => grain,
        (Size::Large | Size::LargeWithGrain, _) => large.unwrap_or(small),
    };
    Slider { name, description, min, max, default, value, large }
}

fn grain_slider(sliders: &[Slider]) -> Option<&Slider> {
    sliders.iter().find(|slider| slider.name == GRAIN_MACRO)
}

fn plain_grain(line: &str) -> Option<u64> {
    let mut words = line.trim_start().strip_prefix("#define")?.split_whitespace();
    (words.next()? == GRAIN_MACRO).then(|| words.next()?.parse().ok())?.filter(|&grain| grain > 0)
}

fn at_least_one(value: i64) -> u64 {
    value.max(1) as u64
}
