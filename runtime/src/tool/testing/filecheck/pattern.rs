//! The text after a `CHECK:`: literals, `{{regex}}`, and the variables and expressions in `[[…]]`.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use num_bigint::BigInt;

use super::numeric::{self, Declared, Expression, Format};
use super::search::{Search, Step};
use crate::tool::opt::posix::{self, Term};

/// LLVM finds a variable again within its pattern by the number of its group, which is one digit.
const MAX_REUSED_GROUP: usize = 9;

/// The variables that the text so far has named.
#[derive(Default)]
pub(super) struct Names {
    pub strings: HashSet<String>,
    pub numbers: HashMap<String, Declared>,
}

/// What the variables have matched so far.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Values {
    strings: HashMap<String, String>,
    numbers: HashMap<String, BigInt>,
}

impl Values {
    pub fn forget_local(&mut self) {
        self.strings.retain(|name, _| name.starts_with('$'));
        self.numbers.retain(|name, _| name.starts_with('$'));
    }
}

#[derive(Default)]
pub(super) struct Pattern {
    pieces: Vec<Piece>,
    definitions: Vec<Definition>,
    /// How many groups LLVM's regex for the pattern has.
    groups: usize,
}

enum Piece {
    Fixed(Step),
    Use(String),
    Number(Expression, Format),
}

struct Definition {
    name: String,
    /// `None` for a string.
    format: Option<Format>,
    pieces: Range<usize>,
    group: usize,
}

impl Pattern {
    pub fn literal(text: &str) -> Self {
        Self { pieces: vec![Piece::Fixed(Step::Text(text.to_owned()))], ..Self::default() }
    }

    pub fn empty_line() -> Self {
        Self::literal("\n").between(None, "$")
    }

    pub fn on_full_line(self, allows_blanks: bool) -> Self {
        if allows_blanks { self.between(Some("^ *"), " *$") } else { self.between(Some("^"), "$") }
    }

    fn between(mut self, start: Option<&str>, end: &str) -> Self {
        let piece = |regex| Piece::Fixed(Step::Term(Term::sequence(&posix::terms(regex, true).expect("valid").0)));
        if let Some(start) = start {
            let shift = |range: &mut Range<usize>| *range = range.start + 1..range.end + 1;
            self.definitions.iter_mut().for_each(|definition| shift(&mut definition.pieces));
            for piece in &mut self.pieces {
                if let Piece::Fixed(Step::Again(range)) = piece {
                    shift(range);
                }
            }
            self.pieces.insert(0, piece(start));
        }
        self.pieces.push(piece(end));
        self
    }

    /// Reads a pattern that stands on `line` of the test, or else on the command line.
    pub fn parse(mut text: &str, line: Option<usize>, names: &mut Names) -> Result<Self, String> {
        let mut pattern = Self::default();
        while !text.is_empty() {
            if let Some(rest) = text.strip_prefix("{{") {
                let (regex, rest) = rest.split_once("}}").ok_or("`{{` has no closing `}}`")?;
                let is_cut_short = rest.starts_with('}');
                let hint = if is_cut_short { "; the first `}}` ends a regex, so write `{{(a{2})}}`" } else { "" };
                pattern.push_regex(regex).map_err(|problem| problem + hint)?;
                pattern.groups += usize::from(regex.contains('|'));
                text = rest;
            } else if starts_variable(text) {
                let (block, rest) = text[2..].split_at(variable_end(&text[2..])?);
                match block.strip_prefix('#') {
                    Some(block) => pattern.push_number(numeric::block(block, line, names)?)?,
                    None if block.starts_with('@') => pattern.push_number(numeric::line_offset(block, line)?)?,
                    None => pattern.push_string(block, names)?,
                }
                text = &rest[2..];
            } else {
                let special = |&(at, _): &(usize, char)| text[at..].starts_with("{{") || starts_variable(&text[at..]);
                let end = text.char_indices().find(special).map_or(text.len(), |(at, _)| at);
                pattern.pieces.push(Piece::Fixed(Step::Text(text[..end].to_owned())));
                text = &text[end..];
            }
        }
        Ok(pattern)
    }

    fn push_regex(&mut self, regex: &str) -> Result<(), String> {
        let (terms, groups) = posix::terms(regex, true)?;
        self.pieces.extend(terms.into_iter().map(|term| Piece::Fixed(Step::Term(term))));
        self.groups += groups;
        Ok(())
    }

    fn push_string(&mut self, block: &str, names: &mut Names) -> Result<(), String> {
        let (name, regex) = block.split_once(':').map_or((block, None), |(name, regex)| (name, Some(regex)));
        if !is_name(name) {
            return Err(format!("`{name}` is not a variable name; to match `[[` itself, write `CHECK{{LITERAL}}:`"));
        }
        let Some(regex) = regex else {
            let defined_here = self.definitions.iter().rfind(|it| it.name == name && it.format.is_none());
            self.pieces.push(match defined_here {
                Some(definition) if definition.group > MAX_REUSED_GROUP => {
                    return Err(format!("only the first {MAX_REUSED_GROUP} groups can be used on their own line"));
                }
                Some(definition) => Piece::Fixed(Step::Again(definition.pieces.clone())),
                None => Piece::Use(name.to_owned()),
            });
            return Ok(());
        };
        declare_string(name, names)?;
        self.capture(Some(name.to_owned()), None, |it| if regex.is_empty() { Ok(()) } else { it.push_regex(regex) })
    }

