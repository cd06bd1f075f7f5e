//! All that a topic lab shows follows from this.

use models::knobs::Settings;
use models::topics::Topic;
use serde::{Deserialize, Serialize};

use crate::Setup;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TopicState {
    /// The id of one of `models::topics::TOPICS`.
    pub lab: String,
    pub settings: Settings,
    /// For a lab that studies a program, once it has been given one.
    pub setup: Option<Setup>,
}

impl TopicState {
    pub fn new(topic: &Topic) -> TopicState {
        let settings = Settings::defaults(topic.knobs);
        TopicState { lab: topic.id.to_owned(), settings, setup: None }
    }

    pub fn topic(&self) -> &'static Topic {
        Topic::find(&self.lab).expect("a state is made from its topic")
    }
}
