//! What a test says to the runner: its `RUN:` lines as pipelines of commands, and when it is to be run.

/// The lines that lit obeys. Those after `END.` are not read.
const KEYWORDS: [&str; 8] =
    ["RUN:", "XFAIL:", "UNSUPPORTED:", "REQUIRES:", "END.", "DEFINE:", "REDEFINE:", "ALLOW_RETRIES:"];

#[derive(Default)]
pub(super) struct Script {
    pub pipelines: Vec<Pipeline>,
    /// The line of an `XFAIL:` that holds.
    pub expected_to_fail: Option<usize>,
    pub is_unsupported: bool,
}

/// Commands joined by `|`.
pub(super) struct Pipeline {
    pub line: usize,
    /// The whole `RUN:` line, with its continuations.
    pub text: String,
    pub commands: Vec<Command>,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Command {
    /// The program and its arguments.
    pub words: Vec<String>,
    /// Whether `not` precedes it, so that it must fail.
    pub must_fail: bool,
    /// `< %s`
    pub input: Option<String>,
    pub stdout: Sink,
    /// `None` if it is only shown when the test fails.
    pub stderr: Option<Sink>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Sink {
    #[default]
    Pipe,
    File {
        path: String,
        appends: bool,
    },
}

/// What `%s`, `%S` and `%t` stand for.
pub(super) struct Paths<'a> {
    pub file: &'a str,
    pub folder: &'a str,
    pub temporary: &'a str,
}

/// Reads the script of `test`, or gives a line and what is wrong with it.
pub(super) fn read(test: &str, paths: &Paths<'_>) -> Result<Script, (usize, String)> {
    let mut script = Script::default();
    let mut unfinished: Option<(usize, String)> = None;
    for (text, number) in test.lines().zip(1..) {
        let Some((keyword, rest)) = keyword_in(text) else { continue };
        let conditions = || rest.split(',').map(|it| holds(it.trim())).collect::<Result<Vec<_>, _>>();
        let conditions = || conditions().map_err(|problem| (number, problem));
        match keyword {
            "RUN:" => {
                let (line, joined) = unfinished.take().unwrap_or((number, String::new()));
                let joined = joined + rest;
                if let Some(head) = joined.strip_suffix('\\') {
                    unfinished = Some((line, format!("{head} ")));
                    continue;
                }
                for commands in pipelines(&joined, paths).map_err(|problem| (line, problem))? {
                    script.pipelines.push(Pipeline { line, text: joined.clone(), commands });
                }
            }
            "XFAIL:" if rest == "*" || conditions()?.contains(&true) => script.expected_to_fail = Some(number),
            "XFAIL:" => {}
            "UNSUPPORTED:" => script.is_unsupported |= conditions()?.contains(&true),
            "REQUIRES:" => script.is_unsupported |= conditions()?.contains(&false),
            "END." if rest.is_empty() => break,
            "END." => {}
            _ => return Err((number, format!("`{keyword}` is not supported"))),
        }
    }
    match unfinished {
        Some((line, _)) => Err((line, "the last `RUN:` line ends with a backslash".to_owned())),
        None if script.pipelines.is_empty() => Err((1, "the test has no `RUN:` line".to_owned())),
        None => Ok(script),
    }
}

/// The first keyword that starts a word of `line`, and the text after it.
fn keyword_in(line: &str) -> Option<(&'static str, &str)> {
    let starts_word = |at: usize| !line[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    let places = KEYWORDS.iter().flat_map(|&keyword| line.match_indices(keyword).map(move |(at, _)| (at, keyword)));
    let (at, keyword) = places.filter(|&(at, _)| starts_word(at)).min()?;
    Some((keyword, line[at + keyword.len()..].trim()))
}

/// Where lit takes an unknown feature for absent, a misspelt one would skip a test in silence.
fn holds(condition: &str) -> Result<bool, String> {
    let (is_negated, feature) = condition.strip_prefix('!').map_or((false, condition), |rest| (true, rest));
    let is_present = match feature {
        "true" => true,
        "system-linux" => cfg!(target_os = "linux"),
        "system-darwin" => cfg!(target_os = "macos"),
        "system-windows" => cfg!(windows),
        _ => {
            let known = "`true`, `system-linux`, `system-darwin` and `system-windows`";
            return Err(format!("the condition `{condition}` is not supported; the features are {known}"));
        }
    };
    Ok(is_present != is_negated)
}

enum Token {
    Word(String),
    Operator(&'static str),
}

/// Longest first, since one may start with another.
const OPERATORS: [&str; 17] =
    ["2>&1", "2>>", "2>&", "1>", "2>", "&&", "&>", "||", "|&", ">>", ">&", "<<", "|", "<", ">", "&", ";"];

/// The pipelines between the `&&` of a line. Each has to succeed, as if it had a line of its own.
fn pipelines(text: &str, paths: &Paths<'_>) -> Result<Vec<Vec<Command>>, String> {
    let (mut pipelines, mut commands, mut command) = (Vec::new(), Vec::new(), Command::default());
    let mut tokens = tokens(text, paths)?.into_iter().chain([Token::Operator("&&")]);
    while let Some(token) = tokens.next() {
        let operator = match token {
            Token::Word(word) if word == "not" && command.words.is_empty() => {
                command.must_fail = !command.must_fail;
                continue;
            }
            Token::Word(word) => {
                command.words.push(word);
                continue;
            }
            Token::Operator(operator) => operator,
        };
        let mut path = || match tokens.next() {
            Some(Token::Word(path)) => Ok(path),
            _ => Err(format!("`{operator}` needs a file")),
        };
        let appends = operator.ends_with(">>");
        match operator {
            "|" | "&&" if command.words.is_empty() => return Err("a command is incomplete".to_owned()),
            "|" | "&&" => commands.push(std::mem::take(&mut command)),
            "<" => command.input = Some(path()?),
            ">" | ">>" => command.stdout = Sink::File { path: path()?, appends },
            "2>" | "2>>" => command.stderr = Some(Sink::File { path: path()?, appends }),
            "2>&1" => command.stderr = Some(command.stdout.clone()),
            _ => return Err(format!("`{operator}` is not supported")),
        }
        if operator == "&&" {
            pipelines.push(std::mem::take(&mut commands));
        }
    }
    Ok(pipelines)
}

/// Splits `text` as a shell would. What a `%` stands for is never split.
fn tokens(mut text: &str, paths: &Paths<'_>) -> Result<Vec<Token>, String> {
    let (mut tokens, mut word, mut quote) = (Vec::new(), None::<String>, None);
    while let Some(c) = text.chars().next() {
        let may_start = quote.is_none() && (word.is_none() || !c.is_ascii_digit());
        if let Some(&operator) = OPERATORS.iter().find(|operator| may_start && text.starts_with(*operator)) {
            tokens.extend(word.take().map(Token::Word).into_iter().chain([Token::Operator(operator)]));
            text = &text[operator.len()..];
            continue;
        }
        text = &text[c.len_utf8()..];
        let next = text.chars().next();
        let (meaning, uses_next) = match (c, next, quote) {
            ('%', Some('s'), _) => (paths.file.to_owned(), true),
            ('%', Some('S' | 'p'), _) => (paths.folder.to_owned(), true),
            ('%', Some('t'), _) => (paths.temporary.to_owned(), true),
            ('%', Some('%'), _) => ("%".to_owned(), true),
            ('%', Some(next @ ('T' | '{' | '(' | '/')), _) => return Err(format!("`%{next}` is not supported")),
            ('\\', Some(next), None) | ('\\', Some(next @ ('"' | '\\')), Some('"')) => (next.to_string(), true),
            ('`', _, None) | ('$', Some('(' | '{'), None) => return Err(format!("`{c}` is not supported")),
            ('"' | '\'', _, _) if quote.is_none_or(|open| open == c) => {
                quote = quote.xor(Some(c));
                (String::new(), false)
            }
            (' ' | '\t', _, None) => {
                tokens.extend(word.take().map(Token::Word));
                continue;
            }
            _ => (c.to_string(), false),
        };
        *word.get_or_insert_default() += &meaning;
        text = &text[next.filter(|_| uses_next).map_or(0, char::len_utf8)..];
    }
    tokens.extend(word.map(Token::Word));
    quote.map_or(Ok(tokens), |quote| Err(format!("the quote {quote} is not closed")))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATHS: Paths<'_> = Paths { file: "a b/t", folder: "a b", temporary: "tmp" };

    #[test]
    fn splits_a_continued_line() {
        let test =
            "x\n// RUN: not opt -a='b | c'\\ \"\\\"\" < %s 2>&1 \\\n// RUN: |diff %S/y2>>%t&&x\n// END.\n// RUN: '";
        let [pipeline, _] = &read(test, &PATHS).unwrap().pipelines[..] else { panic!("expected two pipelines") };
        let command = |words: [&str; 2]| Command { words: words.map(String::from).to_vec(), ..Command::default() };
        let (input, stderr) = (Some("a b/t".to_owned()), Some(Sink::Pipe));
        let first = Command { must_fail: true, input, stderr, ..command(["opt", "-a=b | c \""]) };
        let stdout = Sink::File { path: "tmp".to_owned(), appends: true };
        let second = Command { stdout, ..command(["diff", "a b/y2"]) };
        assert_eq!((pipeline.line, &pipeline.commands[..]), (2, &[first, second][..]));
    }

    #[test]
    fn refuses_what_it_cannot_run() {
        for (test, problem) in [
            ("", "the test has no `RUN:` line"),
            ("RUN: a \\", "the last `RUN:` line ends with a backslash"),
            ("RUN: a |", "a command is incomplete"),
            ("RUN: a 'b", "the quote ' is not closed"),
            ("RUN: a > | b", "`>` needs a file"),
            ("RUN: a||b", "`||` is not supported"),
            ("RUN: a;b", "`;` is not supported"),
            ("RUN: a %T", "`%T` is not supported"),
            ("DEFINE: %{a} = b", "`DEFINE:` is not supported"),
        ] {
            assert_eq!(read(test, &PATHS).err(), Some((1, problem.to_owned())));
        }
        assert!(read("REQUIRES: asserts", &PATHS).is_err_and(|(_, problem)| problem.contains("`asserts` is not")));
    }
}
