// The page's own wasm, as wasm-bindgen wraps it. Loading it runs its `main`.

export default function loadApp(): Promise<unknown>;
