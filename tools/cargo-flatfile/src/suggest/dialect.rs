//! Scores each dialect by how even the rows are under it, and how tidy the cells.

use super::fixed;
use super::rows::{Dialect, Head, MOST_COLUMNS, Row, Separation};
use super::sample::Sample;
use super::values::{Sort, Values};
use anyhow::ensure;

/// Each with the weight of its score. Text often holds the rarer ones for other reasons.
const DELIMITERS: [(&str, f64); 12] = [
    ("\t", 1.0),
    (";", 1.0),
    ("||", 1.0),
    ("|", 1.0),
    (",", 1.0),
    ("\u{1F}", 1.0),
    ("\u{1}", 1.0),
    ("::", 0.8),
    ("^", 0.8),
    ("~", 0.8),
    ("*", 0.7),
    (":", 0.6),
];
const FIXED_WEIGHT: f64 = 0.8;
/// Padded columns that all line up outweigh a decimal comma in every line.
const PADDED_WEIGHT: f64 = 1.01;
const BLANKS_WEIGHT: f64 = 0.7;

/// The dialects that have the likeliest separation, the best first.
pub fn ranked(sample: &Sample, values: &mut Values) -> anyhow::Result<Vec<Dialect>> {
    let mut lines = Head::of(sample, Dialect::LINES)?;
    ensure!(lines.bad_rows == 0, "the file has a line that is too long to be a row");
    ensure!(!lines.rows.is_empty(), "the file is empty but for blanks");
    ensure!(
        !lines.rows.iter().all(|row| is_too_wide(&row.text)),
        "the file has more than {MOST_COLUMNS} columns"
    );
    let holds = |symbol: &str| lines.rows.iter().any(|row| row.text.contains(symbol));

    let timed = lines.rows.iter().filter(|row| has_time_at_first_colon(&row.text)).count();
    let is_log = timed * 2 > lines.rows.len();
    let delimiters = DELIMITERS
        .into_iter()
        .filter(|&(delimiter, _)| holds(delimiter) && !(is_log && delimiter == ":"));
    let mut separations: Vec<_> =
        delimiters.map(|(delimiter, weight)| (Separation::Delimiter(delimiter), weight)).collect();
    separations.extend(holds(" ").then_some((Separation::Blanks, BLANKS_WEIGHT)));
    separations.push((Separation::OneColumn, 1.0));

    // A symbol that the first rows lack cannot change their score.
    let (has_quotes, has_apostrophes, has_escapes) = (holds("\""), holds("'"), holds("\\"));
    let mut scored = Vec::new();
    for (separation, weight) in separations {
        let mut plain_score = None;
        for dialect in variations(separation) {
            let differs = (dialect.has_escape && has_escapes)
                || (dialect.quote == Some("'") && has_apostrophes)
                || ((dialect.quote != Some("\"") || dialect.has_loose_quotes) && has_quotes);
            let score = match plain_score {
                Some(score) if !differs => score,
                _ => score(&Head::of(sample, dialect)?, dialect, values),
            };
            plain_score.get_or_insert(score);
            if dialect.quote != Some("'") || has_apostrophes {
                scored.push((dialect, weight * score));
            }
        }
    }
    let weight = if holds("  ") { PADDED_WEIGHT } else { FIXED_WEIGHT };
    if fixed::cut_provisionally(&mut lines).is_some() {
        scored.push((Dialect::LINES, weight * score(&lines, Dialect::LINES, values)));
    }
    scored.sort_by(|(_, first), (_, second)| second.total_cmp(first));
    let best = scored[0].0.separation;
    let dialects = scored.into_iter().map(|(dialect, _)| dialect);
    Ok(dialects.filter(|dialect| dialect.separation == best).collect())
}

/// Judged by its likeliest delimiter, outside quotes, since to split it takes memory for each column.
fn is_too_wide(line: &str) -> bool {
    let count = |delimiter: &str| -> usize {
        line.split('"').step_by(2).map(|bare| bare.matches(delimiter).count()).sum()
    };
    let mut counts = DELIMITERS.into_iter().map(|(delimiter, _)| count(delimiter));
    counts.find(|&count| count > 0).is_some_and(|count| count >= MOST_COLUMNS)
}

