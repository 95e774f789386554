//! How attributes, types and parameters are spelled inside a format.

use std::ops::Range;

use super::outline::{Ending, Outline, Reason};
use super::tokens::{Tokens, may_be_attr, may_be_dialect_type};
use super::{Formats, Report, def, syntax};
use crate::base::leak::leak;
use crate::base::limits;
use crate::model::{Attr, AttrRepr, DefId, DefKind, Hooks, ParamRepr, PropertyStyle, View};
use crate::schema::{AttrKind, AttrStyle, Enum, First, ParamKind, Pred};

/// A style, with what it prints and the tokens at which the parser expects it.
pub(super) struct Spelling {
    pub(super) style: AttrStyle,
    pub(super) outline: Outline,
    pub(super) sought: Tokens,
    /// Whether it embeds an ambiguous format, which makes the enclosing format ambiguous too.
    pub(super) is_ambiguous: bool,
}

impl Spelling {
    fn new(style: AttrStyle, outline: Outline) -> Spelling {
        Spelling { style, sought: outline.first(), outline, is_ambiguous: false }
    }

    /// The spelling of an enum. The parser also accepts any case as a quoted string.
    fn of_enum(style: AttrStyle, outline: Outline) -> Spelling {
        let mut spelling = Spelling::new(style, outline);
        spelling.sought.classes |= First::STRING;
        spelling
    }

    fn plain(first: Tokens, ending: Ending, range: &Range<usize>) -> Spelling {
        Spelling::new(AttrStyle::Full, Outline::closed(first, ending, range))
    }
}

impl Formats<'_, '_> {
    pub(super) fn attr_spelling(&mut self, attr: &Attr, qualified: bool, range: &Range<usize>) -> Spelling {
        if attr.is_symbol_name {
            return Spelling::new(
                AttrStyle::SymbolName,
                Outline::closed(Tokens::class(First::SYMBOL), Ending::WORD, range),
            );
        }
        if let Some(style) = attr.property {
            return self.property_spelling(style, range);
        }
        if let AttrRepr::Enum(id) = attr.repr {
            let cases = self.model[id].schema;
            let outline = Outline::closed(self.enum_tokens(cases, true), Ending::WORD, range);
            return Spelling::of_enum(AttrStyle::Enum(cases), outline);
        }
        if let Some(ty) = attr.value_type {
            let mut spelling = full_attr(attr.constraint.pred, range);
            spelling.style = AttrStyle::Untyped(ty);
            return spelling;
        }
        if !qualified && let Some(spelling) = self.stripped(attr.view, range) {
            return spelling;
        }
        attr_with_type(attr.constraint.pred, attr.view, range)
    }

    fn property_spelling(&mut self, style: PropertyStyle, range: &Range<usize>) -> Spelling {
        let closed = |first, ending| Outline::closed(first, ending, range);
        let brackets = || closed(Tokens::literal("["), Ending::CLOSED);
        match style {
            PropertyStyle::Cases(keyword, id) => {
                let cases = self.model[id].schema;
                let named = closed(Tokens::literal(keyword), Ending::CLOSED);
                let outline = if keyword.is_empty() { self.enum_parameter(cases, range) } else { named };
                Spelling::new(AttrStyle::Cases(keyword, cases), outline)
            }
            PropertyStyle::Flag => {
                Spelling::new(AttrStyle::Flag, closed(Tokens::new(0, &["unit", "unit_absent"]), Ending::WORD))
            }
            PropertyStyle::Untyped(ty) => {
                let outline = match ty {
                    "none" => closed(Tokens::class(First::STRING), Ending::CLOSED),
                    "i1" => closed(Tokens::new(0, &["true", "false"]), Ending::WORD),
                    _ => closed(Tokens::new(First::NUMBER, &["-"]), Ending::NUMBER),
                };
                Spelling::new(AttrStyle::Untyped(ty), outline)
            }
            PropertyStyle::Dense(element) => Spelling::new(AttrStyle::DenseArray(element), brackets()),
            PropertyStyle::Each(&each) => {
                Spelling::new(AttrStyle::Each(leak(self.property_spelling(each, range).style)), brackets())
            }
            PropertyStyle::AtMostOne(&held, is_bare) => {
                let Spelling { style, outline, .. } = self.property_spelling(held, range);
                let some = if is_bare { outline } else { closed(Tokens::literal("some"), Ending::CLOSED) };
                let outline = some.or(closed(Tokens::literal("none"), Ending::WORD));
                Spelling::new(AttrStyle::AtMostOne(leak(style), is_bare), outline)
            }
        }
    }

