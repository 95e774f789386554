//! The cost of the IR's API for each op, and how the cost of reading and writing text grows with its size.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use opsmith::{Builder, Ir, Op, Registry, Type};
use opsmith_dialects::arith::{AddIOp, MulIOp};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const OPS: usize = 1_000_000;

fn main() {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    api(&registry);
    println!("\n{:<22} {:>9} {:>9} {:>12} {:>12}", "text", "ms", "MiB", "time growth", "heap growth");
    growth(&registry, "1M uses of one value", 1_000_000, |count| {
        format!("func.func @f(%x: i1) {{\n{}return\n}}", "cf.assert %x, \"\"\n".repeat(count))
    });
    growth(&registry, "100k functions", 100_000, |count| {
        lines(count, |text, n| writeln!(text, "func.func @f{n}() {{ call @f{}() : () -> ()\n return }}", n / 2))
    });
    growth(&registry, "100k blocks", 100_000, |count| {
        let blocks = lines(count, |text, n| writeln!(text, "^b{n}: cf.cond_br %c, ^b{}, ^b{count}", n + 1));
        format!("func.func @f(%c: i1) {{\ncf.br ^b0\n{blocks}^b{count}: return\n}}")
    });
    growth(&registry, "100 MB dense constant", 100_000_000, |bytes| {
        format!("%c = arith.constant dense<\"0x{}\"> : tensor<{bytes}xi8>", "01AB".repeat(bytes / 2))
    });
}

fn api(registry: &Registry) {
    let mut ir = Ir::new(registry);
    let region = ir.create_region();
    let block = ir.append_block(region, [Type::I32]);
    let argument = block.arguments(&ir)[0];
    println!("{:<22} {:>9} {:>9}", "a million ops", "ns/op", "bytes/op");
    let before = HEAP.current_usage();
    let mut step = |name: &str, work: &dyn Fn(&mut Ir)| {
        let start = Instant::now();
        work(&mut ir);
        let nanoseconds = start.elapsed().as_nanos() as f64 / OPS as f64;
        println!("{name:<22} {nanoseconds:>9.0} {:>9}", (HEAP.current_usage() - before) / OPS);
    };
    step("build", &|ir| {
        let b = &mut Builder::at_end(ir, block);
        black_box((0..OPS).fold(argument, |sum, _| AddIOp::build(b, sum, argument).result(b)));
    });
    step("walk", &|ir| {
        black_box(region.walk(ir).filter_map(|op| ir.cast::<AddIOp>(op)).filter(|add| add.rhs(ir) == argument).count());
    });
    step("replace", &|ir| {
        for op in region.walk(ir).collect::<Vec<Op>>() {
            let b = &mut Builder::before(ir, op);
            let product = MulIOp::build(b, op.operands(b)[0], argument);
            b.replace_op_with(op, product);
        }
    });
    step("erase", &|ir| {
        while let Some(op) = block.last_op(ir) {
            ir.erase_op(op);
        }
    });
}

fn lines(count: usize, line: impl Fn(&mut String, usize) -> std::fmt::Result) -> String {
    let mut text = String::new();
    (0..count).try_for_each(|number| line(&mut text, number)).expect("a string can be written to");
    text
}

/// Parses, verifies and prints the input of this size, and compares that with one a tenth as large.
fn growth(registry: &Registry, name: &str, size: usize, input: impl Fn(usize) -> String) {
    let [small, large] = [size / 10, size].map(|size| {
        let text = input(size);
        let run = |_| {
            let (before, start) = (HEAP.current_usage(), Instant::now());
            HEAP.reset_peak_usage();
            let mut ir = Ir::new(registry);
            let module = ir.parse(&text).expect("the input is valid");
            module.display(&ir).write_to(&mut std::io::sink()).expect("nothing is written");
            (start.elapsed(), HEAP.peak_usage() - before)
        };
        (0..3).map(run).min().expect("there are three runs")
    });
    let (time, heap) = (large.0.div_duration_f64(small.0), large.1 as f64 / small.1 as f64);
    println!("{name:<22} {:>9} {:>9} {time:>11.1}x {heap:>11.1}x", large.0.as_millis(), large.1 >> 20);
}
