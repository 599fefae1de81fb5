//! Finding the name that a misspelled one was meant to be.

/// The known name that `wrong` is likeliest a slip for.
pub fn nearest<'n>(wrong: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let wrong = wrong.to_lowercase();
    let (mut least, mut nearest) = (usize::MAX, None);
    for name in names {
        let distance = distance(&wrong, &name.to_lowercase());
        if distance < least && distance <= name.len().max(wrong.len()).max(3) / 3 {
            (least, nearest) = (distance, Some(name));
        }
    }
    nearest
}

/// "`x` is no …", with the nearest name or else all of them.
pub fn unknown(wrong: &str, what: &str, names: &[String]) -> String {
    match nearest(wrong, names.iter().map(String::as_str)) {
        Some(name) => format!("`{wrong}` is no {what}; did you mean `{name}`?"),
        None if names.is_empty() => format!("`{wrong}` is no {what}"),
        None => format!("`{wrong}` is no {what}; there are `{}`", names.join("`, `")),
    }
}

/// The characters that have to be added, dropped, changed or swapped with their neighbour.
fn distance(first: &str, second: &str) -> usize {
    let [first, second] = [first, second].map(|text| text.chars().collect::<Vec<_>>());
    let mut table = vec![vec![0; second.len() + 1]; first.len() + 1];
    for i in 0..=first.len() {
        for j in 0..=second.len() {
            if i == 0 || j == 0 {
                table[i][j] = i + j;
                continue;
            }
            let changed = table[i - 1][j - 1] + usize::from(first[i - 1] != second[j - 1]);
            table[i][j] = changed.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1);
            if i > 1 && j > 1 && first[i - 1] == second[j - 2] && first[i - 2] == second[j - 1] {
                table[i][j] = table[i][j].min(table[i - 2][j - 2] + 1);
            }
        }
    }
    table[first.len()][second.len()]
}
