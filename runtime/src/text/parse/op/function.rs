//! The syntax that function-like ops share.

use super::{Argument, OpParser};
use crate::context::{ArrayAttr, Context, DictionaryAttr, FunctionType, StringAttr, Type, TypeAttr};
use crate::ir::{OpState, Types};
use crate::text::{Delimiter, ParseResult};

/// `(%a: type {attributes}, …) -> (type {attributes}, …)`, in which the arguments may also go without names.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Signature<'a> {
    /// The arguments, to be handed to [`OpParser::region`].
    pub arguments: Vec<Argument<'a>>,
    /// Whether `...` ends the arguments.
    pub is_variadic: bool,
    /// The type and the attributes of each result.
    pub results: Vec<(Type, DictionaryAttr)>,
}

impl Signature<'_> {
    /// The function type from the arguments to the results.
    pub fn function_type(&self, cx: &Context) -> FunctionType {
        let inputs: Types = self.arguments.iter().map(|argument| argument.ty).collect();
        let results: Types = self.results.iter().map(|result| result.0).collect();
        FunctionType::new(cx, &inputs, &results)
    }

    /// Sets `arg_attrs` and `res_attrs`, each only if some argument or result has attributes.
    pub fn add_attrs_to(&self, cx: &Context, state: &mut OpState) {
        set_unless_empty(cx, state, "arg_attrs", self.arguments.iter().map(|argument| argument.attrs));
        set_unless_empty(cx, state, "res_attrs", self.results.iter().map(|result| result.1));
    }
}

fn set_unless_empty(cx: &Context, state: &mut OpState, name: &str, all: impl Iterator<Item = DictionaryAttr> + Clone) {
    if all.clone().any(|attrs| !attrs.is_empty(cx)) {
        state.set_attr(cx, name, ArrayAttr::collect(cx, all));
    }
}

impl<'a> OpParser<'a> {
    /// Reads all that follows the name of an op like `func.func`: visibility, symbol, signature, attributes and body.
    ///
    /// It sets `sym_name`, `sym_visibility`, `function_type`, `arg_attrs` and `res_attrs`, and adds one region.
    pub fn function(&mut self, state: &mut OpState) -> ParseResult {
        let signature = self.function_head(state)?;
        let start = self.position();
        let body = match self.optional_region(&signature.arguments)? {
            Some(body) if body.is_empty(self.ir) => {
                return Err(self.error_at(start, "expected non-empty function body"));
            }
            Some(body) => body,
            None => self.empty_region(),
        };
        state.regions.push(body);
        Ok(())
    }

    fn function_head(&mut self, state: &mut OpState) -> ParseResult<Signature<'a>> {
        let cx = self.cx();
        self.optional_visibility(state);
        state.set_attr(cx, "sym_name", StringAttr::new(cx, self.symbol_name()?));
        let signature = self.signature(false)?;
        state.set_attr(cx, "function_type", TypeAttr::new(cx, signature.function_type(cx)));
        signature.add_attrs_to(cx, state);
        let start = self.position();
        let entries = self.attr_dict_with_keyword()?;
        let is_given = |name: &&str| entries.iter().any(|entry| entry.name.as_str(cx) == *name);
        if let Some(name) = ["sym_visibility", "sym_name", "function_type"].into_iter().find(is_given) {
            let rule = "is an inferred attribute and should not be specified in the explicit attribute dictionary";
            return Err(self.error_at(start, format_args!("'{name}' {rule}")));
        }
        self.add_attrs(state, &entries).map(|()| signature)
    }

    /// Reads `public`, `private` or `nested` into `sym_visibility`, if one comes next.
    pub fn optional_visibility(&mut self, state: &mut OpState) {
        if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|keyword| self.eat(keyword)) {
            state.set_attr(self.cx(), "sym_visibility", StringAttr::new(self.cx(), visibility));
        }
    }

    /// Reads the arguments and results of a function.
    pub fn signature(&mut self, allow_variadic: bool) -> ParseResult<Signature<'a>> {
        let mut signature = Signature::default();
        self.list(Delimiter::Paren, |p| {
            if signature.is_variadic {
                return Err(p.error("variadic arguments must be in the end of the argument list"));
            }
            signature.is_variadic = allow_variadic && p.eat("...");
            if !signature.is_variadic {
                let argument = p.signature_argument(signature.arguments.last())?;
                signature.arguments.push(argument);
            }
            Ok(())
        })?;
        if !self.eat("->") {
            return Ok(signature);
        }
        signature.results = match self.at("(") {
            true => self.list_of(Delimiter::Paren, |p| Ok((p.ty()?, p.optional_dictionary()?)))?,
            false => vec![(self.ty()?, DictionaryAttr::EMPTY)],
        };
        Ok(signature)
    }

    fn signature_argument(&mut self, previous: Option<&Argument<'a>>) -> ParseResult<Argument<'a>> {
        match (previous.map(|previous| previous.name.is_some()), self.at_operand()) {
            (Some(false), true) => Err(self.error("expected type instead of SSA identifier")),
            (Some(true), false) => Err(self.error("expected SSA identifier")),
            (_, true) => self.argument_with_attrs(),
            (_, false) => {
                let (ty, attrs) = (self.ty()?, self.optional_dictionary()?);
                Ok(Argument { name: None, ty, attrs, location: self.trailing_location()? })
            }
        }
    }
}
