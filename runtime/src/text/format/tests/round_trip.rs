//! If a format compiles, whatever it prints is read back as the same op or type.

use std::collections::HashSet;

use super::{VALUES, foreign, load, loaded};
use crate::context::{Attr, Context, Ident, Param, Type};
use crate::dialect::Registry;
use crate::ir::Ir;
use crate::text::{ParseOptions, PrintOptions};

/// A seeded generator, so that a failure can be repeated.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    fn literal(&mut self) -> &'static str {
        self.pick(&[
            "`a`", "`b`", "`c`", "`to`", "`index`", "`unit`", "`module`", "`,`", "`:`", "`=`", "`(`", "`)`", "`[`",
            "`]`", "`<`", "`>`", "`{`", "`->`", "`-`", "`*`", "``", "` `",
        ])
    }

    /// Joins `pieces` in some order, some of them in groups, with literals here and there.
    fn format(&mut self, mut pieces: Vec<(String, bool)>, with_clauses: bool) -> String {
        self.shuffle(&mut pieces);
        let mut format = Vec::new();
        while let Some((piece, is_optional)) = pieces.pop() {
            (0..self.below(3)).for_each(|_| format.push(self.literal().to_owned()));
            let (first, second, shape) = (self.literal(), self.literal(), self.below(10));
            let other = pieces.pop_if(|other| is_optional && shape < 3 && other.1).map(|it| it.0).unwrap_or_default();
            format.push(match shape {
                _ if !is_optional => piece,
                0 => format!("({first} {piece}^ {second} {other})?"),
                1 if with_clauses => format!("oilist({first} {piece} | {second} {other})"),
                1 | 2 => format!("({first} {piece}^) : ({second} {other})?"),
                3 => format!("({first}) : ({second} {piece}^)?"),
                4 => format!("({piece}^ {first})?"),
                5 | 6 => format!("({first} {piece}^)?"),
                _ => piece,
            });
        }
        format.join(" ")
    }
}

/// Loads those of the one-line `definitions` that are not refused, and returns their positions.
fn load_accepted(shared: &str, definitions: &[String], is_foreign: bool) -> (Registry, Vec<usize>) {
    // A foreign spec keeps its ambiguous formats.
    if is_foreign {
        return (foreign(&format!("{shared}\n{}", definitions.join("\n"))), (0..definitions.len()).collect());
    }
    let errors = load(&format!("{shared}\n{}", definitions.join("\n"))).err().unwrap_or_default();
    let line = |text: &str| text.split_once("--> d.td:")?.1.split(':').next()?.parse::<usize>().ok();
    let refused: HashSet<usize> = errors.lines().filter_map(line).collect();
    let first_line = 5 + shared.lines().count();
    let accepted: Vec<_> = (0..definitions.len()).filter(|index| !refused.contains(&(first_line + index))).collect();
    let kept: Vec<_> = accepted.iter().map(|&index| definitions[index].as_str()).collect();
    (loaded(&format!("{shared}\n{}", kept.join("\n"))), accepted)
}

const SHARED: &str = r#"def E : I32EnumAttr<"E", "e", [I32EnumAttrCase<"A", 0, "a">, I32EnumAttrCase<"Z", 1, "z z">]>;
def F : I32BitEnumAttr<"F", "f", [I32BitEnumAttrCaseBit<"b", 0>, I32BitEnumAttrCaseBit<"y", 1>]> { let genSpecializedAttr = 0; }
def Counted : AttrDef<D, "Counted"> { let mnemonic = "counted"; let assemblyFormat = "(`<` $value^ `>`)?"; let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$value); }
def End : O<"end", "attr-dict", [Terminator]>;"#;

