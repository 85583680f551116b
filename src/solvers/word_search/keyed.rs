//! Two numbers as one, so as to sort quickly by the first.

#[derive(Clone, Copy, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Keyed(u64);

impl Keyed {
    #[inline]
    pub(super) fn new(key: u32, value: u32) -> Self {
        Self(u64::from(key) << 32 | u64::from(value))
    }

    #[inline]
    pub(super) fn split(self) -> [u32; 2] {
        [self.0 >> 32, self.0 & 0xffff_ffff].map(|half| u32::try_from(half).unwrap_or(0))
    }
}
