//! Finds the name that an author probably meant.

use crate::base::limits;

/// The candidate that `written` is most likely a misspelling of; of equally close ones, the first.
pub(crate) fn closest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest_of(written, &mut candidates.into_iter())
}

/// This is compiled once, and not for each of the many kinds of candidates.
fn closest_of<'a>(written: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    if written.len() > limits::SUGGESTED_BYTES {
        return None;
    }
    let allowed = (written.len() / 3).max(1);
    let lower = written.to_ascii_lowercase();
    candidates
        .filter(|&candidate| candidate != written && candidate.len().abs_diff(written.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < written.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn only_near_names_are_offered() {
        assert_eq!(closest("rsh", ["lhs", "rhs"]), Some("rhs"));
        assert_eq!(closest("i32", ["F32", "I32"]), Some("I32"));
        assert_eq!(closest("x", ["y"]), None);
        assert_eq!(closest("summary", ["results"]), None);
    }
}
