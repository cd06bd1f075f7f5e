//! One binary for all the tests, so that they share their generators and link once.

mod banks;
mod cache;
mod dispatch;
mod examples;
mod fit;
mod game;
mod gap;
mod generators;
mod graph;
mod layout;
mod machine;
mod mapping;
mod measured;
mod network;
mod other_order;
mod pipeline;
mod player;
mod published;
mod schedules;
mod timing;
mod validate;
