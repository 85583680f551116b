//! The real binary, over real sockets. Tests wait for states, never for lengths of time.

mod access;
mod bulk;
mod contract;
mod dictionaries;
mod examples;
mod harness;
mod lifecycle;
mod overload;
mod prompts;
mod replies;
mod seeds;
mod slow_clients;
#[cfg(unix)]
mod unix;
