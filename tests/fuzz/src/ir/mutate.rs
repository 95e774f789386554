//! Edits that often leave IR text valid, which changes to single bytes seldom do.

use std::ops::Range;

use opsmith::PrintOptions;

use super::words::{ATTR_NAMES, ATTRS, FAMILIES, FLOATS, NUMBERS, SCALAR_TYPES, TAILS, TYPES};
use super::{PASSES, PIPELINE_MARK, new_ir, parse, print};

type Span = Range<usize>;

/// Makes one edit, or a few, as `seed` decides.
pub fn mutate(input: &[u8], seed: u32) -> String {
    let mut editor = Editor::new(input, seed);
    if editor.below(4) == 0 {
        editor.reprint();
    }
    let mut edits = [1, 1, 1, 2, 2, 4][editor.below(6)];
    for _ in 0..16 {
        edits -= usize::from(editor.edit().is_some());
        if edits == 0 {
            break;
        }
    }
    editor.text
}

/// Puts a line, a type or an op's name from `other` into `input`.
pub fn splice(input: &[u8], other: &[u8], seed: u32) -> String {
    let (mut editor, mut other) = (Editor::new(input, seed), Editor::new(other, !seed));
    match editor.below(4) {
        0 => editor.borrow(&mut other, types),
        1 => editor.borrow(&mut other, op_names),
        _ => other.pick(&statements(&other.text)).and_then(|span| editor.insert_op(&other.text[span])),
    };
    editor.text
}

struct Editor {
    text: String,
    state: u64,
}

impl Editor {
    fn new(input: &[u8], seed: u32) -> Self {
        Self { text: String::from_utf8_lossy(input).into_owned(), state: seed.into() }
    }

    fn below(&mut self, count: usize) -> usize {
        self.state = self.state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
        (((self.state >> 32) * count as u64) >> 32) as usize
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }

    fn edit(&mut self) -> Option<()> {
        match self.below(31) {
            0..=4 => self.replace(numbers, NUMBERS),
            5 => self.replace(floats, FLOATS),
            6 | 7 => self.replace(scalar_types, SCALAR_TYPES),
            8 => self.replace(types, TYPES),
            9 | 10 => self.replace(attr_values, ATTRS),
            11..=13 => self.swap(names),
            14 => self.swap(types),
            15 => self.swap(op_names),
            16 | 17 => self.edit_list(),
            18 => self.change_word(),
            19 => self.add_tail(),
            20 | 21 => self.edit_statements(),
            22 | 23 => self.make_constant(),
            24 => self.change_rank(),
            25 => self.name_passes(),
            26 => self.cut_off(),
            27 => self.replace(op_names, &["other.op"]),
            28 => self.make_graph(),
            29 => self.add_attr(),
            _ => self.reprint(),
        }
    }

    /// Writes `new` at `span`. Types and sizes must agree, so half the time it does so wherever the same text is.
    fn write(&mut self, spans: &[Span], span: Span, new: &str) {
        let old = self.text[span.clone()].to_owned();
        let mut same: Vec<&Span> = spans.iter().filter(|span| self.text[(*span).clone()] == old).collect();
        if self.below(2) == 0 {
            same = vec![&span];
        }
        same.into_iter().rev().for_each(|span| self.text.replace_range(span.clone(), new));
    }

    fn replace(&mut self, find: fn(&str) -> Vec<Span>, words: &[&str]) -> Option<()> {
        let spans = find(&self.text);
        let (span, new) = (self.pick(&spans)?, self.pick(words)?);
        self.write(&spans, span, new);
        Some(())
    }

    fn borrow(&mut self, other: &mut Self, find: fn(&str) -> Vec<Span>) -> Option<()> {
        let span = other.pick(&find(&other.text))?;
        self.replace(find, &[&other.text[span]])
    }

