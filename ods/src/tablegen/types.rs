//! The types of values, and which can be used as which.

use super::program::Program;
use super::store::{ClassId, Map, Store};

/// An interned type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Type(u32);

impl Type {
    /// The type of `?`, of the arguments of a dag and of an expression with an error: it is checked when evaluated.
    pub(super) const ANY: Type = Type(0);
    pub(super) const BIT: Type = Type(1);
    pub(super) const INT: Type = Type(2);
    pub(super) const STRING: Type = Type(3);
    pub(super) const DAG: Type = Type(4);
    /// A record of any class.
    pub(super) const RECORD: Type = Type(5);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum TypeData {
    Any,
    Bit,
    Int,
    String,
    Dag,
    /// A record that derives from all of these.
    Record(Vec<ClassId>),
    Bits(u32),
    List(Type),
}

pub(super) struct Types {
    data: Vec<TypeData>,
    interned: Map<TypeData, Type>,
}

impl Default for Types {
    fn default() -> Types {
        use TypeData::*;
        let mut types = Types { data: Vec::new(), interned: Map::default() };
        for data in [Any, Bit, Int, String, Dag, Record(Vec::new())] {
            types.intern(data);
        }
        types
    }
}

impl Types {
    pub(super) fn intern(&mut self, data: TypeData) -> Type {
        *self.interned.entry(data).or_insert_with_key(|data| {
            self.data.push(data.clone());
            Type(self.data.len() as u32 - 1)
        })
    }

    pub(super) fn list(&mut self, element: Type) -> Type {
        self.intern(TypeData::List(element))
    }

    pub(super) fn data(&self, ty: Type) -> &TypeData {
        &self.data[ty.0 as usize]
    }

    pub(super) fn element(&self, ty: Type) -> Option<Type> {
        if let TypeData::List(element) = self.data(ty) { Some(*element) } else { None }
    }

    /// How many lists are nested in `ty`.
    pub(super) fn depth(&self, ty: Type) -> usize {
        std::iter::successors(self.element(ty), |&inner| self.element(inner)).count()
    }
}

/// Whether a value of one type can stand where another is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    AsItIs,
    /// After a conversion, which may fail for some values.
    Converted,
    Never,
}

impl Program {
    pub(super) fn derives(&self, class: ClassId, base: ClassId) -> bool {
        class.0 == base.0 || self.class(class).body.classes.contains(&base)
    }

    pub(super) fn fit(&self, from: Type, to: Type) -> Fit {
        use TypeData::*;
        if from.0 == to.0 {
            return Fit::AsItIs;
        }
        match (self.types.data(from), self.types.data(to)) {
            (_, Any) => Fit::AsItIs,
            (Any, _) | (Bit | Bits(_), Int) | (Int, Bit | Bits(_)) | (Bit, Bits(1)) | (Bits(1), Bit) => Fit::Converted,
            (List(from), List(to)) => self.fit(*from, *to),
            (Record(has), Record(wanted))
                if wanted.iter().all(|&base| has.iter().any(|&class| self.derives(class, base))) =>
            {
                Fit::AsItIs
            }
            _ => Fit::Never,
        }
    }

    /// The type of a record that derives from `classes`, where each comes after its own bases.
    pub(super) fn record_type(&mut self, classes: &[ClassId]) -> Type {
        let mut leaves: Vec<ClassId> = Vec::new();
        for &class in classes.iter().rev() {
            if !leaves.iter().any(|&leaf| self.derives(leaf, class)) {
                leaves.insert(0, class);
            }
        }
        self.types.intern(TypeData::Record(leaves))
    }

    /// The most specific type that values of both types fit.
    pub(super) fn common_type(&mut self, first: Type, second: Type) -> Option<Type> {
        match (self.types.data(first), self.types.data(second)) {
            _ if first == second => Some(first),
            (_, TypeData::Any) => Some(first),
            (TypeData::Any, _) => Some(second),
            (&TypeData::List(first), &TypeData::List(second)) => {
                let element = self.common_type(first, second)?;
                Some(self.types.list(element))
            }
            (TypeData::Record(first), TypeData::Record(second)) => {
                let all = first.iter().flat_map(|class| self.class(*class).body.classes.iter().chain([class])).copied();
                let shared: Vec<_> =
                    all.filter(|&base| second.iter().any(|&class| self.derives(class, base))).collect();
                Some(self.record_type(&shared))
            }
            (TypeData::Int, TypeData::Bit | TypeData::Bits(_)) => Some(first),
            _ => (self.fit(first, second) != Fit::Never).then_some(second),
        }
    }

    /// The type as an author would write it.
    pub(super) fn type_name(&self, store: &Store, ty: Type) -> String {
        match self.types.data(ty) {
            TypeData::Any => "?".to_owned(),
            TypeData::Bit => "bit".to_owned(),
            TypeData::Int => "int".to_owned(),
            TypeData::String => "string".to_owned(),
            TypeData::Dag => "dag".to_owned(),
            TypeData::Bits(width) => format!("bits<{width}>"),
            TypeData::List(element) => format!("list<{}>", self.type_name(store, *element)),
            TypeData::Record(classes) if classes.is_empty() => "record".to_owned(),
            TypeData::Record(classes) => {
                classes.iter().map(|&class| store.class_name(class)).collect::<Vec<_>>().join(" & ")
            }
        }
    }
}
