//! Parses the C++ expressions that specs hold. What it cannot read becomes [`Expr::Unknown`], out to the nearest brackets.

use super::literal::{Number, literal};
use crate::base::limits;
use crate::model::Scalar;

/// The binary operators other than `&&` and `||`, from the loosest to the tightest.
const LEVELS: [&[&str]; 6] = [&["|"], &["&"], &["==", "!="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Int(i128),
    /// A literal of an unsigned type, to which the other operand is converted.
    Unsigned(i128),
    /// A string literal without escapes, in its quotes.
    Str(String),
    /// A variable, a placeholder such as `$_self`, a function or a class, with the arguments of its template.
    Name(String, Vec<String>),
    /// `object.name<templates>` or `object->name`.
    Member(Box<Expr>, String, Vec<String>),
    Call(Box<Expr>, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    /// `{a, b}`, with or without a type before it.
    List(Vec<Expr>),
    /// A lambda, with what its body returns.
    Lambda(Vec<String>, Box<Expr>),
    Not(Box<Expr>),
    Binary(&'static str, Box<Expr>, Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Choice(Box<[Expr; 3]>),
    /// A variable, its value, and the expression that sees it.
    Let(String, Box<[Expr; 2]>),
    Unknown,
}

pub(crate) fn parse(text: &str) -> Expr {
    let mut parser = Parser { tokens: tokens(text), at: 0, depth: 0 };
    let expr = parser.expression();
    parser.eat(";");
    expr.filter(|_| parser.at == parser.tokens.len()).unwrap_or(Expr::Unknown)
}

/// What the statements in a pair of braces return.
pub(crate) fn parse_body(text: &str) -> Expr {
    Parser { tokens: tokens(text), at: 0, depth: 0 }.body().unwrap_or(Expr::Unknown)
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$'
}

pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| is_word(c) && !c.is_ascii_digit())
}

pub(super) fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return tokens };
        let after = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
        let (len, is_comment) = match first {
            '/' if text.starts_with("//") => (after("\n"), true),
            '/' if text.starts_with("/*") => (after("*/"), true),
            '"' => {
                let mut is_escaped = false;
                let closes = |c| {
                    let was_escaped = is_escaped;
                    is_escaped = !was_escaped && c == '\\';
                    !was_escaped && c == '"'
                };
                (text[1..].find(closes).map_or(text.len(), |at| at + 2), false)
            }
            '\'' if let Some(at) = text.bytes().skip(2).take(2).position(|it| it == b'\'') => (at + 3, false),
            _ if is_word(first) => (text.find(|c| !is_word(c)).unwrap_or(text.len()), false),
            _ if ["::", "->", "==", "!=", "<=", ">=", "&&", "||"].iter().any(|it| text.starts_with(it)) => (2, false),
            _ => (first.len_utf8(), false),
        };
        tokens.extend((!is_comment).then(|| &text[..len]));
        text = &text[len..];
    }
}

fn integer(token: &str) -> Option<Expr> {
    match literal(token)? {
        Number::Int(value, Scalar::Int { signed: false, .. }) => Some(Expr::Unsigned(value)),
        number => number.integer().map(Expr::Int),
    }
}

/// `value`, converted to the type that these tokens declare for a variable.
fn declared_as(class: &[&str], value: Expr) -> Expr {
    let words: Vec<&str> = class.iter().copied().filter(|it| !matches!(*it, "const" | "&")).collect();
    let class = words.join(" ").replace(" :: ", "::").replace(":: ", "::");
    match class.as_str() {
        "auto" => value,
        _ => Expr::Call(Box::new(Expr::Name("static_cast".to_owned(), vec![class])), vec![value]),
    }
}

enum Statement {
    Return(Expr),
    Let(String, Expr),
    /// The variable that the condition declares, the condition, and both branches.
    If(Option<String>, Expr, Box<[Statement; 2]>),
    Block(Vec<Statement>),
}

/// What `statements` return, which is `after` if they run to their end.
fn returned(statements: &[Statement], after: &Expr) -> Expr {
    let Some((first, rest)) = statements.split_first() else { return after.clone() };
    let rest = returned(rest, after);
    match first {
        Statement::Return(value) => value.clone(),
        Statement::Let(name, value) => Expr::Let(name.clone(), Box::new([value.clone(), rest])),
        Statement::Block(inner) if inner.is_empty() => rest,
        // A variable declared in a nested block could shadow one that later statements use.
        Statement::Block(inner) => returned(inner, constant(&rest)),
        Statement::If(variable, value, branches) => {
            let then = returned(&branches[..1], constant(&rest));
            let choice = |condition| Expr::Choice(Box::new([condition, then, returned(&branches[1..], &rest)]));
            match variable {
                Some(name) => {
                    Expr::Let(name.clone(), Box::new([value.clone(), choice(Expr::Name(name.clone(), Vec::new()))]))
                }
                None => choice(value.clone()),
            }
        }
    }
}

