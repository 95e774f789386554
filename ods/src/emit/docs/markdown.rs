//! Makes an author's text safe to put in Markdown.
//!
//! A description keeps its paragraphs, lists, emphasis, code and web links. It cannot open HTML, name a link target that
//! rustdoc would look up, leave a block open or become a doctest.

/// The languages that a fenced block may keep; rustdoc would run some of the others.
const LANGUAGES: &[&str] = &["c", "c++", "cpp", "llvm", "mlir", "python", "tablegen"];

/// One line that shows `text`, in which only code spans and web links are markup.
pub(crate) fn line(text: &str) -> String {
    let mut line = inline(&squeeze(text), &['*', '_', '#', '&']);
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if line[digits..].starts_with(if digits == 0 { ['-', '+', '='] } else { ['.', ')', ')'] }) {
        line.insert(digits, '\\');
    }
    line
}

/// As [`line`], with a capital letter and a full stop.
pub(crate) fn sentence(text: &str) -> String {
    let mut sentence = line(text);
    if let Some(first) = sentence.get_mut(..1).filter(|_| !text.trim_start().starts_with("http")) {
        first.make_ascii_uppercase();
    }
    if !sentence.is_empty() && !sentence.ends_with(['.', '!', '?']) {
        sentence.push('.');
    }
    sentence
}

/// A row of a table, from cells that are Markdown on one line.
pub(crate) fn row(cells: &[&str]) -> String {
    cells.iter().fold("|".to_owned(), |row, cell| row + " " + &cell.replace('|', "\\|") + " |") + "\n"
}

/// A code span that shows `text`.
pub(crate) fn code(text: &str) -> String {
    let text = squeeze(text);
    if text.contains('`') {
        let ticks = "`".repeat(longest_backtick_run(&text) + 1);
        return format!("{ticks} {text} {ticks}");
    }
    if text.is_empty() { text } else { format!("`{text}`") }
}

/// A fenced block that shows `text`, with a final newline.
pub(crate) fn fenced(language: &str, text: &str) -> String {
    let ticks = "`".repeat(longest_backtick_run(text).max(2) + 1);
    let lines: Vec<_> = dedent(text).into_iter().map(visible).collect();
    format!("{ticks}{language}\n{}\n{ticks}\n", lines.join("\n"))
}

/// A description as blocks, each line ending in a newline. Its headings are put below those of level `parent_level`.
pub(crate) fn blocks(text: &str, parent_level: usize) -> String {
    let text = text.replace('\t', "    ").replace('\r', "\n");
    let lines = dedent(&text);
    let mut blocks: Vec<String> = Vec::new();
    let mut rest = lines.as_slice();
    let mut in_list = false;
    while let Some(first) = rest.first() {
        let until = |end: &dyn Fn(&str) -> bool| rest[1..].iter().position(|line| end(line)).map(|at| at + 1);
        let mut used = 1;
        if let Some((fence, info)) = opening_fence(first) {
            let closes =
                |line: &str| opening_fence(line).is_some_and(|(end, info)| end.starts_with(fence) && info.is_empty());
            let end = until(&closes).unwrap_or(rest.len());
            let language = if LANGUAGES.contains(&info) { info } else { "text" };
            blocks.push(fenced(language, &rest[1..end].join("\n")));
            used = rest.len().min(end + 1);
        } else if indent(first) >= 4 && !in_list {
            used = until(&|line| !line.is_empty() && indent(line) < 4).unwrap_or(rest.len());
            blocks.push(fenced("text", &rest[..used].join("\n")));
        } else if let Some((level, title)) = heading(first) {
            blocks.push(format!("{} {}\n", "#".repeat((parent_level + level).min(6)), line(title)));
        } else if !first.is_empty() {
            let ends = |line: &str| line.is_empty() || opening_fence(line).is_some() || heading(line).is_some();
            used = until(&ends).unwrap_or(rest.len());
            in_list = (in_list && indent(first) > 0) || rest[..used].iter().any(|line| starts_list_item(line));
            blocks.push(paragraph(&rest[..used]));
        }
        rest = &rest[used..];
    }
    blocks.join("\n")
}

/// Prose, indented too little for any of it to be a code block.
fn paragraph(lines: &[&str]) -> String {
    let lines: Vec<String> = lines.iter().map(|line| " ".repeat(indent(line).min(3)) + &squeeze(line)).collect();
    inline(&lines.join("\n"), &[]) + "\n"
}

