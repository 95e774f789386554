//! Numeric variables and expressions: `[[#%x,NAME:expression]]` and `[[@LINE+1]]`.

use std::collections::HashMap;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::BLANKS;
use super::pattern::Names;
use crate::support::limits::{MAX_LITERAL_BITS, MAX_NESTING};

/// How a number is written, as in `%#.8x`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Format {
    /// One of `u`, `d`, `x` and `X`.
    letter: char,
    least_digits: u8,
    has_0x: bool,
}

const UNSIGNED: Format = Format { letter: 'u', least_digits: 0, has_0x: false };

impl Format {
    fn radix(self) -> u32 {
        if matches!(self.letter, 'x' | 'X') { 16 } else { 10 }
    }

    fn prefix(self) -> &'static str {
        if self.has_0x { "0x" } else { "" }
    }

    /// The POSIX regex for any number.
    pub fn regex(self) -> String {
        let (start, last) = match self.letter {
            'x' => (self.prefix(), "9a-f"),
            'X' => (self.prefix(), "9A-F"),
            'd' => ("-?", "9"),
            _ => ("", "9"),
        };
        match self.least_digits {
            0 => format!("{start}[0-{last}]+"),
            least => format!("{start}([1-{last}][0-{last}]*)?[0-{last}]{{{least}}}"),
        }
    }

    pub fn read(self, text: &str) -> Result<BigInt, String> {
        let digits = text.strip_prefix(self.prefix()).filter(|digits| digits.len() * 4 <= MAX_LITERAL_BITS);
        let number = digits.and_then(|digits| BigInt::parse_bytes(digits.as_bytes(), self.radix()));
        number.ok_or_else(|| format!("cannot read the number `{text}`"))
    }

    pub fn write(self, number: &BigInt) -> Result<String, String> {
        if number.is_negative() && self.letter != 'd' {
            return Err(format!("{number} is negative, which only the format `%d` can match"));
        }
        let mut digits = number.magnitude().to_str_radix(self.radix());
        if self.letter == 'X' {
            digits.make_ascii_uppercase();
        }
        let (sign, width) = (if number.is_negative() { "-" } else { "" }, usize::from(self.least_digits));
        Ok(format!("{sign}{}{digits:0>width$}", self.prefix()))
    }
}

/// What the first mention of a numeric variable fixes.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    format: Format,
    /// Where it is defined, if that is in the test.
    line: Option<usize>,
}

/// In postfix order.
pub(super) struct Expression(Vec<Item>);

enum Item {
    Number(BigInt),
    Variable(String),
    Apply(Function),
}

type Function = fn(BigInt, BigInt) -> Option<BigInt>;

fn function(name: &str) -> Option<Function> {
    Some(match name {
        "add" | "+" => |a, b| Some(a + b),
        "sub" | "-" => |a, b| Some(a - b),
        "mul" => |a, b| Some(a * b),
        "div" => |a, b| (!b.is_zero()).then(|| a / b),
        "min" => |a, b| Some(a.min(b)),
        "max" => |a, b| Some(a.max(b)),
        _ => return None,
    })
}

impl Expression {
    pub fn value(&self, variables: &HashMap<String, BigInt>) -> Result<BigInt, String> {
        let mut stack = Vec::new();
        for item in &self.0 {
            let value = match item {
                Item::Number(number) => number.clone(),
                Item::Variable(name) => variables.get(name).ok_or(format!("undefined variable `{name}`"))?.clone(),
                Item::Apply(function) => {
                    let (right, left) = stack.pop().zip(stack.pop()).expect("a function follows its two operands");
                    let value = function(left, right).ok_or("division by zero")?;
                    Some(value).filter(|it| it.bits() <= MAX_LITERAL_BITS as u64).ok_or("a number is too large")?
                }
            };
            stack.push(value);
        }
        Ok(stack.pop().expect("an expression has an operand"))
    }
}

/// What stands in `[[#…]]`. Without an expression it matches any number.
pub(super) struct Block {
    pub defined: Option<String>,
    pub format: Format,
    pub expression: Option<Expression>,
}

/// Reads the text after `[[#` on `line`, and adds the variables that it names.
pub(super) fn block(text: &str, line: Option<usize>, names: &mut Names) -> Result<Block, String> {
    let with_format = text.split_once(',').filter(|(format, _)| !format.contains('('));
    let (stated, fallback) = with_format.map_or(Ok((None, UNSIGNED)), |(format, _)| read_format(format))?;
    let text = with_format.map_or(text, |(_, rest)| rest);
    let (defined, text) = text.split_once(':').map_or((None, text), |(name, rest)| (Some(name), rest));
    let mut reader = Reader { rest: text, line, names, items: Vec::new(), formats: Vec::new() };
    if !text.trim_matches(BLANKS).is_empty() {
        reader.take("==");
        reader.sum(0)?;
        if !reader.rest.trim_matches(BLANKS).is_empty() {
            return Err(format!("expected `+` or `-` at `{}`", reader.rest));
        }
    }
    let Reader { items, formats, .. } = reader;
    if stated.is_none() && formats.iter().any(|format| *format != formats[0]) {
        return Err(format!("the variables in `{text}` have different formats, so it needs one such as `%d,`"));
    }
    let format = stated.or(formats.first().copied()).unwrap_or(fallback);
    let defined =
        defined.map(|name| declare(name.trim_matches(BLANKS), Declared { format, line }, names)).transpose()?;
    Ok(Block { defined, format, expression: (!items.is_empty()).then_some(Expression(items)) })
}

