//! Counts and lists, as messages word them.

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few names, and how many more there are. Names hold commas, so semicolons part them.
pub(crate) fn listed(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    const MOST: usize = 12;
    let mut names = names.into_iter();
    let named = names.by_ref().take(MOST).map(Into::into).collect::<Vec<_>>().join("; ");
    match names.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
