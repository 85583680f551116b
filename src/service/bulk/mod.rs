//! Many requests at once, for `POST /batch` and `puzzled solve`.
//!
//! A request is `{"id", "route", "body"}`. Its reply has the same `id`, a `status`, and a `result` or a
//! `problem`. A faulty request fails alone.

mod batch;
mod command;
mod lines;
mod order;
mod request;

pub(super) use batch::BATCH;
pub(super) use command::solve;