/// Constraints, each with values of it.
const ATTRS: &[(&str, &[&str])] = &[
    ("I32Attr", &["0 : i32", "-7 : i32"]),
    ("F32Attr", &["1.5 : f32"]),
    ("BoolAttr", &["true"]),
    ("StrAttr", &["\"s\"", "\"s\" : i8"]),
    ("SymbolNameAttr", &["\"name\""]),
    ("FlatSymbolRefAttr", &["@f"]),
    ("TypeAttr", &["index", "() -> ()", "!x.t"]),
    ("ArrayAttr", &["[]", "[1]"]),
    ("DictionaryAttr", &["{}", "{k}"]),
    ("DenseI64ArrayAttr", &["array<i64>", "array<i64: 1, 2>"]),
    ("AffineMapAttr", &["affine_map<(d0) -> (d0)>"]),
    ("AnyAttr", &["unit", "\"s\"", "#x.a", "3", "i1"]),
    ("E", &["0 : i32", "1 : i32"]),
    ("Counted", &["#d.counted", "#d.counted<2>"]),
];

const OPERANDS: &[(&str, &str)] =
    &[("%0#0", "i32"), ("%0#1", "f32"), ("%0#2", "index"), ("%t", "!x.t"), ("%f", "() -> ()")];

const NEXT_OPS: &[&str] =
    &["", "\"x.y\"() : () -> ()", "%n:2 = \"x.y\"() : () -> (i1, i1)", "module {\n}", "d.end\n^bb1:"];

#[derive(Clone, Copy)]
enum Part {
    /// At least and at most so many operands, which are all `i32` if the flag is set.
    Operands(usize, usize, bool),
    Attr(usize, bool),
    Unit,
}

struct OpShape {
    parts: Vec<Part>,
    results: Option<(usize, usize)>,
    regions: Option<(usize, usize)>,
}

fn counted((least, most): (usize, usize), constraint: &str, list: &str) -> String {
    match (least, most) {
        (1, _) => constraint.to_owned(),
        (_, 1) => format!("Optional<{constraint}>"),
        _ => format!("{list}<{constraint}>"),
    }
}

impl OpShape {
    fn new(random: &mut Random) -> Self {
        let counts = [(1, 1), (0, 1), (0, 2)];
        let parts = (0..1 + random.below(3)).map(|_| match (random.below(7), random.pick(&counts)) {
            (0..3, (least, most)) => Part::Operands(least, most, random.below(2) == 0),
            (3..6, _) => Part::Attr(random.below(ATTRS.len()), random.below(3) > 0),
            _ => Part::Unit,
        });
        let parts = parts.collect();
        let results = (random.below(3) == 0).then(|| random.pick(&counts));
        Self { parts, results, regions: (random.below(4) == 0).then(|| random.pick(&[(1, 1), (0, 2)])) }
    }

    fn has_segments(&self) -> bool {
        self.parts.iter().filter(|part| matches!(part, Part::Operands(0, ..))).count() > 1
    }

    fn definition(&self, index: usize, random: &mut Random) -> String {
        let mut pieces = vec![(random.pick(&["attr-dict", "attr-dict-with-keyword"]).to_owned(), false)];
        let mut arguments = Vec::new();
        for (at, &part) in self.parts.iter().enumerate() {
            let (constraint, is_optional) = match part {
                Part::Operands(least, most, is_fixed) => {
                    pieces.extend((!is_fixed).then(|| (format!("type($p{at})"), least == 0)));
                    (counted((least, most), if is_fixed { "I32" } else { "AnyType" }, "Variadic"), least == 0)
                }
                Part::Attr(kind, true) => (format!("OptionalAttr<{}>", ATTRS[kind].0), true),
                Part::Attr(kind, false) => (ATTRS[kind].0.to_owned(), false),
                Part::Unit => ("UnitAttr".to_owned(), true),
            };
            arguments.push(format!("{constraint}:$p{at}"));
            pieces.push((format!("$p{at}"), is_optional));
        }
        pieces.extend(self.results.map(|count| ("type($r)".to_owned(), count.0 == 0)));
        pieces.extend(self.regions.map(|_| ("$g".to_owned(), true)));
        format!(
            "def O{index} : O<\"o{index}\", \"{}\", [{}]> {{ let arguments = (ins {}); let results = (outs {}); let regions = (region {}); }}",
            random.format(pieces, true),
            if self.has_segments() { "AttrSizedOperandSegments" } else { "" },
            arguments.join(", "),
            self.results.map(|count| counted(count, "AnyType", "Variadic") + ":$r").unwrap_or_default(),
            self.regions.map(|count| counted(count, "AnyRegion", "VariadicRegion") + ":$g").unwrap_or_default(),
        )
    }

