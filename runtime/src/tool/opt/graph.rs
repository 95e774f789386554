//! `--view-op-graph`: the IR in the language of Graphviz.

use std::fmt::{self, Display, Write};

use hashbrown::HashMap;

use crate::ir::{Block, Ir, Op, Value, ValueDef};

/// Lines of a label are cut after this many characters.
const MAX_LINE: usize = 60;

/// A graph in which ops and block arguments are nodes, uses are edges, and branches are dashed edges.
///
/// An op with regions is a cluster that holds its own node and a cluster for each block.
pub(super) fn graph(ir: &Ir, top: Op) -> impl Display {
    fmt::from_fn(move |out| {
        let mut graph = Graph { ir, out, nodes: HashMap::new() };
        graph.out.write_str("digraph ir {\nnode [shape = box];\n")?;
        graph.op(top)?;
        top.walk(ir).try_for_each(|op| graph.edges(op))?;
        graph.out.write_str("}\n")
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Op(Op),
    Block(Block),
    Argument(Value),
}

struct Graph<'a> {
    ir: &'a Ir,
    out: &'a mut dyn Write,
    /// Numbers in the order of the text, which does not depend on how the IR came about.
    nodes: HashMap<Node, usize>,
}

impl Graph<'_> {
    fn number(&mut self, node: Node) -> usize {
        let next = self.nodes.len();
        *self.nodes.entry(node).or_insert(next)
    }

    /// Writes the op's node and all that it holds. The IR is verified, which bounds this recursion.
    fn op(&mut self, op: Op) -> fmt::Result {
        let (ir, number) = (self.ir, self.number(Node::Op(op)));
        let is_cluster = op.regions(ir).iter().any(|region| !region.is_empty(ir));
        if is_cluster {
            writeln!(self.out, "subgraph cluster_{number} {{\nstyle = solid;")?;
        }
        let discardable = op.discardable_attrs(ir).map_or(&[][..], |attrs| attrs.entries(ir));
        let discardable = discardable.iter().map(|entry| (entry.name.as_str(ir), entry.value));
        let mut lines = vec![op.name(ir).to_owned()];
        lines.extend(op.unregistered_properties(ir).map(|properties| format!("<{}>", properties.display(ir))));
        lines.extend(op.declared_attrs(ir).map(|(name, value)| format!("{name} = {}", value.display(ir))));
        lines.extend(discardable.map(|(name, value)| format!("{name} = {}", value.display(ir))));
        lines.extend(op.result_types(ir).map(|ty| format!("-> {}", ty.display(ir))));
        writeln!(self.out, "n{number} [label = {}];", label(&lines))?;
        for (position, region) in op.regions(ir).iter().enumerate() {
            let prefix = if op.regions(ir).len() > 1 { format!("region {position}, ") } else { String::new() };
            region.blocks(ir).zip(0..).try_for_each(|(block, n)| self.block(block, &format!("{prefix}^bb{n}")))?;
        }
        self.out.write_str(if is_cluster { "}\n" } else { "" })
    }

    fn block(&mut self, block: Block, title: &str) -> fmt::Result {
        let (ir, number) = (self.ir, self.number(Node::Block(block)));
        writeln!(self.out, "subgraph cluster_{number} {{\nstyle = dotted;")?;
        writeln!(self.out, "n{number} [shape = plain, label = \"{title}\"];")?;
        for (position, &argument) in block.arguments(ir).iter().enumerate() {
            let (number, text) = (self.number(Node::Argument(argument)), argument.ty(ir).display(ir));
            let label = label(&[format!("argument {position}: {text}")]);
            writeln!(self.out, "n{number} [style = rounded, label = {label}];")?;
        }
        block.ops(ir).try_for_each(|op| self.op(op))?;
        self.out.write_str("}\n")
    }

    /// An edge says which result it leaves and which operand it enters, where there are several.
    fn edges(&mut self, op: Op) -> fmt::Result {
        let (ir, user) = (self.ir, self.number(Node::Op(op)));
        for (position, &operand) in op.operands(ir).iter().enumerate() {
            let mut ends = Vec::new();
            let source = match operand.def(ir) {
                ValueDef::Result(source, result) => {
                    ends.extend((source.results(ir).len() > 1).then(|| format!("taillabel = \"#{result}\"")));
                    self.number(Node::Op(source))
                }
                _ => self.number(Node::Argument(operand)),
            };
            ends.extend((op.operands(ir).len() > 1).then(|| format!("label = {position}")));
            let ends = if ends.is_empty() { String::new() } else { format!(" [{}]", ends.join(", ")) };
            writeln!(self.out, "n{source} -> n{user}{ends};")?;
        }
        for &successor in op.successors(ir) {
            let target = self.number(Node::Block(successor));
            writeln!(self.out, "n{user} -> n{target} [style = dashed];")?;
        }
        Ok(())
    }
}

/// A quoted string that Graphviz shows as `lines`, flush left. It would act on backslashes and on HTML entities.
fn label(lines: &[String]) -> String {
    let mut label = String::from('"');
    for line in lines {
        let mut characters = line.chars();
        for c in characters.by_ref().take(MAX_LINE) {
            match c {
                '"' | '\\' => label.extend(['\\', c]),
                '&' => label += "&amp;",
                _ if c.is_control() => label += &format!("\\\\{:02X}", u32::from(c)),
                _ => label.push(c),
            }
        }
        label += if characters.next().is_some() { "...\\l" } else { "\\l" };
    }
    label + "\""
}
