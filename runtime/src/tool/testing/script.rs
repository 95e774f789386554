//! The `RUN:` lines of a test, as pipelines of commands.

use super::check::find_directive;

/// One `RUN:` line, with its continuations.
pub(super) struct Pipeline {
    pub line: usize,
    pub text: String,
    pub commands: Vec<Command>,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Command {
    /// The program and its arguments.
    pub words: Vec<String>,
    /// Whether `not` precedes it, so that it must fail.
    pub must_fail: bool,
    /// `2>&1`
    pub merges_errors: bool,
    /// `< %s`
    pub input: Option<String>,
}

/// The pipelines in `test`, with `%s` standing for `file` and `%S` for `folder`; or a line and what is wrong with it.
pub(super) fn pipelines(test: &str, file: &str, folder: &str) -> Result<Vec<Pipeline>, (usize, String)> {
    let mut pipelines = Vec::new();
    let mut unfinished: Option<(usize, String)> = None;
    for (text, number) in test.lines().zip(1..) {
        let Some((start, "")) = find_directive(text, "RUN") else { continue };
        let (line, mut joined) = unfinished.take().unwrap_or((number, String::new()));
        joined += text[start + "RUN:".len()..].trim();
        if let Some(head) = joined.strip_suffix('\\') {
            unfinished = Some((line, format!("{head} ")));
        } else {
            let commands = commands(&joined, file, folder).map_err(|problem| (line, problem))?;
            pipelines.push(Pipeline { line, text: joined, commands });
        }
    }
    match unfinished {
        Some((line, _)) => Err((line, "the last `RUN:` line ends with a backslash".to_owned())),
        None if pipelines.is_empty() => Err((1, "the test has no `RUN:` line".to_owned())),
        None => Ok(pipelines),
    }
}

fn commands(text: &str, file: &str, folder: &str) -> Result<Vec<Command>, String> {
    let mut commands = Vec::new();
    let mut command = Command::default();
    let mut reads_file = false;
    for (word, quoted) in words(text, file, folder)?.into_iter().chain([("|".to_owned(), false)]) {
        match if quoted { "" } else { word.as_str() } {
            "|" if command.words.is_empty() || reads_file => return Err("a command is incomplete".to_owned()),
            "|" => commands.push(std::mem::take(&mut command)),
            "not" if command.words.is_empty() => command.must_fail = !command.must_fail,
            "2>&1" => command.merges_errors = true,
            "<" => reads_file = true,
            bare if bare.starts_with(['>', '&', ';']) || bare.starts_with("2>") => {
                return Err(format!("`{word}` is not supported; a `RUN:` line may use `|`, `<`, `2>&1` and `not`"));
            }
            _ if std::mem::take(&mut reads_file) => command.input = Some(word),
            _ => command.words.push(word),
        }
    }
    Ok(commands)
}

/// Splits `text` as a shell would, and says of each word whether any of it was quoted.
fn words(text: &str, file: &str, folder: &str) -> Result<Vec<(String, bool)>, String> {
    let mut words = Vec::new();
    let mut word: Option<(String, bool)> = None;
    let mut quote = None;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match (c, quote) {
            ('%', _) if let Some(letter) = chars.next_if(|next| matches!(next, 's' | 'S' | '%')) => {
                word.get_or_insert_default().0 += match letter {
                    's' => file,
                    'S' => folder,
                    _ => "%",
                };
            }
            ('"' | '\'', None) => (quote, word.get_or_insert_default().1) = (Some(c), true),
            _ if quote == Some(c) => quote = None,
            ('|' | '<', None) => words.extend(word.take().into_iter().chain([(c.to_string(), false)])),
            (' ' | '\t', None) => words.extend(word.take()),
            _ => word.get_or_insert_default().0.push(c),
        }
    }
    words.extend(word);
    quote.map_or(Ok(words), |quote| Err(format!("the quote {quote} is not closed")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_a_continued_line() {
        let test = "x\n// RUN: not opt -a='b | c' < %s 2>&1 \\\n// RUN: |FileCheck %S/y";
        let [pipeline] = &pipelines(test, "a b/t", "a b").unwrap()[..] else { panic!("expected one pipeline") };
        let words = |words: [&str; 2]| words.map(String::from).to_vec();
        let input = Some("a b/t".to_owned());
        let first = Command { words: words(["opt", "-a=b | c"]), must_fail: true, merges_errors: true, input };
        let second = Command { words: words(["FileCheck", "a b/y"]), ..Command::default() };
        assert_eq!((pipeline.line, &pipeline.commands[..]), (2, &[first, second][..]));
    }

    #[test]
    fn refuses_what_it_cannot_run() {
        for (test, problem) in [
            ("", "the test has no `RUN:` line"),
            ("RUN: a \\", "the last `RUN:` line ends with a backslash"),
            ("RUN: a |", "a command is incomplete"),
            ("RUN: a 'b", "the quote ' is not closed"),
            ("RUN: a > b", "`>` is not supported; a `RUN:` line may use `|`, `<`, `2>&1` and `not`"),
        ] {
            assert_eq!(pipelines(test, "", "").err(), Some((1, problem.to_owned())));
        }
    }
}
