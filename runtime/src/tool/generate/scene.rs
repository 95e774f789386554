//! Builds the module around an op: a function to hold it, its parents, and the symbols that it names.

use opsmith_ods::schema::{Part, Rule};

use super::draft::{Draft, Pins, spread};
use super::index::{FUNCTION_TYPE, Index, Known};
use super::types::Picker;
use super::{Choices, Leniency};
use crate::builtin::ModuleOp;
use crate::context::{Attr, FlatSymbolRefAttr, FunctionType, StringAttr, Type, TypeAttr};
use crate::dialect::{OpKind, Trait};
use crate::interfaces::affine_scope::AffineScope;
use crate::interfaces::{DynInferTypeOpInterface, symbols};
use crate::ir::{Block, InsertionPoint, Ir, Op, OpState, Value};
use crate::text::PrintOptions;

/// The unregistered ops that stand for a function and its end where no dialect has them.
pub(super) const FUNCTION: &str = "generated.function";
pub(super) const RETURN: &str = "generated.return";

/// How deep the ops nest that another op needs.
const DEEPEST: usize = 12;

/// The value, or the reason why this attempt has failed.
pub(super) type Attempt<T = ()> = Result<T, String>;

/// The ops from one that is being built down to the one under test, without the former; `None` off that way.
pub(super) type Path<'a> = Option<&'a [Known]>;

/// One attempt at a module.
pub(super) struct Scene<'a> {
    /// An empty IR in the context that all attempts share.
    pub cx: &'a Ir,
    pub index: &'a Index,
    pub subject: Known,
    pub leniency: Leniency,
    pub choices: Choices,
    pub ir: Ir,
    pub module: ModuleOp,
    /// The op under test, once it is made.
    pub op: Option<Op>,
    /// How many more ops may be added that nothing needs.
    pub spare: u32,
    /// The values that the next op may use.
    pub scope: Vec<Value>,
    /// The block whose arguments are the inputs, if the next op can see them.
    pub inputs: Option<Block>,
    /// The blocks that a branch has added to the region that is being filled, and that have no terminator yet.
    pub unended: Vec<Block>,
    pub depth: usize,
    /// Holds the stand-ins of drafts, in the body of a module.
    pub workbench: (Ir, Block),
    /// The text that a hook is at work on, if that is not the module.
    pub suspect: Option<String>,
    symbols: usize,
}

impl<'a> Scene<'a> {
    pub fn new(
        base: &'a Ir,
        index: &'a Index,
        subject: Known,
        leniency: Leniency,
        choices: Choices,
        spare: u32,
    ) -> Self {
        let [(ir, module), (workbench, bench)] = [(); 2].map(|()| {
            let mut ir = base.scratch();
            ir.set_threading(false);
            let module = ModuleOp::define(&mut ir, |_| {});
            (ir, module)
        });
        let block = bench.body(&workbench);
        Self {
            cx: base,
            index,
            subject,
            leniency,
            choices,
            ir,
            module,
            op: None,
            spare,
            scope: Vec::new(),
            inputs: None,
            unended: Vec::new(),
            depth: 0,
            workbench: (workbench, block),
            suspect: None,
            symbols: 0,
        }
    }

    /// Builds the op under test and all that it needs from the tables alone.
    pub fn build(&mut self) -> Attempt {
        let path = self.path()?;
        let (outermost, inner) = (path[0], Some(&path[1..]));
        // No symbol can be looked up from within an unregistered op.
        let needs_the_table = path.iter().any(|op| op.references().count() > 0) && self.function().is_none();
        let wants_the_module = outermost.parents().contains(&self.module.name(&self.ir));
        if outermost.kind.has_trait(self.cx, Trait::Symbol) || needs_the_table || wants_the_module {
            return self.place(self.module.body(&self.ir), outermost, Pins::new(), inner).map(drop);
        }
        self.in_function(|scene, block| scene.place(block, outermost, Pins::new(), inner).map(|op| vec![op]))
    }

