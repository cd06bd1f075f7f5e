//! Serves a folder on the loopback address, with the headers that allow shared memory.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, ResponseBox};

const DEFAULT_PORT: u16 = 8080;
const HEADERS: [(&str, &str); 3] = [
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Embedder-Policy", "require-corp"),
    ("Cache-Control", "no-cache"),
];

pub struct Server(tiny_http::Server);

impl Server {
    /// With no port given, takes the default, or a free one if that is busy.
    pub fn bind(port: Option<u16>) -> Result<Server> {
        let listen = |port| {
            tiny_http::Server::http((Ipv4Addr::LOCALHOST, port))
                .map(Server)
                .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))
        };
        port.map_or_else(|| listen(DEFAULT_PORT).or_else(|_| listen(0)), listen)
    }

    /// Serves `folder` on a free port until xtask ends, and returns the address.
    pub fn in_background(folder: &str) -> Result<String> {
        let (server, folder) = (Server::bind(Some(0))?, PathBuf::from(folder));
        let address = server.address();
        thread::spawn(move || server.run(folder));
        Ok(address)
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }

    pub fn run(self, folder: PathBuf) {
        for request in self.0.incoming_requests() {
            let response = answer(&folder, &request);
            // A browser that leaves in mid-download is no error of ours.
            thread::spawn(move || request.respond(response).ok());
        }
    }
}

fn answer(folder: &Path, request: &Request) -> ResponseBox {
    let path = resolve(request.url()).map(|path| folder.join(path)).filter(|path| path.is_file());
    let found = path.and_then(|path| Some((File::open(&path).ok()?, content_type(&path))));
    let mut response = match found {
        Some((file, kind)) => {
            Response::from_file(file).with_header(header("Content-Type", kind)).boxed()
        }
        None => Response::from_string("Not found").with_status_code(404).boxed(),
    };
    for (name, value) in HEADERS {
        response.add_header(header(name, value));
    }
    response
}

/// The file that a URL asks for, unless that lies outside the site.
fn resolve(url: &str) -> Option<PathBuf> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let path = Path::new(name);
    let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    let is_folder = name.is_empty() || name.ends_with('/');
    stays_inside.then(|| if is_folder { path.join("index.html") } else { path.to_owned() })
}

fn content_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("json" | "map") => "application/json",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resolves_files_and_folders() {
        assert_eq!(resolve("/?a=1"), Some("index.html".into()));
        assert_eq!(resolve("/bench/"), Some("bench/index.html".into()));
        assert_eq!(resolve("/assets/main.css"), Some("assets/main.css".into()));
    }

    #[test]
    fn stays_inside_the_site() {
        for url in ["/../Cargo.toml", "/assets/../../Cargo.toml", "//Cargo.toml", "Cargo.toml"] {
            assert_eq!(resolve(url), None, "{url}");
        }
    }
}