    fn push_number(&mut self, numeric::Block { defined, format, expression }: numeric::Block) -> Result<(), String> {
        self.capture(defined, Some(format), |it| match expression {
            Some(expression) => {
                it.pieces.push(Piece::Number(expression, format));
                Ok(())
            }
            None => it.push_regex(&format.regex()),
        })
    }

    /// Makes what `push` adds the definition of a variable, if there is a name.
    fn capture(
        &mut self,
        name: Option<String>,
        format: Option<Format>,
        push: impl FnOnce(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        self.groups += usize::from(name.is_some());
        let (start, group) = (self.pieces.len(), self.groups);
        push(self)?;
        self.definitions.extend(name.map(|name| Definition { name, format, pieces: start..self.pieces.len(), group }));
        Ok(())
    }

    pub fn has_variables(&self) -> bool {
        self.definitions.iter().any(|definition| definition.format.is_none())
            || self.pieces.iter().any(|piece| !matches!(piece, Piece::Fixed(_)))
    }

    /// Finds the first match in `input`, and gives the variables that the pattern defines their values.
    pub fn find(&self, input: &str, values: &mut Values, ignore_case: bool) -> Result<Option<Range<usize>>, String> {
        let steps = self.pieces.iter().map(|piece| piece.step(values)).collect::<Result<Vec<_>, _>>()?;
        let captures: Vec<_> = self.definitions.iter().map(|definition| definition.pieces.clone()).collect();
        let Some(found) = Search::new(&steps, &captures, ignore_case)?.first_in(input)? else { return Ok(None) };
        for (Definition { name, format, .. }, range) in self.definitions.iter().zip(found.captured) {
            match format {
                Some(format) => _ = values.numbers.insert(name.clone(), format.read(&input[range])?),
                None => _ = values.strings.insert(name.clone(), input[range].to_owned()),
            }
        }
        Ok(Some(found.range))
    }

    /// A line for each string variable that the pattern uses, with its value.
    pub fn describe_uses(&self, values: &Values) -> String {
        let line = |piece: &Piece| match piece {
            Piece::Use(name) => Some(format!("\nnote: `{name}` is `{}`", values.strings.get(name)?)),
            _ => None,
        };
        self.pieces.iter().filter_map(line).collect()
    }
}

impl Piece {
    fn step(&self, values: &Values) -> Result<Step, String> {
        Ok(match self {
            Piece::Fixed(step) => step.clone(),
            Piece::Use(name) => {
                Step::Text(values.strings.get(name).ok_or(format!("undefined variable `{name}`"))?.clone())
            }
            Piece::Number(expression, format) => Step::Text(format.write(&expression.value(&values.numbers)?)?),
        })
    }
}

/// Reads the `NAME=text` or `#NAME=expression` of a `-D`.
pub(super) fn define(definition: &str, names: &mut Names, values: &mut Values) -> Result<(), String> {
    let malformed = || format!("expected `NAME=text` or `#NAME=expression`, not `{definition}`");
    let (name, text) = definition.split_once('=').ok_or_else(malformed)?;
    if let Some(name) = name.strip_prefix('#') {
        let block = numeric::block(&format!("{name}:{text}"), None, names)?;
        let (name, expression) = block.defined.zip(block.expression).ok_or_else(malformed)?;
        values.numbers.insert(name, expression.value(&values.numbers)?);
    } else if is_name(name) {
        declare_string(name, names)?;
        // As in LLVM, the first of two definitions holds.
        values.strings.entry(name.to_owned()).or_insert_with(|| text.to_owned());
    } else {
        return Err(malformed());
    }
    Ok(())
}

fn declare_string(name: &str, names: &mut Names) -> Result<(), String> {
    if names.numbers.contains_key(name) {
        return Err(format!("`{name}` is already a numeric variable"));
    }
    names.strings.insert(name.to_owned());
    Ok(())
}

fn is_name(text: &str) -> bool {
    numeric::split_name(text).is_some_and(|(_, rest)| rest.is_empty())
}

/// In `[[[A]], 1]` the first bracket is a literal.
fn starts_variable(text: &str) -> bool {
    text.starts_with("[[") && !text.starts_with("[[[")
}

/// Where the `]]` that closes a variable is; brackets inside its regex nest.
fn variable_end(text: &str) -> Result<usize, &'static str> {
    let (mut chars, mut depth) = (text.char_indices(), 0usize);
    while let Some((at, c)) = chars.next() {
        match c {
            ']' if depth == 0 && text[at..].starts_with("]]") => return Ok(at),
            '\\' => _ = chars.next(),
            '[' => depth += 1,
            ']' => depth = depth.checked_sub(1).ok_or("a `]` after `[[` closes nothing")?,
            _ => {}
        }
    }
    Err("`[[` has no closing `]]`")
}
