//! The loops and subscripts in the spec of a named op.

use opsmith::{AffineExpr, AffineMap, AffineMapAttr, Attr, AttrText, Context, DenseElementsAttr, IntegerAttr, List};

use super::IteratorType;

/// Maps from the loops of a named op.
#[derive(Debug)]
pub struct Nest {
    /// To the loops that are reductions.
    pub reductions: AttrText,
    /// For each axis of a window, to the loop that counts windows and the loop that moves within one.
    pub windows: &'static [AttrText],
    /// To the subscripts of each operand, with a symbol for the place in the image along each axis.
    pub maps: &'static [AttrText],
}

fn read(cx: &Context, text: AttrText) -> AffineMap {
    text.get(cx).and_then(|attr| attr.cast::<AffineMapAttr>(cx)).expect("the spec's maps were checked").value(cx)
}

impl Nest {
    pub(super) fn iterator_types(&self, cx: &Context) -> Vec<IteratorType> {
        let kind = |is_reduced| if is_reduced { IteratorType::Reduction } else { IteratorType::Parallel };
        read(cx, self.reductions).used_inputs(cx).into_iter().map(kind).collect()
    }

    /// The map of each operand of an op whose attributes `attr` finds by name.
    pub(super) fn indexing_maps(&self, cx: &Context, attr: &dyn Fn(&str) -> Option<Attr>) -> Vec<AffineMap> {
        let step =
            |name, axis| attr(name)?.cast::<DenseElementsAttr>(cx)?.get(cx, axis)?.cast::<IntegerAttr>(cx)?.to_i64(cx);
        let place = |(axis, &window): (usize, &AttrText)| {
            let loops = read(cx, window).results(cx);
            let [stride, dilation] = ["strides", "dilations"].map(|name| step(name, axis).unwrap_or(1));
            loops[0].mul(cx, stride).add(cx, loops[1].mul(cx, dilation))
        };
        let places: List<AffineExpr> = self.windows.iter().enumerate().map(place).collect();
        let placed = |map: AffineMap| match places.is_empty() {
            true => map,
            false => map.replace_dims_and_symbols(cx, &[], &places, map.num_dims(cx), 0),
        };
        self.maps.iter().map(|&map| placed(read(cx, map))).collect()
    }
}