/// Escapes what is outside code spans and web links.
fn inline(text: &str, also_escaped: &[char]) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let mut used = c.len_utf8();
        match c {
            '`' => {
                used = backtick_run(rest);
                match code_span_end(rest, used) {
                    Some(end) => {
                        // Three backticks at the start of a line are no fence if more follow on that line.
                        out += &rest[..end].replace('\n', " ");
                        used = end;
                    }
                    None => out += &"\\`".repeat(used),
                }
            }
            '[' if let Some(end) = web_link_end(rest) => {
                out += &rest[..end];
                used = end;
            }
            'h' if is_url(rest) => {
                let url = rest.split(|c: char| c.is_whitespace() || c.is_control() || "<>`\"".contains(c)).next();
                let url = url.unwrap_or(rest).trim_end_matches(['.', ',', ';', ')']);
                out.extend(["<", url, ">"]);
                used = url.len();
            }
            '[' | ']' | '<' | '>' | '\\' | '~' => out.extend(['\\', c]),
            _ if also_escaped.contains(&c) => out.extend(['\\', c]),
            _ => out.push(c),
        }
        rest = &rest[used..];
    }
    out
}

/// Where the code span ends that the first `ticks` bytes of `text` open.
fn code_span_end(text: &str, ticks: usize) -> Option<usize> {
    let mut at = ticks;
    loop {
        at += text[at..].find('`')?;
        let run = backtick_run(&text[at..]);
        at += run;
        if run == ticks {
            return Some(at);
        }
    }
}

/// Where the `[words](https://…)` ends that `text` starts with.
fn web_link_end(text: &str) -> Option<usize> {
    let words = 1 + text[1..].find(['[', ']', '<', '`', '\\', '\n'])?;
    let target = text[words..].strip_prefix("](").filter(|target| is_url(target))?;
    let end = target.find(|c: char| c.is_whitespace() || "()<`\\".contains(c))?;
    target[end..].starts_with(')').then_some(words + 2 + end + 1)
}

fn is_url(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

/// The marks and the language of a line that opens or closes a fenced block.
fn opening_fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let (fence, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !info.contains('`')).then(|| (fence, info.trim()))
}

fn heading(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start();
    let title = line.trim_start_matches('#');
    (title.len() < line.len() && title.starts_with(' ')).then_some((line.len() - title.len(), title))
}

fn starts_list_item(line: &str) -> bool {
    let marker = line.split_whitespace().next().unwrap_or("");
    let number = marker.strip_suffix(['.', ')']).filter(|number| number.parse::<u32>().is_ok());
    matches!(marker, "-" | "*" | "+") || number.is_some()
}

/// The lines of `text` without their common indentation, trailing spaces, and empty lines at either end.
fn dedent(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    // Text that starts right after `[{` says nothing about the indentation of the lines below it.
    let hangs = lines.first().is_some_and(|first| !first.is_empty() && indent(first) == 1);
    let measured = lines.iter().skip(usize::from(hangs)).filter(|line| !line.is_empty());
    let common = measured.map(|line| indent(line)).min().unwrap_or(1);
    lines.iter_mut().for_each(|line| *line = &line[indent(line).min(common)..]);
    lines.into_iter().skip_while(|line| line.is_empty()).collect()
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn squeeze(text: &str) -> String {
    visible(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Spells out the characters that cannot be seen or that reorder text. rustc refuses some of them in a comment.
fn visible(line: &str) -> String {
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(line.len());
    line.chars().for_each(|c| if is_hidden(c) { shown.extend(c.escape_unicode()) } else { shown.push(c) });
    shown
}

fn backtick_run(text: &str) -> usize {
    text.len() - text.trim_start_matches('`').len()
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_is_one_line_of_text() {
        assert_eq!(sentence("adds `a<b>` to\n  *c* [0]"), "Adds `a<b>` to \\*c\\* \\[0\\].");
        assert_eq!(line("# <script> `open"), "\\# \\<script\\> \\`open");
        assert_eq!(line("1. first"), "1\\. first");
        assert_eq!(row(&[&code("a|`b"), "c"]), "| `` a\\|`b `` | c |\n");
    }

    #[test]
    fn no_block_becomes_a_doctest() {
        let text = "\n  Use:\n\n      let x\n\n  ```\n  a\n  ```\n  ~~~rust\n  ```\n  ~~~\n  ```mlir\n  open";
        let expected = "Use:\n\n```text\nlet x\n```\n\n```text\na\n```\n\n````text\n```\n````\n\n```mlir\nopen\n```\n";
        assert_eq!(blocks(text, 1), expected);
        assert_eq!(blocks("-     a\n\n        b\n\n>     c\n- ```\n", 1), "- a\n\n   b\n\n\\> c\n- \\`\\`\\`\n");
    }

    #[test]
    fn only_web_links_stay_links() {
        let text = "# Notes\nSee [Foo], [this](https://a.example/b) and https://a.example/c.";
        let expected = "### Notes\n\nSee \\[Foo\\], [this](https://a.example/b) and <https://a.example/c>.\n";
        assert_eq!(blocks(text, 2), expected);
    }
}
