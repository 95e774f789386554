//! Fills an op's regions, and makes the blocks that it branches to.
//!
//! What the spec declares of a region is followed. What only a hand-written verifier knows is tried in the ways that ops
//! usually have it.

use opsmith_ods::schema::{Part, Pred, Rule, TypeList};

use super::draft::{Pins, spread};
use super::index::Known;
use super::scene::{Attempt, Path, RETURN, Scene};
use super::types::{LONGEST, bounds};
use crate::constraints::bodies::{expected_len, expected_types};
use crate::context::{Location, Type};
use crate::dialect::{OpKind, Trait};
use crate::interfaces::{DynBranchOpInterface, DynFunctionOpInterface, flow};
use crate::ir::{Block, Op, OpState, Region};

impl Scene<'_> {
    /// Gives `op` this many new blocks as successors, each with the arguments that it hands on.
    pub fn add_successors(&mut self, op: Op, count: usize) -> Attempt {
        if count == 0 {
            return Ok(());
        }
        let region = op.parent_region(&self.ir).ok_or("a branch is in no region")?;
        let mut blocks: Vec<Block> = (0..count).map(|_| self.ir.append_block(region, [])).collect();
        self.ir.set_successors(op, &blocks);
        for at in 0..count {
            let values =
                self.ir.cast::<DynBranchOpInterface>(op).map_or(&[][..], |it| it.forwarded_values(&self.ir, at));
            let types: Vec<Type> = values.iter().map(|value| value.ty(&self.ir)).collect();
            let alike = blocks[..at].iter().copied().find(|it| it.argument_types(&self.ir).eq(types.iter().copied()));
            if let Some(earlier) = alike.filter(|_| self.choices.one_in(4)) {
                self.ir.set_successor(op, at, earlier);
                self.ir.erase_blocks(&[std::mem::replace(&mut blocks[at], earlier)]);
            } else {
                types.into_iter().for_each(|ty| _ = self.ir.add_argument(blocks[at], ty, Location::UNKNOWN));
                self.unended.push(blocks[at]);
            }
        }
        Ok(())
    }

    /// Fills the regions of `op`. One of them gets the first op of `path`.
    pub fn fill_regions(&mut self, op: Op, known: Known, path: Path<'_>) -> Attempt {
        let regions = op.regions(&self.ir).to_vec();
        let holder = path.map(|path| {
            let ends_so = |&at: &usize| known.terminator(self.cx, at) == Some(path[0].schema.name);
            let ended: Vec<usize> = (0..regions.len()).filter(ends_so).collect();
            self.choices.pick(&ended).unwrap_or_else(|| self.choices.below(regions.len()))
        });
        // A terminator may hand values to a later region, so all get their arguments first.
        for (position, &region) in regions.iter().enumerate() {
            self.add_blocks(op, known, position, region, holder == Some(position))?;
        }
        let outer = std::mem::take(&mut self.unended);
        for (position, region) in regions.into_iter().enumerate() {
            let (path, scope) = (path.filter(|_| holder == Some(position)), self.scope.len());
            let fill = |scene: &mut Self| scene.fill(op, known, position, region, path);
            if known.kind.has_trait(self.cx, Trait::IsolatedFromAbove) { self.isolated(fill) } else { fill(self) }?;
            self.leave_scope(scope);
        }
        self.unended = outer;
        Ok(())
    }

    /// Forgets the values after the first `len`, but for the inputs.
    fn leave_scope(&mut self, len: usize) {
        let inner = self.scope.split_off(len);
        self.scope.extend(
            inner
                .into_iter()
                .filter(|it| it.defining_op(&self.ir).is_none() && it.parent_block(&self.ir) == self.inputs),
        );
    }

    fn add_blocks(&mut self, op: Op, known: Known, position: usize, region: Region, is_needed: bool) -> Attempt {
        let groups = known.schema.regions;
        let pred = groups[position.min(groups.len() - 1)].constraint.pred;
        let tests = if let Pred::All(tests) = pred { tests } else { std::slice::from_ref(pred) };
        let allowed = bounds(tests, |test| if let Pred::Blocks(allowed) = test { Some(allowed) } else { None });
        if allowed.max == 0 || (allowed.min <= 0 && !is_needed && self.choices.one_in(8)) {
            return Ok(());
        }
        let arguments = self.arguments(op, known, position)?;
        self.ir.append_block(region, arguments);
        (1..allowed.min.min(LONGEST)).for_each(|_| _ = self.ir.append_block(region, []));
        Ok(())
    }

    fn fill(&mut self, op: Op, known: Known, position: usize, region: Region, path: Path<'_>) -> Attempt {
        let (cx, Some(entry)) = (self.cx, region.entry(&self.ir)) else { return Ok(()) };
        self.unended.extend(region.blocks(&self.ir).skip(1));
        self.scope.extend(entry.arguments(&self.ir));
        let last = path.filter(|path| path[0].kind.has_trait(cx, Trait::Terminator));
        if let (Some(path), None) = (path, last) {
            self.place(entry, path[0], Pins::new(), Some(&path[1..]))?;
        }
        if last.is_some() || !known.kind.has_trait(cx, Trait::NoTerminator) {
            self.write_in(entry);
            self.end(op, known, position, entry, last)?;
        }
        while let Some(block) = self.unended.pop() {
            let scope = self.scope.len();
            self.scope.extend(block.arguments(&self.ir));
            self.end(op, known, position, block, None)?;
            self.leave_scope(scope);
        }
        Ok(())
    }

    fn arguments(&mut self, op: Op, known: Known, position: usize) -> Attempt<Vec<Type>> {
        match (known.kind.info(self.cx).body(position), self.ir.cast::<DynFunctionOpInterface>(op)) {
            (Some(body), _) => {
                let lists: Vec<TypeList> = body.arguments.iter().map(|group| group.types).collect();
                self.types_of(op, &lists, |scene| match known.range().next() {
                    Some(_) => vec![Type::INDEX; scene.choices.below(3)],
                    None => scene.usual_arguments(op, position),
                })
            }
            (None, Some(function)) => Ok(function.signature(&self.ir).inputs(self.cx).to_vec()),
            _ if known.kind.has_trait(self.cx, Trait::NoRegionArguments) => Ok(Vec::new()),
            _ => Ok(self.usual_arguments(op, position)),
        }
    }

    /// The types of `lists`, with those of `guess` where they allow any.
    fn types_of(&mut self, op: Op, lists: &[TypeList], guess: impl Fn(&mut Self) -> Vec<Type>) -> Attempt<Vec<Type>> {
        let mut types = Vec::new();
        for &list in lists {
            let is_short = expected_len(&self.ir, op, list).is_some_and(|len| len as i64 <= LONGEST);
            match list {
                TypeList::Any => types.extend(guess(self)),
                _ => types.extend(
                    is_short
                        .then(|| expected_types(&self.ir, op, list))
                        .flatten()
                        .ok_or("the types of a region do not follow from its op")?,
                ),
            }
        }
        Ok(types)
    }

    fn usual_arguments(&mut self, op: Op, position: usize) -> Vec<Type> {
        let (ir, operands): (_, Vec<Type>) = (&self.ir, op.operand_types(&self.ir).collect());
        let elements: Vec<Type> = operands.iter().map(|ty| ty.element_or_self(ir)).collect();
        let shape = op.result_types(ir).chain(operands.iter().copied()).find_map(|ty| ty.ranked_shape(ir));
        match self.choices.below(7) {
            0 => Vec::new(),
            1 | 2 => elements,
            3 => operands,
            4 => op.result_types(ir).collect(),
            5 => vec![Type::INDEX; shape.map_or(0, <[i64]>::len)],
            // A region that combines two values.
            _ => elements.get(position).map_or_else(Vec::new, |&element| vec![element; 2]),
        }
    }

    fn usual_yields(&mut self, op: Op, region: Region) -> Vec<Type> {
        let (ir, arguments) = (&self.ir, region.arguments(&self.ir));
        match self.choices.below(6) {
            0 | 1 => op.result_types(ir).collect(),
            2 => op.result_types(ir).map(|ty| ty.element_or_self(ir)).collect(),
            3 => Vec::from_iter(arguments.last().map(|last| last.ty(ir))),
            4 => arguments.iter().map(|argument| argument.ty(ir)).collect(),
            _ => vec![Type::I1; self.choices.below(2)],
        }
    }

    /// Ends `block`, in the region of `op` at `position`, with the first op of `path` or with one that suits.
    fn end(&mut self, op: Op, known: Known, position: usize, block: Block, path: Path<'_>) -> Attempt {
        let (cx, region) = (self.cx, op.regions(&self.ir)[position]);
        let Some(end) =
            path.map(|path| path[0]).or_else(|| self.choices.pick(&self.index.terminators(cx, known, position)))
        else {
            self.append(block, OpState::new(cx, OpKind::new(cx, RETURN)));
            return Ok(());
        };
        let body = known.kind.info(cx).body(position).filter(|body| body.terminator == Some(end.schema.name));
        let declared = body.map(|body| body.yields).filter(|lists| !matches!(lists, [TypeList::Any]));
        let next = flow::declared_successors(&self.ir, op, region.into()).first().copied();
        let types = match (declared, next, self.ir.cast::<DynFunctionOpInterface>(op)) {
            (Some(lists), ..) => self.types_of(op, lists, |scene| scene.usual_yields(op, region))?,
            (_, Some(next), _) => flow::inputs(&self.ir, op, next).iter().map(|input| input.ty(&self.ir)).collect(),
            (.., Some(function)) => function.signature(&self.ir).results(cx).to_vec(),
            _ => self.usual_yields(op, region),
        };
        let pins =
            match end.rules().find_map(|rule| if let Rule::HandsOn(group, _) = rule { Some(group) } else { None }) {
                Some(group) if declared.is_none() => Vec::from_iter(group.map(|group| (Part::Operand(group), types))),
                _ if !end.schema.successors.is_empty() => Pins::new(),
                _ => spread(end.schema.operands, Part::Operand, &types).unwrap_or_default(),
            };
        self.place(block, end, pins, path.map(|path| &path[1..])).map(drop)
    }
}