    /// A valid op in generic form.
    fn instance(&self, index: usize, random: &mut Random) -> String {
        let some = |random: &mut Random, (least, most): (usize, usize)| 0..least + random.below(most - least + 1);
        let (mut operands, mut sizes, mut attrs) = (Vec::new(), Vec::new(), Vec::new());
        for (at, &part) in self.parts.iter().enumerate() {
            match part {
                Part::Operands(least, most, is_fixed) => {
                    let count = some(random, (least, most));
                    sizes.push(count.len().to_string());
                    operands.extend(count.map(|_| if is_fixed { OPERANDS[0] } else { random.pick(OPERANDS) }));
                }
                Part::Attr(_, true) | Part::Unit if random.below(2) == 0 => {}
                Part::Attr(kind, _) => attrs.push(format!("p{at} = {}", random.pick(ATTRS[kind].1))),
                Part::Unit => attrs.push(format!("p{at}")),
            }
        }
        attrs.extend(self.has_segments().then(|| format!("operandSegmentSizes = array<i32: {}>", sizes.join(", "))));
        attrs.extend(random.pick(&[None, None, Some("k"), Some("k = 1")]).map(str::to_owned));
        let results: Vec<_> = some(random, self.results.unwrap_or_default()).map(|_| random.pick(OPERANDS).1).collect();
        let regions: Vec<_> =
            some(random, self.regions.unwrap_or_default()).map(|_| random.pick(&["{}", "{d.end}"])).collect();
        let regions = if regions.is_empty() {
            String::new()
        } else {
            format!("({})", regions.join(", ").replace("d.end", "\nd.end\n"))
        };
        let (names, types): (Vec<_>, Vec<_>) = operands.into_iter().unzip();
        let [names, types, results] = [names, types, results].map(|list| list.join(", "));
        format!("\"d.o{index}\"({names}) {regions} {{{}}} : ({types}) -> ({results})", attrs.join(", "))
    }
}

