//! An op with a format, and uses of it in generic form.

use super::Case;
use super::layout::{Piece, arrange, literal};
use super::words::{ATTRS, CONSTRAINTS, NEXT_OPS, REGIONS, TRAITS, TYPES};
use crate::choices::Choices;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Operand,
    Attr,
    Result,
    Region,
    Successor,
}

#[derive(Clone, Copy, PartialEq)]
enum Count {
    One,
    Optional,
    /// For an attribute: it has a default.
    Many,
    /// For an attribute: it is optional and has a default.
    Lists,
}

struct Part {
    name: String,
    role: Role,
    count: Count,
    /// A position in `ATTRS` or `CONSTRAINTS`.
    kind: usize,
}

impl Part {
    fn new(choices: &mut Choices, at: usize) -> Part {
        use {Count::*, Role::*};
        let role = choices.pick(&[Operand, Attr, Operand, Attr, Result, Attr, Region, Successor]);
        let kind = choices.below(if role == Attr { ATTRS.len() } else { CONSTRAINTS.len() });
        let counts: &[Count] = match role {
            Attr if kind == 0 => &[One],
            Attr if ATTRS[kind].1.is_empty() => &[One, Optional],
            Operand | Attr => &[One, Optional, Many, One, Optional, Many, Lists],
            Result => &[One, Optional, Many],
            Region | Successor => &[One, Many],
        };
        Part { name: format!("p{at}"), role, count: choices.pick(counts), kind }
    }

    fn may_be_absent(&self) -> bool {
        self.count != Count::One || self.role == Role::Region || (self.role, self.kind) == (Role::Attr, 0)
    }

    fn declaration(&self) -> String {
        let (name, (attr, default, _)) = (&self.name, ATTRS[self.kind]);
        let ty = CONSTRAINTS.get(self.kind).map_or("", |it| it.0);
        let constraint = match (self.role, self.count) {
            (Role::Attr, Count::One) => attr.to_owned(),
            (Role::Attr, Count::Optional) => format!("OptionalAttr<{attr}>"),
            (Role::Attr, Count::Many) => format!("DefaultValuedAttr<{attr}, \"{default}\">"),
            (Role::Attr, Count::Lists) => format!("DefaultValuedOptionalAttr<{attr}, \"{default}\">"),
            (Role::Region, Count::One) => ["AnyRegion", "SizedRegion<1>"][self.kind % 2].to_owned(),
            (Role::Region, _) => "VariadicRegion<AnyRegion>".to_owned(),
            (Role::Successor, Count::One) => "AnySuccessor".to_owned(),
            (Role::Successor, _) => "VariadicSuccessor<AnySuccessor>".to_owned(),
            (_, Count::One) => ty.to_owned(),
            (_, Count::Optional) => format!("Optional<{ty}>"),
            (_, Count::Many) => format!("Variadic<{ty}>"),
            (_, Count::Lists) => format!("DenseI32ArrayAttr:${name}_sizes, VariadicOfVariadic<{ty}, \"{name}_sizes\">"),
        };
        format!("{constraint}:${name}")
    }
}

fn join(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().collect::<Vec<_>>().join(", ")
}

pub(super) fn case(choices: &mut Choices, number: usize) -> Case {
    let parts: Vec<Part> = (0..=choices.below(5)).map(|at| Part::new(choices, at)).collect();
    let mut traits = choices.some(0, 2, |choices| {
        let mut pieces = choices.pick(TRAITS).split('@');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| format!("{text}\"p{}\"{piece}", choices.below(parts.len())))
    });
    let mut stored_sizes = Vec::new();
    for (role, noun) in [(Role::Operand, "Operand"), (Role::Result, "Result")] {
        match parts.iter().filter(|it| it.role == role && it.count != Count::One).count() {
            0 | 1 => {}
            _ if choices.one_in(4) => traits.push(format!("SameVariadic{noun}Size")),
            _ => {
                traits.push(format!("AttrSized{noun}Segments"));
                stored_sizes.push((role, noun.to_lowercase()));
            }
        }
    }
    let is_terminator = parts.iter().any(|it| it.role == Role::Successor) || choices.one_in(8);
    traits.extend(is_terminator.then(|| "Terminator".to_owned()));
    let declared = |roles: &[Role]| join(parts.iter().filter(|it| roles.contains(&it.role)).map(Part::declaration));
    let pieces = pieces(choices, &parts);
    let spec = format!(
        "def O{number} : Op<D, \"o{number}\", [{}]> {{ let arguments = (ins {}); let results = (outs {}); let regions = (region {}); \
         let successors = (successor {}); let assemblyFormat = [{{ {} }}]; }}",
        traits.join(", "),
        declared(&[Role::Operand, Role::Attr]),
        declared(&[Role::Result]),
        declared(&[Role::Region]),
        declared(&[Role::Successor]),
        arrange(choices, pieces).format,
    );
    let uses = choices.some(2, 4, |choices| {
        let op = generic(choices, number, &parts, &stored_sizes);
        format!("{op}\n{}", if is_terminator { "" } else { choices.pick(NEXT_OPS) })
    });
    Case { spec, uses }
}

