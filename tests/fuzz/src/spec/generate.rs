//! Writes random TableGen of a given type, from the signatures of the prelude's classes.

use std::sync::LazyLock;

use super::library::PRELUDE;
use super::tokens::{count_until, is_word_char, words};
use super::words::{CPP, FORMAT, MARKUP, NAMES, NUMBERS, OPERATORS, RUST, VALUES};

/// A type and a name.
type Member = (String, String);

#[derive(Default)]
pub(super) struct Class {
    name: String,
    parameters: Vec<Member>,
    /// How many parameters have no default.
    required: usize,
    /// Itself and all that it derives from.
    pub(super) classes: Vec<String>,
    pub(super) fields: Vec<Member>,
}

static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| {
    let mut classes = Vec::new();
    for words in PRELUDE.statements.iter().map(|it| words(it)).filter(|words| words[0] == "class") {
        let class = read_class(&words, &classes);
        classes.push(class);
    }
    classes
});

fn read_class(words: &[&str], known: &[Class]) -> Class {
    let mut class = Class { name: words[1].to_owned(), classes: vec![words[1].to_owned()], ..Class::default() };
    let list = |opening: usize, separator| {
        let (mut entries, mut at) = (Vec::new(), opening);
        while at == opening || words.get(at) == Some(&separator) {
            let len = count_until(&words[at + 1..], &[separator, "{", ";"]);
            entries.extend((len > 0).then(|| &words[at + 1..][..len]));
            at += len + 1;
        }
        entries
    };
    let member = |entry: &[&str]| {
        let (name, ty) = entry[..count_until(entry, &["="])].split_last()?;
        Some((ty.concat(), (*name).to_owned())).filter(|_| !matches!(entry[0], "let" | "defvar" | "assert"))
    };
    let opened_by = |mark| Some(count_until(words, &[mark])).filter(|&at| at < words.len());
    for entry in if words[2] == "<" { list(2, ",") } else { Vec::new() } {
        class.parameters.extend(member(entry));
        class.required += usize::from(!entry.contains(&"="));
    }
    for entry in opened_by(":").map(|at| list(at, ",")).unwrap_or_default() {
        let base = known.iter().find(|it| it.name == entry[0]).expect("a base comes first");
        class.classes.extend_from_slice(&base.classes);
        class.fields.extend_from_slice(&base.fields);
    }
    class.fields.extend(opened_by("{").map(|at| list(at, ";")).unwrap_or_default().into_iter().filter_map(member));
    class
}

pub(super) fn class_named(name: &str) -> Option<&'static Class> {
    CLASSES.iter().find(|class| class.name == name)
}

