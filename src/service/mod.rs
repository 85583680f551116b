//! The service and the command, around the solvers.

mod api;
mod bulk;
mod catalog;
mod cli;
mod config;
mod host;
mod http;
mod logging;
mod mounts;
mod pool;
mod server;
mod signals;

#[cfg(fuzzing)]
pub use api::fuzzing;
pub use cli::run;
