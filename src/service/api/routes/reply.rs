//! Finding the answer in a model's whole reply, in linear time. Only the text decides, never a score.

use std::ops::Range;

use crate::solvers::budget::{Budget, Stop};
use crate::solvers::memory::List;
use crate::solvers::text::lines;

const OPENING_TAG: &str = "<answer>";
const CLOSING_TAG: &str = "</answer>";
const BOX: &str = r"\boxed{";
const MARKDOWN: [char; 3] = ['*', '_', '`'];
const COLONS: [char; 2] = [':', '：'];

/// The text that holds the entries, or `None` for a claim that there is no solution. `begin_word` is no label.
pub(super) fn answer_in(reply: &str, begin_word: &str, budget: &Budget) -> Result<Option<String>, Stop> {
    // For two copies of the text.
    let _copies = budget.charge(2 * reply.len())?;
    let marked = without_latex(&reply[last_marked_part(reply, budget)?], budget)?;
    let answer = without_labels(&marked, begin_word, budget)?;
    Ok((!claims_no_solution(&marked) && !claims_no_solution(&answer)).then_some(answer))
}

fn opens_with(text: &[u8], mark: &str) -> bool {
    text.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
}

/// Taking the last outermost part, and then the last inside that, ends at the part that begins last. So one
/// pass finds it.
fn last_marked_part(text: &str, budget: &Budget) -> Result<Range<usize>, Stop> {
    let bytes = text.as_bytes();
    let mut last: Option<Range<usize>> = None;
    // Where the parts that are still open begin.
    let mut tags = List::new();
    let mut braces: List<Option<usize>> = List::new();
    let mut fence: Option<(u8, usize)> = None;
    // What follows the latest `answer:`, up to the end of any part that this is in.
    let mut follows: Option<Range<usize>> = None;
    let mut at = 0;
    while at < bytes.len() {
        let rest = &bytes[at..];
        let (length, closed) = match rest {
            [b'<', ..] if opens_with(rest, OPENING_TAG) => {
                tags.push(at + OPENING_TAG.len());
                (OPENING_TAG.len(), None)
            }
            [b'<', ..] if opens_with(rest, CLOSING_TAG) => (CLOSING_TAG.len(), tags.pop()),
            [b'\\', ..] if rest.starts_with(BOX.as_bytes()) => {
                braces.push(Some(at + BOX.len()));
                (BOX.len(), None)
            }
            [b'{', ..] => {
                braces.push(None);
                (1, None)
            }
            [b'}', ..] => (1, braces.pop().flatten()),
            [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => {
                let length = rest.iter().take_while(|&&byte| byte == rest[0]).count();
                let opened = fence.take_if(|(mark, _)| *mark == rest[0]).map(|(_, start)| start);
                if opened.is_none() {
                    fence.get_or_insert((rest[0], at + length));
                }
                (length, opened.map(|start| start + language_name(&text[start..at])))
            }
            [b'a' | b'A', ..] if opens_with(rest, "answer") => {
                let after = text[at + "answer".len()..].trim_start_matches(MARKDOWN).strip_prefix(COLONS);
                follows = after.map(|after| text.len() - after.len()..text.len()).or(follows);
                ("answer".len(), None)
            }
            _ => (1, None),
        };
        if let Some(start) = closed {
            last = last.filter(|last| last.start > start).or(Some(start..at));
            if let Some(follows) = follows.as_mut().filter(|follows| follows.start > start) {
                follows.end = follows.end.min(at);
            }
        }
        at += length;
        budget.spend(length)?;
    }
    Ok(match follows {
        Some(follows) if last.as_ref().is_none_or(|last| last.start < follows.start) => {
            first_paragraph(text, follows)
        }
        _ => last.unwrap_or(0..text.len()),
    })
}

/// The length of the name that a fenced block opens with, if it has more lines.
fn language_name(block: &str) -> usize {
    let first_line = block.split_once(['\r', '\n']).map_or("", |(first, _)| first);
    let is_a_name =
        first_line.trim().chars().all(|letter| letter.is_ascii_alphanumeric() || "+#-_".contains(letter));
    if is_a_name { first_line.len() } else { 0 }
}

fn first_paragraph(text: &str, within: Range<usize>) -> Range<usize> {
    let rest = text[within.clone()]
        .trim_start_matches(|mark: char| mark.is_whitespace() || MARKDOWN.contains(&mark));
    let start = within.end - rest.len();
    let filled = rest.split_inclusive('\n').take_while(|line| !line.trim().is_empty());
    start..start + filled.map(str::len).sum::<usize>()
}

fn without_latex(text: &str, budget: &Budget) -> Result<String, Stop> {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, command)) = rest.split_once('\\') {
        plain.extend([before, " "]);
        let after_the_name = command.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        rest = match &command[..command.len() - after_the_name.len()] {
            // Two backslashes break a line.
            "" => command.strip_prefix('\\').unwrap_or(command),
            "begin" | "end" => {
                after_the_name.trim_start_matches(|mark: char| mark == '{' || mark.is_ascii_alphabetic())
            }
            _ => after_the_name,
        };
        budget.spend(8 + before.len())?;
    }
    Ok(plain + rest)
}

