//! The cost of the IR's API for each op, and how the cost of reading and writing text grows with its size.

use std::fmt::Write;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use opsmith::{Builder, Ir, Op, Registry, Type};
use opsmith_dialects::arith::{AddIOp, MulIOp};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const OPS: usize = 1_000_000;

/// How many pairs of a small and a large input are timed.
const RUNS: usize = 9;

/// The flag with which this program runs itself on one input.
const ONE_INPUT: &str = "--one-input";

/// A name, a size, and the text of any size.
type Input = (&'static str, usize, fn(usize) -> String);

const INPUTS: &[Input] = &[
    ("1M uses of one value", 1_000_000, |count| {
        format!("func.func @f(%x: i1) {{\n{}return\n}}", "cf.assert %x, \"\"\n".repeat(count))
    }),
    ("100k functions", 100_000, |count| {
        lines(count, |text, n| writeln!(text, "func.func @f{n}() {{ call @f{}() : () -> ()\n return }}", n / 2))
    }),
    ("100k blocks", 100_000, |count| {
        let blocks = lines(count, |text, n| writeln!(text, "^b{n}: cf.cond_br %c, ^b{}, ^b{count}", n + 1));
        format!("func.func @f(%c: i1) {{\ncf.br ^b0\n{blocks}^b{count}: return\n}}")
    }),
    ("100 MB dense constant", 100_000_000, |bytes| {
        format!("%c = arith.constant dense<\"0x{}\"> : tensor<{bytes}xi8>", "01AB".repeat(bytes / 2))
    }),
];

fn main() {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, name, size] = &arguments[..]
        && flag == ONE_INPUT
    {
        let (.., text) = INPUTS.iter().find(|input| input.0 == name).expect("there is an input of this name");
        return one_input(&registry, &text(size.parse().expect("the size is a number")));
    }
    api(&registry);
    println!("\n{:<22} {:>9} {:>9} {:>12} {:>12}", "text", "ms", "MiB", "time growth", "heap growth");
    INPUTS.iter().for_each(|&(name, size, _)| growth(name, size));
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

/// Parses, verifies and prints `text`, and writes the milliseconds and the MiB of heap that this took.
fn one_input(registry: &Registry, text: &str) {
    let (before, start) = (HEAP.current_usage(), Instant::now());
    HEAP.reset_peak_usage();
    let mut ir = Ir::new(registry);
    let module = ir.parse(text).expect("the input is valid");
    module.display(&ir).write_to(&mut std::io::sink()).expect("nothing is written");
    println!("{} {}", start.elapsed().as_secs_f64() * 1000.0, (HEAP.peak_usage() - before) as f64 / f64::from(1 << 20));
}

/// Compares the input of this size with one a tenth as large.
///
/// Each run has a process of its own. In a shared one, the allocator keeps the pages of a small run for the next and
/// returns those of a large run, so only the large would pay for fresh memory.
fn growth(name: &str, size: usize) {
    let run = |size: usize| -> Vec<f64> {
        let mut child = Command::new(std::env::current_exe().expect("this program has a path"));
        let output = child.args([ONE_INPUT, name, &size.to_string()]).output().expect("this program can run itself");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).split_whitespace().map(|it| it.parse().expect("a number")).collect()
    };
    let pairs: Vec<_> = (0..RUNS).map(|_| (run(size / 10), run(size))).collect();
    let median = |figure: &dyn Fn(&[f64], &[f64]) -> f64| {
        let mut figures: Vec<f64> = pairs.iter().map(|(small, large)| figure(small, large)).collect();
        figures.sort_by(f64::total_cmp);
        figures[RUNS / 2]
    };
    let [time, heap] = [0, 1].map(|at| median(&|_, large| large[at]));
    let [time_growth, heap_growth] = [0, 1].map(|at| median(&|small, large| large[at] / small[at]));
    println!("{name:<22} {time:>9.0} {heap:>9.0} {time_growth:>11.1}x {heap_growth:>11.1}x");
}
