//! The profiles that a reader has to choose from. Choosing one never loses another.

use serde::{Deserialize, Serialize};

use super::{PRESETS, Profile, textbook};

/// The ids of the two profiles that are not presets.
pub const MEASURED: &str = "measured";
pub const CUSTOM: &str = "custom";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shelf {
    /// An id. One that names nothing means the first preset.
    pub chosen: String,
    /// The last measurement of this device.
    pub measured: Option<Profile>,
    /// The last profile that was edited or imported.
    pub custom: Option<Profile>,
}

impl Shelf {
    /// Each with its id. The reader's own come first.
    pub fn profiles(&self) -> Vec<(&'static str, Profile)> {
        let own = [(MEASURED, &self.measured), (CUSTOM, &self.custom)];
        let own = own.into_iter().filter_map(|(id, profile)| Some((id, profile.clone()?)));
        own.chain(PRESETS.iter().map(|preset| (preset.id, (preset.profile)()))).collect()
    }

    pub fn current(&self) -> (&'static str, Profile) {
        let chosen = self.profiles().into_iter().find(|(id, _)| *id == self.chosen);
        chosen.unwrap_or_else(|| (PRESETS[0].id, textbook()))
    }

    pub fn keep_measured(&mut self, profile: Profile) {
        (self.measured, self.chosen) = (Some(profile), MEASURED.to_owned());
    }

    pub fn keep_custom(&mut self, profile: Profile) {
        (self.custom, self.chosen) = (Some(profile), CUSTOM.to_owned());
    }

    pub fn check(&self) -> Result<(), String> {
        self.measured.iter().chain(&self.custom).try_for_each(Profile::check)
    }
}