/// The number that opens a line as `1.`, `**Step 2:**` and `3)` do, and the rest of the line.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches(|mark: char| {
        mark.is_whitespace() || MARKDOWN.contains(&mark) || "#>-".contains(mark)
    });
    let line = line.trim_start_matches(char::is_alphabetic).trim_start();
    let rest = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let number = line[..line.len() - rest.len()].parse().ok()?;
    let rest = rest.trim_start_matches(MARKDOWN).strip_prefix(['.', ')', ':'])?;
    (!rest.trim().is_empty()).then_some((number, rest))
}

fn without_labels(text: &str, begin_word: &str, budget: &Budget) -> Result<String, Stop> {
    let mut numbers = lines(text).filter_map(numbered).map(|(number, _)| number).peekable();
    let first = numbers.peek().copied().unwrap_or(0);
    let counts_up = first <= 1 && (first..).zip(numbers).all(|(expected, number)| number == expected);
    let bare = |text: &str| text.trim_matches(|mark: char| !mark.is_alphanumeric()).to_lowercase();
    let begin_word = bare(begin_word);
    let is_a_label = |label: &str| {
        !label.contains(char::is_numeric) && (begin_word.is_empty() || bare(label) != begin_word)
    };

    let mut entries = String::with_capacity(text.len() + 1);
    for line in lines(text) {
        let rest = match (numbered(line), line.split_once(COLONS)) {
            (Some((_, rest)), _) if counts_up => rest,
            (_, Some((label, rest))) if is_a_label(label) => rest,
            _ => line,
        };
        entries.extend([rest, "\n"]);
        // Each pass over a line is a quick scan for a mark.
        budget.spend(16 + line.len() / 4)?;
    }
    Ok(entries)
}

fn claims_no_solution(text: &str) -> bool {
    const CLAIM: &str = "nosolution";
    let letters = text.chars().filter(|letter| letter.is_alphanumeric());
    let opening: String = letters.take(CLAIM.len()).collect();
    let has_empty_brackets =
        || text.split_once('[').is_some_and(|(_, inside)| inside.trim_start().starts_with(']'));
    opening.eq_ignore_ascii_case(CLAIM) || opening.is_empty() && has_empty_brackets()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(reply: &str) -> Option<String> {
        let answer = answer_in(reply, "cold", &Budget::without_limits()).unwrap()?;
        Some(
            answer
                .split(|mark: char| !mark.is_alphanumeric())
                .filter(|run| !run.is_empty())
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    #[test]
    fn the_answer_is_the_last_marked_part_without_its_labels() {
        for reply in [
            "I'll use <answer> tags. <ANSWER>cold, card</Answer> That is 1 step.",
            "<answer>warm</answer> No: <answer>Answer: cold card</answer> Done.",
            "Answer: warm\n\nOr rather $\\boxed{\\text{cold} \\to \\text{card}}$ {for sure}",
            "\\boxed{\\begin{aligned}cold\\\\card\\end{aligned}}",
            "**Final Answer**:\r\n\r\ncold\r\ncard\r\n\r\nI hope that helps.",
            "Answer: ```json\n{\"ladder\": [\"cold\",\n\n\"card\"]}\n```",
            "```\nAnswer: cold card\n```\nBecause",
            "Here: ```cold card``` it is",
            "Here is the ladder:\n\n- **Step 0:** cold\n- **Step 1:** card",
            "COLD: card",
        ] {
            assert_eq!(entries(reply).unwrap().to_lowercase(), "cold card", "{reply}");
        }
        assert_eq!(entries("2. 6\n3. 6").unwrap(), "2 6 3 6");
        for claim in
            ["No solution: the ends never meet.", "{\"rolls\": [ ]}", "\\boxed{\\text{no\\_solution}}"]
        {
            assert_eq!(entries(claim), None, "{claim}");
        }
    }

    #[test]
    fn deep_or_open_marks_take_linear_work() {
        for (opening, closing) in
            [("<answer>", "</answer>"), ("\\boxed{", "}"), ("answer:", ""), ("<answer>", ""), ("{", "")]
        {
            let reply = format!("{}Answer: cold{}", opening.repeat(20_000), closing.repeat(20_000));
            let budget = Budget::without_limits();
            assert_eq!(answer_in(&reply, "", &budget).unwrap().unwrap().trim(), "cold");
            assert!(budget.steps() < 2 * reply.len() as u64);
        }
    }
}
