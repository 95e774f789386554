//! Types and attributes of dialects other than builtin.

use super::{Printer, is_in_prefixed_name};
use crate::context::Ident;

impl Printer<'_> {
    pub(super) fn opaque_symbol(&mut self, sigil: &str, dialect: Ident, body: Ident) -> &mut Self {
        self.dialect_symbol(sigil, dialect.as_str(self.cx), |p| p.text(body.as_str(p.cx)))
    }

    /// Writes `!dialect.body` if that can be read back, and `!dialect<body>` otherwise.
    pub(crate) fn dialect_symbol(
        &mut self,
        sigil: &str,
        dialect: &str,
        body: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let start = self.text(sigil).text(dialect).text(".").buffer.len();
        body(self);
        let body = &self.buffer[start..];
        // With a `>` after it, a last `-` would be read as an arrow.
        let ends_in_minus = body.ends_with(b"-");
        if is_pretty(body) || (ends_in_minus && body.iter().copied().all(is_in_prefixed_name)) {
            return self;
        }
        self.buffer[start - 1] = b'<';
        self.text(if ends_in_minus { " >" } else { ">" })
    }
}

/// Whether `body` is a name, followed by nothing or by one group in angle brackets.
fn is_pretty(body: &[u8]) -> bool {
    let name_length =
        body.iter().take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_')).count();
    body.first().is_some_and(u8::is_ascii_alphabetic)
        && match &body[name_length..] {
            [] => true,
            group => is_one_group(group),
        }
}

pub(crate) fn is_one_group(text: &[u8]) -> bool {
    matches!(text, [b'<', .., b'>']) && !closes_early(text)
}

/// Whether the `<` that starts `group` is closed before its end, as in `<a><b>`.
fn closes_early(group: &[u8]) -> bool {
    let (mut depth, mut in_string, mut previous) = (0, false, 0);
    for (text, _) in super::marker::pieces(&group[..group.len() - 1]) {
        for &byte in text {
            let is_escaped = in_string && previous == b'\\';
            match byte {
                b'"' if !is_escaped => in_string = !in_string,
                b'<' if !in_string => depth += 1,
                b'>' if !in_string && previous != b'-' => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return true;
            }
            previous = if is_escaped { 0 } else { byte };
        }
    }
    previous == b'-'
}
