//! Edits that often leave a spec valid TableGen, which changes to single bytes seldom do.

use super::FOREIGN_MARK;
use super::generate::{Writer, class_named};
use super::tokens::{Span, count_until, statements, tokens};
use super::words::{FORMAT, MARKUP, STATEMENTS};

/// The classes that declare something.
const DECLARATIONS: &[&str] =
    &["Op", "Op", "TypeDef", "AttrDef", "EnumInfo", "Interface", "Pattern", "Dialect", "Constraint", "Trait"];

/// Makes one edit, as `seed` decides.
pub fn mutate(input: &[u8], seed: u32) -> String {
    edit(input, seed, |editor| editor.edit())
}

/// Puts a statement, a `let` or a value from `other` into `input`.
pub fn splice(input: &[u8], other: &[u8], seed: u32) -> String {
    let other = String::from_utf8_lossy(other);
    let spans = tokens(&other);
    let words: Vec<&str> = spans.iter().map(|span| &other[span.clone()]).collect();
    edit(input, seed, |editor| {
        if editor.writer.below(4) == 0 {
            let statement = editor.writer.pick(statements(&other))?;
            return Some((editor.text.len()..editor.text.len(), format!("\n{}", &other[statement])));
        }
        let at = editor.writer.pick((0..words.len()).filter(|&at| words[at] == "let"))?;
        let end = spans.get(at + count_until(&words[at..], &[";"]))?.end;
        editor.add_to_body(|_, _| Some(other[spans[at].start..end].to_owned()))
    })
}

/// What to replace, and with what.
type Edit = Option<(Span, String)>;

fn edit(input: &[u8], seed: u32, choose: impl Fn(&mut Editor) -> Edit) -> String {
    let text = String::from_utf8_lossy(input);
    let spans = tokens(&text);
    let words: Vec<&str> = spans.iter().map(|span| &text[span.clone()]).chain([";"]).collect();
    let mut editor = Editor { text: &text, spans: &spans, words: &words, writer: Writer::new(seed, &words) };
    let (span, new) = (0..16).find_map(|_| choose(&mut editor)).unwrap_or_default();
    [&text[..span.start], &new, &text[span.end..]].concat()
}

struct Editor<'a> {
    text: &'a str,
    spans: &'a [Span],
    /// The text of each span, and one more word.
    words: &'a [&'a str],
    writer: Writer<'a>,
}

