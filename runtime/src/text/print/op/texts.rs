//! Writes an op as the last one with its signature was written, with other names. That spares most ops their format.

use super::OpPrinter;
use crate::ir::{Op, Signature, SignatureCache, Value};
use crate::text::print::printer::{SHORT, copy_start};

/// Longer texts seldom come again.
const LONGEST: usize = 1024;

#[derive(Default)]
pub(in crate::text::print) struct OpTexts {
    known: SignatureCache<OpText>,
    /// While a text is recorded, each name in it with its start and end in the buffer.
    names: Option<Vec<(Value, usize, usize)>>,
}

/// What follows the name of an op in the custom form, or all of the generic form.
struct OpText {
    is_custom: bool,
    /// The text without the names, and padding.
    bytes: Box<[u8]>,
    /// The length of each stretch of `bytes` that a name follows, and the position of that operand.
    stretches: Box<[(u16, u16)]>,
    last_len: usize,
}

impl OpPrinter<'_> {
    /// The key of `op`, if nothing else decides its text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn text_key(&self, op: Op) -> Option<Signature> {
        let (ir, syntax) = (self.ir, &op.info(self.ir).syntax);
        let follows = match self.options.generic || !syntax.has_custom_form {
            true => !op.has_regions(ir) && op.successors(ir).is_empty(),
            false => syntax.follows_signature,
        };
        if follows { Signature::of(ir, op, op.discardable_attrs(ir).map(Into::into)) } else { None }
    }

    /// Writes `op` if its text is known, and says whether it was.
    #[inline]
    pub(super) fn known_text(&mut self, op: Op, key: &Signature) -> bool {
        let Some(caches) = self.printer.caches.take() else { return false };
        let known = caches.ops.known.get(key).inspect(|text| {
            if text.is_custom {
                self.op_name(op);
            }
            let (mut rest, operands) = (&text.bytes[..], op.operands(self.ir));
            for &(len, position) in &text.stretches {
                copy_start(&mut self.printer.buffer, rest, len.into());
                self.names.write_use(&mut self.printer, operands[usize::from(position)]);
                rest = &rest[len.into()..];
            }
            copy_start(&mut self.printer.buffer, rest, text.last_len);
        });
        let is_known = known.is_some();
        self.printer.caches = Some(caches);
        is_known
    }

    /// Runs `print`, and keeps the text of `op` that it writes.
    pub(super) fn keeping_text(&mut self, op: Op, key: &Signature, is_custom: bool, print: impl FnOnce(&mut Self)) {
        let start = self.offset();
        self.printer.caches.iter_mut().for_each(|caches| caches.ops.names = Some(Vec::new()));
        print(self);
        let Some(caches) = &mut self.printer.caches else { return };
        let (names, buffer) = (caches.ops.names.take().unwrap_or_default(), &self.printer.buffer);
        // The text of several lines depends on the indentation.
        if buffer.len() - start > LONGEST || buffer[start..].contains(&b'\n') {
            return;
        }
        let (operands, mut bytes, mut copied) = (op.operands(self.ir), Vec::new(), start);
        let stretches = names.into_iter().map(|(value, name_start, name_end)| {
            let stretch = &buffer[std::mem::replace(&mut copied, name_end)..name_start];
            bytes.extend_from_slice(stretch);
            // A value that is used twice does not tell which of the operands is meant.
            let position =
                operands.iter().position(|&it| it == value).filter(|&at| !operands[at + 1..].contains(&value));
            Some((stretch.len() as u16, position? as u16))
        });
        let Some(stretches) = stretches.collect() else { return };
        bytes.extend(buffer[copied..].iter().chain(&[0; SHORT]));
        caches
            .ops
            .known
            .insert(key, OpText { is_custom, bytes: bytes.into(), stretches, last_len: buffer.len() - copied });
    }

    /// Writes the name of a value.
    pub fn operand(&mut self, value: Value) -> &mut Self {
        let start = self.offset();
        let end = self.names.write_use(&mut self.printer, value).offset();
        if let Some(names) = self.printer.caches.as_mut().and_then(|caches| caches.ops.names.as_mut()) {
            names.push((value, start, end));
        }
        self
    }
}
