//! An op: its parts, traits and code.

use super::{AttrRepr, DialectId, InterfaceId, Item, Members, Name, Text, View};
use crate::base::diagnostic::{Code, Level};
use crate::base::source::Span;
use crate::schema::{
    ArgumentGroup, Arity, Body, Composite, Constraint, Effect, Flow, NativeTrait, Part, Pred, Rule, Segments,
    Transform, TypeList, TypeSource,
};

/// A def of class `Op`. Each `has_` field holds the place where the flag of that name is set.
#[derive(Debug)]
pub(crate) struct Op<'a> {
    pub(crate) item: Item<'a>,
    pub(crate) dialect: DialectId,
    pub(crate) mnemonic: Text<'a>,
    /// The dialect's name, a dot and the mnemonic.
    pub(crate) name: &'static str,
    pub(crate) operands: Vec<ValueGroup<'a>>,
    pub(crate) results: Vec<ValueGroup<'a>>,
    /// The declared attributes, each at the index of its slot. The slots for segment sizes come after these.
    pub(crate) attrs: Vec<Attr<'a>>,
    /// The operands and attributes in the order of `arguments`.
    pub(crate) arguments: Vec<Part>,
    pub(crate) derived_attrs: Vec<DerivedAttr<'a>>,
    pub(crate) regions: Vec<Region<'a>>,
    pub(crate) successors: Vec<Successor<'a>>,
    pub(crate) operand_segments: Segments,
    pub(crate) result_segments: Segments,
    /// Flattened and without repeats, in the order in which they are verified.
    pub(crate) traits: Vec<Trait<'a>>,
    /// The list of traits as the author wrote it, or the op's name.
    pub(crate) traits_span: Span,
    /// What the traits say about the types of the parts.
    pub(crate) relations: Vec<Relation>,
    /// A source for each result group, if all of them have one. It is never another result.
    pub(crate) result_types: Option<Vec<TypeSource>>,
    /// The declared memory effects, each with its mention; `None` if the spec does not say.
    pub(crate) effects: Option<Vec<(Effect, Span)>>,
    pub(crate) members: Members<'a>,
    /// The `SharedHooks`, which also set the flags of their hooks.
    pub(crate) shared: Vec<super::Shared<'a>>,
    /// The name that `BodyBuilder` gives.
    pub(crate) body_builder: Option<Text<'a>>,
    /// The body of a verifier, which stands in for the impl that `hasVerifier` asks for.
    pub(crate) verifier: Option<Text<'a>>,
    pub(crate) has_verifier: Option<Span>,
    pub(crate) has_region_verifier: Option<Span>,
    pub(crate) has_folder: Option<Span>,
    pub(crate) has_canonicalizer: Option<Span>,
    pub(crate) has_canonicalize_method: Option<Span>,
    /// What the `allow` and `deny` fields say of warnings.
    pub(crate) levels: Vec<(Code, Level)>,
}

/// An operand or a result.
#[derive(Debug)]
pub(crate) struct ValueGroup<'a> {
    pub(crate) name: Name<'a>,
    /// The mention of the constraint.
    pub(crate) span: Span,
    /// The words of `Arg` or `Res`.
    pub(crate) description: &'a str,
    pub(crate) arity: Arity,
    /// What the type of each value must satisfy.
    pub(crate) constraint: &'static Constraint,
    pub(crate) view: View,
    /// The one type that the constraint allows, as MLIR text.
    pub(crate) buildable: Option<&'static str>,
    /// Whether it is a `Destination`.
    pub(crate) is_destination: bool,
}