    /// How a printed value of an enum may begin. `quotes_flags` says whether some sets of flags are strings.
    fn enum_tokens(&mut self, cases: &'static Enum, quotes_flags: bool) -> Tokens {
        let mut tokens = self.enums.entry(cases).or_insert_with(|| Tokens::of_enum(cases)).clone();
        tokens.classes |= if quotes_flags && cases.flags.is_some() { First::STRING } else { 0 };
        tokens
    }

    fn enum_parameter(&mut self, cases: &'static Enum, range: &Range<usize>) -> Outline {
        let Some(flags) = &cases.flags else {
            return Outline::closed(self.enum_tokens(cases, false), Ending::WORD, range);
        };
        // No flag at all is an empty string, unless it has a keyword.
        let first = self.enum_tokens(cases, cases.cases.iter().all(|case| case.value != 0));
        Outline::closed(first, Ending::WORD, range).continued(
            flags.separator.trim(),
            self.enum_tokens(cases, false),
            range,
        )
    }

    pub(super) fn type_spelling(&mut self, view: View, pred: &Pred, qualified: bool, range: &Range<usize>) -> Spelling {
        if !qualified && let Some(spelling) = self.stripped(view, range) {
            return spelling;
        }
        let ending = if may_be_dialect_type(pred) { Ending::DIALECT } else { Ending::WORD };
        Spelling { sought: Tokens::any_type(), ..Spelling::plain(Tokens::of_type(pred), ending, range) }
    }

    /// The spelling of a parameter; for a list, one that is not empty.
    pub(super) fn param_spelling(
        &mut self,
        kind: &ParamKind,
        repr: &ParamRepr,
        qualified: bool,
        range: &Range<usize>,
    ) -> Spelling {
        let view = match repr {
            ParamRepr::Type(view) | ParamRepr::Attr(view) => *view,
            _ => View::Any,
        };
        match kind {
            ParamKind::Bool => Spelling::plain(Tokens::new(0, &["true", "false"]), Ending::WORD, range),
            ParamKind::Int { signed, .. } => {
                Spelling::plain(Tokens::new(First::NUMBER, if *signed { &["-"] } else { &[] }), Ending::NUMBER, range)
            }
            ParamKind::Float { .. } => Spelling::plain(Tokens::new(First::NUMBER, &["-"]), Ending::WORD, range),
            ParamKind::Str => Spelling::plain(Tokens::class(First::STRING), Ending::CLOSED, range),
            ParamKind::Enum(cases) => Spelling::of_enum(AttrStyle::Full, self.enum_parameter(cases, range)),
            ParamKind::Type(constraint) => self.type_spelling(view, constraint.pred, qualified, range),
            ParamKind::Attr(constraint) => match if qualified { None } else { self.stripped(view, range) } {
                Some(spelling) => spelling,
                None => attr_with_type(constraint.pred, view, range),
            },
            ParamKind::List(element) => {
                let repr = if let ParamRepr::List(repr) = repr { repr } else { repr };
                let mut spelling = self.param_spelling(element, repr, qualified, range);
                if matches!(element, ParamKind::List(_)) {
                    spelling = Spelling {
                        style: spelling.style,
                        is_ambiguous: spelling.is_ambiguous,
                        ..Spelling::plain(Tokens::literal("["), Ending::CLOSED, range)
                    };
                }
                Spelling { outline: spelling.outline.list(range), ..spelling }
            }
        }
    }

