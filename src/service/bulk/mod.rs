//! Many requests at once, for `POST /batch` and `puzzled solve`.
//!
//! A request is `{"id", "route", "body"}`. Its reply has the same `id`, a `status`, and a `result` or a
//! `problem`. A faulty request fails alone.

mod batch;
mod command;
mod description;
mod entries;
mod lines;
mod order;
mod request;

pub(super) use batch::Batch;
pub(super) use command::solve;
pub(super) use description::BATCH;