/// An attribute that is stored on the op.
#[derive(Debug)]
pub(crate) struct Attr<'a> {
    pub(crate) name: Name<'a>,
    /// The mention of the constraint.
    pub(crate) span: Span,
    pub(crate) description: &'a str,
    pub(crate) constraint: &'static Constraint,
    /// The handle of the stored attribute.
    pub(crate) view: View,
    /// The attributes that `view` can stand for.
    pub(crate) storage: &'static Pred,
    pub(crate) repr: AttrRepr,
    /// True of `OptionalAttr`, `DefaultValuedOptionalAttr` and `UnitAttr`.
    pub(crate) optional: bool,
    /// The default as MLIR text, and where it was written. A `UnitAttr` has none.
    pub(crate) default: Option<(&'static str, Span)>,
    /// MLIR's `valueType` as MLIR text, if it is buildable: the custom form then leaves the type out.
    pub(crate) value_type: Option<&'static str>,
    /// Whether it is a `SymbolNameAttr`, which the custom form writes as `@name`.
    pub(crate) is_symbol_name: bool,
    /// How a format writes it, if it is a property that is not written as the attribute that stores it.
    pub(crate) property: Option<PropertyStyle>,
    pub(crate) packing: crate::schema::Packing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PropertyStyle {
    /// As a `UnitAttr`, though it is stored as `false` when it is not set.
    Flag,
    /// As the parameter of an enum, in angle brackets after this keyword unless that is empty.
    Cases(&'static str, super::EnumId),
    /// As a value without its type, which is this text.
    Untyped(&'static str),
    /// As the elements of a dense array of this type, in square brackets.
    Dense(&'static str),
    /// As a list in square brackets.
    Each(&'static PropertyStyle),
    /// As `none` or `some<value>`, or if the flag is set as `none` or the value. It is stored as an array.
    AtMostOne(&'static PropertyStyle, bool),
}

impl Attr<'_> {
    /// Whether a format shows it by the presence of a group alone.
    pub(crate) fn is_flag(&self) -> bool {
        self.repr == AttrRepr::Unit || self.property == Some(PropertyStyle::Flag)
    }
}

/// A field of class `DerivedAttr`: a method that computes a value from the op.
#[derive(Debug)]
pub(crate) struct DerivedAttr<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) return_type: Text<'a>,
    pub(crate) body: Text<'a>,
}

#[derive(Debug)]
pub(crate) struct Region<'a> {
    pub(crate) name: Name<'a>,
    /// The mention of the constraint.
    pub(crate) span: Span,
    pub(crate) variadic: bool,
    pub(crate) constraint: &'static Constraint,
    pub(crate) body: Option<&'static Body>,
    /// The name of each group of the body's arguments.
    pub(crate) argument_names: Vec<Name<'a>>,
}

impl Region<'_> {
    pub(crate) fn arguments(&self) -> &'static [ArgumentGroup] {
        self.body.map_or(&[], |body| body.arguments)
    }
}

#[derive(Debug)]
pub(crate) struct Successor<'a> {
    pub(crate) name: Name<'a>,
    /// The mention of the constraint.
    pub(crate) span: Span,
    pub(crate) variadic: bool,
}

/// A trait or an interface of an op, a type or an attribute.
#[derive(Debug)]
pub(crate) struct Trait<'a> {
    /// The name under which it can be queried.
    pub(crate) name: &'a str,
    /// The name of what the author listed to get it, such as `Pure` for `AlwaysSpeculatable`.
    pub(crate) listed_as: &'a str,
    /// The mention of that.
    pub(crate) span: Span,
    pub(crate) kind: TraitKind<'a>,
    /// The names of the traits that it needs beside it.
    pub(crate) prerequisites: Vec<&'a str>,
}

#[derive(Debug)]
pub(crate) enum TraitKind<'a> {
    /// Any rule but [`Rule::Interface`].
    Rule(Rule),
    /// Its base interfaces are listed before it.
    Interface(InterfaceUse<'a>),
}

/// That an op, a type or an attribute implements an interface.
#[derive(Debug)]
pub(crate) struct InterfaceUse<'a> {
    pub(crate) interface: InterfaceId,
    /// Whether it is listed through `DeclareOpInterfaceMethods` or its like, so that the author writes the impl.
    pub(crate) declares_methods: bool,
    /// The methods that are named there, which the impl overrides although they have a default.
    pub(crate) overrides: Vec<Text<'a>>,
}

/// What a trait says about the types of an op's parts.
#[derive(Debug)]
pub(crate) enum Relation {
    /// Every value of these parts has one type.
    Same(Vec<Part>),
    /// The type of `to` is that of `from` after each transform in turn. If `each`, this holds of their values in pairs.
    Derived { from: Part, to: Part, transforms: &'static [Transform], each: bool },
}

impl<'a> Op<'a> {
    /// The operands, the attributes and the results.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> + Clone + use<'_> {
        self.arguments.iter().copied().chain((0..self.results.len() as u16).map(Part::Result))
    }

