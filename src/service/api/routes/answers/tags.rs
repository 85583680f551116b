//! The part of a reply that `<think>` and `<answer>` tags leave to be read.

use crate::solvers::budget::{Budget, Stop};

/// The tag that `text` opens with, such as `<p>`, `</answer>` or `<td class="word">`.
pub(super) struct Tag<'a> {
    name: &'a str,
    is_closing: bool,
    pub length: usize,
}

impl<'a> Tag<'a> {
    pub(super) fn opening(text: &'a str) -> Option<Self> {
        const MOST_BYTES: usize = 200;
        let after_the_bracket = text[..text.floor_char_boundary(MOST_BYTES)].strip_prefix('<')?;
        let inside = &after_the_bracket[..after_the_bracket.find(['<', '>'])?];
        let length = inside.len() + "<>".len();
        let is_closing = inside.starts_with('/');
        let inside = inside.trim_matches(['/', ' ']);
        let (name, attributes) = inside.split_once(' ').unwrap_or((inside, ""));
        let is_a_name = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '|')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_|".contains(&byte));
        let is_a_tag = (is_closing || is_a_name && (attributes.is_empty() || attributes.contains('=')))
            && text.as_bytes()[length - 1] == b'>';
        is_a_tag.then_some(Self { name, is_closing, length })
    }

    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// Calls `visit` with each tag of `text`, and the place where it starts.
fn each_tag(text: &str, budget: &Budget, mut visit: impl FnMut(usize, Tag<'_>)) -> Result<(), Stop> {
    budget.spend(text.len() / 16)?;
    for start in memchr::memchr_iter(b'<', text.as_bytes()) {
        if let Some(tag) = Tag::opening(&text[start..]) {
            visit(start, tag);
        }
        budget.spend(16)?;
    }
    Ok(())
}

pub(super) fn without_thinking(reply: &str, budget: &Budget) -> Result<String, Stop> {
    let mut kept = String::with_capacity(reply.len());
    // `None` inside thinking.
    let mut kept_from = Some(0);
    each_tag(reply, budget, |start, tag| {
        if !tag.is("think") && !tag.is("thinking") {
            return;
        }
        match (tag.is_closing, kept_from) {
            (false, Some(from)) => kept.extend([&reply[from..start], "\n\n"]),
            // Some chat templates open the tag themselves, so the reply begins inside it.
            (true, Some(_)) => kept.clear(),
            (_, None) => {}
        }
        kept_from = tag.is_closing.then_some(start + tag.length);
    })?;
    kept.extend(kept_from.map(|from| &reply[from..]));
    Ok(kept)
}

/// What the last closed `<answer>` holds, or else an open one, as when `</answer>` was the stop sequence.
pub(super) fn in_the_answer_tag<'a>(text: &'a str, budget: &Budget) -> Result<Option<&'a str>, Stop> {
    let (mut closed, mut open_from) = (None, None);
    each_tag(text, budget, |start, tag| match (tag.is("answer"), tag.is_closing) {
        (true, false) => open_from = Some(start + tag.length),
        (true, true) => closed = open_from.take().map(|from| &text[from..start]).or(closed),
        (false, _) => {}
    })?;
    Ok(closed.or(open_from.map(|from| &text[from..])))
}
