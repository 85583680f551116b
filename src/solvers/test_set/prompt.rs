//! What the prompts of all three puzzles have in common.

/// `answer` says what to give, and `form` shows it with no real entry, so that a copy of the prompt earns nothing.
pub(crate) fn prompt(rules: &str, puzzle: &str, answer: &str, form: &str) -> String {
    format!(
        "{rules}\n\n{puzzle}\n\n\
         The puzzle may have no solution. In that case, your answer is the words \"no solution\". \
         Otherwise it is {answer}.\n\
         You may reason first. End your reply with your answer, and nothing else, in answer tags:\n\
         <answer>{form}</answer>"
    )
}
