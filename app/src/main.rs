//! The page.

mod download;
mod editor;
mod engine;
mod experiment;
mod export;
mod figures;
mod header;
mod lab;
mod lazy;
mod learn;
mod machine;
mod reader_files;
mod roofline;
mod route;
mod site;
mod storage;
mod theme;
mod timing;
mod tools;
mod topics;
mod widgets;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(site::Site);
}