    /// Replaces one piece by another of its kind, which starts alike.
    fn swap(&mut self, find: fn(&str) -> Vec<Span>) -> Option<()> {
        let mut spans = find(&self.text);
        let span = self.pick(&spans)?;
        spans.retain(|other| self.text.as_bytes()[other.start] == self.text.as_bytes()[span.start]);
        let other = self.pick(&spans)?;
        let new = self.text[other].to_owned();
        self.text.replace_range(span, &new);
        Some(())
    }

    fn change_word(&mut self) -> Option<()> {
        let mut spans = tokens(&self.text);
        let family_of = |word: &str| FAMILIES.iter().find(|family| family.contains(&word));
        spans.retain(|span| family_of(&self.text[span.clone()]).is_some());
        let span = self.pick(&spans)?;
        let new = self.pick(family_of(&self.text[span.clone()])?)?;
        self.write(&spans, span, new);
        Some(())
    }

    fn add_tail(&mut self) -> Option<()> {
        let mut spans = tokens(&self.text);
        spans.retain(|span| self.text[span.end..].starts_with([',', ')', ']', '\n']));
        let (span, tail) = (self.pick(&spans)?, self.pick(TAILS)?);
        self.text.insert_str(span.end, tail);
        Some(())
    }

    /// Gives some op an attribute under a name that means something to another.
    fn add_attr(&mut self) -> Option<()> {
        let places: Vec<usize> = self.text.match_indices(" : ").map(|(at, _)| at).collect();
        let (at, name, value) = (self.pick(&places)?, self.pick(ATTR_NAMES)?, self.pick(ATTRS)?);
        self.text.insert_str(at, &format!(" {{{name} = {value}}}"));
        Some(())
    }

    fn change_rank(&mut self) -> Option<()> {
        let spans = types(&self.text);
        let span = self.pick(&spans)?;
        let size = self.pick(&["", "", "1x", "?x", "0x", "2x"])?;
        let (kind, rest) = self.text[span.clone()].split_once('<')?;
        let rest = if size.is_empty() { rest.split_once('x')?.1 } else { rest };
        self.write(&spans, span, &format!("{kind}<{size}{rest}"));
        Some(())
    }

    /// Drops an item of a list, repeats it, or empties the list.
    fn edit_list(&mut self) -> Option<()> {
        let starts: Vec<usize> = self.text.match_indices(['(', '[', ',', '{']).map(|(at, _)| at + 1).collect();
        let start = self.pick(&starts)?;
        let end = end_of(&self.text, start, ",\n");
        let follows_comma = self.text[..start].ends_with(',');
        match self.below(4) {
            0 => self.text.insert_str(end, &format!(",{}", &self.text[start..end])),
            1 if !follows_comma => self.text.replace_range(start..end_of(&self.text, start, ""), ""),
            _ if follows_comma => self.text.replace_range(start - 1..end, ""),
            _ => self.text.replace_range(start..end + usize::from(self.text[end..].starts_with(',')), ""),
        }
        Some(())
    }

    /// Drops, moves or copies an op.
    fn edit_statements(&mut self) -> Option<()> {
        let span = self.pick(&statements(&self.text))?;
        let statement = self.text[span.clone()].to_owned();
        match self.below(4) {
            0 | 1 => self.text.replace_range(span, ""),
            2 => {
                self.text.replace_range(span, "");
                let at = self.pick(&statements(&self.text))?.start;
                self.text.insert_str(at, &statement);
            }
            _ => return self.insert_op(&statement),
        }
        Some(())
    }

