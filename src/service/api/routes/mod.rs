//! A file for each route, with its request, its result and the call to its solver.

mod answers;
pub(super) mod snakes_and_ladders;
pub(super) mod test_sets;
pub(super) mod word_ladder;
pub(super) mod word_search;
mod words;

/// What nearly every route needs.
mod prelude {
    pub(super) use serde::Serialize;
    pub(super) use utoipa::ToSchema;

    pub(super) use crate::service::api::json::fields;
    pub(super) use crate::service::api::problem::Problem;
    pub(super) use crate::service::api::route::{Call, Endpoint};
    pub(super) use crate::solvers::memory::List;
}