/// Whether the line starts like `2024-01-02 10:30`, whose colon parts no columns.
fn has_time_at_first_colon(line: &str) -> bool {
    let Some((before, after)) = line.split_once(':') else { return false };
    let hour = before.rsplit([' ', 'T', '[']).next().unwrap_or_default();
    let minute = after.split(|next: char| !next.is_ascii_digit()).next().unwrap_or_default();
    hour.len() == 2 && hour.parse().is_ok_and(|hour: u8| hour < 24) && minute.len() == 2
}

/// The plainest come first, and so win a tie.
fn variations(separation: Separation) -> [Dialect; 7] {
    let (double, single) = (Some("\""), Some("'"));
    [
        (double, false, false),
        (double, true, false),
        (double, false, true),
        (single, false, false),
        (single, true, false),
        (None, false, false),
        (None, true, false),
    ]
    .map(|(quote, has_escape, has_loose_quotes)| Dialect {
        separation,
        quote,
        has_escape,
        has_loose_quotes,
    })
}

fn score(head: &Head, dialect: Dialect, values: &mut Values) -> f64 {
    let width = head.usual_width();
    if width == 0 || (width == 1 && dialect.separation != Separation::OneColumn) {
        return 0.0;
    }
    let share = |count: usize| count as f64 / (head.rows.len() + head.bad_rows) as f64;
    let usual: Vec<&Row> = head.rows.iter().filter(|row| row.len() == width).collect();
    let split = head.rows.iter().filter(|row| row.len() >= width.min(2)).count();
    let evenness = (share(usual.len()) + share(split)) / 2.0;

    let (mut words, mut typed, mut tidy) = (0.0, 0.0, 0.0);
    for word in usual.iter().flat_map(|row| row.words()).filter(|word| !word.is_empty()) {
        let is_value = values.sort(word) == Sort::Value;
        words += 1.0;
        typed += f64::from(is_value);
        tidy += if is_value { 1.0 } else { tidiness(word, dialect) };
    }
    let (typed, tidy) = if words > 0.0 { (typed / words, tidy / words) } else { (0.0, 1.0) };
    let evidence = match dialect.separation {
        // Lines of words are one column, unless something else speaks for more.
        Separation::OneColumn => 0.4 + 0.5 * typed,
        Separation::Blanks => (0.4 + 2.0 * typed).min(1.0) * share(usual.len()),
        _ => 1.0,
    };
    evenness * tidy * evidence
}

/// Text that still holds the marks of another dialect has probably been split by the wrong one.
fn tidiness(word: &str, dialect: Dialect) -> f64 {
    let (is_own, mut tidiness) = (|mark| dialect.separation == Separation::Delimiter(mark), 1.0);
    let is_undelimited = matches!(
        dialect.separation,
        Separation::Fixed | Separation::Blanks | Separation::OneColumn
    );
    let has_tight_comma = word.split(',').skip(1).any(|after| !after.starts_with(' '));
    let signs = [
        // The dialect's own delimiter can only have been quoted or escaped.
        (["\t", ";", "|"].into_iter().any(|mark| !is_own(mark) && word.contains(mark)), 0.4),
        (has_tight_comma && !is_own(","), 0.6),
        (is_undelimited && word.contains(['\u{1}', '\u{1F}', '^', '~']), 0.4),
        (word.contains("   "), 0.6),
        (word.contains(r"\\") && !word.replace(r"\\", "").contains('\\'), 0.9),
        (word.contains("\\\"") || word.ends_with('\\'), 0.7),
        (dialect.quote != Some("\"") && word.starts_with('"'), 0.5),
        (dialect.quote != Some("'") && word.starts_with('\'') && word[1..].ends_with('\''), 0.7),
    ];
    for (_, factor) in signs.into_iter().filter(|(is_there, _)| *is_there) {
        tidiness *= factor;
    }
    tidiness
}
