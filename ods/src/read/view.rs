//! Resolves the names of types' and attributes' classes, as `cppType` and `storageType` give them.

use super::{Reader, unqualified};
use crate::foreign::Class;
use crate::model::{DefId, DefKind, DialectId, InterfaceId, InterfaceKind, Subject, View, builtin_view, builtin_views};
use crate::schema::Pred;

impl Reader<'_, '_> {
    /// The view of a type or an attribute with this Rust or C++ name, which may be qualified.
    pub(super) fn find_view(&self, path: &str, subject: Subject) -> Option<View> {
        if self.is_foreign() {
            // What is written for a def without a mnemonic is read as an opaque type or attribute.
            let view = |class| match class {
                Class::Def(id) if self.model[id].mnemonic.is_none() => View::Any,
                _ => class.view(),
            };
            return Class::named(&self.model, path, subject).map(view);
        }
        let name = unqualified(path);
        let (any, def_kind, interface_kind): (&[&str], _, _) = match subject {
            Subject::Type => (&["Type"], DefKind::Type, InterfaceKind::Type),
            Subject::Attr => (&["Attr", "Attribute"], DefKind::Attr, InterfaceKind::Attr),
            Subject::Region | Subject::Op => return None,
        };
        let defs = (0..self.model.defs.len())
            .map(DefId)
            .filter(|&id| self.model[id].kind == def_kind && self.model[id].item.rust_name == name);
        let qualified = defs.clone().find(|&id| self.qualifier_names(path, self.model[id].dialect));
        let builtin = || builtin_view(name, subject).map(|(name, _)| View::Builtin(name));
        let interface = || {
            let mut interfaces = self.model.interfaces.iter();
            interfaces.position(|it| it.kind == interface_kind && it.item.rust_name == name).map(InterfaceId)
        };
        qualified
            .map(View::Def)
            .or_else(|| any.contains(&name).then_some(View::Any))
            .or_else(builtin)
            .or_else(|| defs.min_by_key(|&id| !self.model[id].item.is_own()).map(View::Def))
            .or_else(|| interface().map(View::Interface))
    }

    /// Whether the segment before the last in `path` is the name of `dialect`, or its C++ namespace.
    pub(super) fn qualifier_names(&self, path: &str, dialect: DialectId) -> bool {
        let dialect = &self.model[dialect];
        let namespace = dialect.item.record.string("cppNamespace").map(unqualified).filter(|&name| name != "mlir");
        let qualifier = path.rsplit("::").nth(1).map(str::trim);
        qualifier.is_some() && (qualifier == Some(dialect.name.text) || qualifier == namespace)
    }

    /// The names that [`Self::find_view`] knows.
    pub(super) fn view_names(&self) -> impl Iterator<Item = &str> {
        let builtins = builtin_views().map(|&(name, _)| name);
        builtins.chain(["Type", "Attr"]).chain(self.model.defs.iter().map(|def| def.item.rust_name.as_str()))
    }

    /// The types or attributes that a view can stand for.
    pub(super) fn view_pred(&mut self, view: View) -> &'static Pred {
        let pred = match view {
            View::Any => Pred::All(&[]),
            View::Builtin(name) => {
                builtin_views().find(|(known, _)| *known == name).map_or(Pred::All(&[]), |entry| entry.1)
            }
            View::Def(id) => Pred::Def(self.model[id].name),
            View::Interface(id) => Pred::Interface(self.pool.text(&self.model[id].item.rust_name)),
        };
        self.pool.pred(pred)
    }
}
