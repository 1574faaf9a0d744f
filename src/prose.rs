//! Counts and lists, as messages word them.

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", whole(count), if count == 1 { "" } else { "s" })
}

fn whole(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", whole(count / 1000), count % 1000) }
}

/// "a", "a and b", "a, b and c", or the first few and how many more. Semicolons part names that hold commas.
pub(crate) fn listed(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    const MOST: usize = 12;
    let mut names = names.into_iter();
    let mut named: Vec<String> = names.by_ref().take(MOST).map(Into::into).collect();
    let last = match names.count() {
        0 => named.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    let joint = if named.iter().chain([&last]).any(|name| name.contains(',')) { "; " } else { ", " };
    if named.is_empty() { last } else { format!("{} and {last}", named.join(joint)) }
}
