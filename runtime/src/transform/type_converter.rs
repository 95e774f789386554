//! Converting types and attributes, with all that they hold.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;

use crate::context::{
    ArrayAttr, Attr, AttrData, ComplexType, Context, DictionaryAttr, FunctionType, InvalidParameters, MemRefType,
    NamedAttr, Param, RankedTensorType, TupleType, Type, TypeAttr, TypeData, UnrankedMemRefType,
};
use crate::ir::Types;
use crate::support::limits::MAX_NESTING;

/// The error says why something cannot be converted.
pub(super) type Converted<T> = Result<T, Arc<str>>;

type Rule<From, To> = Arc<dyn Fn(From, &Context) -> Option<To> + Send + Sync>;

#[derive(Clone, Default)]
pub(super) struct TypeRules {
    pub of_types: Vec<Rule<Type, Types>>,
    pub of_attrs: Vec<Rule<Attr, Attr>>,
}

/// The rules, and what they have given in one run. Types share their parts, so each is converted only once.
pub(super) struct TypeConverter {
    rules: TypeRules,
    types: Memo<Type, Types>,
    attrs: Memo<Attr, Attr>,
}

/// It has a lock so that a pattern can ask while it borrows the `Ir`.
struct Memo<K, V>(Mutex<HashMap<K, Converted<V>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn get(&self, key: K, depth: usize, convert: impl FnOnce() -> Converted<V>) -> Converted<V> {
        let table = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = table().get(&key) {
            return known.clone();
        }
        if depth > 2 * MAX_NESTING {
            return Err("it nests too deep, or the rules never stop changing it".into());
        }
        let converted = convert();
        table().insert(key, converted.clone());
        converted
    }
}

impl TypeConverter {
    pub fn new(rules: TypeRules) -> Self {
        Self { rules, types: Memo(Mutex::default()), attrs: Memo(Mutex::default()) }
    }

    pub fn has_rules(&self) -> bool {
        !self.rules.of_types.is_empty() || !self.rules.of_attrs.is_empty()
    }

    pub fn ty(&self, cx: &Context, ty: Type) -> Converted<Types> {
        if self.has_rules() { Descent { converter: self, cx, depth: 0 }.ty(ty) } else { Ok([ty].into()) }
    }

    pub fn attr(&self, cx: &Context, attr: Attr) -> Converted<Attr> {
        if self.has_rules() { Descent { converter: self, cx, depth: 0 }.attr(attr) } else { Ok(attr) }
    }
}

/// Whatever changes is converted again, so a second conversion never changes anything.
#[derive(Clone, Copy)]
struct Descent<'a> {
    converter: &'a TypeConverter,
    cx: &'a Context,
    depth: usize,
}

impl Descent<'_> {
    fn ty(self, ty: Type) -> Converted<Types> {
        let inner = Self { depth: self.depth + 1, ..self };
        self.converter.types.get(ty, self.depth, || {
            let new = match self.converter.rules.of_types.iter().find_map(|rule| rule(ty, self.cx)) {
                Some(types) => types,
                None => [inner.within_type(ty)?].into(),
            };
            if *new == [ty] { Ok(new) } else { inner.list(&new) }
        })
    }

    fn attr(self, attr: Attr) -> Converted<Attr> {
        let inner = Self { depth: self.depth + 1, ..self };
        self.converter.attrs.get(attr, self.depth, || {
            let new = match self.converter.rules.of_attrs.iter().find_map(|rule| rule(attr, self.cx)) {
                Some(new) => new,
                None => inner.within_attr(attr)?,
            };
            if new == attr { Ok(new) } else { inner.attr(new) }
        })
    }

    fn list(self, types: &[Type]) -> Converted<Types> {
        let mut all = Types::new();
        for &ty in types {
            all.extend(self.ty(ty)?);
        }
        Ok(all)
    }

    fn single(self, ty: Type) -> Converted<Type> {
        match self.ty(ty)?[..] {
            [only] => Ok(only),
            ref all => Err(format!("{} becomes {} types where one is needed", ty.quoted(self.cx), all.len()).into()),
        }
    }

    fn optional(self, attr: Option<Attr>) -> Converted<Option<Attr>> {
        attr.map(|attr| self.attr(attr)).transpose()
    }

    fn within_type(self, ty: Type) -> Converted<Type> {
        let cx = self.cx;
        match *ty.data(cx) {
            TypeData::Function { ref inputs, ref results } => {
                Ok(FunctionType::new(cx, &self.list(inputs)?, &self.list(results)?).into())
            }
            TypeData::Tuple(ref types) => Ok(TupleType::new(cx, &self.list(types)?).into()),
            TypeData::Complex(element) => valid(ComplexType::try_new(cx, self.single(element)?)),
            TypeData::Vector { element, .. } | TypeData::UnrankedTensor { element } => {
                valid(ty.try_with_element(cx, self.single(element)?))
            }
            TypeData::RankedTensor { ref shape, element, encoding } => {
                valid(RankedTensorType::try_new(cx, shape, self.single(element)?, self.optional(encoding)?))
            }
            TypeData::MemRef { ref shape, element, layout, memory_space } => {
                let (layout, memory_space) = (self.optional(layout)?, self.optional(memory_space)?);
                valid(MemRefType::try_new(cx, shape, self.single(element)?, layout, memory_space))
            }
            TypeData::UnrankedMemRef { element, memory_space } => {
                valid(UnrankedMemRefType::try_new(cx, self.single(element)?, self.optional(memory_space)?))
            }
            TypeData::Dialect { def, ref params } => {
                let new = self.params(params, false)?;
                if new == **params { Ok(ty) } else { valid(def.make_type(cx, new)) }
            }
            _ => Ok(ty),
        }
    }

    fn within_attr(self, attr: Attr) -> Converted<Attr> {
        let cx = self.cx;
        match *attr.data(cx) {
            AttrData::Type(ty) => Ok(TypeAttr::new(cx, self.single(ty)?).into()),
            AttrData::Array(ref elements) => {
                let mut new = Vec::new();
                for &element in elements.iter() {
                    new.push(self.attr(element)?);
                }
                Ok(ArrayAttr::new(cx, &new).into())
            }
            AttrData::Dictionary(ref entries) => {
                let mut new = Vec::new();
                for entry in entries.iter() {
                    new.push(NamedAttr::new(cx, entry.name, self.attr(entry.value)?));
                }
                Ok(DictionaryAttr::new(cx, &new).into())
            }
            AttrData::Dialect { def, ref params, ty } => {
                let (new, new_type) = (self.params(params, false)?, ty.map(|ty| self.single(ty)).transpose()?);
                if new == **params && new_type == ty { Ok(attr) } else { valid(def.make_attr(cx, new, new_type)) }
            }
            _ => Ok(attr),
        }
    }

    /// In a list, a type may become any number of types.
    fn params(self, params: &[Param], is_list: bool) -> Converted<Vec<Param>> {
        let mut new = Vec::new();
        for param in params {
            match *param {
                Param::Type(ty) if is_list => new.extend(self.ty(ty)?.into_iter().map(Param::Type)),
                Param::Type(ty) => new.push(Param::Type(self.single(ty)?)),
                Param::Attr(attr) => new.push(Param::Attr(self.attr(attr)?)),
                Param::List(ref items) => new.push(Param::List(self.params(items, true)?.into())),
                _ => new.push(param.clone()),
            }
        }
        Ok(new)
    }
}

fn valid<T: Into<U>, U>(made: Result<T, InvalidParameters>) -> Converted<U> {
    made.map(Into::into).map_err(|error| error.to_string().into())
}
