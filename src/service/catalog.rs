//! The named dictionaries and their indexes, each built once, outside any request's deadline.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use crate::service::memory;
use crate::solvers::budget::{Budget, Stop};
use crate::solvers::dictionary::Dictionary;
use crate::solvers::error::{Error, Place, Quoted};
use crate::solvers::{word_ladder, word_search};

/// Dictionaries by name. A name is only ever a key.
pub(crate) struct Catalog(BTreeMap<String, Arc<Indexes>>);

impl Catalog {
    /// The built-in `english`, unless one of those `mounted` takes its name, and those.
    pub(crate) fn new(mounted: Vec<(String, Dictionary)>) -> Result<Self, Stop> {
        let mut all = BTreeMap::new();
        for (name, dictionary) in [("english".into(), Dictionary::english())].into_iter().chain(mounted) {
            if all.insert(name, Arc::new(Indexes::new(dictionary)?)).is_some() {
                tracing::warn!("the mounted english.txt replaces the built-in dictionary");
            }
        }
        Ok(Self(all))
    }

    /// Builds the usual indexes one after another in the background, ahead of the first requests.
    pub(crate) fn warm_up(&self) {
        let all: Vec<Arc<Indexes>> = self.0.values().cloned().collect();
        in_background(move || {
            for indexes in all {
                indexes.ladders[0].build();
                indexes.searches[0].build();
            }
        });
    }

    pub(crate) fn get(&self, name: &str) -> Result<Arc<Indexes>, Error> {
        self.0.get(name).cloned().ok_or_else(|| {
            let known: Vec<String> = self.0.keys().map(|name| format!("`{name}`")).collect();
            let reason = format!("There is no dictionary {}; use one of {}.", Quoted(name), known.join(", "));
            Error::Invalid(Place::Field("dictionary"), reason)
        })
    }

    /// Each name, in order, with the number of its distinct words.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|(name, indexes)| (name.as_str(), indexes.words))
    }
}

/// One dictionary's indexes: those that heed accents, then those that ignore them.
pub(crate) struct Indexes {
    words: usize,
    ladders: [Arc<Lazy<word_ladder::Index>>; 2],
    searches: [Arc<Lazy<word_search::Index>>; 2],
}

impl Indexes {
    fn new(dictionary: Dictionary) -> Result<Self, Stop> {
        let words = dictionary.folded(false, &Budget::without_limits())?.lexicon.len();
        let dictionary = Arc::new(dictionary);
        Ok(Self {
            words,
            ladders: Lazy::pair(&dictionary, word_ladder::Index::new),
            searches: Lazy::pair(&dictionary, word_search::Index::new),
        })
    }

    pub(crate) fn ladders(&self, ignore_accents: bool, budget: &Budget) -> Result<&word_ladder::Index, Stop> {
        self.ladders[usize::from(ignore_accents)].wait(budget)
    }

    pub(crate) fn searches(
        &self,
        ignore_accents: bool,
        budget: &Budget,
    ) -> Result<&word_search::Index, Stop> {
        self.searches[usize::from(ignore_accents)].wait(budget)
    }
}

type Builder<T> = fn(&Dictionary, bool, &Budget) -> Result<T, Stop>;

struct Lazy<T> {
    dictionary: Arc<Dictionary>,
    ignore_accents: bool,
    builder: Builder<T>,
    is_ordered: AtomicBool,
    index: OnceLock<Result<T, Stop>>,
}

impl<T: Send + Sync + 'static> Lazy<T> {
    fn pair(dictionary: &Arc<Dictionary>, builder: Builder<T>) -> [Arc<Self>; 2] {
        [false, true].map(|ignore_accents| {
            let dictionary = Arc::clone(dictionary);
            Arc::new(Self {
                dictionary,
                ignore_accents,
                builder,
                is_ordered: false.into(),
                index: OnceLock::new(),
            })
        })
    }

    fn build(&self) {
        self.index
            .get_or_init(|| (self.builder)(&self.dictionary, self.ignore_accents, &Budget::without_limits()));
    }

    /// The building goes on in a thread of its own, whatever becomes of the request that waits.
    fn wait(self: &Arc<Self>, budget: &Budget) -> Result<&T, Stop> {
        loop {
            if let Some(index) = self.index.get() {
                return index.as_ref().map_err(|&stop| stop);
            }
            if !self.is_ordered.swap(true, Relaxed) {
                let this = Arc::clone(self);
                self.is_ordered.store(in_background(move || this.build()), Relaxed);
            }
            budget.check()?;
            thread::sleep(Duration::from_micros(500));
        }
    }
}

/// Whether a thread could be had.
fn in_background(work: impl FnOnce() + Send + 'static) -> bool {
    thread::Builder::new()
        .name("index".into())
        .spawn(|| {
            work();
            memory::give_back();
        })
        .is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::text::WordList;

    #[test]
    fn building_goes_on_after_the_request_that_began_it_times_out() {
        static GATE: OnceLock<()> = OnceLock::new();
        let dictionary = Arc::new(Dictionary::from(WordList::new(["a", "b"]).unwrap()));
        let [lazy, _] =
            Lazy::pair(&dictionary, |dictionary, _, _| Ok((GATE.wait(), dictionary.words().len()).1));
        assert_eq!(lazy.wait(&Budget::with_timeout(Duration::ZERO)), Err(Stop::Deadline));
        GATE.set(()).unwrap();
        assert_eq!(lazy.index.wait(), &Ok(2));
    }
}
