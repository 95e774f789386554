//! Files that are put together by hand to be wrong, or to stand for far more than they hold.

use opsmith::{Ir, Registry, bytecode};

use super::{at_a_byte, decoded, options};

/// The numbers as the format writes them. A byte `b` that is odd is the number `b >> 1`.
fn numbers(numbers: &[u64]) -> Vec<u8> {
    let bytes = |&number: &u64| match number {
        ..0x80 => vec![(number << 1 | 1) as u8],
        _ => [&[0][..], &number.to_le_bytes()].concat(),
    };
    numbers.iter().flat_map(bytes).collect()
}

/// A file in which the only kind of op is `x.op`. Attribute 0 is the unknown location, and type 0 is `i1`.
#[derive(Default)]
struct File {
    /// From number 3 on.
    strings: Vec<String>,
    /// From number 1 on, in the encoding of the builtin dialect.
    attrs: Vec<Vec<u8>>,
    types: Vec<Vec<u8>>,
    ops: Vec<u8>,
}

const ATTRS: u8 = 1;
const RESULTS: u8 = 2;
const OPERANDS: u8 = 4;
const SUCCESSORS: u8 = 8;
const REGIONS: u8 = 16;
const USE_ORDERS: u8 = 32;

/// An op with these parts, whose numbers are `rest`.
fn op(parts: u8, rest: &[u64]) -> Vec<u8> {
    [vec![1, parts, 1], numbers(rest)].concat()
}

impl File {
    fn with_attrs(attrs: impl IntoIterator<Item = Vec<u64>>) -> Self {
        Self { attrs: attrs.into_iter().map(|it| numbers(&it)).collect(), ..Self::with_ops(0, &[]) }
    }

    fn with_types(types: impl IntoIterator<Item = Vec<u64>>) -> Self {
        Self { types: types.into_iter().map(|it| numbers(&it)).collect(), ..Self::with_ops(0, &[]) }
    }

    /// One op whose region has one block, with `ops` that are said to define so many values.
    fn with_ops(values: u64, ops: &[Vec<u8>]) -> Self {
        let outer = op(REGIONS, &[2, 1, values, 2 * ops.len() as u64]);
        Self { ops: [numbers(&[2]), outer, ops.concat()].concat(), ..Self::default() }
    }

    fn bytes(&self) -> Vec<u8> {
        let section = |id: u8, contents: Vec<u8>| [vec![id], numbers(&[contents.len() as u64]), contents].concat();
        let strings = Vec::from_iter(["builtin", "x", "op"].into_iter().chain(self.strings.iter().map(String::as_str)));
        let sizes = strings.iter().rev().map(|it| it.len() as u64 + 1);
        let string_sizes = numbers(&Vec::from_iter([strings.len() as u64].into_iter().chain(sizes)));
        let entries = [&[numbers(&[15])], &self.attrs[..], &[numbers(&[0, 4])], &self.types[..]].concat();
        let header = [self.attrs.len() + 1, self.types.len() + 1, 0, entries.len()];
        let entry_sizes = header.into_iter().chain(entries.iter().map(|it| it.len() << 1 | 1)).map(|it| it as u64);
        let sections = [
            section(0, [string_sizes, (strings.join("\0") + "\0").into_bytes()].concat()),
            section(1, numbers(&[2, 0, 2, 1, 1, 1, 4])),
            section(2, entries.concat()),
            section(3, numbers(&Vec::from_iter(entry_sizes))),
            section(4, self.ops.clone()),
        ];
        [b"ML\xefR\x0d\0".to_vec(), sections.concat()].concat()
    }

    /// Reads the file on a stack that is too small for any recursion through it.
    fn read(&self) -> Result<String, String> {
        let (bytes, registry, thread) = (self.bytes(), Registry::new(), std::thread::Builder::new());
        thread.stack_size(256 << 10).spawn(move || decoded(&registry, &bytes)).unwrap().join().unwrap()
    }

    #[track_caller]
    fn refusal(&self) -> String {
        at_a_byte(self.read())
    }
}

const TOO_DEEP: &str = "types and attributes may nest at most 200 deep";
const TOO_LARGE: &str = "shared types and attributes may expand to at most 32 MiB plus 64 times the size of the file";

#[test]
fn an_error_gives_the_offset_of_the_wrong_number() {
    let file = File::with_ops(1, &[op(RESULTS, &[1, 0]), op(OPERANDS, &[1, 0])]);
    assert!(file.read().unwrap().contains("\"x.op\"(%0) : (i1) -> ()"));
    let mut bytes = file.bytes();
    let last = bytes.len() - 1;
    bytes[last] = 3;
    assert_eq!(decoded(&Registry::new(), &bytes).unwrap_err(), format!("at byte {last}: there is no value number 1"));
}

