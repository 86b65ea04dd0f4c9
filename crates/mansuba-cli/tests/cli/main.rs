//! Tests of the real program, a module an area.

mod general;
mod hunt;
mod judge;
mod support;
