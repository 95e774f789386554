//! Each verdict here is also that of LLVM's FileCheck, but for the last test.

use super::{Flags, check};

/// The line and the start of the message, if the check fails.
fn fault(flags: &str, test: &str, output: &str) -> Option<String> {
    let flags = match Flags::parse(flags.split_whitespace()) {
        Ok(flags) => flags,
        Err(problem) => return Some(problem),
    };
    let mismatch = check(format!("{test}\n").as_bytes(), output.as_bytes(), &flags).err()?;
    Some(format!("{}: {}", mismatch.line, mismatch.message))
}

#[track_caller]
fn assert_faults(cases: &[(&str, &str, &str, &str)]) {
    for (flags, test, output, start) in cases {
        let fault = fault(flags, test, output).unwrap_or_else(|| panic!("passes: {test}"));
        assert!(fault.starts_with(start), "{test}\n{fault}");
    }
}

#[test]
fn accepts_matching_output() {
    for (flags, test, output) in [
        ("", "CHECK: a  b\nCHECK-SAME: c\nCHECK-NEXT: d\nCHECK-EMPTY:\nCHECK-NEXT: e", "a \t b c\r\nd\n\ne\n"),
        ("", "CHECK-DAG: b\nCHECK-DAG: a\nCHECK-NOT: x\nCHECK: c", "a x b c x"),
        ("", "CHECK: %[[A:.*]] = f\nCHECK: g %[[A]]{{$}}", "%1 = f\ng %12\ng %1\n"),
        ("", "CHECK: ([[A:.*]], [[A]])", "(a, b)\n(a, b, a, b)"),
        ("", "CHECK: [[A:[a-z]+]] [[[A]], 1]", "x [x, 1]"),
        ("", "CHECK-COUNT-2: a\nCHECK-NOT: a", "a a"),
        ("", "CHECK-COUNT-2000000000: {{x*}}", "a"),
        ("", "CHECK{LITERAL}: [[1]] {{", "[[1]] {{"),
        ("", "CHECK: {{(a{2})}}b {{[[]}}{{.*}}}", "aab [ }"),
        ("", "CHECK: [[A:i1|i16]]\nCHECK: = [[A]];", "i16 = i16;"),
        ("", "CHECK: [[A:a|ab]][[B:b?c]]\nCHECK: <[[A]]>", "abc <ab>"),
        ("", "CHECK: [[A:a*(ab)?]]\nCHECK: <[[A]]>", "aab <aab>"),
        ("", "CHECK: {{a|a[[:space:]]b}}\nCHECK-SAME: c", "a\nb c"),
        ("", "CHECK: {{a|ab$}}\nCHECK-SAME: {{^}}bc", "abc"),
        ("", "CHECK: <{{..}}>", "<é>"),
        ("", "RUN: CHECK: x\nCOM: CHECK: y\nNOCHECK: z\nCHECK-OTHER: z\nCHECK: a", "a"),
        ("", "RUN: FileCheck --check-prefix=CHECK-DOT\nCHECK-DOT: z\nCHECK: a", "a"),
        ("", "CHECK: [[#%#.3x,N:]]\nCHECK: [[#N+1]] [[#%d,M:div(1-N,2)]]\nCHECK: [[#max(M,-9)]]", "0x00f 0x010 -7 -7"),
        ("", "\nCHECK: [[@LINE-1]] [[#@LINE + 010]] [[#]]", "1 10 7"),
        ("-DT=f.. -D#%X,N=10", "CHECK: [[T]] [[#N+1]]", "f.. B"),
        ("--ignore-case", "CHECK: red {{[a-z]}}", "RED X"),
        ("--match-full-lines", "CHECK: [[A:.]] [[A]]\nCHECK-NOT: x", "b b c\n a a \n"),
        ("--allow-empty", "CHECK-NOT: a", ""),
        ("--allow-deprecated-dag-overlap", "CHECK-DAG: a\nCHECK-DAG: a", "a"),
        ("-check-prefixes A,B --allow-unused-prefixes --comment-prefixes=N", "N: A: x\nCOM: A: a", "a"),
        ("--enable-var-scope", "CHECK: [[$A:a]]\nCHECK-LABEL: f\nCHECK: [[$A]]", "a f a"),
    ] {
        assert_eq!(fault(flags, test, output), None, "{test}");
    }
}

