//! What the functions and methods of MLIR's core mean, on the recogniser's terms.

use heck::ToSnakeCase;

use super::classes::{Class, VALUE_SEMANTICS, float_type};
use super::cpp::{self, Expr};
use super::literal::{Number, scalar, wrapped};
use super::recognise::{Recogniser, core_name, element_at};
use super::sizes;
use super::term::{Measure, Place, Root, Step, Term, all, any};
use crate::base::leak::leak_str;
use crate::model::{Def, DefId, ParamRepr, Scalar, Subject, View};
use crate::schema::{Arity, Bounds, Part, Pred, Signedness, Transform, TypeKind};
use crate::tablegen::{DagArg, Record};

const INTEGER: Pred = Pred::Type(TypeKind::Integer);
const SIGNLESS: Pred = Pred::All(&[INTEGER, Pred::Signedness(Signedness::Signless)]);
const INDEX: Pred = Pred::Is("index");
const FLOAT: Pred = Pred::Type(TypeKind::Float);

/// The methods of `ShapedType`. Any other method of a type that has this interface is that type's own.
const SHAPED_METHODS: [&str; 10] = [
    "getElementType",
    "getElementTypeBitWidth",
    "getShape",
    "getDimSize",
    "getRank",
    "getNumElements",
    "hasRank",
    "hasStaticShape",
    "clone",
    "cloneWith",
];

