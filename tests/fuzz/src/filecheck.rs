//! No `CHECK` lines crash or hang the checker.

use opsmith::testing::{FailureKind, file_check};

use crate::choices::Choices;

const DIRECTIVES: &[&str] = &["CHECK:", "CHECK-NEXT:", "CHECK-NOT:", "CHECK-DAG:", "CHECK-LABEL:", "CHECK-COUNT-2:"];
const PIECES: &[&str] = &[
    "a",
    "é",
    " ",
    "1",
    "{{.*}}",
    "{{a|ab}}",
    "{{(b ){1,2}}}",
    "{{[^[:digit:]]?$}}",
    "[[X:.+]]",
    "[[X:(a|é)*]]",
    "[[X]]",
    "[[#%.2x,N:]]",
    "[[#max(N,-1)+1]]",
    "[[@LINE+1]]",
];
const WORDS: &[&str] =
    &["{{", "}}", "[[", "]]", "[", "(", ")", "|", "*", "\\", "^", ":", "#", "%", ",", "-", "\r", "\n"];
const FLAGS: &[&str] = &["--match-full-lines", "--ignore-case", "--enable-var-scope", "-DX=a", "-D#N=1"];

/// Makes checks and an output from the choices in `input`, perhaps damages them, and says how they fail.
pub fn check(input: &[u8]) -> Option<FailureKind> {
    let choices = &mut Choices(input);
    let line = |it: &mut Choices| [it.pick(DIRECTIVES), &it.some(1, 3, |it| it.pick(PIECES)).concat(), "\n"].concat();
    let mut checks = choices.some(1, 2, line).concat();
    let flags = choices.some(0, 2, |it| it.pick(FLAGS));
    let output = choices.some(1, 24, |it| it.pick(&["a", "b", "é", " ", "1", "02", "\n"])).concat();
    while choices.one_in(3) {
        choices.edit(&mut checks, 0, WORDS);
    }
    file_check(&checks, &output, &flags).err().map(|failure| failure.kind())
}

#[cfg(test)]
mod tests {
    use super::FailureKind;

    #[test]
    fn seeded_inputs_end_in_every_way() {
        let mut input = [0; 64];
        let ends: Vec<_> = (0..3000)
            .map(|seed| {
                crate::format::mutate(&mut input, seed);
                super::check(&input)
            })
            .collect();
        for end in [None, Some(FailureKind::Check), Some(FailureKind::Script)] {
            assert!(ends.iter().filter(|&&it| it == end).count() > 30, "{end:?}");
        }
    }
}
