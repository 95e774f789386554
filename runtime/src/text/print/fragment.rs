//! Prints a type or attribute for bytecode to hold as text.

use super::Printer;
use super::marker::{self, Kind};
use crate::context::{Attr, Context, DenseResourceElementsAttr, Ident, SubElement};
use crate::text::parse::FIRST_SHARED_DISTINCT_ID;

/// Something in a text that the rest of the file must know of.
pub(crate) enum Mention {
    Distinct(Attr),
    Resource(Ident),
}

/// The text of `element`. `number` gives the place of each mention in its table of the file.
pub(crate) fn fragment(cx: &Context, element: SubElement, number: &mut dyn FnMut(Mention) -> usize) -> String {
    let (mut draft, mut printer) = (Printer::new(cx), Printer::new(cx));
    draft.in_place(element);
    for (text, marker) in marker::pieces(&draft.buffer) {
        printer.buffer.extend_from_slice(text);
        let Some(marker) = marker else { break };
        match marker.kind {
            Kind::DistinctId => {
                printer.integer(FIRST_SHARED_DISTINCT_ID + number(Mention::Distinct(marker.attr())) as u64);
            }
            Kind::Resource => _ = number(Mention::Resource(DenseResourceElementsAttr(marker.attr()).key(cx))),
            _ => _ = printer.mark(marker),
        }
    }
    printer.finish()
}
