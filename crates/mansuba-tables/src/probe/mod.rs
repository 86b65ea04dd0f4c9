//! The values of single positions.

mod dense;
mod goals;
mod mate;
mod prober;
mod resolved;
mod zeroing;

pub use dense::DenseTable;
pub use goals::Line;
pub(crate) use prober::Prober;
pub use resolved::Resolved;
