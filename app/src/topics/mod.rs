//! The topic labs: each is a page under `#/labs`, and any part of it can be a chapter's figure.
//!
//! A lab is a row in `models::topics`, and one function in `catalogue.rs` that draws a [`Panel`].

mod banks;
mod cache;
mod catalogue;
mod controls;
mod figure;
mod graphs;
mod index;
mod mapping;
mod network;
mod page;
mod panel;
mod pipeline;
mod rayon;
mod roofline;
mod settings_card;
mod sharing;
mod timings;

pub use figure::{figure, lab_link, with_figures};
pub use index::TopicIndex;
pub use page::{TopicPage, address_of, page_heading};
pub use panel::Panel;
use settings_card::settings_card;
