// What the tool shows of each pass. Only `cse` changes anything, and only in @twice.

// RUN: opsmith-opt %s -p 'any(rw.func(cse,canonicalize),symbol-dce)' --mlir-print-ir-before=cse --mlir-print-ir-after=canonicalize,symbol-dce 2>&1 | FileCheck %s --check-prefix=LISTED
// LISTED: // -----// IR Dump Before CSE (cse) //----- //
// LISTED-NEXT: rw.func @twice
// LISTED-NEXT: rw.abs
// LISTED-NEXT: rw.abs
// LISTED-NOT: IR Dump
// LISTED: IR Dump After Canonicalizer (canonicalize)
// LISTED-NEXT: rw.func @twice
// LISTED: IR Dump Before CSE (cse)
// LISTED-NEXT: rw.func @empty
// LISTED: IR Dump After Canonicalizer (canonicalize)
// LISTED: IR Dump After SymbolDCE (symbol-dce)
// LISTED-NEXT: module
// LISTED-NOT: IR Dump

// RUN: opsmith-opt %s --cse --symbol-dce -mlir-print-ir-before-all=true --mlir-print-ir-after-all --mlir-print-ir-after-all=false 2>&1 | FileCheck %s --check-prefix=BEFORE
// BEFORE: IR Dump Before CSE
// BEFORE-NOT: IR Dump
// BEFORE: IR Dump Before SymbolDCE
// BEFORE-NOT: IR Dump

// RUN: opsmith-opt %s -p 'any(symbol-dce,rw.func(cse,cse))' --mlir-print-ir-after-change 2>&1 | FileCheck %s --check-prefix=CHANGE
// RUN: opsmith-opt %s -p 'any(symbol-dce,rw.func(cse,cse))' --mlir-print-ir-after-change --mlir-print-ir-after=cse 2>&1 | FileCheck %s --check-prefix=CHANGE
// CHANGE-NOT: IR Dump
// CHANGE: IR Dump After CSE (cse)
// CHANGE-NEXT: rw.func @twice
// CHANGE-NOT: IR Dump

// RUN: opsmith-opt %s --cse --mlir-print-ir-after-change --mlir-print-ir-after=symbol-dce 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: opsmith-opt %s --cse --mlir-print-ir-after-all --mlir-print-ir-after-failure --verify-roundtrip 2>&1 | FileCheck %s --check-prefix=NONE
// NONE-NOT: IR Dump
// NONE: rw.func @twice
// NONE-NOT: IR Dump

// RUN: not opsmith-opt %s -p 'any(cse,rw.func(symbol-dce))' --mlir-print-ir-after-failure 2>&1 | FileCheck %s --check-prefix=FAILURE
// FAILURE-NOT: IR Dump
// FAILURE: IR Dump After SymbolDCE Failed (symbol-dce)
// FAILURE-NEXT: rw.func @twice
// FAILURE: IR Dump After SymbolDCE Failed (symbol-dce)
// FAILURE-NEXT: rw.func @empty
// FAILURE: error: 'rw.func' op was scheduled to run under SymbolDCE
// FAILURE: note: the pass 'symbol-dce' failed

// RUN: opsmith-opt %s -p 'any(rw.func(cse),rw-lower{break-ir=0})' --dump-pass-pipeline --mlir-pass-statistics 2>&1 | FileCheck %s --check-prefix=REPORT
// REPORT: {{^}}any(
// REPORT-NEXT: rw.func(
// REPORT-NEXT: cse
// REPORT-NEXT: ),
// REPORT-NEXT: rw-lower{break-ir=0}
// REPORT: ... Pass statistics report ...
// REPORT: 'rw.func' Pipeline
// REPORT-NEXT: CSE
// REPORT-NEXT: (S) 1 num-cse'd
// REPORT-NEXT: (S) 0 num-dce'd
// REPORT-NEXT: rw-lower

rw.func @twice(%x: i32) {
  %a = rw.abs %x
  %b = rw.abs %x
  rw.use %a : i32
  rw.use %b : i32
  rw.return()
}
rw.func @empty() {
  rw.return()
}
