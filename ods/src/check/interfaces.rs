//! Interfaces, and the methods that an implementation says it overrides.

use super::{Checker, duplicate_name, names, repeats, shape, warnings};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{InterfaceId, InterfaceUse, Method, Model, Name, method_rust_name, quoted};

pub(super) fn check_interface(checker: &mut Checker, id: InterfaceId) {
    let interface = &checker.model[id];
    names::type_name_is_an_identifier(checker, "an interface", "cppInterfaceName");
    methods_have_distinct_names(checker, id);
    for method in &interface.methods {
        shape::check_signature(
            checker,
            "a method",
            Name { text: method.name.text, span: method.name.span },
            &method.parameters,
        );
        method_has_one_body(checker, method);
    }
    warnings::check_interface(checker, interface);
}

fn methods_with_inherited<'m>(model: &'m Model, id: InterfaceId) -> impl Iterator<Item = &'m Method<'m>> + Clone {
    model.interface_with_bases(id).into_iter().flat_map(|id| &model[id].methods)
}

/// Methods need distinct names, also from those of the bases, since Rust has no overloading.
fn methods_have_distinct_names(checker: &mut Checker, id: InterfaceId) {
    let interface = &checker.model[id];
    for (first, second) in repeats(methods_with_inherited(checker.model, id), Method::rust_name) {
        if interface.methods.iter().any(|own| std::ptr::eq(own, second)) {
            let (first, second) = ((first.name.text, first.name.span), (second.name.text, second.name.span));
            checker.report(duplicate_name(&interface.item.rust_name, "methods", first, second));
        }
    }
}

/// A method may have a shared body or a default, but not both: with a shared body, the default would never run.
fn method_has_one_body(checker: &mut Checker, method: &Method) {
    if let (Some(body), Some(default)) = (method.body, method.default) {
        let message = format!("the method `{}` has both a shared body and a default", method.name.text);
        let error =
            Diagnostic::new(Code::InvalidInterface, default.span, message).related(body.span, "this always runs");
        checker.report(error.help("keep one of them"));
    }
}

/// Each method that is listed as overridden must exist, or the author's code would never be called.
pub(super) fn overrides_exist(checker: &mut Checker, used: &InterfaceUse) {
    let name = &checker.model[used.interface].item.rust_name;
    let methods = methods_with_inherited(checker.model, used.interface);
    for wanted in &used.overrides {
        match methods.clone().find(|method| method.rust_name() == method_rust_name(wanted.text)) {
            Some(Method { body: None, .. }) => {}
            Some(method) => {
                let message =
                    format!("`{}` of `{name}` has a shared body, so it cannot be overridden", method.name.text);
                checker
                    .report(Diagnostic::new(Code::UnknownMethod, wanted.span, message).help("remove it from the list"));
            }
            None => {
                let open = || methods.clone().filter(|method| method.body.is_none()).map(|method| method.name.text);
                let error = Diagnostic::new(
                    Code::UnknownMethod,
                    wanted.span,
                    format!("`{name}` has no method `{}`", wanted.text),
                );
                let note = match open().next() {
                    Some(_) => format!("an implementation can give {}", quoted(open())),
                    None => "it has no method that an implementation can give".to_owned(),
                };
                checker.report(error.note(note).suggest(wanted.text, open()));
            }
        }
    }
}
