//! What the mapping lab asks of the engine.

use models::knobs::Settings;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialRequest {
    /// The mapping lab's.
    pub settings: Settings,
    /// How often to play the stream. With 0, the units are only measured.
    pub rounds: u32,
}