    /// The op under test, if the module is valid.
    pub fn verify(&self) -> Attempt<Op> {
        let op = self.op.ok_or("its parent has no region for it")?;
        let first_line = |message: &str| message.lines().next().unwrap_or_default().to_owned();
        self.ir.verify(self.module).map(|()| op).map_err(|errors| first_line(errors.first().message()))
    }

    /// As [`verify`](Self::verify), but every op must also fit its custom form. One that does not is valid only because
    /// its author did not think of it. Likewise, the inputs of affine maps must be such as MLIR accepts too.
    pub fn check(&self) -> Attempt<Op> {
        let (ir, op) = (&self.ir, self.verify()?);
        if self.leniency == Leniency::Strict {
            let text = self.custom_text();
            let is_generic =
                |op: &Op| op.info(ir).syntax.has_custom_form && text.contains(&format!("\"{}\"(", op.name(ir)));
            if let Some(odd) = self.module.walk(ir).find(is_generic) {
                return Err(format!("'{}' op does not fit its custom form", odd.name(ir)));
            }
            if let Some(odd) = self.module.walk(ir).find(|&op| !AffineScope::around(ir, op).is_portable(op)) {
                return Err(format!("'{}' op has an affine input that may trap or vary", odd.name(ir)));
            }
        }
        Ok(op)
    }

    /// The module, which is verified, in the custom form.
    pub fn custom_text(&self) -> String {
        self.module.display(&self.ir).with_options(PrintOptions::new().assume_verified(true)).to_string()
    }

    /// The op under test, after the ops that must be around it.
    fn path(&mut self) -> Attempt<Vec<Known>> {
        let (cx, mut path) = (self.cx, vec![self.subject]);
        while path.len() < DEEPEST {
            let is_met = |names: &&[&str]| names.contains(&self.module.name(&self.ir));
            let unmet = (0..path.len()).find_map(|at| {
                let is_around = |name: &&str| path[..at].iter().any(|outer| outer.schema.name == *name);
                path[at].ancestors().find(|names| !is_met(names) && !names.iter().any(is_around))
            });
            let names = Some(path[0].parents()).filter(|names| !names.is_empty() && !is_met(names)).or(unmet);
            let candidates = match names {
                Some(names) => names.iter().filter_map(|name| Known::named(cx, name)).collect(),
                None if path[0].kind.has_trait(cx, Trait::Terminator) => self.index.ended_by(cx, path[0]),
                None => Vec::new(),
            };
            match (self.choices.pick(&candidates), names) {
                (Some(parent), _) => path.insert(0, parent),
                (None, Some(names)) => {
                    return Err(format!("it must be within '{}', which is not registered", names[0]));
                }
                (None, None) => return Ok(path),
            }
        }
        Err("its parents need parents without end".into())
    }

    fn function(&self) -> Option<(Known, Known)> {
        self.index.function.filter(|_| self.leniency < Leniency::NoFunction)
    }