impl Editor<'_> {
    fn edit(&mut self) -> Edit {
        match self.writer.below(24) {
            0..=6 => self.replace_value(),
            7..=10 => self.add_to_body(Self::random_let),
            11..=13 => self.edit_list(),
            14..=16 => self.edit_string(),
            17 => self.add_trait(),
            18 | 19 => self.add_declaration(),
            20 => self.edit_statement(),
            21 | 22 => self.swap_words(),
            _ if self.text.starts_with(FOREIGN_MARK) => Some((0..FOREIGN_MARK.len(), String::new())),
            _ => Some((0..0, FOREIGN_MARK.to_owned())),
        }
    }

    fn token(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        self.writer.pick((0..self.spans.len()).filter(|&at| is_wanted(self.words[at])))
    }

    /// The text from the token `at` up to one of `ends`.
    fn extent(&self, at: usize, ends: &[&str]) -> Option<Span> {
        let last = at + count_until(&self.words[at..], ends).checked_sub(1)?;
        Some(self.spans.get(at)?.start..self.spans.get(last)?.end)
    }

    fn replace_value(&mut self) -> Edit {
        let at = self.token(|word| matches!(word, "=" | "," | "<" | "[" | "ins" | "outs" | ":"))? + 1;
        let (span, first) = (self.extent(at, &[",", ";", ":", "{"])?, self.words[at]);
        let name = self.words[at.saturating_sub(2)];
        let ty = match first.as_bytes()[0] {
            b'$' => return Some((span, self.writer.variable())),
            b'"' => "string",
            b'[' if first.len() > 1 => "string",
            b'[' => "list<Trait>",
            b'(' => "dag",
            b'0'..=b'9' | b'-' => "int",
            _ => {
                let classes = self.writer.classes_of(first)?;
                self.writer.pick(classes)?
            }
        };
        let old = &self.text[span.clone()];
        let is_wrapped = self.writer.below(6) == 0;
        Some((
            span,
            if is_wrapped { self.writer.operation(ty, |_| old.to_owned()) } else { self.writer.value(ty, name) },
        ))
    }

    fn random_let(&mut self, base: &str) -> Option<String> {
        let classes = self.writer.classes_of(base)?;
        let fields = classes.iter().filter_map(|name| class_named(name)).flat_map(|class| &class.fields);
        let (ty, name) = self.writer.pick(fields)?;
        Some(format!("let {name} = {};", self.writer.value(ty, name)))
    }

    /// Adds what `write` gives for the first base of a def or class to the end of its body.
    fn add_to_body(&mut self, write: impl Fn(&mut Self, &str) -> Option<String>) -> Edit {
        let at = self.token(|word| matches!(word, "def" | "class"))?;
        let base = *self.words.get(at + count_until(&self.words[at..], &[":", ";"]) + 1)?;
        let (new, body) = (write(self, base)?, at + count_until(&self.words[at..], &["{", ";"]));
        if *self.words.get(body)? == ";" {
            return Some((self.spans.get(body)?.clone(), format!(" {{ {new} }}")));
        }
        let end = self.spans.get(body + 1 + count_until(&self.words[body + 1..], &[]))?.start;
        Some((end..end, new))
    }

    fn edit_list(&mut self) -> Edit {
        let at = self.token(|word| matches!(word, "," | "let"))?;
        let mut span = self.extent(at + 1, &[",", ";"])?;
        span.start = self.spans[at].start;
        span.end += usize::from(self.words[at] == "let" && self.text[span.end..].starts_with(';'));
        Some((span.clone(), self.text[span].repeat([0, 0, 2, 2, 3, 40][self.writer.below(6)])))
    }

    fn edit_string(&mut self) -> Edit {
        let at = self.token(|word| word.len() > 1 && word.starts_with(['"', '[']))?;
        let Span { start, end } = self.spans[at];
        let start = self.text.ceil_char_boundary(start + 1 + self.writer.below(end - start - 1));
        let word = self.text[start..end].find([' ', '"', '}']).filter(|_| self.writer.below(2) == 0).unwrap_or(0);
        let new = match self.writer.below(5) {
            0 => self.writer.word(MARKUP),
            1 => format!(" {}", self.writer.word(FORMAT)),
            2 => format!(" {}", self.writer.variable()),
            3 => self.writer.text(self.words[at.saturating_sub(2)]),
            _ => String::new(),
        };
        Some((start..start + word, if self.words[at].starts_with('[') { new.replace("\\n", "\n") } else { new }))
    }

    fn add_trait(&mut self) -> Edit {
        let at = self.token(|word| word == "[")?;
        let comma = if self.words[at + 1] == "]" { "" } else { ", " };
        Some((self.spans[at].clone(), format!("[{}{comma}", self.writer.value("Trait", ""))))
    }

    fn add_declaration(&mut self) -> Edit {
        let class = self.writer.word(DECLARATIONS);
        let at = self.writer.pick(statements(self.text)).map_or(0, |span| span.end);
        let name = self.writer.word(&["", "A", "B", "X", "XOp", "Y", "Z", "type", "D_Self"]);
        Some((at..at, format!("\ndef {name} : {};\n", self.writer.instance(&class))))
    }

    fn edit_statement(&mut self) -> Edit {
        let span = self.writer.pick(statements(self.text))?;
        let template = if self.writer.below(2) == 0 { String::new() } else { self.writer.word(STATEMENTS) };
        Some((span.clone(), self.writer.fill(&template, |_| self.text[span.clone()].to_owned())))
    }

    fn swap_words(&mut self) -> Edit {
        let kind = |word: &str| {
            word.bytes().next().map(|first| if first.is_ascii_alphabetic() { first & 0xE0 } else { first })
        };
        let at = self.token(|word| word.len() > 1)?;
        let wanted = kind(self.words[at]);
        let other = self.token(|word| kind(word) == wanted)?;
        Some((self.spans[at].clone(), self.words[other].to_owned()))
    }
}
