//! What every figure on a canvas needs: its size, the theme's colours, and batched drawing.

mod brush;
mod palette;
mod surface;

pub use brush::{Brush, Pixel, distance, towards};
pub use palette::{Palette, use_palette, worker_class};
pub use surface::{Surface, pointer_position};