#[test]
fn refuses_other_output() {
    assert_faults(&[
        ("", "CHECK: b\nCHECK: a", "a b", "2: no match"),
        ("", "CHECK: a\nCHECK-NEXT: b", "a b", "2: the match is on the same line as the previous one"),
        ("", "CHECK: a\nCHECK-NEXT: b", "a\n\nb", "2: the match is not on the line after the previous one"),
        ("", "CHECK: a\nCHECK-SAME: b", "a\rb", "2: the match is not on the same line as the previous one"),
        ("", "CHECK: a\nCHECK-EMPTY:", "a\nb\n\n", "2: the next line is not empty"),
        ("", "CHECK: a\nCHECK-NOT: x\nCHECK: b", "a x b", "2: found excluded text"),
        ("", "CHECK: a\nCHECK-NOT: {{^}}b", "ab", "2: found excluded text"),
        ("", "CHECK-DAG: a\nCHECK-DAG: a", "a", "2: no match"),
        ("", "CHECK-DAG: b\nCHECK-NOT: x\nCHECK-DAG: a", "a b", "3: no match"),
        ("", "CHECK-LABEL: f\nCHECK: x\nCHECK-LABEL: g", "f g x g", "2: no match"),
        ("", "CHECK-COUNT-3: a", "a a", "1: no match"),
        ("", "CHECK: ([[A:.*]], [[A]])", "(a, b)", "1: no match"),
        ("", "CHECK: [[A:.]]\nCHECK: [[A]]", "ab", "2: no match: CHECK: [[A]]\nnote: `A` is `a`"),
        ("", "CHECK: a{{[^x]*}}b", "a\nb", "1: no match"),
        ("", "CHECK: {{a*(ab)?}}\nCHECK: b", "aab", "2: no match"),
        ("", "CHECK: [[#N:]]\nCHECK: [[#N+1]]", "1 3", "2: no match"),
        ("--strict-whitespace", "CHECK: a b", "a  b", "1: no match"),
        ("--match-full-lines", "CHECK: a", "a b", "1: no match"),
        ("--implicit-check-not=x", "CHECK: a", "a x", "1: found excluded text: --implicit-check-not=x"),
    ]);
}

#[test]
fn refuses_wrong_directives_and_flags() {
    let ten_groups = format!("CHECK: {}[[A:a]][[A]]", "{{(a)}}".repeat(9));
    assert_faults(&[
        ("", "nothing", "a", "1: found no `CHECK:` line"),
        ("", "CHECK-NOT: a", "", "1: the input is empty"),
        ("", "CHECK:", "a", "1: `CHECK`: it needs a pattern"),
        ("", "x CHECK_NEXT: a", "a", "1: misspelt directive `CHECK_NEXT`"),
        ("", "CHECK-DAG-NOT: a", "a", "1: `CHECK-DAG-NOT`: `-NOT` combines with no other suffix"),
        ("", "CHECK-COUNT-0: a", "a", "1: `CHECK-COUNT-0` needs a positive count"),
        ("", "CHECK-NEXT: a", "a", "1: `CHECK-NEXT` has no `CHECK` line before it"),
        ("", "CHECK-NOT: [[A]]", "a", "1: undefined variable `A`"),
        ("", "CHECK: {{a", "a", "1: `CHECK`: `{{` has no closing `}}`"),
        ("", "CHECK: {{a{2}}}", "aa", "1: `CHECK`: invalid regex `a{2`: `{` is not closed; the first `}}` ends"),
        ("", "CHECK: {{{}}1", "{1", "1: a digit cannot follow a regex that ends in `{`"),
        ("", "CHECK: {{a[[:>:]] *$}}", "a\n", "1: `^`, `$` or a word boundary cannot be repeated, or follow"),
        ("", "CHECK: [[A:^]][[A]]a", "a", "1: a variable that is used on its own line cannot hold"),
        ("", "CHECK: [[A:(b?)*]][[A]]", "bab", "1: a pattern that uses its own variable cannot repeat"),
        ("", &ten_groups, "aaaaaaaaaaa", "1: `CHECK`: only the first 9 groups"),
        ("", "CHECK-LABEL: [[A:a]]", "a", "1: `CHECK-LABEL`: it cannot define or use a variable"),
        ("", "CHECK: [[#N:]] [[#N]]", "1 1", "1: `CHECK`: the numeric variable `N` cannot be used on the line"),
        ("", "CHECK: [[#1-2]]", "-1", "1: -1 is negative"),
        ("", "CHECK: [[#div(1,0)]]", "1", "1: division by zero"),
        ("-D#%x,A=1", "CHECK: [[#A+@LINE]]", "2", "1: `CHECK`: the variables in `A+@LINE` have different formats"),
        ("-D#A=1", "CHECK: [[A:a]]", "a", "1: `CHECK`: `A` is already a numeric variable"),
        ("--enable-var-scope", "CHECK: [[A:a]]\nCHECK-LABEL: f\nCHECK: [[A]]", "a f a", "3: undefined variable `A`"),
        ("--check-prefixes=A,B", "A: a", "a", "1: found no `B:` line"),
        ("--check-prefix=A,B", "A: a\nB: a", "a a", "a prefix is made of"),
        ("--check-prefix=RUN", "RUN: a", "a", "`RUN` is already a prefix"),
        ("--zip", "CHECK: a", "a", "FileCheck has no option `--zip`"),
    ]);
}

#[test]
fn refuses_more_than_llvm() {
    for line in
        ["CHECK-NXET: b", "CHECK : b", "CHECK-next: b", "CHECK{LITERL}: b", "CHECK-DAG-SAME: b", "// CHECK-NOT a"]
    {
        assert_faults(&[("", &format!("CHECK: a\n{line}"), "a", "2: misspelt directive")]);
    }
    assert_faults(&[
        ("", r"CHECK: {{(a)\1}}", "aa", r"1: `CHECK`: invalid regex `(a)\1`: back-references are not supported"),
        ("", "CHECK: [[A:a|ab]]{{b?}} [[A]]{{b?}}", "ab ab", "1: a group can match in several ways"),
    ]);
}
