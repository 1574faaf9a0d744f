//! Counts and lists, as messages word them.

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a; b and c", or the first few and how many more. Names hold commas, so semicolons part them.
pub(crate) fn listed(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    const MOST: usize = 12;
    let mut names = names.into_iter();
    let mut named: Vec<String> = names.by_ref().take(MOST).map(Into::into).collect();
    let last = match names.count() {
        0 => named.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    if named.is_empty() { last } else { format!("{} and {last}", named.join("; ")) }
}