    /// The spelling without a prefix, for what has one.
    fn stripped(&mut self, view: View, range: &Range<usize>) -> Option<Spelling> {
        let id = match view {
            View::Def(id) => id,
            View::Builtin(name) => {
                let style = AttrStyle::DenseArray(dense_array_element(name)?);
                let outline = Outline::closed(Tokens::literal("["), Ending::CLOSED, range);
                return Some(Spelling::new(style, outline));
            }
            View::Any | View::Interface(_) => return None,
        };
        let def = &self.model[id];
        let sigil = if def.kind == DefKind::Type { First::BANG } else { First::HASH };
        let (body, is_ambiguous) = self.def_outline(id)?;
        let body = body.placed_at(range);
        // The parser takes a leading `!` or `#` for the prefixed form, so a body that begins with one keeps its prefix.
        if body.first().classes & sigil != 0 {
            return None;
        }
        // The prefix stays if nothing would be left, or if there is a type to write after it.
        let is_typed = def.has_self_type || def.type_param.is_some();
        let may_lack_body = body.may_be_empty || body.first().classes & First::UNKNOWN != 0;
        let mut outline = match body.may_be_empty || is_typed {
            true => body.non_empty().or(Outline::closed(Tokens::class(sigil), Ending::DIALECT, range)),
            false => body,
        };
        if is_typed && may_lack_body {
            outline = outline.consuming(Tokens::literal(":"), Reason::Typed, range);
        }
        let mut sought = outline.first();
        if sought.classes & First::UNKNOWN != 0 {
            sought.classes &= !First::UNKNOWN;
            sought.extend(&Tokens::literal("<"));
        }
        sought.classes |= sigil;
        Some(Spelling { style: AttrStyle::Stripped(def.name), outline, sought, is_ambiguous })
    }

    /// What follows the mnemonic of a type or attribute, if it has syntax of its own, and whether that is ambiguous.
    fn def_outline(&mut self, id: DefId) -> Option<(Outline, bool)> {
        let def = &self.model[id];
        let unknown = |is_ambiguous| (Outline::unknown(&(0..0)), is_ambiguous);
        def.mnemonic?;
        let Some(text) = def.members.assembly_format else {
            return def.members.has_custom_assembly_format.map(|_| unknown(false));
        };
        if let Some(known) = self.outlines.get(&id) {
            return Some(known.clone());
        }
        if self.depth == limits::SYNTAX_DEPTH || def.item.is_broken {
            return Some(unknown(true));
        }
        // This placeholder ends the recursion if the format embeds itself.
        self.outlines.insert(id, unknown(true));
        self.depth += 1;
        // The mistakes of the embedded format are reported when its own def is lowered.
        let mut report = Report::new(text, self.sources);
        let nodes = syntax::parse(&mut report);
        let outline = nodes.map(|nodes| def::lower(self, id, &nodes, &mut Hooks::default(), &mut report).1);
        self.depth -= 1;
        let known = outline.filter(|_| !report.has_errors()).map_or(unknown(false), |it| (it, report.is_ambiguous));
        self.outlines.insert(id, known.clone());
        Some(known)
    }
}

fn full_attr(pred: &Pred, range: &Range<usize>) -> Spelling {
    let first = Tokens::of_attr(pred);
    let mut sought = first.clone();
    // As in MLIR, the parser does not take a `#alias` for the start of an optional string, array or symbol.
    let plain_kinds = [AttrKind::String, AttrKind::Array, AttrKind::FlatSymbolRef, AttrKind::SymbolRef];
    if !plain_kinds.iter().any(|&kind| may_be_attr(pred, kind)) {
        sought.classes |= First::HASH;
    }
    let ending = match first.classes {
        classes if classes & (First::HASH | First::BANG) != 0 => Ending::DIALECT,
        classes if classes & (First::NUMBER | First::SYMBOL) != 0 || first.has_keyword() => Ending::WORD,
        _ => Ending::CLOSED,
    };
    let may_be_symbol = first.classes & First::SYMBOL != 0;
    let outline = Outline::closed(first, ending, range);
    Spelling {
        style: AttrStyle::Full,
        outline: if may_be_symbol { outline.ending_with_symbol() } else { outline },
        sought,
        is_ambiguous: false,
    }
}

/// The spelling of an attribute with its type. After a string or a dialect's attribute the parser consumes any `:
/// type`, even one that belongs to the next element. Numbers are safe, as they always print their own type.
fn attr_with_type(pred: &Pred, view: View, range: &Range<usize>) -> Spelling {
    let mut spelling = full_attr(pred, range);
    if !matches!(view, View::Interface(_))
        && [AttrKind::String, AttrKind::Opaque].iter().any(|&kind| may_be_attr(pred, kind))
    {
        spelling.outline = spelling.outline.consuming(Tokens::literal(":"), Reason::Typed, range);
    }
    spelling
}

/// The element type of a dense array, given MLIR's name for its class.
pub(super) fn dense_array_element(class: &str) -> Option<&'static str> {
    Some(match class.strip_prefix("Dense")?.strip_suffix("ArrayAttr")? {
        "Bool" => "i1",
        "I8" => "i8",
        "I16" => "i16",
        "I32" => "i32",
        "I64" => "i64",
        "F32" => "f32",
        "F64" => "f64",
        _ => return None,
    })
}
