//! The tools' masks for dates and numbers.

use super::model::{Column, Kind, one};
use flatfile_dialect::{Pattern, Sign};

/// From a mask to a strftime pattern, or to the part of it that has none.
type Translation = fn(&str) -> Result<String, String>;

/// Makes the column a date or time, or text if the mask has no equivalent.
pub fn set_date(column: &mut Column, mask: &str, translate: Translation) {
    let translated = translate(mask).map_err(|part| format!("{part:?} has no equivalent"));
    let pattern = translated
        .and_then(|text| Ok(Pattern { parts: Pattern::parse(&text)?.leak(), text: text.leak() }));
    match pattern {
        Ok(pattern) if pattern.has_offset() && !pattern.has_date() => {
            column.keep_as_text(&format!("the mask {mask:?} has an offset and no date"));
        }
        Ok(pattern) => {
            if pattern.has_open_century() {
                column.remark("Two-digit years start at 1969 unless you declare `first_year`.");
            }
            (column.kind, column.value.format) = (Kind::Moment, one(pattern));
        }
        Err(cause) => column.keep_as_text(&format!("in the mask {mask:?}, {cause}")),
    }
}

/// `SimpleDateFormat`, as in Pentaho, Hop and Boomi.
pub fn java(mut mask: &str) -> Result<String, String> {
    let (mut pattern, mut is_quoted) = (String::new(), false);
    while let Some(first) = mask.chars().next() {
        let mut length = first.len_utf8();
        if mask.starts_with("''") {
            pattern.push('\'');
            length = 2;
        } else if first == '\'' {
            is_quoted = !is_quoted;
        } else if is_quoted || !first.is_ascii_alphabetic() {
            push_literal(&mut pattern, first);
        } else {
            length = mask.len() - mask.trim_start_matches(first).len();
            pattern += &java_term(first, length).ok_or(&mask[..length])?;
        }
        mask = &mask[length..];
    }
    Ok(pattern)
}

fn java_term(letter: char, count: usize) -> Option<String> {
    let term = match (letter, count) {
        ('y', 2) => "%y",
        ('y', ..=4) => "%Y",
        ('M', 1) => "%-m",
        ('M', 2) => "%m",
        ('M', 3) => "%b",
        ('M', _) => "%B",
        ('d', 1) => "%-d",
        ('d', 2) => "%d",
        ('D', ..=3) => "%j",
        ('E', ..=3) => "%a",
        ('E', _) => "%A",
        ('H', ..=2) => "%H",
        ('h', ..=2) => "%I",
        ('a', _) => "%p",
        ('m', ..=2) => "%M",
        ('s', ..=2) => "%S",
        // Fewer count milliseconds too, so that `.5` would be 0.005.
        ('S', 3..=9) => return Some(format!("%{count}f")),
        ('Z', _) | ('X', 2) => "%z",
        ('X', 3) => "%:z",
        _ => return None,
    };
    Some(term.into())
}

pub fn powercenter(mask: &str) -> Result<String, String> {
    const TERMS: &str = "yyyy=%Y yy=%y rr=%y month=%B mon=%b mm=%m ddd=%j dd=%d day=%A dy=%a \
        hh24=%H hh12=%I hh=%I mi=%M ss=%S ms=%3f us=%6f ns=%9f am=%p pm=%p";
    // The odd pieces stand in quotes.
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => by_table(&piece.to_ascii_lowercase(), TERMS, |c| c.is_ascii_alphanumeric()),
        _ => Ok(piece.replace('%', "%%")),
    };
    mask.split('"').enumerate().map(piece).collect()
}

pub fn datastage(mask: &str) -> Result<String, String> {
    const TERMS: &str = "%yyyy=%Y %yy=%y %mmmm=%B %mmm=%b %mm=%m %m=%-m %ddd=%j %dd=%d %d=%-d \
        %eeee=%A %eee=%a %hh=%H %h=%H %HH=%I %H=%I %nn=%M %n=%M %aa=%p %ss.1=%S.%1f %ss.2=%S.%2f \
        %ss.3=%S.%3f %ss.4=%S.%4f %ss.5=%S.%5f %ss.6=%S.%6f %ss=%S %s=%S %SSSSSS=%6f %SSS=%3f";
    by_table(mask, TERMS, |character| character == '%')
}

/// The first of the `term=pattern` pairs that fits is taken.
fn by_table(mut mask: &str, terms: &str, is_reserved: fn(char) -> bool) -> Result<String, String> {
    let mut pattern = String::new();
    while let Some(first) = mask.chars().next() {
        let mut terms = terms.split(' ').filter_map(|pair| pair.split_once('='));
        match terms.find_map(|(term, ours)| Some((mask.strip_prefix(term)?, ours))) {
            Some((rest, ours)) => {
                pattern += ours;
                mask = rest;
            }
            None if is_reserved(first) => return Err(mask.into()),
            None => {
                push_literal(&mut pattern, first);
                mask = &mask[first.len_utf8()..];
            }
        }
    }
    Ok(pattern)
}

fn push_literal(pattern: &mut String, character: char) {
    if character == '%' {
        pattern.push('%');
    }
    pattern.push(character);
}

/// Applies the `DecimalFormat` in that setting. The setting stays if it says more than this takes,
/// such as how many digits are written.
pub fn set_number(column: &mut Column, key: &str) {
    let Some(mask) = column.unused.peek(key) else { return };
    let (positive, negative) = mask.split_once(';').unwrap_or((mask, ""));
    let (positive, negative, value) = (positive.trim(), negative.trim(), &mut column.value);
    if positive.ends_with('%') && !matches!(column.kind, Kind::Integer(_)) {
        value.percent = Some(true);
    }
    if positive.starts_with('$') {
        value.currency = Some("$");
    }
    if positive.contains("#,#") {
        value.thousands = value.thousands.or(value.decimal.is_none().then_some(','));
    }
    if negative.starts_with('(') {
        value.sign = one(Sign::Parentheses);
    } else if negative.ends_with('-') {
        value.sign = one(Sign::Trailing);
    }
    column.unused.take_as(key, |mask| mask.chars().all(|c| "#., ".contains(c)).then_some(()));
}