impl Recogniser<'_> {
    pub(super) fn function(&self, path: &str, templates: &[String], arguments: &[Term]) -> Option<Term> {
        if let [Term::Place(place) | Term::Behind(place)] = arguments
            && let Some(pred) = self.model.meaning(path, false, place.subject)
        {
            return Some(Term::Test(place.satisfies(pred)));
        }
        let (class, name) = path.rsplit_once("::").unwrap_or(("", path));
        let blocks = |place: &Place, min: i128, max: i128| {
            let bounds = Bounds { min: min.try_into().ok()?, max: max.try_into().ok()? };
            (place.subject == Subject::Region).then(|| Term::Test(place.satisfies(Pred::Blocks(bounds))))
        };
        let name = match path.strip_prefix("mlir::").unwrap_or(path) {
            _ if name == "get" => name,
            "VectorType::Builder" => "VectorType",
            "memref::getTensorTypeFromMemRefType" => name,
            _ => core_name(path).unwrap_or(""),
        };
        match (name, arguments) {
            ("isa" | "isa_and_nonnull" | "isa_and_present", [object]) => {
                self.method(object.clone(), "isa", templates, &[])
            }
            ("cast" | "dyn_cast", [object]) => self.method(object.clone(), name, templates, &[]),
            ("static_cast", [only]) => converted(only, templates.first()?),
            ("ArrayRef" | "Type" | "VectorType", [only]) => Some(only.clone()),
            ("Builder" | "OpBuilder", [_]) => Some(Term::Builder),
            ("APInt", &[Term::Int(width @ 1..=64), Term::Int(value), ..]) => {
                Some(Term::Int(wrapped(value, width as u32, true)))
            }
            // Zero is the same at every width.
            ("APInt", [_, Term::Int(0), ..]) => Some(Term::Int(0)),
            (_, [only]) if scalar(name).is_some() => converted(only, name),
            ("get", _) => self.constructed(class, arguments),
            ("getElementTypeOrSelf", [of]) => Some(type_of(of)?.transformed(Transform::ElementOrSelf)),
            ("getI1SameShape", [of]) => Some(type_of(of)?.transformed(Transform::WithElement("i1"))),
            ("getTensorTypeFromMemRefType", [of]) => Some(type_of(of)?.transformed(Transform::TensorOfMemRef)),
            // A tuple is a range too, but of its members.
            ("equal", [from @ Term::Place(a), to @ Term::Place(b)]) if self.is_list(a) && self.is_list(b) => {
                self.derived(from, to).map(Term::Test)
            }
            ("is_contained", [list, item]) => self.contained(list, item),
            ("is_sorted", [Term::Numbers(place)]) => Some(Term::Test(place.satisfies(Pred::Sorted(false)))),
            ("isPowerOf2_64", [number]) => self.method(number.clone(), "isPowerOf2", &[], &[]),
            ("isDynamic", [size]) => self.binary("==", size.clone(), Term::Int(i64::MIN.into())),
            ("hasNItems", [Term::Place(place), Term::Int(count)]) => blocks(place, *count, *count),
            ("hasNItemsOrMore", [Term::Place(place), Term::Int(count)]) => blocks(place, *count, i64::MAX.into()),
            ("hasNItemsOrLess", [Term::Place(place), Term::Int(count)]) => blocks(place, i64::MIN.into(), *count),
            _ if class.is_empty() && self.op.is_some() => self.op_method(name, arguments),
            _ => None,
        }
    }

    pub(super) fn method(&self, object: Term, name: &str, templates: &[String], arguments: &[Term]) -> Option<Term> {
        let holds = |place: &Place, pred| Some(Term::Test(place.satisfies(pred)));
        match (object, name, arguments) {
            (_, "getContext", []) => Some(Term::Context),
            (Term::Op, ..) => self.op_method(name, arguments),
            (part @ (Term::Part(_) | Term::Held(_)), "getType" | "getTypes", []) => type_of(&part).map(Term::Place),
            (Term::Place(place), "isa", []) => {
                let class = |path: &String| self.class(path, place.subject);
                holds(&place, any(templates.iter().map(|it| class(it).map_or(Pred::Unknown, |it| it.pred(self.model)))))
            }
            (Term::Place(place), "cast", []) => self.cast(place, templates.first()?),
            (Term::Place(place), "dyn_cast", []) => {
                let test = place.satisfies(self.class(templates.first()?, place.subject)?.pred(self.model));
                Some(Term::Maybe(test, Box::new(self.cast(place, templates.first()?).unwrap_or(Term::Unknown))))
            }
            (Term::Place(place), "hasTrait", []) => match templates.first()?.rsplit("::").next()? {
                "ValueSemantics" => holds(&place, VALUE_SEMANTICS),
                _ => holds(&place, self.class(templates.first()?, place.subject)?.pred(self.model)),
            },
            (Term::Place(place), "getTypes", []) if self.is_list(&place) => Some(Term::Place(place)),
            (Term::Place(place @ Place { view: View::Def(def), .. }), ..) => {
                let is_shaped = self.model[def].traits.iter().any(|it| it.name == "ShapedType");
                let is_of_interface = is_shaped && SHAPED_METHODS.contains(&name);
                let shaped = is_of_interface.then(|| type_method(place.clone(), name, arguments)).flatten();
                shaped.or_else(|| self.parameter(place, def, name).filter(|_| arguments.is_empty()))
            }
            (Term::Place(place), ..) => match place.subject {
                Subject::Type => type_method(place, name, arguments),
                Subject::Attr => attr_method(place, name, arguments),
                _ if name == "empty" => holds(&place, Pred::Blocks(Bounds::exactly(0))),
                _ if name == "hasOneBlock" => holds(&place, Pred::Blocks(Bounds::exactly(1))),
                _ => None,
            },
            (Term::Shape(place), "size", []) => Some(Term::Measure(place, Measure::Rank)),
            (Term::Shape(place), "drop_front", []) => match sizes::method(&place, "dropDim", &[Term::Int(0)])? {
                Term::Place(rest) => Some(Term::Shape(rest)),
                _ => None,
            },
            (Term::Shape(place), "front", []) => Some(Term::Measure(place, Measure::Dim(0))),
            (Term::Shape(place), "back", []) => Some(Term::Measure(place, Measure::Dim(-1))),
            (Term::Shape(place), "empty", []) => holds(&place, Pred::Rank(Bounds::exactly(0))),
            (Term::Numbers(place), ..) => attr_method(place, name, arguments),
            (Term::Measure(place, Measure::Value), "isPowerOf2", []) => holds(&place, Pred::PowerOfTwo),
            (number @ Term::Measure(_, Measure::Value), ..) => self.number_method(number, name, arguments),
            (Term::Builder, ..) => self.builder_method(name, templates, arguments),
            _ => None,
        }
    }

    /// What is at `place`, seen as an instance of the class at `path`.
    pub(super) fn cast(&self, place: Place, path: &str) -> Option<Term> {
        match self.class(path, place.subject)? {
            Class::Interface(_) | Class::Ported(_) => Some(Term::Behind(place)),
            Class::Kind(..) if path.contains("Like") => Some(Term::Behind(place)),
            class => Some(Term::Place(Place { view: class.view(), ..place })),
        }
    }

    /// A method of `APInt`.
    fn number_method(&self, number: Term, name: &str, arguments: &[Term]) -> Option<Term> {
        let (operator, operand) = match (name, arguments) {
            ("getSExtValue", []) => return Some(number),
            ("isStrictlyPositive", []) => (">", &Term::Int(0)),
            ("isNegative", []) => ("<", &Term::Int(0)),
            ("isNonNegative", []) => (">=", &Term::Int(0)),
            ("isZero", []) => ("==", &Term::Int(0)),
            ("eq", [other]) => ("==", other),
            ("slt", [other]) => ("<", other),
            ("sle", [other]) => ("<=", other),
            ("sgt", [other]) => (">", other),
            ("sge", [other]) => (">=", other),
            _ => return None,
        };
        self.binary(operator, number, operand.clone())
    }

    /// A method of the op, or one of the accessors that ODS generates for it.
    fn op_method(&self, name: &str, arguments: &[Term]) -> Option<Term> {
        let op = self.op?;
        let (groups, part): (_, fn(u16) -> Part) =
            if name.contains("Operand") { (&op.operands, Part::Operand) } else { (&op.results, Part::Result) };
        let singles = groups.iter().take_while(|it| it.arity == Arity::Single).count();
        match (name, arguments) {
            ("getOperand" | "getResult", &[Term::Int(index)]) => {
                u16::try_from(index).ok().filter(|&it| usize::from(it) < singles).map(|it| Term::Part(part(it)))
            }
            ("getNumOperands" | "getNumResults", []) => Some(Term::AtLeast(singles as i128)),
            ("getContext", []) => Some(Term::Context),
            (_, []) => {
                let wanted = name.strip_prefix("get")?.to_snake_case();
                op.parts().find(|&it| op.group(it).is_some() && op.part_name(it).rust_name() == wanted).map(Term::Part)
            }
            _ => None,
        }
    }

    /// The accessor of a parameter of a `TypeDef` or an `AttrDef`.
    fn parameter(&self, place: Place, def: DefId, accessor: &str) -> Option<Term> {
        let wanted = accessor.strip_prefix("get")?.to_snake_case();
        let def = &self.model[def];
        if def.is_verbatim {
            let params = def.item.record.dag("parameters")?.args();
            let mut types = params.filter(|it| {
                let class = it.value.as_str().or_else(|| it.value.as_def()?.string("cppType"));
                class.is_some_and(|class| class.trim_end_matches('>').ends_with("Type"))
            });
            let only = types.next().filter(|_| types.next().is_none())?;
            let is_one = only.value.as_str().is_none_or(|class| !class.contains('<'))
                && only.value.as_def().is_none_or(|it| it.is_a("TypeConstraint"));
            return (is_one && only.name?.to_snake_case() == wanted).then(|| place.transformed(Transform::Bracketed));
        }
        let param = def.params.iter().find(|it| it.name.rust_name() == wanted && !it.optional)?;
        let step = Step::Transform(Transform::Param(leak_str(param.name.text)));
        match param.repr {
            ParamRepr::Type(_) => Some(Term::Place(place.then(step, Subject::Type))),
            ParamRepr::Attr(_) => Some(Term::Place(place.then(step, Subject::Attr))),
            ParamRepr::Str => Some(Term::Text(place.then(step, Subject::Attr))),
            ParamRepr::Scalar(Scalar::Int { .. }) => {
                Some(Term::Measure(place.then(step, Subject::Attr), Measure::Value))
            }
            _ => None,
        }
    }

    /// A method of `Builder` that gives a type.
    fn builder_method(&self, name: &str, templates: &[String], arguments: &[Term]) -> Option<Term> {
        match (name.strip_prefix("get")?, arguments) {
            ("Type", _) => self.constructed(templates.first()?, arguments),
            ("IntegerType", [Term::Int(width), Term::Int(is_signed)]) => {
                Some(Term::Type(format!("{}i{width}", if *is_signed == 0 { 'u' } else { 's' })))
            }
            (class, [])
                if let Some(width) = class.strip_prefix('I').and_then(|it| it.strip_suffix("Type"))
                    && width.parse::<u32>().is_ok() =>
            {
                Some(Term::Type(format!("i{width}")))
            }
            (class, _) => self.constructed(&format!("mlir::{class}"), arguments),
        }
    }

    /// `Class::get(arguments)`, where the first argument may be the context.
    fn constructed(&self, class: &str, arguments: &[Term]) -> Option<Term> {
        let arguments = arguments.strip_prefix(&[Term::Context]).unwrap_or(arguments);
        let text = match (self.class(class, Subject::Type)?, arguments) {
            (Class::Kind(Pred::Is(text), _) | Class::Ported(Pred::Is(text)), []) => text.to_owned(),
            (Class::Kind(_, View::Builtin(kind)), _) => match (kind, arguments) {
                ("IntegerType", [Term::Int(width)]) => format!("i{width}"),
                ("IntegerType", [width]) => return sizes::integer(width),
                ("ComplexType", [Term::Type(element)]) => format!("complex<{element}>"),
                ("ComplexType", [Term::Place(element)]) => {
                    return Some(element.clone().transformed(Transform::Complex));
                }
                ("VectorType", [Term::List(sizes), Term::Type(element)]) if let Some(shape) = shape(sizes) => {
                    format!("vector<{shape}{element}>")
                }
                ("VectorType", [shape, element]) => return sizes::vector(shape, element, &[]),
                ("VectorType", [shape, element, Term::List(scalable)]) => {
                    return sizes::vector(shape, element, scalable);
                }
                ("RankedTensorType", [Term::List(sizes), Term::Type(element)]) => {
                    format!("tensor<{}{element}>", shape(sizes)?)
                }
                _ => return None,
            },
            (Class::Def(id), _) => {
                let def = Some(&self.model[id]).filter(|def| def.mnemonic.is_some() && !def.is_verbatim)?;
                def.item
                    .record
                    .list("builders")
                    .all(|it| it.as_def().is_some_and(|it| passes_on(def, it, arguments.len())))
                    .then_some(())?;
                let literals =
                    def.members.assembly_format.map(|it| it.text.split('`').skip(1).step_by(2).collect::<String>());
                let is_bracketed = def.params.len() == 1 && literals.as_deref() == Some("<>");
                match arguments {
                    [] if def.params.iter().all(|it| it.optional || it.default.is_some()) => format!("!{}", def.name),
                    [Term::Str(text)] if is_bracketed => format!("!{}<{text}>", def.name),
                    [Term::Int(value)] if is_bracketed => format!("!{}<{value}>", def.name),
                    [Term::Type(held)] if is_bracketed => format!("!{}<{held}>", def.name),
                    [Term::Place(held)] if matches!(&def.params[..], [only] if matches!(only.repr, ParamRepr::Type(_))) =>
                    {
                        return Some(held.clone().transformed(Transform::Holder(def.name)));
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(Term::Type(text))
    }
}

/// Whether a call of `builder` with `count` arguments passes them unchanged as the parameters of `def`.
fn passes_on(def: &Def, builder: Record, count: usize) -> bool {
    let params: Vec<DagArg> = builder.dag("dagParams").into_iter().flat_map(|it| it.args()).collect();
    let default =
        |param: &DagArg<'_>| Some(param.value.as_def()?.string("defaultValue")?.to_owned()).filter(|it| !it.is_empty());
    if count > params.len() || params[count..].iter().any(|it| default(it).is_none()) {
        return true;
    }
    let body = cpp::parse_body(&format!("{{{}}}", builder.string("body").unwrap_or("")));
    let Expr::Call(_, passed) = body else { return false };
    let own_defaults = def.params.iter().map(|it| it.default.map(|default| default.0.to_owned()));
    passed.iter().skip(1).cloned().eq(params.iter().map(|it| Expr::Name(it.name.unwrap_or("").to_owned(), Vec::new())))
        && params.iter().map(default).zip(own_defaults).skip(count).all(|(given, own)| given == own)
}

/// `term` as a value of `class`, if that is the same number or the conversion can be worked out.
fn converted(term: &Term, class: &str) -> Option<Term> {
    let Some(to) = scalar(class) else {
        let is_number = matches!(term, Term::Int(_) | Term::Measure(..) | Term::Size(..));
        return (!is_number || core_name(class.trim_start_matches("::")) == Some("APInt")).then(|| term.clone());
    };
    let is_kept = match (term, to) {
        (Term::Maybe(..) | Term::Test(_) | Term::Part(_), Scalar::Bool) => {
            return Some(Term::Test(term.clone().test()));
        }
        (&Term::Int(value), _) => return Number::Int(value, to).converted(to)?.integer().map(Term::Int),
        (Term::Measure(_, Measure::Width | Measure::Rank | Measure::Len), Scalar::Int { bits, .. }) => bits >= 32,
        (Term::Measure(_, Measure::ElementCount), Scalar::Int { bits, .. }) => bits == 64,
        (Term::Measure(place, Measure::Value), _) if let Some(from) = place.number_type() => match (from, to) {
            (Scalar::Int { bits: from, .. }, Scalar::Int { bits, signed: true }) => from <= bits,
            (Scalar::Float { bits: from }, Scalar::Float { bits }) => from <= bits,
            _ => from == to,
        },
        (Term::Measure(..) | Term::Size(..), _) => to == Scalar::Int { bits: 64, signed: true },
        _ => false,
    };
    is_kept.then(|| term.clone())
}

fn shape(sizes: &[Term]) -> Option<String> {
    sizes.iter().map(|size| if let Term::Int(size @ 0..) = size { Some(format!("{size}x")) } else { None }).collect()
}

/// A type, or the type of a value or of an attribute.
fn type_of(term: &Term) -> Option<Place> {
    match term {
        Term::Part(part) | Term::Held(part) => Some(Place::new(Root::Part(*part), Subject::Type)),
        Term::Place(place) if place.subject == Subject::Attr => Some(place.clone().then(Step::AttrType, Subject::Type)),
        Term::Place(place) => Some(place.clone()),
        _ => None,
    }
}

fn type_method(place: Place, name: &str, arguments: &[Term]) -> Option<Term> {
    let of_width = |prefix: &str, width: &i128| Pred::Is(leak_str(&format!("{prefix}{width}")));
    let pred = match (name, arguments) {
        ("getElementType", []) => return Some(place.transformed(Transform::Element)),
        ("clone" | "setElementType", [Term::Type(element)]) => {
            return Some(place.transformed(Transform::WithElement(leak_str(element))));
        }
        ("cloneWith", [Term::List(none), element]) if none.is_empty() => {
            return type_method(place, "clone", std::slice::from_ref(element));
        }
        ("getTypes", []) if place.view == View::Builtin("TupleType") => return Some(Term::Members(place)),
        ("getShape", []) => return Some(Term::Shape(place)),
        ("getDimSize", [index]) => return element_at(Term::Shape(place), index.clone()),
        ("getRank", []) => return Some(Term::Measure(place, Measure::Rank)),
        ("getNumElements", []) => return Some(Term::Measure(place, Measure::ElementCount)),
        ("getWidth" | "getIntOrFloatBitWidth", []) => return Some(Term::Measure(place, Measure::Width)),
        ("getElementTypeBitWidth", []) => {
            let element = place.then(Step::Transform(Transform::Element), Subject::Type);
            return Some(Term::Measure(element, Measure::Width));
        }
        ("isInteger", []) => INTEGER,
        ("isInteger", [Term::Int(width)]) => all([INTEGER, Measure::Width.within(*width, *width)]),
        ("isFloat", []) => FLOAT,
        ("isFloat", [Term::Int(width)]) => all([FLOAT, Measure::Width.within(*width, *width)]),
        ("isSignlessInteger" | "isSignless", []) => SIGNLESS,
        ("isSignedInteger" | "isSigned", []) => Pred::All(&[INTEGER, Pred::Signedness(Signedness::Signed)]),
        ("isUnsignedInteger" | "isUnsigned", []) => Pred::All(&[INTEGER, Pred::Signedness(Signedness::Unsigned)]),
        ("isSignlessInteger", [Term::Int(width)]) => of_width("i", width),
        ("isSignedInteger", [Term::Int(width)]) => of_width("si", width),
        ("isUnsignedInteger", [Term::Int(width)]) => of_width("ui", width),
        ("isIndex", []) => INDEX,
        ("isIntOrIndex", []) => Pred::Any(&[INTEGER, INDEX]),
        ("isIntOrFloat", []) => Pred::Any(&[INTEGER, FLOAT]),
        ("isIntOrIndexOrFloat", []) => Pred::Any(&[INTEGER, INDEX, FLOAT]),
        ("isSignlessIntOrIndex", []) => Pred::Any(&[SIGNLESS, INDEX]),
        ("isSignlessIntOrFloat", []) => Pred::Any(&[SIGNLESS, FLOAT]),
        ("isSignlessIntOrIndexOrFloat", []) => Pred::Any(&[SIGNLESS, INDEX, FLOAT]),
        ("hasRank", []) => Measure::Rank.within(0, i128::MAX),
        ("hasStaticShape", []) => Pred::StaticShape,
        ("isScalable", []) => Pred::Scalable,
        ("allDimsScalable", []) => Pred::AllScalable,
        ("isStrided", []) => Pred::Strided,
        (_, []) => Pred::Is(leak_str(&float_type(&format!("{}Type", name.strip_prefix("is")?))?)),
        _ => return sizes::method(&place, name, arguments),
    };
    Some(Term::Test(place.satisfies(pred)))
}

fn attr_method(place: Place, name: &str, arguments: &[Term]) -> Option<Term> {
    let is = |class| place.view == View::Builtin(class);
    let is_list = matches!(place.view, View::Builtin(class) if class.ends_with("ArrayAttr") || class == "StringAttr");
    Some(match (name, arguments) {
        ("getType", []) => Term::Place(place.then(Step::AttrType, Subject::Type)),
        ("getValue", []) if is("TypeAttr") => Term::Place(place.then(Step::HeldType, Subject::Type)),
        ("getValue", []) if is("ArrayAttr") || is("StringAttr") => Term::Place(place),
        ("getValue" | "getInt" | "getSInt", []) if is("IntegerAttr") => Term::Measure(place, Measure::Value),
        ("asArrayRef", []) if place.number_type().is_some() => Term::Numbers(place),
        ("size" | "getSize", []) if is_list => Term::Measure(place, Measure::Len),
        ("empty", []) if is_list => Term::Test(place.satisfies(Pred::Len(Bounds::exactly(0)))),
        _ => return None,
    })
}
