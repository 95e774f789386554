// What only version 5 and later ones can hold. The stored files were made from this, so it never changes.
%0:2 = "x.make"() <{kept = 1 : i8}> {discardable} : () -> (index, index)
"x.other"() <"not a dictionary"> : () -> ()
"x.other"() : () -> ()
%1 = affine.linearize_index disjoint [%0#0, %0#1] by (2, 3) : index
%2 = affine.linearize_index [%0#0, %0#1] by (2, 3) : index