/// Makes random choices, and prefers the names that a spec has.
pub(super) struct Writer<'a> {
    state: u64,
    words: &'a [&'a str],
    /// How many more expressions may be compound.
    fuel: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(seed: u32, words: &'a [&'a str]) -> Self {
        Self { state: seed.into(), words, fuel: 12 }
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        self.state = self.state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
        (((self.state >> 32) * count as u64) >> 32) as usize
    }

    pub(super) fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items: Vec<T> = items.into_iter().collect();
        let index = self.below(items.len());
        items.into_iter().nth(index)
    }

    pub(super) fn word(&mut self, words: &[&str]) -> String {
        words[self.below(words.len())].to_owned()
    }

    fn has_fuel(&mut self) -> bool {
        self.fuel = self.fuel.saturating_sub(1);
        self.fuel > 0
    }

    fn some(&mut self, most: usize, separator: &str, mut write: impl FnMut(&mut Self) -> String) -> String {
        let count = if self.fuel > 0 { self.below(most + 1) } else { 0 };
        (0..count).map(|_| write(self)).collect::<Vec<_>>().join(separator)
    }

    /// A name that the spec has after a `$`, or else another.
    pub(super) fn variable(&mut self) -> String {
        let own = self.pick(self.words.iter().filter(|word| word.starts_with('$'))).filter(|_| self.below(3) > 0);
        own.map_or_else(|| format!("${}", self.word(&NAMES[..33])), |&name| name.to_owned())
    }

    /// The inside of a string for the field or parameter `name`.
    pub(super) fn text(&mut self, name: &str) -> String {
        match if self.below(8) == 0 {
            self.word(&["summary", "value", "body", "pred", "assemblyFormat"])
        } else {
            name.to_owned()
        }
        .as_str()
        {
            "summary" | "description" | "desc" | "descr" | "str" | "keyword" => {
                self.some(6, "", |it| it.word(MARKUP) + &it.word(&["", "", "a", " "]))
            }
            "assemblyFormat" => self.some(8, " ", |it| if it.below(3) == 0 { it.variable() } else { it.word(FORMAT) }),
            "pred" | "predExpr" | "builderCall" | "transform" if self.below(4) > 0 => self.cpp(),
            "body" | "rust" | "default" | "verifier" | "verify" | "function" | "expr" | "returns" | "transform" => {
                self.word(RUST)
            }
            name if name.starts_with("extra") => self.word(RUST),
            "value" | "val" | "defaultValue" | "type" | "element" | "mlir" | "view" | "measure" | "part" => {
                self.word(VALUES)
            }
            _ => match self.below(4) {
                0 | 1 => self.variable()[1..].to_owned(),
                2 => self.word(NAMES),
                _ => self.word(self.words).replace(|c| !is_word_char(c), ""),
            },
        }
    }

    fn cpp(&mut self) -> String {
        let template = if self.has_fuel() { self.word(CPP) } else { self.word(&CPP[..13]) };
        let mut pieces = template.split('@');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| {
            let operand = if self.below(3) == 0 { self.word(&["$_self", "$_self", "1"]) } else { self.cpp() };
            text + &operand + piece
        })
    }

    /// Fills the holes of `template`; `same` writes what `@=` stands for.
    pub(super) fn fill(&mut self, template: &str, mut same: impl FnMut(&mut Self) -> String) -> String {
        let mut pieces = template.split('@');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| {
            let value = match &piece[..1] {
                "I" => self.value("int", ""),
                "S" => self.value("string", ""),
                "L" => self.value("list<int>", ""),
                "G" => self.value("dag", ""),
                _ => same(self),
            };
            text + &value + &piece[1..]
        })
    }

    /// An operator that gives a `ty`; `same` writes its operands of that type.
    pub(super) fn operation(&mut self, ty: &str, same: impl FnMut(&mut Self) -> String) -> String {
        let fitting = OPERATORS.iter().filter(|(kind, _)| ty.starts_with(kind)).flat_map(|(_, templates)| *templates);
        let template = self.pick(fitting).expect("some operators fit any type");
        self.fill(template, same)
    }

    /// A value for the field or parameter `name`.
    pub(super) fn value(&mut self, ty: &str, name: &str) -> String {
        if self.below(16) == 0 && self.has_fuel() {
            return self.operation(ty, |it| it.value(ty, name));
        }
        match ty {
            "bit" => self.word(&["0", "1", "1"]),
            "int" => self.word(NUMBERS),
            "string" | "code" => format!("\"{}\"", self.text(name)),
            "dag" => self.dag(name),
            _ => match ty.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>')) {
                Some(element) => format!("[{}]", self.some(3, ", ", |it| it.value(element, name))),
                None => self.record(ty),
            },
        }
    }

    fn dag(&mut self, name: &str) -> String {
        let (operator, types): (String, &[&str]) = match name {
            "arguments" => ("ins".into(), &["Type", "Type", "Attr", "Attr", "TypeConstraint", "Arg", "Property"]),
            "results" => ("outs".into(), &["Type", "TypeConstraint", "Res"]),
            "regions" => ("region".into(), &["Region"]),
            "successors" => ("successor".into(), &["Successor"]),
            "parameters" | "args" => ("ins".into(), &["string", "string", "AttrOrTypeParameter", "Type", "EnumInfo"]),
            _ if self.has_fuel() => {
                let other = self.word(&["either", "variadic", "replaceWithValue", "returnType", "location", "ins"]);
                let class = self.word(&["Op", "Op", "Op", "NativeCodeCall", "Constraint", ""]);
                (if class.is_empty() { other } else { self.record(&class) }, &["", "", "", "dag", "Constraint"])
            }
            _ => return "(ins)".to_owned(),
        };
        let arguments = self.some(3, ", ", |it| match it.word(types).as_str() {
            "" => it.variable(),
            ty => format!("{}:{}", it.value(ty, "type"), it.variable()),
        });
        format!("({operator} {arguments})")
    }

    /// The classes of a def, or of the records that a class makes.
    pub(super) fn classes_of(&self, name: &str) -> Option<&'static [String]> {
        let mut name = name;
        for _ in 0..4 {
            match self.words.windows(2).position(|it| matches!(it, ["def" | "class", found] if *found == name)) {
                Some(at) => name = self.words.get(at + count_until(&self.words[at..], &[":", ";"]) + 1)?,
                None => break,
            }
        }
        let def = || PRELUDE.defs.iter().find(|def| def.0 == name).map(|def| &def.1[..]);
        class_named(name).map(|class| &class.classes[..]).or_else(def)
    }

    fn record(&mut self, ty: &str) -> String {
        let fits = |classes: &[String]| classes.iter().any(|class| class == ty);
        let own = self.words.windows(2).filter(|it| it[0] == "def" && self.classes_of(it[1]).is_some_and(fits));
        let own: Vec<&str> = own.map(|it| it[1]).collect();
        let own = self.pick(own).filter(|_| matches!(ty, "Dialect" | "Op") || self.below(2) == 0);
        let known = self.pick(PRELUDE.defs.iter().filter(|def| fits(&def.1))).map(|def| def.0.as_str());
        match own.or(known.filter(|_| ty == "Dialect" || self.fuel == 0 || self.below(2) == 0)) {
            Some(name) => name.to_owned(),
            None => self.instance(ty),
        }
    }

    /// A mention of `ty` or of a class that derives from it.
    pub(super) fn instance(&mut self, ty: &str) -> String {
        let class = self.pick(CLASSES.iter().filter(|class| class.classes.iter().any(|class| class == ty)));
        let class = if ty == "Pred" && self.below(4) == 0 { class_named("CPred") } else { class };
        let Some(class) = class.filter(|_| self.has_fuel()) else { return "?".to_owned() };
        let count = class.required + self.below(class.parameters.len() - class.required + 1);
        let arguments: Vec<_> = class.parameters[..count].iter().map(|(ty, name)| self.value(ty, name)).collect();
        format!("{}<{}>", class.name, arguments.join(", "))
    }
}
