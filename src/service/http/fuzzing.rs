//! The way in for `cargo fuzz`, which is the only build that has it.

use std::sync::LazyLock;
use std::time::Duration;

use super::endpoint::{Endpoint, parse};
use super::routes::{Visitor, visit_endpoints};
use crate::service::catalog::Catalog;
use crate::solvers::budget::Budget;

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(Vec::new()).expect("no limits"));

/// Parses `body` as a request to `path`, and solves it for a moment if it is valid.
pub fn request(path: &str, body: &[u8]) {
    struct Sender<'a>(&'a str, &'a [u8], bool);
    impl Visitor for Sender<'_> {
        fn visit<E: Endpoint>(&mut self) {
            if E::PATH == self.0 {
                self.2 = true;
                let (catalog, budget) = (&*CATALOG, Budget::with_timeout(Duration::from_millis(5)));
                if let Ok(input) = parse::<E>(self.1, catalog, &budget) {
                    E::solve(input, &mut Vec::new(), &budget).ok();
                }
            }
        }
    }
    let mut sender = Sender(path, body, false);
    visit_endpoints(&mut sender);
    assert!(sender.2, "there is no route {path}");
}
