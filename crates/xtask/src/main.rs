//! Set-up, build, serve, test, bench and dist.

fn main() {}
