//! The link to a topic lab, which is also how its draft is kept. Version 1 of its contents.

use std::collections::BTreeMap;

use models::topics::Topic;
use protocol::TopicState;
use serde::{Deserialize, Serialize};

use crate::version1::{WrittenSide, read_side, write_side};
use crate::{LinkError, Side, packing};

#[derive(Serialize, Deserialize)]
struct Contents {
    /// All of them, so that a link outlives a change of default.
    settings: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    side: Option<WrittenSide>,
    /// Where the player waits. Without it, the lab plays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
}

pub fn encode(state: &TopicState) -> Result<String, LinkError> {
    encode_with_step(state, None)
}

pub fn encode_with_step(state: &TopicState, step: Option<u32>) -> Result<String, LinkError> {
    // Refused before anything is copied, since a dropped file can be very large.
    if state.settings.iter().any(|(_, value)| value.len() > crate::MOST_BYTES) {
        return Err(LinkError::TooLarge);
    }
    let settings = state.settings.iter().map(|(name, value)| (name.into(), value.into())).collect();
    let side = state.setup.clone().map(|setup| write_side(Side::new(setup)));
    let contents = Contents { settings, side, step };
    packing::pack(&serde_json::to_vec(&contents).expect("a link is plain data"))
}

/// A setting that the link lacks has its default.
pub fn decode(topic: &Topic, text: &str) -> Result<TopicState, LinkError> {
    decode_with_step(topic, text).map(|(state, _)| state)
}

pub fn decode_with_step(topic: &Topic, text: &str) -> Result<(TopicState, Option<u32>), LinkError> {
    read(topic, &packing::unpack(text)?).map_err(LinkError::Invalid)
}

fn read(topic: &Topic, json: &[u8]) -> Result<(TopicState, Option<u32>), String> {
    let Contents { settings, side, step } =
        serde_json::from_slice(json).map_err(|it| it.to_string())?;
    let mut state = TopicState::new(topic);
    for (name, value) in settings {
        state.settings.set(topic.knob(&name)?, &value)?;
    }
    state.setup = side.map(read_side).transpose()?.map(|side| side.setup);
    Ok((state, step))
}