    /// The names of the parts, regions, successors, composites and regions' arguments. Some may be empty.
    pub(crate) fn names(&self) -> impl Iterator<Item = Name<'a>> + Clone + use<'a, '_> {
        let others = self.regions.iter().map(|it| it.name).chain(self.successors.iter().map(|it| it.name));
        let others = others.chain(self.composites().map(|it| it.0)).chain(self.region_arguments().map(|it| it.0));
        Vec::from_iter(self.parts().map(|part| self.part_name(part)).chain(others)).into_iter()
    }

    pub(crate) fn part_named(&self, name: &str) -> Option<Part> {
        self.parts().find(|&part| !name.is_empty() && self.part_name(part).text == name)
    }

    pub(crate) fn part_name(&self, part: Part) -> Name<'a> {
        match part {
            Part::Operand(index) => self.operands[usize::from(index)].name,
            Part::Result(index) => self.results[usize::from(index)].name,
            Part::Attr(index) => self.attrs[usize::from(index)].name,
        }
    }

    /// The constraint of a part, and its mention.
    pub(crate) fn constraint(&self, part: Part) -> (&'static Constraint, Span) {
        let of_group = |group: &ValueGroup| (group.constraint, group.span);
        match part {
            Part::Operand(index) => of_group(&self.operands[usize::from(index)]),
            Part::Result(index) => of_group(&self.results[usize::from(index)]),
            Part::Attr(index) => (self.attrs[usize::from(index)].constraint, self.attrs[usize::from(index)].span),
        }
    }

    /// The operand or result that `part` is; none for an attribute.
    pub(crate) fn group(&self, part: Part) -> Option<&ValueGroup<'a>> {
        match part {
            Part::Operand(index) => self.operands.get(usize::from(index)),
            Part::Result(index) => self.results.get(usize::from(index)),
            Part::Attr(_) => None,
        }
    }

    /// The rules of its traits, each with its trait.
    pub(crate) fn rules(&self) -> impl Iterator<Item = (Rule, &Trait<'a>)> + Clone {
        self.traits.iter().filter_map(|it| if let TraitKind::Rule(rule) = it.kind { Some((rule, it)) } else { None })
    }

    /// The composite arguments, each with its name.
    pub(crate) fn composites(&self) -> impl Iterator<Item = (Name<'a>, &'static Composite)> + Clone + use<'a, '_> {
        self.rules().filter_map(|(rule, it)| match rule {
            Rule::Composite(composite) => Some((Name { text: composite.name, span: it.span }, composite)),
            _ => None,
        })
    }

    /// Each group of arguments of a region: its name, the index of the region and its own index there.
    pub(crate) fn region_arguments(&self) -> impl Iterator<Item = (Name<'a>, u16, u16)> + Clone + use<'a, '_> {
        self.regions.iter().zip(0..).flat_map(|(region, index)| {
            region.argument_names.iter().zip(0..).map(move |(&name, group)| (name, index, group))
        })
    }

    /// Whether a builder can take a closure for each region.
    pub(crate) fn has_only_bodies(&self) -> bool {
        let is_known = |body: &Body| body.arguments.iter().all(|group| !matches!(group.types, TypeList::Any));
        !self.regions.is_empty()
            && self.regions.iter().all(|region| region.body.is_some_and(is_known) && !region.variadic)
    }

    /// Whether `list` always has exactly one type.
    pub(crate) fn is_single(&self, list: TypeList) -> bool {
        match list {
            TypeList::Like(part, _) => self.group(part).is_some_and(|group| group.arity == Arity::Single),
            other => matches!(other, TypeList::One(_)),
        }
    }

    pub(crate) fn flow(&self) -> Option<&'static Flow> {
        self.rules().find_map(|(rule, _)| if let Rule::Flow(flow) = rule { Some(flow) } else { None })
    }

    /// Whether the spec declares what the prelude's interface of this name asks, so that Rust can only refine it.
    pub(crate) fn declares(&self, interface: &str) -> bool {
        let mut arguments = self.regions.iter().flat_map(Region::arguments);
        self.rules().any(|(rule, _)| match rule {
            Rule::Flow(_) => interface == "RegionBranchOpInterface",
            Rule::HandsOn(..) => interface == "RegionBranchTerminatorOpInterface",
            Rule::Counts(_) => interface == "LoopLikeOpInterface",
            _ => false,
        }) || (interface == "LoopLikeOpInterface" && arguments.any(|group| group.is_carried))
    }

    pub(crate) fn native_trait(&self, wanted: NativeTrait) -> Option<&Trait<'a>> {
        self.traits.iter().find(|it| matches!(it.kind, TraitKind::Rule(Rule::Native(native)) if native == wanted))
    }

    /// The trait or interface that can be queried under `name`, such as `InferTypeOpInterface`.
    pub(crate) fn trait_named(&self, name: &str) -> Option<&Trait<'a>> {
        self.traits.iter().find(|it| it.name == name)
    }

    /// Whether Rust, and not the default, may give the method of this name of the interface `listed`.
    pub(crate) fn may_override(&self, listed: &Trait, method: &str) -> bool {
        matches!(&listed.kind, TraitKind::Interface(used) if used.declares_methods) || self.has_method(method)
    }

    /// Whether the spec gives the op's Rust type a method of this name.
    pub(crate) fn has_method(&self, method: &str) -> bool {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let defines = |code: Text| {
            let words: Vec<&str> = code.text.split(|c| !is_word(c)).filter(|word| !word.is_empty()).collect();
            words.windows(2).any(|pair| pair == ["fn", method])
        };
        let mut accessors = self.names().chain(self.derived_attrs.iter().map(|it| it.name));
        self.members.extra_declarations.is_some_and(defines) || accessors.any(|name| name.rust_name() == method)
    }

    /// The interface through which the op computes its memory effects in Rust.
    pub(crate) fn effects_hook(&self) -> Option<&Trait<'a>> {
        self.trait_named("MemoryEffectOpInterface").or_else(|| self.trait_named("MemoryEffectsOpInterface"))
    }

    /// The full name of the terminator that the custom form may leave out.
    pub(crate) fn implicit_terminator(&self) -> Option<&'static str> {
        self.traits.iter().find_map(|it| match it.kind {
            TraitKind::Rule(Rule::ImplicitTerminator(name)) => Some(name),
            _ => None,
        })
    }
}
