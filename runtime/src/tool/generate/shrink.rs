//! Looks for simpler outcomes by cutting and lowering the choices that gave one.

/// The most lists of choices that one search tries.
const MOST_TRIALS: usize = 3000;

/// What a list of choices gave.
pub(super) struct Outcome {
    /// The length of its text.
    pub size: usize,
    /// The choices that it used.
    pub choices: Vec<u32>,
}

impl Outcome {
    pub fn is_simpler_than(&self, other: &Self) -> bool {
        (self.size, self.choices.len(), &self.choices) < (other.size, other.choices.len(), &other.choices)
    }
}

/// The simplest outcome that is found from `best`. `improve` runs some choices, and gives their outcome if that is of
/// interest and simpler than the one that it is given.
pub(super) fn simplest(mut best: Outcome, mut improve: impl FnMut(&[u32], &Outcome) -> Option<Outcome>) -> Outcome {
    let (mut trials, mut has_improved) = (0, true);
    while std::mem::take(&mut has_improved) {
        let mut at = 0;
        while at < best.choices.len() {
            let mut edits = edits(&best.choices, at).into_iter().take(MOST_TRIALS - trials).inspect(|_| trials += 1);
            match edits.find_map(|choices| improve(&choices, &best)) {
                Some(better) => (best, has_improved) = (better, true),
                None => at += 1,
            }
        }
    }
    best
}

/// Simpler lists that differ from `choices` from the position `at` on.
fn edits(choices: &[u32], at: usize) -> Vec<Vec<u32>> {
    let spliced = |len: usize, new: &[u32]| [&choices[..at], new, choices.get(at + len..).unwrap_or_default()].concat();
    let mut edits = vec![choices[..at].to_vec()];
    let mut lower: Vec<u32> = vec![0, choices[at] / 2, choices[at].saturating_sub(1)];
    lower.dedup();
    for value in lower.into_iter().filter(|&value| value < choices[at]) {
        // A lower choice often needs fewer of those after it.
        edits.extend([1, 2, 3].map(|len| spliced(len, &[value])));
    }
    edits.extend([8, 4, 2, 1].map(|len| spliced(len, &[])));
    edits
}