    /// Inserts an op under a new name, and tries to give it operands and a user.
    fn insert_op(&mut self, op: &str) -> Option<()> {
        let at = self.pick(&statements(&self.text))?.start;
        let (mut op, result) = (op.to_owned(), format!("%v{}", self.below(1000)));
        let mut has_result = false;
        let known: Vec<Span> = values(&self.text[..at]);
        for span in values(&op).into_iter().rev() {
            if op[..span.start].trim().is_empty() {
                op.replace_range(span, &result);
                has_result = true;
            } else if self.below(2) == 0 || !self.text[..at].contains(&op[span.clone()]) {
                let value = self.pick(&known)?;
                op.replace_range(span, &self.text[value]);
            }
        }
        if has_result && let Some(span) = self.pick(&values(&self.text[at..])) {
            self.text.replace_range(at + span.start..at + span.end, &result);
        }
        self.text.insert_str(at, &op);
        Some(())
    }

    /// Replaces an operand by a constant, so that folders run.
    fn make_constant(&mut self) -> Option<()> {
        let operand = self.pick(&values(&self.text))?;
        let line = statements(&self.text).into_iter().rfind(|span| span.contains(&operand.start))?;
        let mut candidates = types(&self.text[line.clone()]);
        candidates.extend(scalar_types(&self.text[line.clone()]));
        let ty = self.pick(&candidates).filter(|_| self.below(3) > 0);
        let (number, float, kind) = (self.pick(NUMBERS)?, self.pick(FLOATS)?, self.below(8));
        let ty = ty.map_or("index", |span| &self.text[line.clone()][span]);
        let literal = if ty.starts_with('f') || ty.contains("xf") { float } else { number };
        let definition = match kind {
            0 => "ub.poison".to_owned(),
            _ if ty.contains('<') => format!("arith.constant dense<{literal}>"),
            _ => format!("arith.constant {literal}"),
        };
        let name = format!("%k{}", self.state >> 54);
        let definition = format!("{name} = {definition} : {ty}\n");
        self.text.replace_range(operand, &name);
        self.text.insert_str(line.start, &definition);
        Some(())
    }

    /// Makes the rest of a block unreachable, where values may be used before they are defined.
    fn cut_off(&mut self) -> Option<()> {
        let (at, number) = (self.pick(&statements(&self.text))?.start, self.below(100));
        self.text.insert_str(at, &format!("\"other.end\"() : () -> ()\n^cut{number}:\n"));
        Some(())
    }

    /// Turns a function into a graph region, where they may too.
    fn make_graph(&mut self) -> Option<()> {
        let mut functions = statements(&format!("\n{}", self.text));
        functions.retain(|span| self.text[span.start - 1..].trim_start().starts_with("func.func"));
        let span = self.pick(&functions).map(|span| span.start - 1..span.end - 1)?;
        let function = &self.text[span.clone()];
        let arguments = function.find('(')? + 1;
        let arguments = &function[arguments..end_of(function, arguments, "")];
        let body = function.get(function.find("{\n")? + 1..function.rfind('}')?)?.replace("return", "// ");
        let results: String = function
            .lines()
            .filter_map(|line| line.trim().strip_prefix("return ")?.split_once(':'))
            .map(|(values, types)| format!("\"other.use\"({values}) : ({types}) -> ()\n"))
            .collect();
        self.text
            .replace_range(span, &format!("\"other.graph\"() ({{\n^bb0({arguments}):{body}{results}}}) : () -> ()\n"));
        Some(())
    }

    fn name_passes(&mut self) -> Option<()> {
        let passes: Vec<&str> = (0..=self.below(3)).filter_map(|_| self.pick(PASSES)).collect();
        let end = if self.text.starts_with(PIPELINE_MARK) { self.text.find('\n')? + 1 } else { 0 };
        self.text.replace_range(..end, &format!("{PIPELINE_MARK} {}\n", passes.join("; ")));
        Some(())
    }

    /// Mostly to the generic form, which can say what no custom parser would let through to the verifier.
    fn reprint(&mut self) -> Option<()> {
        let mut ir = new_ir();
        let module = parse(&mut ir, &self.text)?;
        let text = print(&ir, module, PrintOptions::new().generic(self.below(4) > 0).local_scope(true));
        let start = if self.text.starts_with(PIPELINE_MARK) { self.text.find('\n')? + 1 } else { 0 };
        self.text.replace_range(start.., &text);
        Some(())
    }
}

