//! The named dictionaries and their indexes, each built once, outside any request's deadline.

use std::collections::BTreeMap;
use std::error::Error as StdError;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use super::config::Config;
use super::host;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::dictionary::{Dictionary, read_folder};
use crate::solvers::error::{Error, Place, Quoted, listed};
use crate::solvers::{word_ladder, word_search};

/// How often whoever waits for an index looks whether it is built.
pub(super) const BUILD_POLL: Duration = Duration::from_millis(1);

/// Dictionaries by name. A name is only ever a key.
pub(super) struct Catalog {
    shelves: BTreeMap<String, Arc<Shelf>>,
    builds_ended: Arc<AtomicUsize>,
}

/// An index is being built. Ask again when [`Catalog::builds_ended`] has changed.
#[derive(Debug, Eq, PartialEq)]
pub(super) struct Unindexed;

impl Catalog {
    /// The built-in dictionaries, and those that `config` names.
    pub(super) fn mount(config: &Config) -> Result<Self, Box<dyn StdError>> {
        let mut catalog = Self::built_in();
        for (name, dictionary) in
            config.dictionary_dir.as_deref().map(read_folder).transpose()?.unwrap_or_default()
        {
            if catalog.add(&name, Source::Mounted(dictionary)).is_some() {
                tracing::warn!(name, "a mounted list replaces the built-in dictionary");
            }
        }
        Ok(catalog)
    }

    pub(super) fn built_in() -> Self {
        let mut catalog = Self { shelves: BTreeMap::new(), builds_ended: Arc::default() };
        catalog.add("english", Source::BuiltIn(Dictionary::english, OnceLock::new()));
        catalog
    }

    /// Returns any shelf that had the name.
    fn add(&mut self, name: &str, source: Source) -> Option<Arc<Shelf>> {
        let shelf = Shelf {
            source,
            ladders: Default::default(),
            searches: Default::default(),
            builds_ended: Arc::clone(&self.builds_ended),
        };
        self.shelves.insert(name.into(), Arc::new(shelf))
    }

    /// Builds the usual indexes of `english` and of the mounted lists, one after another, in the background.
    pub(super) fn warm_up(&self) {
        let usual = self.shelves.iter().filter(|(name, shelf)| *name == "english" || shelf.is_mounted());
        let usual: Vec<Arc<Shelf>> = usual.map(|(_, shelf)| Arc::clone(shelf)).collect();
        in_background(move || {
            for shelf in usual {
                shelf.build::<word_ladder::Index>(false);
                shelf.build::<word_search::Index>(false);
            }
        });
    }

    /// Whether the usual indexes of all mounted lists are built.
    pub(super) fn is_warm(&self) -> bool {
        let mut mounted = self.shelves.values().filter(|shelf| shelf.is_mounted());
        mounted.all(|shelf| shelf.ladders[0].index.get().is_some() && shelf.searches[0].index.get().is_some())
    }

    pub(super) fn builds_ended(&self) -> usize {
        self.builds_ended.load(Acquire)
    }

    pub(super) fn get(&self, name: &str) -> Result<&Arc<Shelf>, Error> {
        self.shelves.get(name).ok_or_else(|| {
            let known = listed(self.shelves.keys());
            let reason = format!("There is no dictionary {}; use one of {known}.", Quoted(name));
            Error::Invalid(Place::Field("dictionary"), reason)
        })
    }

    /// In order of name.
    pub(super) fn shelves(&self) -> impl Iterator<Item = (&str, &Shelf)> {
        self.shelves.iter().map(|(name, shelf)| (name.as_str(), &**shelf))
    }
}

enum Source {
    /// Loaded on first use.
    BuiltIn(fn() -> Dictionary, OnceLock<Dictionary>),
    Mounted(Dictionary),
}

/// A dictionary, with its indexes: those that heed accents, then those that ignore them.
pub(super) struct Shelf {
    source: Source,
    ladders: [Slot<word_ladder::Index>; 2],
    searches: [Slot<word_search::Index>; 2],
    builds_ended: Arc<AtomicUsize>,
}

impl Shelf {
    pub(super) fn dictionary(&self) -> &Dictionary {
        match &self.source {
            Source::BuiltIn(load, loaded) => loaded.get_or_init(load),
            Source::Mounted(dictionary) => dictionary,
        }
    }

    fn is_mounted(&self) -> bool {
        matches!(self.source, Source::Mounted(..))
    }

    /// The first to ask for an index starts its building, which goes on whatever becomes of the request.
    pub(super) fn index<I: Kind>(self: &Arc<Self>, ignore_accents: bool) -> Result<&I, Unindexed> {
        let slot = &I::slots(self)[usize::from(ignore_accents)];
        if let Some(index) = slot.index.get() {
            return Ok(index);
        }
        if !slot.is_ordered.swap(true, Relaxed) {
            let shelf = Arc::clone(self);
            in_background(move || shelf.build::<I>(ignore_accents));
        }
        Err(Unindexed)
    }

    fn build<I: Kind>(&self, ignore_accents: bool) {
        I::slots(self)[usize::from(ignore_accents)].index.get_or_init(|| {
            I::new(self.dictionary(), ignore_accents, &Budget::without_limits())
                .expect("the budget has no limits")
        });
        self.builds_ended.fetch_add(1, Release);
    }
}

pub(super) struct Slot<I> {
    is_ordered: AtomicBool,
    index: OnceLock<I>,
}

impl<I> Default for Slot<I> {
    fn default() -> Self {
        Self { is_ordered: false.into(), index: OnceLock::new() }
    }
}

/// A kind of index.
pub(super) trait Kind: Sized + 'static {
    fn new(dictionary: &Dictionary, ignore_accents: bool, budget: &Budget) -> Result<Self, Stop>;
    fn slots(shelf: &Shelf) -> &[Slot<Self>; 2];
}

impl Kind for word_ladder::Index {
    fn new(dictionary: &Dictionary, ignore_accents: bool, budget: &Budget) -> Result<Self, Stop> {
        Self::new(dictionary, ignore_accents, budget)
    }

    fn slots(shelf: &Shelf) -> &[Slot<Self>; 2] {
        &shelf.ladders
    }
}

impl Kind for word_search::Index {
    fn new(dictionary: &Dictionary, ignore_accents: bool, budget: &Budget) -> Result<Self, Stop> {
        Self::new(dictionary, ignore_accents, budget)
    }

    fn slots(shelf: &Shelf) -> &[Slot<Self>; 2] {
        &shelf.searches
    }
}

/// Where no thread can be had, the work is done at once.
fn in_background(work: impl FnOnce() + Clone + Send + 'static) {
    let in_this_thread = work.clone();
    let spawned = thread::Builder::new().name("index".into()).spawn(|| {
        work();
        host::give_back_memory();
    });
    if spawned.is_err() {
        in_this_thread();
    }
}
