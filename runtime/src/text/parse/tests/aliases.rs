use super::reprint_file;
use crate::context::{Context, Location};
use crate::text::Printer;

#[test]
fn aliases_are_ordered_by_depth_then_name_then_first_use() {
    let flags = "i1, ".repeat(16);
    let text = format!(
        "#shift = affine_map<(i) -> (i + 1)>
         !buffer = memref<1xi1, #shift>
         = [distinct[4]<affine_set<() : ()>>, distinct[9]<>]
         = [tuple<{flags}!buffer>, affine_map<() -> (7)>, #shift, distinct[1]<3>]"
    );
    let printed = format!(
        "#distinct = distinct[0]<3 : i64>\n\
         #map = affine_map<(d0) -> (d0 + 1)>\n\
         #map1 = affine_map<() -> (7)>\n\
         #set = affine_set<() : (0 == 0)>\n\
         #distinct1 = distinct[1]<#set>\n\
         !tuple = tuple<{flags}memref<1xi1, #map>>\n\
         = [#distinct1, distinct[2]<>]\n\
         = [!tuple, #map1, #map, #distinct]\n"
    );
    assert_eq!(reprint_file(&text), printed);
}

#[test]
fn only_locations_that_nothing_earlier_needs_are_deferred() {
    let cx = &Context::new();
    let [callee, caller] = ["f", "g"].map(|name| Location::name(cx, name, Location::UNKNOWN));
    let call = Location::call_site(cx, callee, caller);
    let mut p = Printer::for_ops(cx, true);
    p.visit_location(call, true).op_location(call).text(" ").attr(caller.to_attr(cx)).newline();
    let printed = "#loc1 = loc(\"g\")\nloc(#loc2) #loc1\n#loc = loc(\"f\")\n#loc2 = loc(callsite(#loc at #loc1))\n";
    assert_eq!(p.finish(), printed);
}

#[test]
fn visits_decide_the_numbers_and_what_is_not_visited_stays_in_place() {
    let cx = &Context::new();
    let [a, b, c] = [1, 2, 3].map(|value| cx.parse_attr(&format!("[affine_map<() -> ({value})>]")).unwrap());
    let mut p = Printer::for_ops(cx, true);
    p.unvisited(|p| p.attr(a).attr(b)).visit_attr(c);
    p.attr(b).attr(c);
    let definitions = "#map = affine_map<() -> (3)>\n#map1 = affine_map<() -> (2)>\n";
    assert_eq!(p.finish(), format!("{definitions}[affine_map<() -> (1)>][#map1][#map1][#map]"));
}

#[test]
fn used_and_external_resources_are_printed() {
    let text = r#"= dense_resource<"b 1"> : tensor<2xi8> = dense_resource<absent> : tensor<i8>
        {-# external_resources: {tool: {on: true, note: "a\n", data: "0x08000000ab"}, idle: {}},
            dialect_resources: {builtin: {unused: "0x0100000009", "b 1": "0x040000000102"}} #-}"#;
    let printed = r#"= dense_resource<"b 1"> : tensor<2xi8>
= dense_resource<absent> : tensor<i8>

{-#
  dialect_resources: {
    builtin: {
      "b 1": "0x040000000102"
    }
  },
  external_resources: {
    tool: {
      on: true,
      note: "a\0A",
      data: "0x08000000AB"
    }
  }
#-}
"#;
    assert_eq!(reprint_file(text), printed);
}
