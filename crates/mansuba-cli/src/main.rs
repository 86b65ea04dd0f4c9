//! The `mansuba` program.

fn main() {}
