//! Picks out of C++ files the classes of types, the functions of one type or attribute, and external models.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::base::limits;
use crate::foreign::cpp::{is_name, tokens};
use crate::model::Function;

#[derive(Debug, Default)]
pub(super) struct Declarations {
    pub(super) classes: Vec<CppClass>,
    pub(super) functions: Vec<Function>,
    pub(super) attached: HashSet<String>,
}

/// A class that derives from `Type`, from a `TypeBase` or from another such class.
#[derive(Debug)]
pub(super) struct CppClass {
    /// With its namespaces.
    pub(super) path: String,
    /// The last segment of its base's name.
    pub(super) base: String,
    /// What its member `name` is set to. A class that only groups others has none.
    pub(super) name: Option<String>,
    /// The `X` of each `X::Trait` that it lists.
    pub(super) interfaces: Vec<String>,
    /// Its methods that take nothing and give a `Type`.
    pub(super) type_accessors: Vec<String>,
    pub(super) file: PathBuf,
}

impl Declarations {
    /// Adds what `code` declares, and says whether there was anything.
    pub(super) fn read(&mut self, code: &str, file: &Path) -> bool {
        let count = |it: &Self| it.classes.len() + it.functions.len() + it.attached.len();
        let before = count(self);
        let (code, macros) = without_directives(code);
        let tokens = expanded(&tokens(&code), &macros);
        let models = tokens.windows(3).filter(|it| matches!(it, [_, "::", "ExternalModel" | "FallbackModel"]));
        self.attached.extend(models.map(|it| it[0].to_owned()));

        let (mut namespaces, mut rest) = (Vec::<String>::new(), &tokens[..]);
        while let Some(end) = rest.iter().position(|it| matches!(*it, "{" | "}" | ";")) {
            let (head, mut next) = (&rest[..end], end + 1);
            match (rest[end], head) {
                ("}", _) => _ = namespaces.pop(),
                ("{", ["namespace", path @ ..]) => match path.concat() {
                    name if namespaces.len() < limits::SYNTAX_DEPTH && name.len() <= limits::SEARCH_STEPS => {
                        namespaces.push(name)
                    }
                    _ => next = end + group_len(&rest[end..], "{", "}"),
                },
                ("{", _) => {
                    next = end + group_len(&rest[end..], "{", "}");
                    let scope: String =
                        namespaces.iter().filter(|it| !it.is_empty()).flat_map(|it| [it, "::"]).collect();
                    if self.classes.len() < limits::SEARCH_STEPS {
                        self.classes.extend(self.class(&scope, head, &rest[end..next], file));
                    }
                    self.functions.extend(function(&scope, head, &rest[end..next]));
                }
                _ => {}
            }
            rest = &rest[next..];
        }
        count(self) > before
    }

    fn class(&self, scope: &str, head: &[&str], body: &[&str], file: &Path) -> Option<CppClass> {
        let (["class" | "struct", class, ":", bases @ ..] | ["class" | "struct", class, "final", ":", bases @ ..]) =
            head
        else {
            return None;
        };
        let (base, name) = match bases.iter().position(|&it| it == "TypeBase") {
            Some(at) => {
                let name = body.windows(3).find(|it| it[..2] == ["name", "="])?[2];
                let base = bases[at..].split(|it| matches!(*it, "," | ">")).nth(1)?.last()?;
                (base, Some(name.strip_prefix('"')?.strip_suffix('"')?.to_owned()))
            }
            None => {
                let is_known = |base: &str| self.classes.iter().any(|it| it.path.rsplit("::").next() == Some(base));
                (bases.last().filter(|&&base| base == "Type" || is_known(base))?, None)
            }
        };
        let traits = bases.windows(3).filter(|it| it[1..] == ["::", "Trait"]);
        let accessors = body.windows(4).filter(|it| matches!(it, ["Type", _, "(", ")"]));
        Some(CppClass {
            path: format!("{scope}{class}"),
            base: (*base).to_owned(),
            name,
            interfaces: traits.map(|it| it[0].to_owned()).collect(),
            type_accessors: accessors.map(|it| it[1].to_owned()).collect(),
            file: file.to_owned(),
        })
    }
}

fn function(scope: &str, head: &[&str], body: &[&str]) -> Option<Function> {
    let open = head.iter().position(|&it| it == "(")?;
    let [class @ .., parameter, ")"] = &head[open + 1..] else { return None };
    let class: String = class.iter().copied().filter(|it| !matches!(*it, "const" | "&")).collect();
    let is_handle = ["Type", "Attr", "Attribute"].iter().any(|it| class.ends_with(it)) && !class.contains(',');
    // The name begins after the last two words in a row, the first of which ends the type of the result.
    let start = head[..open].windows(2).rposition(|it| is_name(it[0]) && is_name(it[1]))? + 1;
    (is_handle && body.len() <= limits::SEARCH_STEPS).then(|| Function {
        path: format!("{scope}{}", head[start..open].concat()),
        parameter: (*parameter).to_owned(),
        class,
        body: body.join(" "),
    })
}

/// How many tokens there are up to the one that closes the first.
fn group_len(tokens: &[&str], open: &str, close: &str) -> usize {
    let mut depth = 0isize;
    let closes = |&token: &&str| {
        depth += isize::from(token == open) - isize::from(token == close);
        depth <= 0
    };
    tokens.iter().position(closes).map_or(tokens.len(), |at| at + 1)
}

/// The code less its preprocessor lines, and the definitions of the macros that declare a class of types.
fn without_directives(code: &str) -> (String, Vec<String>) {
    let (mut rest, mut macros) = (String::new(), Vec::new());
    for line in code.replace("\r\n", "\n").replace("\\\n", " ").lines() {
        match line.trim_start().strip_prefix('#') {
            Some(directive) => {
                macros.extend(directive.strip_prefix("define").filter(|it| it.contains("TypeBase")).map(str::to_owned))
            }
            None => rest.extend([line, "\n"]),
        }
    }
    (rest, macros)
}

/// `code` with each call of one of `macros` whose arguments are single tokens replaced by its body.
fn expanded<'t>(mut code: &[&'t str], macros: &'t [String]) -> Vec<&'t str> {
    let macros = macros.iter().map(|it| tokens(it)).filter(|it| (1..=limits::SEARCH_STEPS).contains(&it.len()));
    let macros: HashMap<&str, Vec<&str>> = macros.map(|it| (it[0], it)).collect();
    let mut out = Vec::new();
    let limit = code.len() + 100 * limits::SEARCH_STEPS;
    while let Some(&first) = code.first() {
        let call = macros.get(first).filter(|_| out.len() < limit).and_then(|definition| {
            let (signature, body) = definition.split_at(1 + group_len(&definition[1..], "(", ")"));
            Some((signature, body, code.get(..signature.len()).filter(|call| call.last() == Some(&")"))?))
        });
        match call {
            Some((signature, body, call)) => {
                let argument = |token| signature.iter().position(|&it| it == token && is_name(it)).map(|at| call[at]);
                out.extend(body.iter().map(|&token| argument(token).unwrap_or(token)));
                code = &code[call.len()..];
            }
            None => {
                out.push(first);
                code = &code[1..];
            }
        }
    }
    out
}
