//! Every route. A solver route is added to the router and to the description in one step.

mod service;
mod snakes_and_ladders;
mod word_ladder;
mod word_search;
mod words;

use std::sync::Arc;

use axum::Router;
use axum::routing::{MethodRouter, get, post};

use super::endpoint::{self, Endpoint};
use super::openapi::Description;
use super::{State, pages};

/// Something to do for each solver route.
pub(super) trait Visitor {
    fn visit<E: Endpoint>(&mut self);
}

pub(super) fn visit_endpoints(visitor: &mut impl Visitor) {
    visitor.visit::<word_ladder::LadderRequest>();
    visitor.visit::<word_ladder::AllLaddersRequest>();
    visitor.visit::<word_ladder::CheckLadderRequest>();
    visitor.visit::<word_ladder::GenerateLadderRequest>();
    visitor.visit::<snakes_and_ladders::GameRequest>();
    visitor.visit::<snakes_and_ladders::AnalysisRequest>();
    visitor.visit::<snakes_and_ladders::GenerateBoardRequest>();
    visitor.visit::<word_search::WordRequest>();
    visitor.visit::<word_search::AllWordsRequest>();
    visitor.visit::<word_search::GenerateSearchRequest>();
}

pub(super) struct Routes {
    router: Router<Arc<State>>,
    paths: Vec<&'static str>,
    description: Description,
}

impl Routes {
    pub(super) fn all() -> Self {
        let mut routes = Self { router: Router::new(), paths: Vec::new(), description: Description::new() };
        visit_endpoints(&mut routes);
        service::describe(&mut routes.description);
        routes.add("/dictionaries", get(service::dictionaries));
        routes.add("/healthz", get(service::health));
        routes.add("/readyz", get(service::readiness));
        routes.add("/metrics", get(service::metrics));
        routes
    }

    fn add(&mut self, path: &'static str, handler: MethodRouter<Arc<State>>) {
        self.router = std::mem::take(&mut self.router).route(path, handler);
        self.paths.push(path);
    }

    /// Adds the pages, which need the finished description, and lists all paths.
    pub(super) fn finish(mut self) -> (Router<Arc<State>>, Vec<&'static str>) {
        for (path, handler) in pages::all(&self.description) {
            self.add(path, handler);
        }
        (self.router, self.paths)
    }
}

impl Visitor for Routes {
    fn visit<E: Endpoint>(&mut self) {
        self.add(E::PATH, post(endpoint::handle::<E>));
        self.description.add_endpoint::<E>();
    }
}
