//! What a running program imports, over any WebAssembly engine.
