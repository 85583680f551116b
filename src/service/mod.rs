//! The service and the command, around the solvers.

mod catalog;
mod cli;
mod config;
mod http;
mod memory;
mod pool;
mod server;

pub use cli::run;
#[cfg(fuzzing)]
pub use http::fuzzing;