#[test]
fn the_header_is_checked() {
    let error = |bytes: &[u8]| decoded(&Registry::new(), bytes).unwrap_err();
    assert_eq!(error(b"module {}"), "at byte 0: this is not MLIR bytecode");
    assert_eq!(error(b"ML\xefR\x0f"), "at byte 4: bytecode version 7 is newer than the current version 6");
    assert_eq!(error(b"ML\xefR\x0dtool"), "at byte 5: a string has no end");
    assert_eq!(error(b"ML\xefR\x0d\0"), "at byte 6: section 0 is missing");
    assert_eq!(error(b"ML\xefR\x0d\0\x09\x01"), "at byte 6: there is no section 9");
    assert_eq!(error(b"ML\xefR\x0d\0\x01\x01\x01\x01"), "at byte 8: section 1 comes twice");
    assert_eq!(error(b"ML\xefR\x0d\0\x01\x07"), "at byte 8: expected 3 more bytes, but found 0");
    assert_eq!(error(b"ML\xefR\x0d\0\x81\x01\x07"), "at byte 8: 3 is not a valid alignment");
}

#[test]
fn no_count_or_index_is_trusted() {
    let huge = 1 << 60;
    let exceeds = |file: File| assert!(file.refusal().starts_with(&format!("a count of {huge} exceeds the ")));
    exceeds(File::with_attrs([vec![0, huge]]));
    exceeds(File::with_types([vec![13, huge]]));
    exceeds(File::with_ops(huge, &[]));
    exceeds(File::with_ops(0, &[op(OPERANDS, &[huge])]));
    exceeds(File::with_ops(0, &[op(REGIONS, &[2 * huge])]));
    exceeds(File::with_ops(0, &[op(REGIONS, &[2, huge])]));
    let strings = File::with_attrs([vec![19, 2, 0]]).attrs;
    exceeds(File { attrs: strings, ..File::with_types([vec![19, 0, 0], vec![13, 1, 2 * huge, 1]]) });
    let one = || op(RESULTS, &[1, 0]);
    for (file, message) in [
        (File::with_attrs([vec![2, 3]]), "there is no string number 3"),
        (File::with_attrs([vec![0, 1, 2]]), "there is no attribute number 2"),
        (File::with_attrs([vec![6, 1]]), "there is no type number 1"),
        (File::with_attrs([vec![23]]), "dialect 'builtin' has no attribute with the code 23"),
        (File::with_attrs([vec![7, 0]]), "unexpected bytes at the end of a type or attribute"),
        (File::with_ops(0, &[op(SUCCESSORS, &[1, 1])]), "there is no block number 1"),
        (File::with_ops(0, &[one()]), "a region defines more values than it announces"),
        (File::with_ops(2, &[one(), op(OPERANDS, &[1, 1])]), "a region defines fewer values than it announces"),
        (File::with_ops(0, &[op(0x80, &[])]), "an op has a part that version 6 does not know"),
        (File::with_ops(0, &[op(ATTRS, &[0])]), "invalid kind of attribute specified"),
    ] {
        assert_eq!(file.refusal(), message);
    }
    // Each of these regions alone could have so many values.
    let nest = op(REGIONS, &[2, 1, 100, 2]).repeat(30);
    assert_eq!(File::with_ops(0, &[nest]).refusal(), "more is announced than the file can hold");
}

#[test]
fn an_order_of_uses_must_be_one() {
    let file = |order: &[u64]| {
        File::with_ops(1, &[op(RESULTS | USE_ORDERS, &[&[1, 0], order].concat()), op(OPERANDS, &[3, 0, 0, 0])])
    };
    let positions = |order: &[u64]| {
        let mut ir = Ir::new(&Registry::new());
        let top = bytecode::read(&mut ir, &file(order).bytes(), &options()).unwrap();
        let value = top.walk(&ir).find_map(|op| op.results(&ir).first().copied()).unwrap();
        Vec::from_iter(value.uses(&ir).map(|it| it.position()))
    };
    assert_eq!(positions(&[6, 0, 1, 2]), [2, 1, 0]);
    assert_eq!(positions(&[6, 1, 2, 0]), [0, 2, 1]);
    assert_eq!(positions(&[13, 1, 0, 2, 1, 0, 2]), [0, 2, 1]);
    for order in [&[6, 0, 1, 1][..], &[4, 0, 1], &[8, 0, 1, 2, 0], &[5, 0, 1], &[3, 0]] {
        assert_eq!(file(order).refusal(), "this is not an order of 3 uses");
    }
    assert_eq!(file(&[6, 0, 1, 3]).refusal(), "there is no use number 3");
    let twice = op(RESULTS | USE_ORDERS, &[2, 0, 0, 2, 1, 1, 1, 1]);
    assert_eq!(File::with_ops(2, &[twice]).refusal(), "the uses of a value are ordered twice");
}

