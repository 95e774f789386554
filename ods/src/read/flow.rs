//! Reads the traits that declare control flow, loops, calls and sizes.

use super::Reader;
use super::traits::{Listed, trait_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::{leak, leak_slice};
use crate::model::{AttrRepr, Op, Text, View};
use crate::schema::{Arity, CompositeKind, Counting, Flow, Limit, Part, RegionFlow, Rule, Target};
use crate::tablegen::Record;

/// The value of `Exit` in the prelude.
const EXIT: &str = "the exit";

/// A place where control goes, as one step names it.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    name: Text<'a>,
    target: Target,
    /// The group of arguments or results that receives values there.
    receiver: Option<u16>,
}

impl<'a> Reader<'a, '_> {
    /// The rule of a `DeclaredTrait`; none after an error.
    pub(super) fn declared_rule(&mut self, op: &Op<'a>, listed: Listed<'a>) -> Option<Rule> {
        let record = listed.record;
        Some(match trait_name(record) {
            "ControlFlow" => Rule::Flow(leak(self.flow(op, listed)?)),
            "CountingLoop" => Rule::Counts(leak(self.counting(op, listed)?)),
            "HandsOn" => {
                Rule::HandsOn(self.operand_in(op, listed, record, "operand"), self.condition(op, listed, record))
            }
            "CallsFunction" => Rule::Calls(self.op_named(op, self.text(record, "function")?)?),
            "SizedBy" => Rule::SizedBy(self.operand_in(op, listed, record, "operand")?),
            "SizedLike" => Rule::SizedLike(self.operand_in(op, listed, record, "operand")?),
            name => {
                let message = format!("opsmith does not know the trait `{name}`");
                self.error(Diagnostic::new(Code::UnknownTrait, listed.span, message));
                return None;
            }
        })
    }

    /// The operand group that `field` names, unless that is empty.
    fn operand_in(&mut self, op: &Op<'a>, listed: Listed<'a>, record: Record<'a>, field: &str) -> Option<u16> {
        let operands = op.operands.iter().map(|it| it.name.text).zip(0..).collect();
        self.named(op, listed.listed_as, self.code(record, field)?, "operand", operands)
    }

    fn condition(&mut self, op: &Op<'a>, listed: Listed<'a>, record: Record<'a>) -> Option<u16> {
        let truths =
            op.operands.iter().zip(0..).filter(|(it, _)| it.arity == Arity::Single && it.buildable == Some("i1"));
        let truths = truths.map(|(it, index)| (it.name.text, index)).collect();
        self.named(op, listed.listed_as, self.code(record, "choice")?, "`I1` operand", truths)
    }

    fn arrivals(&mut self, op: &Op<'a>, listed: Listed<'a>, step: Record<'a>) -> Option<Vec<Arrival<'a>>> {
        let regions = op.regions.iter().zip(0..).map(|(it, index)| (it.name.text, (Target::Region(index), None)));
        let arguments =
            op.region_arguments().map(|(name, index, group)| (name.text, (Target::Region(index), Some(group))));
        let results = op.results.iter().zip(0..).map(|(it, group)| (it.name.text, (Target::Exit, Some(group))));
        let targets: Vec<_> = regions.chain(arguments).chain(results).chain([(EXIT, (Target::Exit, None))]).collect();
        let names = self.texts(step, "targets");
        let arrival = |name| {
            let noun = "region, region argument or result";
            let (target, receiver) = self.named(op, listed.listed_as, name, noun, targets.clone())?;
            Some(Arrival { name, target, receiver })
        };
        Vec::from_iter(names.into_iter().map(arrival)).into_iter().collect()
    }

    fn flow(&mut self, op: &Op<'a>, listed: Listed<'a>) -> Option<Flow> {
        let (mut start, mut next) = (None, vec![None; op.regions.len()]);
        for step in listed.record.list("steps").filter_map(|it| it.as_def()) {
            let arrivals = self.arrivals(op, listed, step)?;
            let regions = op.regions.iter().map(|it| it.name.text).zip(0..).collect();
            let (is_repeated, source) = match self.text(step, "source") {
                Some(source) => {
                    let region: usize = self.named(op, listed.listed_as, source, "region", regions)?;
                    (next[region].replace(arrivals).is_some(), format!("after `{}`", source.text))
                }
                None => (start.replace((step, arrivals)).is_some(), "at the start".to_owned()),
            };
            if is_repeated || step.list("targets").len() == 0 {
                let how = if is_repeated { "twice where control goes" } else { "that control goes nowhere" };
                return self.invalid_flow(
                    op,
                    listed,
                    None,
                    &format!("says {how} {source}"),
                    "list all targets in one step",
                );
            }
        }
        let Some((step, start)) = start else {
            return self.invalid_flow(
                op,
                listed,
                None,
                "has no `Start`",
                "say where control goes first, as in `Start<[\"body\"]>`",
            );
        };
        let (passed, condition) = (self.operand_in(op, listed, step, "operand"), self.condition(op, listed, step));
        if condition.is_some() && start.len() != 2 {
            return self.invalid_flow(
                op,
                listed,
                None,
                "has a condition, but not two targets for it",
                "list the one for true first",
            );
        }
        if let Some(odd) = start.iter().find(|it| it.receiver.is_some() != self.code(step, "operand").is_some()) {
            let (fault, help) = match odd.receiver {
                Some(_) => ("starts with no operand for this to receive", "name one, as in `Start<[...], \"inits\">`"),
                None => ("starts with an operand that nothing receives here", "name the arguments or results that do"),
            };
            return self.invalid_flow(op, listed, Some(odd.name), fault, help);
        }
        let all: Vec<Arrival> = start.iter().chain(next.iter().flatten().flatten()).copied().collect();
        let first_at = |target: Target| all.iter().find(|it| it.target == target);
        if let Some(odd) = all.iter().find(|it| first_at(it.target).is_some_and(|first| first.receiver != it.receiver))
        {
            let help = "the same arguments or results must receive the values, wherever control comes from";
            return self.invalid_flow(op, listed, Some(odd.name), "names one place in two ways", help);
        }
        for ((region, next), index) in op.regions.iter().zip(&next).zip(0..) {
            let (name, entry) = (region.name.text, first_at(Target::Region(index)));
            let (fault, help) = match (entry, next) {
                (Some(_), None) => (format!("never leaves `{name}`"), format!("add `After<\"{name}\", [...]>`")),
                (None, Some(_)) => (format!("never enters `{name}`"), "make it the target of a step".to_owned()),
                _ => continue,
            };
            return self.invalid_flow(op, listed, entry.map(|it| it.name), &fault, &help);
        }
        let targets = |arrivals: &[Arrival]| leak_slice(arrivals.iter().map(|it| it.target));
        let receiver = |target: Target| first_at(target).and_then(|it| it.receiver);
        let regions = next.iter().zip(0..).map(|(next, index)| RegionFlow {
            receiver: receiver(Target::Region(index)),
            next: targets(next.as_deref().unwrap_or_default()),
        });
        Some(Flow {
            start: targets(&start),
            condition,
            passed,
            results: receiver(Target::Exit),
            regions: leak_slice(regions),
        })
    }

    fn invalid_flow(
        &mut self,
        op: &Op<'a>,
        listed: Listed<'a>,
        name: Option<Text<'a>>,
        fault: &str,
        help: &str,
    ) -> Option<Flow> {
        let span = name.map(|it| it.span).filter(|&span| span != op.item.span).unwrap_or(listed.span);
        self.error(
            Diagnostic::new(Code::InvalidControlFlow, span, format!("the control flow of `{}` {fault}", op.name))
                .help(help),
        );
        None
    }

    fn counting(&mut self, op: &Op<'a>, listed: Listed<'a>) -> Option<Counting> {
        let (record, word) = (listed.record, listed.listed_as);
        let arguments = op.region_arguments().map(|(name, region, group)| (name.text, (region, group))).collect();
        let (region, counters) = self.named(op, word, self.text(record, "counters")?, "region argument", arguments)?;
        let holds_integers = |part: &Part| match *part {
            Part::Attr(slot) => {
                matches!(
                    op.attrs[usize::from(slot)].view,
                    View::Builtin("IntegerAttr" | "DenseI64ArrayAttr" | "ArrayAttr")
                )
            }
            other => matches!(other, Part::Operand(_)),
        };
        let parts = op.parts().filter(holds_integers).map(|part| (op.part_name(part).text, Limit::Part(part)));
        let composites = op.composites().filter(|(_, it)| it.kind != CompositeKind::AppliedSet);
        let limits: Vec<_> = parts.chain(composites.map(|(name, it)| (name.text, Limit::Composite(it)))).collect();
        let range = self.texts(record, "bounds").into_iter().map(|name| {
            let name = Some(name).filter(|it| !it.text.is_empty())?;
            self.named(op, word, name, "argument that holds integers", limits.clone())
        });
        let range = leak_slice(range);
        let flags = op.attrs.iter().zip(0..).filter(|(it, _)| it.repr == AttrRepr::Unit);
        let flags = flags.map(|(it, slot)| (it.name.text, slot)).collect();
        let unsigned =
            self.code(record, "unsignedFlag").and_then(|name| self.named(op, word, name, "`UnitAttr`", flags));
        Some(Counting { region, counters, range, unsigned })
    }
}