/// Where the piece that begins at `start` ends: at one of `stops`, or at the bracket that closes around it.
fn end_of(text: &str, start: usize, stops: &str) -> usize {
    let (bytes, mut depth) = (text.as_bytes(), 0);
    for (at, &byte) in bytes.iter().enumerate().skip(start) {
        match byte {
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b'>' if text[..at].ends_with('-') || text[at..].starts_with(">=") => {}
            b')' | b']' | b'}' | b'>' if depth == 0 => return at,
            b')' | b']' | b'}' | b'>' => depth -= 1,
            _ if depth == 0 && stops.as_bytes().contains(&byte) => return at,
            _ => {}
        }
    }
    text.len()
}

/// Words, numbers and names with their sigils, and each other sign by itself. A shape falls into its sizes.
fn tokens(text: &str) -> Vec<Span> {
    let (bytes, mut spans, mut start) = (text.as_bytes(), Vec::new(), 0);
    while let Some(&first) = bytes.get(start) {
        let run = |keeps: fn(&u8) -> bool| 1 + bytes[start + 1..].iter().take_while(|byte| keeps(byte)).count();
        let length = match first {
            b'0'..=b'9' | b'-' => run(|byte| byte.is_ascii_digit() || *byte == b'.'),
            b'x' if start > 0 && matches!(bytes[start - 1], b'0'..=b'9' | b'?' | b'*' | b']') => 1,
            b'a'..=b'z' | b'A'..=b'Z' | b'%' | b'@' | b'^' | b'#' | b'!' => {
                run(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte))
            }
            _ => 1,
        };
        if first.is_ascii_graphic() {
            spans.push(start..start + length);
        }
        start += length;
    }
    spans
}

fn tokens_where(text: &str, keeps: fn(&str) -> bool) -> Vec<Span> {
    tokens(text).into_iter().filter(|span| keeps(&text[span.clone()])).collect()
}

fn numbers(text: &str) -> Vec<Span> {
    tokens_where(text, |word| word == "?" || word.parse::<i128>().is_ok())
}

fn floats(text: &str) -> Vec<Span> {
    tokens_where(text, |word| word.contains('.') && word.parse::<f64>().is_ok())
}

fn values(text: &str) -> Vec<Span> {
    tokens_where(text, |word| word.starts_with('%'))
}

fn names(text: &str) -> Vec<Span> {
    tokens_where(text, |word| word.starts_with(['%', '@', '^', '#']))
}

fn op_names(text: &str) -> Vec<Span> {
    tokens_where(text, |word| word.starts_with(char::is_alphabetic) && word.contains('.'))
}

fn scalar_types(text: &str) -> Vec<Span> {
    tokens_where(text, |word| SCALAR_TYPES.contains(&word) || word == "i16")
}

/// The shaped types that lie in no other.
fn types(text: &str) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for kind in tokens_where(text, |word| FAMILIES[0].contains(&word)) {
        if text[kind.end..].starts_with('<') && spans.last().is_none_or(|last| last.end <= kind.start) {
            spans.push(kind.start..text.len().min(end_of(text, kind.end + 1, "") + 1));
        }
    }
    spans
}

/// What follows each `name = `.
fn attr_values(text: &str) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for name in tokens_where(text, |word| word.starts_with(char::is_alphabetic)) {
        if text[name.end..].starts_with(" = ") && spans.last().is_none_or(|last| last.end <= name.start) {
            spans.push(name.end + 3..end_of(text, name.end + 3, ",\n"));
        }
    }
    spans
}

/// From the start of each line to the end of the line on which its brackets are closed.
fn statements(text: &str) -> Vec<Span> {
    let starts = text.match_indices('\n').map(|(at, _)| at + 1);
    starts.map(|start| start..text.len().min(end_of(text, start, "\n") + 1)).collect()
}