/// `OPSMITH_SEED` tries other formats than the usual ones.
fn seeded() -> Random {
    Random(std::env::var("OPSMITH_SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(1))
}

#[test]
fn native_ops() {
    ops(false);
}

#[test]
fn foreign_ops() {
    ops(true);
}

#[test]
fn native_types() {
    types(false);
}

#[test]
fn foreign_types() {
    types(true);
}

fn ops(is_foreign: bool) {
    let mut random = seeded();
    let shapes: Vec<_> = (0..600).map(|_| OpShape::new(&mut random)).collect();
    let definitions: Vec<_> =
        shapes.iter().enumerate().map(|(index, shape)| shape.definition(index, &mut random)).collect();
    let (registry, accepted) = load_accepted(SHARED, &definitions, is_foreign);
    let (mut ir, options) = (Ir::new(&registry), ParseOptions::new().allow_unregistered_dialects(true));
    let mut custom_count = 0;
    for &index in accepted.iter().flat_map(|index| [index; 6]) {
        let (op, next) = (shapes[index].instance(index, &mut random), random.pick(NEXT_OPS));
        let text = format!("\"x.f\"() ({{\n^bb0(%t: !x.t, %f: () -> ()):\n{VALUES}{op}\n{next}\nd.end\n}}) : () -> ()");
        let module = ir.parse_with(&text, &options).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let custom = module.display(&ir).with_options(PrintOptions::new().debug_info(random.below(4) == 0)).to_string();
        custom_count += usize::from(!custom.contains("\"d.o"));
        let again = ir
            .parse_with(&custom, &options)
            .unwrap_or_else(|error| panic!("{}\n{custom}\n{error}", definitions[index]));
        let [before, after] =
            [module, again].map(|op| op.display(&ir).with_options(PrintOptions::new().generic(true)).to_string());
        assert!(before == after, "{}\n{custom}\n{before}\n{after}", definitions[index]);
    }
    assert!(
        accepted.len() > 200 && custom_count > accepted.len() * if is_foreign { 4 } else { 5 },
        "{} formats, {custom_count} ops",
        accepted.len()
    );
}

/// A kind of parameter, whether it may be left out, and values of it.
fn parameters(cx: &Context) -> Vec<(&'static str, bool, Vec<Param>)> {
    let ty = |text| Param::Type(cx.parse_type(text).unwrap());
    let list = |items: &[i128]| Param::List(items.iter().copied().map(Param::Int).collect());
    vec![
        ("\"int\"", false, vec![Param::Int(0), Param::Int(-4)]),
        ("\"bool\"", false, vec![Param::Bool(true)]),
        ("\"double\"", false, vec![Param::Float(0.5_f64.to_bits()), Param::Float(f64::INFINITY.to_bits())]),
        ("StringRefParameter<>", false, vec![Param::Str(Ident::new(cx, "a>\""))]),
        ("\"Type\"", false, vec![Param::Type(Type::INDEX), ty("!x.t"), ty("() -> ()")]),
        ("\"Attribute\"", false, vec![Param::Attr(Attr::UNIT), Param::Attr(cx.parse_attr("\"s\"").unwrap())]),
        ("EnumParameter<E>", false, vec![Param::Int(0), Param::Int(1)]),
        ("EnumParameter<F>", false, vec![Param::Int(0), Param::Int(1), Param::Int(3)]),
        ("ArrayRefParameter<\"int\">", false, vec![list(&[]), list(&[1, 2])]),
        ("OptionalArrayRefParameter<\"int\">", true, vec![list(&[]), list(&[1, 2])]),
        ("OptionalParameter<\"Type\">", true, vec![Param::Absent, Param::Type(Type::I1)]),
        ("DefaultValuedParameter<\"int\", \"3\">", true, vec![Param::Int(3), Param::Int(1)]),
        ("DefaultValuedParameter<\"bool\", \"true\">", true, vec![Param::Bool(true), Param::Bool(false)]),
    ]
}

fn types(is_foreign: bool) {
    let mut random = seeded();
    let kinds = parameters(&Ir::new(&Registry::new()));
    let shapes: Vec<Vec<usize>> =
        (0..600).map(|_| (0..1 + random.below(3)).map(|_| random.below(kinds.len())).collect()).collect();
    let definition = |(index, shape): (usize, &Vec<usize>)| {
        let all_optional = shape.iter().all(|&kind| kinds[kind].1);
        let pieces = match random.below(4) {
            0 => vec![(random.pick(&["params", "struct(params)"]).to_owned(), all_optional)],
            _ => shape.iter().enumerate().map(|(at, &kind)| (format!("$p{at}"), kinds[kind].1)).collect(),
        };
        let declared: Vec<_> =
            shape.iter().enumerate().map(|(at, &kind)| format!("{}:$p{at}", kinds[kind].0)).collect();
        let (format, declared) = (random.format(pieces, false), declared.join(", "));
        let format = if random.below(3) > 0 { format!("`<` {format} `>`") } else { format };
        format!(
            "def T{index} : TypeDef<D, \"T{index}\"> {{ let mnemonic = \"t{index}\"; let parameters = (ins {declared}); let assemblyFormat = \"{format}\"; }}"
        )
    };
    let definitions: Vec<_> = shapes.iter().enumerate().map(definition).collect();
    let (registry, accepted) = load_accepted(SHARED, &definitions, is_foreign);
    let ir = Ir::new(&registry);
    let kinds = parameters(&ir);
    for &index in accepted.iter().flat_map(|index| [index; 6]) {
        let params =
            shapes[index].iter().map(|&kind| kinds[kind].2[random.below(kinds[kind].2.len())].clone()).collect();
        let ty = ir.catalog.type_named(&format!("d.t{index}")).unwrap().make_type(&ir, params).unwrap();
        // What follows a type is no part of it.
        let ty: Type = crate::context::FunctionType::new(&ir, &[ty, ty], &[ty]).into();
        let text = ty.display(&ir).to_string();
        assert_eq!(ir.parse_type(&text).map_err(|error| error.to_string()), Ok(ty), "{}\n{text}", definitions[index]);
    }
    assert!(accepted.len() > 150, "{} formats", accepted.len());
}