/// `expr` if it is `true` or `false`. Only those can be copied to another scope without changing their meaning.
fn constant(expr: &Expr) -> &Expr {
    if matches!(expr, Expr::Name(name, _) if name == "true" || name == "false") { expr } else { &Expr::Unknown }
}

struct Parser<'t> {
    tokens: Vec<&'t str>,
    at: usize,
    depth: usize,
}

impl<'t> Parser<'t> {
    fn peek(&self) -> &'t str {
        self.tokens.get(self.at).copied().unwrap_or("")
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_there = self.peek() == token;
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    /// Counts one more level of nesting. [`Self::expression`] restores the count when it returns.
    fn deepen(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= limits::NESTING).then_some(())
    }

    fn expression(&mut self) -> Option<Expr> {
        let outer = self.depth;
        let expr = self.deepen().and_then(|()| self.choice());
        self.depth = outer;
        expr
    }

    fn choice(&mut self) -> Option<Expr> {
        let condition = self.chain("||", Expr::Or, |p| p.chain("&&", Expr::And, |p| p.binary(0)))?;
        if !self.eat("?") {
            return Some(condition);
        }
        let then = self.expression()?;
        self.expect(":")?;
        Some(Expr::Choice(Box::new([condition, then, self.expression()?])))
    }

    fn chain(
        &mut self,
        operator: &str,
        join: fn(Vec<Expr>) -> Expr,
        item: fn(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let (outer, mut items) = (self.depth, vec![item(self)?]);
        while self.eat(operator) {
            self.depth = outer;
            items.push(item(self)?);
        }
        if items.len() == 1 { items.pop() } else { Some(join(items)) }
    }

    /// Operands joined by the operators of `LEVELS[level..]`.
    fn binary(&mut self, level: usize) -> Option<Expr> {
        let mut left = self.unary()?;
        loop {
            let mut levels = LEVELS.iter().enumerate().skip(level);
            let found = levels.find_map(|(level, all)| Some((level, *all.iter().find(|&&it| it == self.peek())?)));
            let Some((level, operator)) = found else { return Some(left) };
            self.at += 1;
            self.deepen()?;
            left = Expr::Binary(operator, Box::new(left), Box::new(self.binary(level + 1)?));
        }
    }

    fn unary(&mut self) -> Option<Expr> {
        if !matches!(self.peek(), "!" | "-") {
            return self.postfix();
        }
        let is_not = self.eat("!");
        self.at += usize::from(!is_not);
        self.deepen()?;
        let operand = Box::new(self.unary()?);
        Some(if is_not { Expr::Not(operand) } else { Expr::Binary("-", Box::new(Expr::Int(0)), operand) })
    }

    fn postfix(&mut self) -> Option<Expr> {
        let mut expr = self.primary()?;
        loop {
            expr = if self.eat(".") || self.eat("->") {
                self.eat("template");
                let (name, templates) = self.name()?;
                Expr::Member(Box::new(expr), name, templates)
            } else if self.eat("(") {
                Expr::Call(Box::new(expr), self.bracketed(")")?)
            } else if self.eat("[") {
                Expr::Index(Box::new(expr), Box::new(self.bracketed("]")?.pop()?))
            } else {
                return Some(expr);
            };
            self.deepen()?;
        }
    }

    fn primary(&mut self) -> Option<Expr> {
        let token = self.peek();
        if token == "::" || is_name(token) {
            let (name, templates) = self.name()?;
            return Some(if self.eat("{") { Expr::List(self.bracketed("}")?) } else { Expr::Name(name, templates) });
        }
        self.at += usize::from(!token.is_empty());
        match token {
            "(" => self.bracketed(")").filter(|inner| inner.len() == 1)?.pop(),
            "{" => self.bracketed("}").map(Expr::List),
            "[" => self.lambda(),
            _ if token.starts_with('"') && !token.contains('\\') => Some(Expr::Str(token.to_owned())),
            _ if token.starts_with('"') => Some(Expr::Unknown),
            _ => integer(token),
        }
    }

    /// The expressions up to `close`. If they cannot be read, they count as one that is unknown.
    fn bracketed(&mut self, close: &str) -> Option<Vec<Expr>> {
        let (start, mut items) = (self.at, Vec::new());
        while !self.eat(close) {
            match self.expression().filter(|_| self.eat(",") || self.peek() == close) {
                Some(item) => items.push(item),
                None => {
                    self.at = start;
                    return self.skip_brackets().map(|_| vec![Expr::Unknown]);
                }
            }
        }
        Some(items)
    }

    /// Moves past the bracket that closes the one before the current token, and gives what is between them.
    fn skip_brackets(&mut self) -> Option<&[&'t str]> {
        let (start, mut open) = (self.at, 1usize);
        while open > 0 {
            match *self.tokens.get(self.at)? {
                "(" | "[" | "{" => open += 1,
                ")" | "]" | "}" => open -= 1,
                _ => {}
            }
            self.at += 1;
        }
        Some(&self.tokens[start..self.at - 1])
    }

    fn lambda(&mut self) -> Option<Expr> {
        self.skip_brackets()?;
        let declared = if self.eat("(") { self.skip_brackets()? } else { &[] };
        let declared: Vec<_> = declared.split(|&it| it == ",").filter_map(<[_]>::split_last).collect();
        let parameters = declared.iter().map(|it| (*it.0).to_owned()).collect();
        // Only a lambda with one parameter is ever followed.
        let first = declared
            .first()
            .map(|&(&name, class)| (name.to_owned(), declared_as(class, Expr::Name(name.to_owned(), Vec::new()))));
        if self.eat("->") {
            self.name()?;
        }
        let body = self.body()?;
        let body = first.into_iter().fold(body, |body, (name, value)| Expr::Let(name, Box::new([value, body])));
        Some(Expr::Lambda(parameters, Box::new(body)))
    }

    fn body(&mut self) -> Option<Expr> {
        let outer = self.depth;
        let statement = self.statement();
        self.depth = outer;
        Some(returned(&[statement?], &Expr::Unknown))
    }

    /// Each statement counts as a level, as what follows it becomes a part of it.
    fn statement(&mut self) -> Option<Statement> {
        self.deepen()?;
        if self.eat("{") {
            let mut statements = Vec::new();
            while !self.eat("}") {
                statements.push(self.statement()?);
            }
            return Some(Statement::Block(statements));
        }
        if self.eat("if") {
            self.expect("(")?;
            let (variable, value) = match self.declared() {
                Some((variable, class)) => (Some(variable), declared_as(&class, self.expression()?)),
                None => (None, self.expression()?),
            };
            self.expect(")")?;
            let then = self.statement()?;
            let otherwise = if self.eat("else") { self.statement()? } else { Statement::Block(Vec::new()) };
            return Some(Statement::If(variable, value, Box::new([then, otherwise])));
        }
        let statement = match self.eat("return") {
            true => Statement::Return(self.expression()?),
            false => {
                let (variable, class) = self.declared()?;
                Statement::Let(variable, declared_as(&class, self.expression()?))
            }
        };
        self.expect(";").map(|()| statement)
    }

    /// Reads `Class variable =`, if that comes next.
    fn declared(&mut self) -> Option<(String, Vec<&'t str>)> {
        let rest = &self.tokens[self.at..];
        let len = rest.iter().position(|&it| !is_name(it) && !matches!(it, "::" | "&" | "<" | ">"))?;
        let [ref class @ .., variable, "="] = rest[..=len] else { return None };
        self.at += Some(len + 1).filter(|_| is_name(variable) && class.last().is_some_and(|&last| last != "::"))?;
        Some((variable.to_owned(), class.to_vec()))
    }

    /// A path without its leading `::`, and the arguments of the last template in it.
    fn name(&mut self) -> Option<(String, Vec<String>)> {
        let (mut path, mut templates) = (String::new(), Vec::new());
        self.eat("::");
        loop {
            path += Some(self.peek()).filter(|it| is_name(it))?;
            self.at += 1;
            templates = self.templates().unwrap_or(templates);
            if !self.eat("::") {
                return Some((path, templates));
            }
            path += "::";
        }
    }

    /// A `<` opens a template if only names follow up to its `>`, and something is then called or named.
    fn templates(&mut self) -> Option<Vec<String>> {
        let rest = self.tokens[self.at..].strip_prefix(&["<"])?;
        let (mut arguments, mut argument, mut open) = (Vec::new(), String::new(), 0usize);
        for (position, &token) in rest.iter().enumerate().take(limits::NESTING) {
            match token {
                ">" | "," if open == 0 => {
                    arguments.extend(Some(std::mem::take(&mut argument)).filter(|it| !it.is_empty()))
                }
                "::" if argument.is_empty() => {}
                "<" | ">" | "," | "::" | "*" | "&" => argument += token,
                _ if token.starts_with(is_word) && argument.ends_with(is_word) => argument += &format!(" {token}"),
                _ if token.starts_with(is_word) => argument += token,
                _ => return None,
            }
            if token == ">" && open == 0 {
                rest.get(position + 1).filter(|next| matches!(**next, "(" | "{" | "::"))?;
                self.at += position + 2;
                return Some(arguments);
            }
            open = open + usize::from(token == "<") - usize::from(token == ">");
        }
        None
    }
}