fn pieces(choices: &mut Choices, parts: &[Part]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut is_whole = |choices: &mut Choices, directive: &str| {
        let is_whole = choices.one_in(6);
        pieces.extend(is_whole.then(|| Piece::new(directive, false)));
        is_whole
    };
    let [operands, regions, successors] = ["operands", "regions", "successors"].map(|it| is_whole(choices, it));
    let signature = is_whole(choices, "functional-type(operands, results)");
    let [operand_types, result_types] =
        ["type(operands)", "type(results)"].map(|it| signature || is_whole(choices, it));
    is_whole(choices, "prop-dict");
    for part in parts {
        let (has_variable, has_type) = match part.role {
            Role::Operand => (!operands, !operand_types),
            Role::Attr => (!choices.one_in(6), false),
            Role::Result => (false, !result_types),
            Role::Region => (!regions, false),
            Role::Successor => (!successors, false),
        };
        let qualified =
            |choices: &mut Choices, it: String| if choices.one_in(12) { format!("qualified({it})") } else { it };
        let variable = has_variable.then(|| qualified(choices, format!("${}", part.name)));
        let ty = (has_type && !choices.one_in(4)).then(|| qualified(choices, format!("type(${})", part.name)));
        pieces.extend(variable.into_iter().chain(ty).map(|format| Piece::new(format, part.may_be_absent())));
    }
    pieces.push(Piece::new(choices.pick(&["attr-dict", "attr-dict-with-keyword"]), false));
    pieces.extend(choices.one_in(2).then(|| literal(":")));
    pieces
}

fn generic(choices: &mut Choices, number: usize, parts: &[Part], stored_sizes: &[(Role, String)]) -> String {
    let mut attrs = Vec::new();
    let mut members: Vec<(Role, Vec<usize>)> = Vec::new();
    for Part { name, role, count, kind } in parts {
        if *role == Role::Attr {
            let is_absent = (*count != Count::One || *kind == 0) && choices.one_in(2);
            attrs.extend((!is_absent).then(|| format!("{name} = {}", choices.pick(ATTRS[*kind].2))));
            continue;
        }
        let len = match count {
            Count::One => 1,
            Count::Optional => choices.below(2),
            Count::Many => choices.below(3),
            Count::Lists => {
                let sizes = choices.some(0, 3, |it| it.below(3));
                attrs.push(format!("{name}_sizes = {}", array(&sizes)));
                sizes.iter().sum()
            }
        };
        members.push((*role, choices.some(len, len, |it| it.pick(CONSTRAINTS[*kind].1))));
    }
    let groups = |role| members.iter().filter(move |it| it.0 == role).map(|it| &it.1);
    for (role, noun) in stored_sizes {
        attrs.push(format!("{noun}SegmentSizes = {}", array(&groups(*role).map(Vec::len).collect::<Vec<_>>())));
    }
    attrs.extend(choices.pick(&[None, None, Some("k"), Some("k = 1")]).map(str::to_owned));
    let types = |role| join(groups(role).flatten().map(|&ty| TYPES[ty].to_owned()));
    let enclosed =
        |opening, list: String, closing| if list.is_empty() { list } else { format!("{opening}{list}{closing}") };
    format!(
        "\"d.o{number}\"({}){} {} {{{}}} : ({}) -> ({})",
        join(groups(Role::Operand).flatten().map(|ty| format!("%v{ty}"))),
        enclosed('[', join(groups(Role::Successor).flatten().map(|_| "^bb1".to_owned())), ']'),
        enclosed('(', join(groups(Role::Region).flatten().map(|_| choices.pick(REGIONS).to_owned())), ')'),
        attrs.join(", "),
        types(Role::Operand),
        types(Role::Result),
    )
}

fn array(sizes: &[usize]) -> String {
    format!("array<i32{}{}>", if sizes.is_empty() { "" } else { ": " }, join(sizes.iter().map(usize::to_string)))
}
