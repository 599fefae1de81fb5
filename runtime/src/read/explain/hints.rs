//! Remedies for the usual slips, found by looking at the whole row.

use super::RowView;
use crate::Error;
use crate::error::quoted;
use crate::layout::ResolvedField;
use crate::plan::{USUAL_DELIMITERS, are_alike};
use flatfile_dialect::HeaderMode;

pub(super) const COUNT_CHARACTERS: &str = "if widths count characters, declare `unit = \"chars\"`";
const SKIP_TITLE: &str = "if it is a title, declare `skip_rows`";
const DECLARE_HEADER: &str = "if this line names the columns, declare `header`";
const DROP_TOTALS: &str = "if this line holds totals, drop it with `footer_rows`";
const DROP_SURPLUS: &str = "to drop the surplus, declare `extra_columns`";
const ACCEPT_SHORT: &str = "to accept short rows, declare `missing_columns`";

fn seems_delimited_by(delimiter: &str) -> String {
    format!("the `delimiter` seems to be {}", quoted(delimiter))
}

fn is_overpunched(text: &str) -> bool {
    let digits = text.strip_suffix(|last| matches!(last, '{' | '}' | 'A'..='R'));
    digits.is_some_and(|digits| {
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    })
}

impl RowView<'_> {
    fn is_first(self) -> bool {
        self.block.origin.records == 0 && self.index == 0
    }

    /// Whether it is the first row, with no header to vouch for the dialect.
    fn opens_file(self) -> bool {
        self.is_first() && self.plan().columns.is_none()
    }

    /// Where a field's text fails because of the row that it stands in, says so.
    pub(super) fn advise_on_value(
        self,
        error: Error,
        field: &ResolvedField,
        at: usize,
        text: &str,
    ) -> Error {
        let plan = self.plan();
        let name_above = plan.column(at).and_then(|column| plan.names.get(column));
        let may_be_heading = self.opens_file() && plan.dialect.header == HeaderMode::Absent;
        if !field.is_fixed && !text.is_empty() && name_above.is_some_and(|name| name == text) {
            error.remedy("if this line repeats the header, read the joined files with `open_all`")
        } else if may_be_heading && !text.is_empty() && are_alike(text, field.decl.name) {
            error.remedy(DECLARE_HEADER)
        } else if let Some(delimiter) = self.other_delimiter().filter(|&other| text.contains(other))
        {
            error.remedy(seems_delimited_by(delimiter))
        } else if self.is_total() {
            error.remedy(DROP_TOTALS)
        } else if field.is_fixed
            && field.kind.is_number()
            && field.picture().is_none()
            && is_overpunched(text)
        {
            error.remedy("if the sign is overpunched, declare a `pic` such as \"S9(3)\"")
        } else if field.kind.is_textual() {
            error
        } else if may_be_heading && error.0.remedy.is_none() {
            error.maybe_remedy(self.heading_remedy())
        } else if self.may_give_units() {
            let own = error.0.remedy.iter().map(|remedy| format!("{remedy}; "));
            let remedy =
                own.collect::<String>() + "if this line gives units, declare `skip_after_header`";
            error.remedy(remedy)
        } else {
            error
        }
    }

    /// The fields of a delimited row as they are written, with nothing for those that are no text.
    fn texts(self) -> impl Iterator<Item = String> {
        let cells = (0..).map_while(move |column| self.cell(column));
        cells.map(move |cell| {
            self.plan().encoding.text(&self.source()[cell.range()]).unwrap_or_default()
        })
    }

    fn is_total(self) -> bool {
        let label = self.texts().find(|text| !text.trim().is_empty()).unwrap_or_default();
        let label = label.to_lowercase();
        let mut words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let is_total = |word| matches!(word, "total" | "totals" | "subtotal" | "sum");
        !self.is_first() && words.find(|&word| word != "grand").is_some_and(is_total)
    }

    /// Whether it stands right under the header, and has no field that begins like a number.
    fn may_give_units(self) -> bool {
        let is_number =
            |text: String| text.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric);
        let is_under_header = self.is_first() && self.plan().dialect.header != HeaderMode::Absent;
        is_under_header && self.row.cells.len > 1 && !self.texts().any(is_number)
    }

    /// For a delimited row of words: one and then empty fields is a title, and all are a header.
    fn heading_remedy(self) -> Option<&'static str> {
        let texts = Vec::from_iter(self.texts());
        let is_word =
            |text: &String| text.trim().chars().take_while(|c| c.is_alphabetic()).count() > 1;
        match texts.split_first().filter(|(first, others)| is_word(first) && !others.is_empty())? {
            (_, others) if others.iter().all(String::is_empty) => Some(SKIP_TITLE),
            (_, others) => others.iter().all(is_word).then_some(DECLARE_HEADER),
        }
    }

    pub(super) fn encoding_remedy(self) -> &'static str {
        let data = self.data();
        let is_ebcdic_text =
            |byte: &&u8| matches!(byte, 0x40 | 0x81..=0xA9 | 0xC1..=0xE9 | 0xF0..=0xF9);
        // Other encodings with such bytes have ASCII's blanks and digits among them.
        let seems_ebcdic = data.iter().filter(is_ebcdic_text).count() * 4 > data.len() * 3
            && data.iter().any(|byte| matches!(byte, 0x40 | 0xF0..=0xF9))
            && !data.iter().any(|byte| matches!(byte, b' '..=b'9'));
        match self.plan().encoding.is_utf8() {
            true if seems_ebcdic => "declare the file's `encoding`, such as \"ibm037\" for EBCDIC",
            true => "declare the file's `encoding`, such as \"windows-1252\"",
            false => "check the file's `encoding`",
        }
    }

    /// For the text after a closing quote.
    pub(super) fn quote_remedy(self, text: &[u8]) -> String {
        let plan = self.plan();
        let follows = |delimiter: &&str| text.starts_with(&plan.encoding.spell(delimiter));
        match USUAL_DELIMITERS
            .into_iter()
            .find(follows)
            .filter(|_| self.row.cells.len == 1 || self.opens_file())
        {
            Some(delimiter) => seems_delimited_by(delimiter),
            None => "a quote inside quotes is doubled, or follows the `escape`".into(),
        }
    }

    pub(super) fn length_remedy(self, wanted: usize) -> String {
        let plan = self.plan();
        let counted = self
            .record()
            .tree
            .fields
            .iter()
            .find(|field| field.is_compact && field.decl.count.is_some());
        if let Some(items) = counted {
            format!("its length follows from the `count` of `{}`, so check that", items.decl.name)
        } else if plan.encoding.is_ebcdic() && !plan.is_binary && self.data().contains(&0x0A) {
            "0A ends no line in EBCDIC, so check `encoding`, or declare `terminator = 0x0A`".into()
        } else if plan.dialect.fixed {
            self.width_remedy(wanted)
        } else {
            self.column_remedy(wanted)
        }
    }

    fn width_remedy(self, wanted: usize) -> String {
        let (plan, data) = (self.plan(), self.data());
        if plan.width(data) < wanted {
            let end_early = "if lines may end early, declare `line_sequential`";
            self.unless_title(if plan.dialect.rdw.is_none() { end_early } else { ACCEPT_SHORT })
        } else if !plan.counts_chars && plan.encoding.characters(data).count() <= wanted {
            COUNT_CHARACTERS.into()
        } else if plan.lines.exist() && data.len().is_multiple_of(wanted.max(1)) {
            "if records have no line ends, declare `terminator = \"\"`".into()
        } else {
            DROP_SURPLUS.into()
        }
    }

    fn column_remedy(self, wanted: usize) -> String {
        let cells = self.row.cells.len as usize;
        if let Some(delimiter) = self.other_delimiter() {
            seems_delimited_by(delimiter)
        } else if self.is_total() {
            DROP_TOTALS.into()
        } else if cells < wanted {
            self.unless_title(ACCEPT_SHORT)
        } else if cells == wanted + 1
            && self.cell(wanted).is_some_and(|last| last.range().is_empty())
            && !self.plan().dialect.trailing_delimiter
        {
            "if rows end in a delimiter, declare `trailing_delimiter`".into()
        } else {
            format!("a value that holds the delimiter must be quoted; {DROP_SURPLUS}")
        }
    }

    fn unless_title(self, remedy: &str) -> String {
        if self.opens_file() { format!("{SKIP_TITLE}; {remedy}") } else { remedy.into() }
    }

    /// Another of the usual delimiters, if it would give the row its columns.
    fn other_delimiter(self) -> Option<&'static str> {
        let (plan, is_unsplit) = (self.plan(), self.row.cells.len == 1);
        let wanted = plan.wanted_length(self.record());
        let would_fit = |delimiter: &&str| {
            let delimiter = plan.encoding.spell(delimiter);
            let columns = memchr::memmem::find_iter(self.data(), &delimiter).count() + 1;
            // Quoted values may hold some more of them.
            let fits = columns == wanted || (is_unsplit && columns > wanted);
            fits && !plan.symbols.delimiters.contains(&delimiter)
        };
        let is_in_doubt = !plan.dialect.fixed && wanted > 1 && (is_unsplit || self.opens_file());
        is_in_doubt.then(|| USUAL_DELIMITERS.into_iter().find(would_fit))?
    }
}
