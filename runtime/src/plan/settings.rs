//! What `Options` collects, apart from its hooks.

use super::{Plan, Symbol};
use crate::layout::{Layout, Tree};
use crate::{Error, Result};
use flatfile_dialect::{self as dialect, FileOptions, HeaderMode, LONGEST_RECORD, QuoteStyle};

#[derive(Clone)]
pub(crate) struct Settings {
    pub layout: &'static Layout,
    pub delimiter: Option<Symbol>,
    pub quote: Option<Symbol>,
    pub escape: Option<Symbol>,
    pub terminator: Option<Symbol>,
    pub encoding: Option<String>,
    pub header: Option<bool>,
    pub strict: Option<bool>,
    pub quote_style: Option<QuoteStyle>,
    pub skip_rows: Option<usize>,
    pub footer_rows: Option<usize>,
    /// Whether the input begins where `skip_until` would stop, as a header does that is read back.
    pub is_past_preamble: bool,
    pub limit: Option<u64>,
    pub checks_totals: bool,
    pub max_errors: Option<u64>,
    pub max_record_bytes: usize,
    /// Whether to forgo every fast path, which tests compare with the general one.
    pub is_general_only: bool,
}

impl Settings {
    pub fn new(layout: &'static Layout) -> Settings {
        Settings {
            layout,
            delimiter: None,
            quote: None,
            escape: None,
            terminator: None,
            encoding: None,
            header: None,
            strict: None,
            quote_style: None,
            skip_rows: None,
            footer_rows: None,
            is_past_preamble: false,
            limit: None,
            checks_totals: true,
            max_errors: None,
            max_record_bytes: 16 << 20,
            is_general_only: false,
        }
    }

    pub fn declares_delimiter(&self) -> bool {
        self.delimiter.is_some() || self.layout.dialect.delimiter.is_some()
    }

    pub fn plan(&self) -> Result<Plan> {
        self.plan_with(None, None)
    }

    /// The plan for a file whose own mark or header has named its encoding or delimiter.
    pub fn plan_with(&self, encoding: Option<&str>, delimiter: Option<&str>) -> Result<Plan> {
        let declared = self.layout.dialect;
        let is_delimited_only = self.delimiter.is_some()
            || self.quote.is_some()
            || self.escape.is_some()
            || self.quote_style.is_some();
        if declared.fixed && is_delimited_only {
            return Err(Error::options(
                "`delimiter`, `quote`, `escape` and `quote_style` are for delimited files, and this one is fixed width",
            ));
        } else if self.max_record_bytes > LONGEST_RECORD {
            return Err(Error::options(format_args!(
                "`max_record_bytes` is at most {LONGEST_RECORD}"
            )));
        }
        let delimiters = match delimiter {
            Some(found) => Some(vec![dialect::Symbol::Text(found)]),
            None => self.delimiter.as_ref().map(|symbol| symbol.list("delimiter")).transpose()?,
        };
        let mut dialect = FileOptions {
            delimiter: delimiters.as_deref().map(dialect::Delimiter::AnyOf).or(declared.delimiter),
            encoding: encoding.or(self.encoding.as_deref()).or(declared.encoding),
            quote: self
                .quote
                .as_ref()
                .map_or(Ok(declared.quote), |symbol| symbol.choice("quote"))?,
            escape: self
                .escape
                .as_ref()
                .map_or(Ok(declared.escape), |symbol| symbol.choice("escape"))?,
            quote_style: self.quote_style.unwrap_or(declared.quote_style),
            strict: self.strict.unwrap_or(declared.strict),
            skip_rows: self.skip_rows.unwrap_or(declared.skip_rows),
            footer_rows: self.footer_rows.unwrap_or(declared.footer_rows),
            ..*declared
        };
        if let Some(terminator) = &self.terminator {
            dialect.terminator =
                terminator.choice("terminator")?.or(None).or(Some(dialect::Symbol::Text("")));
            dialect.write_terminator = None;
        }
        // A mark belongs to Unicode; another partner's encoding simply has none.
        dialect.bom &= self.encoding.is_none()
            || dialect.find_encoding().is_ok_and(|encoding| encoding.is_unicode());
        match (self.header, declared.header) {
            (Some(false), _) => {
                (dialect.header, dialect.skip_after_header, dialect.deny_unknown_columns) =
                    (HeaderMode::Absent, 0, false)
            }
            (Some(true), HeaderMode::Absent) => dialect.header = self.layout.possible_header()?,
            _ => {}
        }
        Plan::new(self.layout, &dialect, self.is_general_only)
    }
}

impl Layout {
    /// A header gives the columns' places, unless the layout itself does.
    pub(crate) fn possible_header(&self) -> Result<HeaderMode> {
        let tree = Tree::new(self);
        if tree.fields.iter().any(|field| field.is_compact && field.decl.count.is_some())
            && !self.dialect.fixed
        {
            return Err(Error::options("a counted `Vec` under a header needs `reserve`"));
        }
        let has_places = !tree.constants.is_empty()
            || tree
                .fields
                .iter()
                .any(|field| field.decl.start.is_some() && field.decl.width.is_none());
        Ok(if has_places || self.dialect.fixed || !self.variants.is_empty() {
            HeaderMode::Ignore
        } else {
            HeaderMode::Names
        })
    }
}