    /// Adds a function whose arguments are the inputs that `fill` asks for. It returns the unused results of the ops
    /// that `fill` gives.
    pub fn in_function(&mut self, fill: impl FnOnce(&mut Self, Block) -> Attempt<Vec<Op>>) -> Attempt {
        let cx = self.cx;
        let unregistered = || (OpKind::new(cx, FUNCTION), OpKind::new(cx, RETURN));
        let (kind, end) = self.function().map_or_else(unregistered, |(function, end)| (function.kind, end.kind));
        let (mut state, region) = (OpState::new(cx, kind), self.ir.create_region());
        state.add_region(region);
        let function = self.append(self.module.body(&self.ir), state);
        let entry = self.ir.append_block(region, []);
        self.inputs = Some(entry);
        let ops = fill(self, entry)?;
        let mut results: Vec<Value> = ops.iter().flat_map(|op| op.results(&self.ir)).copied().collect();
        results.retain(|result| result.is_unused(&self.ir));
        let mut exits = std::mem::take(&mut self.unended);
        let mut types: Vec<Type> = exits.iter().flat_map(|exit| exit.argument_types(&self.ir)).take(1).collect();
        if exits.is_empty() && ops.last().is_none_or(|last| !last.has_trait(&self.ir, Trait::Terminator)) {
            results.extend(self.use_one_of(entry, &results));
            types = results.iter().map(|result| result.ty(&self.ir)).collect();
            exits.push(entry);
        } else if types.is_empty() && !exits.is_empty() {
            // What is returned shows which way the branch went.
            types.push(Type::I32);
        }
        self.depth += 1;
        for exit in exits {
            let (mut state, outer) = (OpState::new(cx, end), self.scope.len());
            if exit != entry {
                self.scope.extend(exit.arguments(&self.ir));
                results = types.iter().map(|&ty| self.value(InsertionPoint::End(exit), ty, None)).collect();
                self.scope.truncate(outer);
            }
            state.add_operands(results.iter().copied());
            self.append(exit, state);
        }
        self.depth -= 1;
        if kind.is_registered(cx) {
            let signature = FunctionType::new(cx, &entry.argument_types(&self.ir).collect::<Vec<_>>(), &types);
            self.ir.set_attr(function, FUNCTION_TYPE, TypeAttr::new(cx, signature));
            self.ir.set_attr(function, symbols::NAME, StringAttr::new(cx, "generated"));
        }
        Ok(())
    }

    pub fn append(&mut self, block: Block, state: OpState) -> Op {
        let op = self.ir.create_op(state);
        self.ir.move_op(op, InsertionPoint::End(block));
        op
    }

