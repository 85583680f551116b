//! Handing freed memory back to the system.

/// mimalloc, which the binary uses, keeps what is freed for a second or, in an idle process, for
/// good. Work that has just freed a lot calls this, so that the resident size follows the live size.
pub(crate) fn give_back() {
    mimalloc::collect(true);
}
