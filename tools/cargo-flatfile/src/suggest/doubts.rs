//! Comments on what the sample leaves open about the whole file, and how to get the other reading.

use super::rows::{Row, Separation};
use super::sample::Sample;
use super::survey::Survey;

const QUOTED_LINES: usize = 20;
const TOTALS: [&str; 9] =
    ["total", "totals", "subtotal", "sum", "summe", "gesamt", "totale", "totaal", "合計"];

pub fn about_dialect(sample: &Sample, survey: &Survey) -> Vec<String> {
    let (dialect, is_fixed) = (survey.dialect, survey.dialect.separation == Separation::Fixed);
    let place = survey.first_ragged_line.map(|line| format!(", first on line {line}"));
    let ragged = format!(
        "The number of columns varies{}. So that nothing is lost, the longest row sets the fields, \
         and those that a row lacks are `None`.",
        place.unwrap_or_default()
    );
    let doubts = [
        (
            sample.is_encoding_guessed,
            "The encoding is a guess. If letters look wrong, give `--encoding`.",
        ),
        (dialect.has_escape, "A backslash is taken for an escape. If it is text, remove `escape`."),
        (
            dialect.quote == Some("'"),
            "Apostrophes around a cell are taken for quotes. If they are text, remove `quote`.",
        ),
        (
            survey.may_be_one_number,
            "Each line may be one number. If so, declare one field, with `delimiter = false` and \
             the comma as `decimal` or `thousands`.",
        ),
        (
            is_fixed && !survey.is_ascii,
            "The widths count characters. If the file's columns count bytes, they are misplaced.",
        ),
        (
            is_fixed,
            "The columns follow the sample's blanks. Two that touch may have become one, and one \
             with a blank in every line two.",
        ),
        (survey.is_ragged(), &ragged),
    ];
    doubts.into_iter().filter(|(applies, _)| *applies).map(|(_, doubt)| doubt.into()).collect()
}

pub fn about_margins(survey: &Survey) -> Vec<String> {
    let (top, mut comments) = (&survey.top, Vec::new());
    if let Some(Row { line, .. }) = &top.header {
        comments.push(format!(
            "Line {line} is taken for a header. If it is data, give `--first-line {line}`."
        ));
    } else if let Some(row) = &top.possible_header {
        let (line, next) = (row.line, row.last_line() + 1);
        comments.push(format!(
            "Line {line} is taken for data. If it is a header, give `--first-line {next}`."
        ));
    }
    comments.extend(skipped(&top.skipped, "above", "first"));
    if let Some(row) = survey.last_row.as_ref().filter(|row| survey.records > 1 && is_total(row)) {
        let (line, before) = (row.line, row.line - 1);
        comments.push(format!(
            "Line {line} is taken for data. If it holds totals, give `--last-line {before}`."
        ));
    }
    comments.extend(skipped(&survey.footer, "below", "last"));
    comments
}

fn skipped(rows: &[Row], place: &str, end: &str) -> Vec<String> {
    let rows: Vec<_> = rows.iter().filter(|row| row.filled() > 0).collect();
    let Some(last) = rows.last() else { return Vec::new() };
    let quote = |row: &&Row| {
        let words: Vec<_> = row.words().filter(|word| !word.is_empty()).collect();
        let text: String = words.join(" ").chars().take(50).collect();
        format!("Line {} is skipped {place} the data: {text}", row.line)
    };
    let mut comments: Vec<_> = rows.iter().take(QUOTED_LINES).map(quote).collect();
    let next = rows.get(QUOTED_LINES);
    comments.extend(next.map(|next| format!("So are lines {} to {}.", next.line, last.line)));
    comments.push(format!("To read such a line as data, give `--{end}-line` with its number."));
    comments
}

fn is_total(row: &Row) -> bool {
    let label = row.words().find(|word| !word.is_empty()).unwrap_or_default().to_lowercase();
    label.split(|character: char| !character.is_alphabetic()).any(|word| TOTALS.contains(&word))
}