    pub fn picker(&mut self, known: Known) -> Picker<'_> {
        Picker::new(self.cx, known.schema, known.kind.info(self.cx).hooks, &mut self.choices)
    }

    /// Draws and mends an op. Returns its stand-in on the workbench. `seen` are types that its parts may like to have.
    pub fn draft(&mut self, known: Known, pins: Pins, seen: &[Type]) -> Attempt<Op> {
        let mut picker = Picker::new(self.cx, known.schema, known.kind.info(self.cx).hooks, &mut self.choices);
        picker.seen.extend(seen);
        let (workbench, block) = &mut self.workbench;
        let op = Draft::new(picker, known, pins)?.mend(workbench, *block);
        if known.schema.result_types.is_some()
            || !known.schema.regions.is_empty()
            || !op.is::<DynInferTypeOpInterface>(workbench)
        {
            return Ok(op);
        }
        let mut state = OpState::like(workbench, op);
        self.suspect = Some(crate::forward::generic_text(workbench, op));
        let inferred = state.infer_result_types(workbench);
        self.suspect = None;
        // A loaded spec cannot infer what its Rust would, and keeps the types that were drawn.
        let op = if inferred.is_ok() { workbench.create_op(state) } else { return Ok(op) };
        workbench.move_op(op, InsertionPoint::End(*block));
        Ok(op)
    }

    /// Builds an op at the end of `block`, with its operands, successors and regions.
    pub fn place(&mut self, block: Block, known: Known, mut pins: Pins, path: Path<'_>) -> Attempt<Op> {
        if self.depth == DEEPEST {
            return Err("its regions need regions without end".into());
        }
        let (cx, mut seen, mut names) = (self.cx, Vec::new(), Vec::new());
        for slot in known.references() {
            if known.schema.attrs[slot].optional && !self.choices.one_in(2) {
                names.push((slot, None));
            } else if let Some((name, symbol)) = self.symbol_for(block, known)? {
                let held = symbol.declared_attrs(&self.ir).filter_map(|(_, attr)| attr.cast::<TypeAttr>(cx));
                seen.extend(held.map(|held| held.value(cx)));
                names.push((slot, Some(name)));
            }
        }
        if let Some(callee) = seen.iter().find_map(|ty| ty.cast::<FunctionType>(cx))
            && known.kind.has_trait_named(cx, "CallOpInterface")
        {
            pins.extend(spread(known.schema.operands, Part::Operand, callee.inputs(cx)).unwrap_or_default());
            pins.extend(spread(known.schema.results, Part::Result, callee.results(cx)).unwrap_or_default());
        }
        let stand_in = self.draft(known, pins, &seen)?;
        let op = self.realize(InsertionPoint::End(block), known, stand_in, None);
        names.into_iter().for_each(|(slot, name)| self.ir.set_slot(op, slot, name));
        if known.kind.has_trait(cx, Trait::Symbol) && op.attr(&self.ir, symbols::NAME).is_some() {
            self.symbols += 1;
            self.ir.set_attr(op, symbols::NAME, StringAttr::new(cx, format!("symbol{}", self.symbols)));
        }
        if path.is_some_and(<[Known]>::is_empty) {
            self.op = Some(op);
        }
        self.depth += 1;
        self.add_successors(op, stand_in.successors(&self.workbench.0).len())?;
        self.fill_regions(op, known, path.filter(|path| !path.is_empty()))?;
        self.depth -= 1;
        self.scope.extend(op.results(&self.ir));
        Ok(op)
    }

    /// Makes the op that `stand_in` describes, with empty regions. `given` is its first operand of that type.
    pub fn realize(&mut self, at: InsertionPoint, known: Known, stand_in: Op, mut given: Option<Value>) -> Op {
        let mut state = OpState::like(&self.workbench.0, stand_in);
        state.operands.clear();
        state.successors.clear();
        for group in 0..known.schema.operands.len() {
            let workbench = &self.workbench.0;
            let types: Vec<Type> = stand_in.operand_group(workbench, group).iter().map(|it| it.ty(workbench)).collect();
            for ty in types {
                let given = given.take_if(|given| given.ty(&self.ir) == ty);
                state.operands.push(given.unwrap_or_else(|| self.value(at, ty, known.limits(group))));
            }
        }
        for _ in stand_in.regions(&self.workbench.0) {
            state.add_region(self.ir.create_region());
        }
        let op = self.ir.create_op(state);
        self.ir.move_op(op, at);
        op
    }

    /// Adds a symbol that `user`, which is to stand in `block`, may name: the op that it calls, or one of its dialect.
    fn symbol_for(&mut self, block: Block, user: Known) -> Attempt<Option<(Attr, Op)>> {
        let callee = user.rules().find_map(|rule| if let Rule::Calls(name) = rule { Some(name) } else { None });
        let suits = |op: &Known| {
            let is_near = op.dialect() == user.dialect() && op.kind != user.kind && op.parents().is_empty();
            op.kind.has_trait(self.cx, Trait::Symbol) && callee.map_or(is_near, |name| name == op.schema.name)
        };
        let candidates: Vec<Known> = self.index.ops.iter().copied().filter(suits).collect();
        let Some(known) = self.choices.pick(&candidates) else { return Ok(None) };
        let mut around = std::iter::successors(Some(block), |block| block.parent_op(&self.ir)?.parent_block(&self.ir));
        let is_table =
            |block: &Block| block.parent_op(&self.ir).is_some_and(|op| op.has_trait(&self.ir, Trait::SymbolTable));
        let table = around.find(is_table).ok_or("it is in no symbol table")?;
        self.depth += 1;
        let symbol = self.isolated(|scene| scene.place(table, known, Pins::new(), None))?;
        self.depth -= 1;
        if symbol.operands(&self.ir).is_empty() {
            self.ir.move_op(symbol, InsertionPoint::Start(table));
        }
        let name = symbol.attr(&self.ir, symbols::NAME).and_then(|name| name.cast::<StringAttr>(self.cx));
        Ok(name.map(|name| (FlatSymbolRefAttr::new(self.cx, name.ident(self.cx)).into(), symbol)))
    }

    /// Runs `build` where no value that is in scope now can be seen.
    pub fn isolated<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::take(&mut self.scope), self.inputs.take());
        let built = build(self);
        (self.scope, self.inputs) = outer;
        built
    }
}
