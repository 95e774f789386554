//! The prelude's predicates in a foreign spec, where they are mixed with C++.

use std::collections::HashSet;

use super::super::Reader;
use super::super::op_pred::OwningTrait;
use super::super::traits::Listed;
use crate::base::leak::leak_slice;
use crate::base::source::Span;
use crate::foreign::{self, Class};
use crate::model::{DataTest, DefId, Op, Subject};
use crate::schema::{Arity, Aspect, OpPred, Pred};
use crate::tablegen::Record;

impl<'a> Reader<'a, '_> {
    /// The leaves that name a class or a value, since C++ decides what those stand for.
    pub(in super::super) fn foreign_leaf(
        &mut self,
        record: Record<'a>,
        test: &str,
        subject: Subject,
        span: Span,
        depth: usize,
    ) -> Option<Pred> {
        self.model.foreign.as_ref()?;
        let (model, name) = (&self.model, record.string("text").unwrap_or(""));
        let class = match test {
            "View" | "Interface" => Class::named(model, name, subject),
            "Definition" => {
                let mut defs = model.defs.iter().map(|def| def.item.record);
                let is_meant =
                    |it: Record| it.string("cppClassName") == Some(name) && it.def("dialect") == record.def("dialect");
                defs.position(is_meant).map(|index| Class::Def(DefId(index)))
            }
            "Listed" => {
                let is_listed = model.defs.iter().any(|def| def.traits.iter().any(|it| it.name == name));
                return Some(if is_listed { Pred::Interface(self.pool.text(name)) } else { Pred::Any(&[]) });
            }
            // The value may be one that only C++ can compute.
            "Constant" => {
                return Some(self.attempt(|it| it.constant_pred(record, span, depth)).unwrap_or(Pred::Unknown));
            }
            "Untestable" => None,
            _ => return None,
        };
        Some(class.map_or(Pred::Unknown, |class| class.pred(model)))
    }

    /// Reads the leaves of `pred` that are data, for the recogniser to find where [`foreign::condition`] names them.
    pub(in super::super) fn share_data(
        &mut self,
        pred: Record<'a>,
        of: Option<(&Op<'a>, Listed<'a>)>,
        span: Span,
        depth: usize,
    ) {
        let (mut pending, mut seen) = (vec![pred], HashSet::new());
        while let Some(record) = pending.pop() {
            for value in record.list("children") {
                let Some(child) = value.as_def().filter(|&it| seen.insert(it)) else { continue };
                if child.is_a("TestPred") && !child.is_a("PartsPred") {
                    // What the leaf is applied to is only known once the C++ around it is read.
                    let mut read =
                        |subject| *self.attempt(|it| it.pred(value, subject, span, depth)).unwrap_or(&Pred::Unknown);
                    let test = DataTest::Of { ty: read(Subject::Type), attr: read(Subject::Attr) };
                    self.keep_data(child, test);
                }
                pending.push(child);
            }
            if let Some((op, listed)) = of.filter(|_| record.is_a("PartsPred") && record.string("comparator").is_none())
            {
                let mut holder = OwningTrait { op, listed_as: listed.listed_as, span, size: 0 };
                let read = self.attempt(|reader| reader.new_op_pred(&mut holder, record, span, depth));
                self.keep_data(record, DataTest::OfOp(read.flatten().map_or(OpPred::Unknown, |it| as_in_cpp(op, it))));
            }
        }
    }

    fn keep_data(&mut self, leaf: Record, test: DataTest) {
        if let Some(foreign) = &mut self.model.foreign {
            foreign.data.insert(leaf.name().to_owned(), test);
        }
    }

    /// The type that a `builderCall` builds. The prelude's are MLIR text, and the spec may paste them into its C++.
    pub(in super::super) fn foreign_built_type(&mut self, call: &str) -> Option<&'static str> {
        let is_text = !call.contains(['$', ':', '(']) && crate::literal::parse_type(call).is_ok();
        let text = if is_text { call.to_owned() } else { foreign::built_type(&self.model, call)? };
        Some(self.pool.text(&text))
    }
}

/// C++ compares the types of variadic parts as lists, where a native `AllTypesMatch` asks for one type throughout.
fn as_in_cpp(op: &Op, relation: OpPred) -> OpPred {
    let is_list = |&part: &_| op.group(part).is_some_and(|it| !matches!(it.arity, Arity::Single | Arity::Optional));
    match relation {
        OpPred::Same(Aspect::Type, parts) if parts.iter().any(is_list) => {
            let neighbours = parts.iter().zip(parts.iter().cycle().skip(1));
            OpPred::All(leak_slice(neighbours.map(|(&a, &b)| OpPred::SameTypeLists(a, b))))
        }
        _ => relation,
    }
}
