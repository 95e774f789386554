//! A type or an attribute with a format, and a use of it.

use super::Case;
use super::layout::{Piece, arrange};
use super::words::PARAMETERS;
use crate::choices::Choices;

pub(super) fn case(choices: &mut Choices, number: usize) -> Case {
    let is_type = choices.one_in(2);
    let kinds = choices.some(0, 4, |it| it.pick(PARAMETERS));
    let mut declared: Vec<_> = kinds.iter().enumerate().map(|(at, kind)| format!("{}:$p{at}", kind.0)).collect();
    let has_self_type = !is_type && choices.one_in(4);
    declared.extend(has_self_type.then(|| "AttributeSelfTypeParameter<\"\">:$type".to_owned()));

    // Each text follows the same choices of format, with other values.
    let layout = choices.0;
    let mut format = String::new();
    let mut uses = Vec::new();
    for round in 0..3 {
        *choices = Choices(layout);
        let values = kinds.iter().enumerate().map(|(at, &(_, is_optional, values))| {
            let text = values[(choices.below(values.len()) + round) % values.len()].to_owned();
            let format = if choices.one_in(8) { format!("qualified($p{at})") } else { format!("$p{at}") };
            Piece { format, text, is_optional }
        });
        let pieces = values.collect();
        let pieces = gather(choices, pieces);
        let whole = arrange(choices, pieces);
        let (opening, closing) = choices.pick(&[("<", ">"), ("<", ">"), ("", ""), ("(", ")")]);
        format = format!("`{opening}` {} `{closing}`", whole.format).replace("`` ", "");
        let name = format!("{}d<t{number} {opening}{}{closing}>", if is_type { '!' } else { '#' }, whole.text);
        let ty = if has_self_type && round > 0 { " : i8" } else { "" };
        uses.push(format!("\"x.y\"() {{k = [{name}{ty}, {name}]}} : () -> ()\nd.end"));
    }
    let spec = format!(
        "def T{number} : {}<D, \"T{number}\"> {{ let mnemonic = \"t{number}\"; let parameters = (ins {}); let assemblyFormat = [{{ {format} }}]; }}",
        if is_type { "TypeDef" } else { "AttrDef" },
        declared.join(", ")
    );
    Case { spec, uses }
}

/// Perhaps puts the parameters, or the last of them, into `params` or `struct`.
fn gather(choices: &mut Choices, mut pieces: Vec<Piece>) -> Vec<Piece> {
    let style = choices.below(6);
    let start = if style == 3 { choices.below(pieces.len()) } else { 0 };
    if style < 3 {
        return pieces;
    }
    let members = pieces.split_off(start);
    let entry = |(at, piece): (usize, &Piece)| match style {
        4 => piece.text.clone(),
        _ => format!("p{} = {}", start + at, piece.text),
    };
    let entries: Vec<_> = members.iter().enumerate().filter(|(_, it)| !it.text.is_empty()).map(entry).collect();
    let format = match style {
        3 => format!("struct({})", members.iter().map(|it| it.format.as_str()).collect::<Vec<_>>().join(", ")),
        4 => "params".to_owned(),
        _ => "struct(params)".to_owned(),
    };
    pieces.push(Piece { format, text: entries.join(", "), is_optional: members.iter().all(|it| it.is_optional) });
    pieces
}
