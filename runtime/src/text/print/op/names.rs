//! The names of values and blocks.

use std::fmt::{Display, Write};

use hashbrown::HashSet;

use crate::ir::{Block, Ir, Region, Value};
use crate::text::Printer;
use crate::text::print::printer::copy_start;

pub(super) const UNKNOWN_VALUE: &str = "<<UNKNOWN SSA VALUE>>";

/// Takes the names that an op suggests for values and blocks, in `OpAsmOpInterface`.
///
/// The printer makes a suggestion a legal identifier, and adds a suffix if it is taken.
#[derive(Debug, Default)]
pub struct AsmNames {
    pub(super) text: String,
    /// What each name is for, and where it ends in `text`.
    pub(super) suggestions: Vec<(Subject, usize)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    Value(Value),
    Block(Block),
}

impl AsmNames {
    /// Suggests a name, without its `%`. A named result starts a group; an empty name starts one that is numbered.
    pub fn value(&mut self, value: Value, name: impl Display) {
        self.suggest(Subject::Value(value), &name);
    }

    /// Suggests a name, without its `^`, for a block of one of the op's regions.
    pub fn block(&mut self, block: Block, name: impl Display) {
        self.suggest(Subject::Block(block), &name);
    }

    fn suggest(&mut self, subject: Subject, name: &dyn Display) {
        write!(self.text, "{name}").expect("a `Display` implementation returned an error");
        self.suggestions.push((subject, self.text.len()));
    }
}

/// How a value is spelled. Each number is below 2^30, as an `Ir` holds fewer values than that.
#[derive(Clone, Copy)]
pub(super) enum Name {
    /// `%12`
    Number(u32),
    /// `%arg12`
    Argument(u32),
    /// The text with this index.
    Text(u32),
}

/// The names of all that is printed. Its tables start as zeroes, which cost nothing until they are used.
pub(super) struct Names {
    /// By value: a packed [`Name`], or 0 for none; and one more than its position in its result group, or 0 if it is alone.
    values: Vec<[u32; 2]>,
    /// By block: one more than its position in its region, and one more than the index of its text; 0 for none.
    blocks: Vec<[u32; 2]>,
    text: String,
    /// Where each text starts, and where the last one ends.
    text_bounds: Vec<usize>,
    /// The regions whose ops have no names within them. Naming each as it is printed keeps it in the cache.
    pub unnamed: HashSet<Region>,
}

impl Names {
    pub fn new(ir: &Ir) -> Self {
        let (values, blocks) = (vec![[0; 2]; ir.value_capacity()], vec![[0; 2]; ir.block_capacity()]);
        Self { values, blocks, text: String::new(), text_bounds: vec![0], unnamed: HashSet::new() }
    }

    pub fn clear_texts(&mut self) {
        self.text.clear();
        self.text_bounds.truncate(1);
    }

    pub fn add_text(&mut self, text: &str) -> u32 {
        self.text.push_str(text);
        self.text_bounds.push(self.text.len());
        self.text_bounds.len() as u32 - 2
    }

    pub fn text(&self, index: u32) -> &str {
        &self.text[self.text_bounds[index as usize]..self.text_bounds[index as usize + 1]]
    }

    #[inline]
    pub fn of(&self, value: Value) -> Option<Name> {
        let packed = self.values[value.index()][0];
        match packed & 3 {
            0 => None,
            1 => Some(Name::Number(packed >> 2)),
            2 => Some(Name::Argument(packed >> 2)),
            _ => Some(Name::Text(packed >> 2)),
        }
    }

    #[inline]
    pub fn set(&mut self, value: Value, name: Name) {
        self.values[value.index()][0] = match name {
            Name::Number(number) => number << 2 | 1,
            Name::Argument(number) => number << 2 | 2,
            Name::Text(index) => index << 2 | 3,
        };
    }

    /// Makes each result that has no name a member of the group of the last one before it that has.
    pub fn group(&mut self, results: &[Value]) {
        for pair in results.windows(2) {
            let (previous, this) = (pair[0].index(), pair[1].index());
            if self.values[this][0] == 0 {
                let [name, member] = self.values[previous];
                (self.values[previous][1], self.values[this]) = (member.max(1), [name, member.max(1) + 1]);
            }
        }
    }

    pub fn set_block_position(&mut self, block: Block, position: u32) {
        self.blocks[block.index()][0] = position + 1;
    }

    pub fn set_block_text(&mut self, block: Block, text: u32) {
        self.blocks[block.index()][1] = text + 1;
    }

    /// A key that sorts the blocks of a region in their order.
    pub fn block_order(&self, block: Block) -> u32 {
        self.blocks[block.index()][0]
    }

    pub fn write_block(&self, p: &mut Printer<'_>, block: Block) {
        match self.blocks[block.index()] {
            [0, _] => p.text("INVALIDBLOCK"),
            [position, 0] => p.text("^bb").count(position as usize - 1),
            [_, text] => p.text("^").text(self.text(text - 1)),
        };
    }

    fn write_name<'p, 'a>(&self, p: &'p mut Printer<'a>, value: Value) -> &'p mut Printer<'a> {
        match self.of(value) {
            Some(Name::Number(number)) => p.numbered("%", number),
            Some(Name::Argument(number)) => p.numbered("%arg", number),
            Some(Name::Text(index)) => {
                let [start, end] = [index, index + 1].map(|bound| self.text_bounds[bound as usize]);
                copy_start(&mut p.text("%").buffer, &self.text.as_bytes()[start..], end - start);
                p
            }
            None => p.text(UNKNOWN_VALUE),
        }
    }

    /// Writes `%name` or `%name#1`.
    #[inline]
    pub fn write_use<'p, 'a>(&self, p: &'p mut Printer<'a>, value: Value) -> &'p mut Printer<'a> {
        match self.values[value.index()][1] {
            0 => self.write_name(p, value),
            member => self.write_name(p, value).text("#").count(member as usize - 1),
        }
    }

    /// Writes `%name, %group:2 = `, or nothing if there are no results.
    #[inline]
    pub fn write_definitions(&self, p: &mut Printer<'_>, results: &[Value]) {
        match *results {
            [] => {}
            [only] => _ = self.write_name(p, only).text(" = "),
            _ => self.write_groups(p, results),
        }
    }

    fn write_groups(&self, p: &mut Printer<'_>, results: &[Value]) {
        p.list(results.chunk_by(|_, next| self.values[next.index()][1] > 1), |p, group| match group.len() {
            1 => self.write_name(p, group[0]),
            count => self.write_name(p, group[0]).text(":").count(count),
        });
        p.text(" = ");
    }
}