/// Reads `@LINE`, `@LINE+2` or `@LINE-2`, which need no `#`.
pub(super) fn line_offset(text: &str, line: Option<usize>) -> Result<Block, String> {
    let offset = text.strip_prefix("@LINE").and_then(|rest| match rest {
        "" => Some(0),
        _ => rest.parse::<i64>().ok().filter(|_| rest.starts_with(['+', '-'])),
    });
    let offset = offset.ok_or_else(|| format!("expected `@LINE`, `@LINE+N` or `@LINE-N`, not `{text}`"))?;
    let expression = Some(Expression(vec![Item::Number(line_number(line)? + offset)]));
    Ok(Block { defined: None, format: UNSIGNED, expression })
}

fn line_number(line: Option<usize>) -> Result<BigInt, &'static str> {
    line.map(BigInt::from).ok_or("a flag has no `@LINE`")
}

/// Gives the format if `text` has its letter, and the one for when the expression has none either.
fn read_format(text: &str) -> Result<(Option<Format>, Format), String> {
    let wrong = || format!("expected a format such as `%d`, `%.8X` or `%#x`, not `{text}`");
    let rest = text.trim_matches(BLANKS).strip_prefix('%').ok_or_else(wrong)?;
    let (has_0x, rest) = rest.strip_prefix('#').map_or((false, rest), |rest| (true, rest));
    let letter = rest.chars().next_back().filter(|letter| "udxX".contains(*letter));
    let least_digits = match &rest[..rest.len() - usize::from(letter.is_some())] {
        "" => Some(0),
        precision => precision.strip_prefix('.').filter(|it| !it.starts_with('+')).and_then(|it| it.parse().ok()),
    };
    let format = Format { letter: letter.unwrap_or('u'), least_digits: least_digits.ok_or_else(wrong)?, has_0x };
    if has_0x && format.radix() != 16 { Err(wrong()) } else { Ok((letter.map(|_| format), format)) }
}

fn declare(name: &str, declared: Declared, names: &mut Names) -> Result<String, String> {
    if !matches!(split_name(name), Some((_, ""))) {
        return Err(format!("`{name}` is not a variable name"));
    }
    if names.strings.contains(name) {
        return Err(format!("`{name}` is already a string variable"));
    }
    if names.numbers.entry(name.to_owned()).or_insert(declared).format != declared.format {
        return Err(format!("`{name}` had another format before"));
    }
    Ok(name.to_owned())
}

/// The variable name that `text` starts with, and the rest.
pub(super) fn split_name(text: &str) -> Option<(&str, &str)> {
    let bare = text.strip_prefix('$').unwrap_or(text);
    let rest = bare.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    bare.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_').then(|| text.split_at(text.len() - rest.len()))
}

struct Reader<'a> {
    rest: &'a str,
    line: Option<usize>,
    names: &'a mut Names,
    items: Vec<Item>,
    /// Those of the variables that were read.
    formats: Vec<Format>,
}

impl Reader<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.trim_start_matches(BLANKS).strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) { Ok(()) } else { Err(format!("expected `{token}` at `{}`", self.rest)) }
    }

    fn sum(&mut self, depth: usize) -> Result<(), String> {
        if depth > MAX_NESTING {
            return Err("the expression nests too deeply".to_owned());
        }
        self.operand(depth)?;
        while let Some(operator) = ["+", "-"].into_iter().find(|sign| self.take(sign)).and_then(function) {
            self.operand(depth)?;
            self.items.push(Item::Apply(operator));
        }
        Ok(())
    }

    fn operand(&mut self, depth: usize) -> Result<(), String> {
        if self.take("(") {
            self.sum(depth + 1)?;
            return self.expect(")");
        }
        let item = if self.take("@LINE") {
            self.formats.push(UNSIGNED);
            Item::Number(line_number(self.line)?)
        } else if let Some((name, rest)) = split_name(self.rest.trim_start_matches(BLANKS)) {
            self.rest = rest;
            if self.take("(") { self.call(name, depth)? } else { self.variable(name)? }
        } else {
            Item::Number(self.literal().ok_or_else(|| format!("expected an operand at `{}`", self.rest))?)
        };
        self.items.push(item);
        Ok(())
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<Item, String> {
        let function = function(name).ok_or_else(|| format!("there is no function `{name}`"))?;
        for end in [",", ")"] {
            self.sum(depth + 1)?;
            self.expect(end)?;
        }
        Ok(Item::Apply(function))
    }

    fn variable(&mut self, name: &str) -> Result<Item, String> {
        let declared = self.names.numbers.entry(name.to_owned()).or_insert(Declared { format: UNSIGNED, line: None });
        if declared.line.is_some() && declared.line == self.line {
            return Err(format!("the numeric variable `{name}` cannot be used on the line that defines it"));
        }
        self.formats.push(declared.format);
        Ok(Item::Variable(name.to_owned()))
    }

    /// Reads a number as C does, so a leading zero makes it octal.
    fn literal(&mut self) -> Option<BigInt> {
        let text = self.rest.trim_start_matches(BLANKS);
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (word, rest) =
            unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(unsigned.len()));
        let (radix, digits) = match word.as_bytes() {
            _ if word.len() * 4 > MAX_LITERAL_BITS => return None,
            [b'0', b'x' | b'X', digits @ ..] => (16, digits),
            [b'0', b'b' | b'B', digits @ ..] => (2, digits),
            [b'0', b'o', digits @ ..] => (8, digits),
            digits => (if word.starts_with('0') { 8 } else { 10 }, digits),
        };
        let number = BigInt::parse_bytes(digits, radix)?;
        self.rest = rest;
        Some(if text.starts_with('-') { -number } else { number })
    }
}
