// RUN: opsmith-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'flag'}}
module attributes {flag} {}

// -----

// expected-error @below {{'builtin.module' op region should have no arguments}}
module { ^entry(%x: i1): }

// -----

// expected-error @below {{region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks}}
"builtin.module"() ({}) : () -> ()

// -----

// expected-note @below {{see existing symbol definition here}}
module @twin {}
// expected-error @below {{redefinition of symbol named 'twin'}}
module @twin {}

// -----

// expected-error @below {{'builtin.unrealized_conversion_cast' op expected at least one result for cast operation}}
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

// expected-error @below {{invalid properties {sym_name = 7 : i64} for op builtin.module: Invalid attribute `sym_name` in property conversion: 7 : i64}}
"builtin.module"() <{sym_name = 7}> ({^entry:}) : () -> ()

// -----

// expected-error @below {{invalid properties "x" for op builtin.module: expected DictionaryAttr to set properties}}
"builtin.module"() <"x"> ({^entry:}) : () -> ()

// -----

// expected-error @below {{invalid properties {} for op builtin.unrealized_conversion_cast: this operation does not support properties}}
"builtin.unrealized_conversion_cast"() <{}> : () -> i1

// -----

// expected-error @below {{'builtin.module' op attribute 'sym_name' failed to satisfy constraint: string attribute}}
"builtin.module"() ({^entry:}) {sym_name = 7} : () -> ()

// -----

// expected-error @below {{successors in non-terminator}}
"builtin.module"()[^next] : () -> ()

// -----

// expected-error @below {{unregistered operation 'builtin.zip' found in dialect ('builtin') that does not allow unknown operations}}
"builtin.zip"() : () -> ()

// -----

// expected-error @below {{operation being parsed with an unregistered dialect}}
"x.zip"() : () -> ()

// -----

// expected-error @below {{custom op 'zip' is unknown (tried 'builtin.zip' as well)}}
zip

// -----

// expected-error @below {{Dialect `x' not found for custom op 'x.zip'}}
// expected-note-re @below {{Available dialects: {{.*}}builtin}}
x.zip