#[test]
fn parameters_are_checked_as_in_text() {
    let named = |attrs: &[&[u64]]| File {
        strings: vec![String::new()],
        ..File::with_attrs(attrs.iter().map(|it| it.to_vec()))
    };
    let typed = |attr: Vec<u8>, ty: &[u64]| File { attrs: vec![attr], ..File::with_types([ty.to_vec()]) };
    for (file, message) in [
        (File::with_types([vec![0, 1 << 26]]), "integer bitwidth is limited to 16777215 bits"),
        (File::with_types([vec![0, 7]]), "there is no signedness number 3"),
        (File::with_types([vec![19, 1, 0, 0]]), "vector types must have positive constant sizes but got 0"),
        (File::with_types([vec![13, 1, 1, 0]]), "invalid tensor dimension size"),
        (File::with_types([vec![12], vec![9, 1]]), "invalid element type for complex"),
        (File::with_types([vec![10, 0, 0, 0]]), "a memref layout must be an affine map or a strided layout"),
        (named(&[&[2, 1], &[1, 2, 1, 0, 1, 0]]), "duplicate key 'x' in dictionary attribute"),
        (named(&[&[2, 3], &[1, 1, 1, 0]]), "expected valid attribute name"),
        (named(&[&[4, 0]]), "expected a string attribute without a type"),
        (named(&[&[9, 0, 0]]), "invalid kind of type specified"),
        (named(&[&[17, 0, 2, 1, 0]]), "the data does not hold 2 elements"),
        (typed(numbers(&[17, 1, 0, 0]), &[0, 12]), "element type bitwidth must be a multiple of 8"),
        (typed(numbers(&[18, 1, 1, 1]), &[13, 1, 18, 0]), "the number of elements does not match the type"),
        (typed([numbers(&[18, 1, 1]), vec![0]].concat(), &[18, 0]), "elements literal type must have static shape"),
        (
            typed(numbers(&[&[8, 1, 4097][..], &[2; 4097]].concat()), &[0, 1 << 22]),
            "an integer literal may have at most 262144 bits",
        ),
    ] {
        assert_eq!(file.refusal(), message);
    }
}

#[test]
fn entries_cannot_hold_themselves() {
    let message = "types and attributes refer to each other in a cycle";
    assert_eq!(File::with_attrs([vec![0, 1, 1]]).refusal(), message);
    assert_eq!(File::with_attrs([vec![21, 2], vec![0, 1, 1]]).refusal(), message);
    assert_eq!(File { attrs: vec![numbers(&[6, 1])], ..File::with_types([vec![14, 1, 0, 0]]) }.refusal(), message);
}

#[test]
fn nesting_is_limited_in_either_direction() {
    let backwards = |count: u64| File::with_attrs((0..count).map(|previous| vec![0, 1, previous]));
    let forwards = |count: u64| File::with_attrs((1..=count).map(|own| vec![0, 1, (own + 1) % (count + 1)]));
    for chain in [backwards, forwards] {
        assert!(chain(200).read().is_ok());
        assert_eq!(chain(201).refusal(), TOO_DEEP);
        assert_eq!(chain(5000).refusal(), TOO_DEEP);
    }
    let nest = |depth| File::with_ops(0, &[[op(REGIONS, &[2, 1, 0, 2]).repeat(depth), op(0, &[])].concat()]);
    assert_eq!(nest(20_000).refusal(), "regions may nest at most 256 deep");
    // The implicit module would be one too many.
    assert_eq!(nest(255).read().unwrap_err(), "regions may nest at most 256 deep");
}

#[test]
fn a_small_file_cannot_stand_for_endless_text() {
    let doubled = |code: u64, count: u64| (0..count).map(move |previous| vec![code, 2, previous, previous]);
    assert!(File::with_attrs(doubled(0, 20)).read().is_ok());
    assert_eq!(File::with_attrs(doubled(0, 60)).refusal(), TOO_LARGE);
    assert_eq!(File::with_types(doubled(15, 60)).refusal(), TOO_LARGE);
    assert_eq!(File::with_attrs((0..60).map(|previous| vec![10, previous, previous])).refusal(), TOO_LARGE);

    // Each use counts, of a value too, even before it is defined.
    let (define, uses) = (op(RESULTS, &[1, 20]), op(OPERANDS, &[&[40][..], &[0; 40]].concat()));
    for ops in [[define.clone(), uses.clone()], [uses, define]] {
        assert_eq!(
            File { types: File::with_types(doubled(15, 20)).types, ..File::with_ops(1, &ops) }.refusal(),
            TOO_LARGE
        );
    }
    let places = [vec![2, 3]].into_iter().chain((0..1000).map(|line| vec![11, 1, line, 0]));
    assert_eq!(File { strings: vec!["f".repeat(100_000)], ..File::with_attrs(places) }.refusal(), TOO_LARGE);
}
