// A seed gives the same modules everywhere. The first is the one that docs/generated-tests.md shows.
// RUN: opsmith-opt --load %S/dsp.td --generate="dialect=dsp seed=1 size=0 count=2" | FileCheck %s

// CHECK:      dsp.mix %arg0, %arg1 by 1 : vector<2x1xf32>
// CHECK:      // ---
// CHECK-NEXT: module
// CHECK:      dsp.mix %arg0, %arg1 by 3 : vector<2x1x1xf32>
// CHECK-NOT:  module

// The modules are the input of the passes, and what is printed reads back.
// RUN: opsmith-opt --load %S/../declared/mini.td --generate="dialect=mini count=40" --cse -o %t
// RUN: opsmith-opt --load %S/../declared/mini.td --allow-unregistered-dialect --split-input-file %t | FileCheck %s --check-prefix=MINI

// MINI-DAG: mini.while
// MINI-DAG: mini.for
// MINI-DAG: call @symbol1
