//! The table of options. The structs, their defaults, and the derive's vocabulary, parser and
//! emitter are all made from it.

/// Hands the table to the macro `$then`.
///
/// A row gives an option's name, its type, its default, and the kind of file that takes it. The
/// type decides how the derive reads the value, unless `by` names another of its readers.
#[macro_export]
macro_rules! with_options {
    ($then:ident) => {
        $then! {
            // The file options that borrow text. They stand on the outermost struct or enum.
            borrowing {
                encoding: Option<&'a str> = None, Any;
                terminator: Option<Symbol<'a>> = None, Any;
                write_terminator: Option<Symbol<'a>> = None, Any;
                comment: Option<Symbol<'a>> = None, Any;
                delimiter: Option<Delimiter<'a>> = None, Delimited;
                quote: Choice<'a> = Choice::Undeclared, Delimited;
                quote_escape: Choice<'a> = Choice::Undeclared, Delimited;
                escape: Choice<'a> = Choice::Undeclared, Delimited;
                escape_escape: Choice<'a> = Choice::Undeclared, Delimited;
            }
            // The other file options.
            plain {
                fixed: bool = false, Any, by flag;
                strict: bool = false, Any;
                other_line_ends: Option<OtherLineEnds> = None, Any;
                bom: bool = false, Any;
                skip_rows: usize = 0, Any;
                header: HeaderMode = HeaderMode::Absent, Any;
                skip_after_header: usize = 0, Any;
                footer_rows: usize = 0, Any;
                skip_bytes: usize = 0, Any;
                footer_bytes: usize = 0, Any;
                skip_until: Option<&'static str> = None, Any;
                footer_from: Option<&'static str> = None, Any;
                file_end: Option<Symbol<'static>> = None, Any;
                wrapped_lines: usize = 0, Any;
                page: Option<Page> = None, Any;
                keep_empty_rows: bool = false, Any;
                missing_columns: Option<Missing> = None, Any;
                extra_columns: Option<Extra> = None, Any;
                merge_delimiters: bool = false, Delimited;
                trailing_delimiter: bool = false, Delimited;
                loose_quotes: bool = false, Delimited;
                escape_only_delimiters: bool = false, Delimited;
                keep_escapes: bool = false, Delimited;
                escape_sequences: bool = false, Delimited;
                multiline: bool = true, Delimited;
                quote_style: QuoteStyle = QuoteStyle::Needed, Delimited;
                escape_formulas: bool = false, Delimited;
                deny_unknown_columns: bool = false, Delimited;
                unit: WidthUnit = WidthUnit::Bytes, Fixed;
                gap: usize = 0, Fixed;
                record_gap: Option<usize> = None, Fixed;
                line_sequential: bool = false, Fixed;
                rdw: Option<Rdw> = None, Fixed;
                bdw: bool = false, Fixed;
                ieee_floats: bool = false, Fixed;
                block: Option<Blocking> = None, Fixed;
            }
            // The value options, under the fields that they suit. They stand on a type, a variant
            // or a field, and are inherited, so each is an `Option` that is `None` by default.
            value {
                All {
                    null: &'static [&'static str], Any;
                    trim: bool, Any;
                    missing_pad: char, Any;
                    quoted_null: bool, Delimited;
                    quote_style: QuoteStyle, Delimited;
                    null_char: &'static [Symbol<'static>], Fixed, by null_chars;
                    repeat_null: bool, Fixed;
                    pad: &'static [Symbol<'static>], Fixed;
                    filler_pad: Symbol<'static>, Fixed;
                }
                Numbers {
                    decimal: char, Any;
                    thousands: char, Any;
                    currency: &'static str, Any;
                    decimals: usize, Any;
                    scale: usize, Any;
                    sign: &'static [Sign], Any;
                    suffix: &'static str, Any;
                    percent: bool, Any;
                    grouping: Grouping, Any;
                }
                Dates {
                    format: &'static [Pattern], Any;
                    locale: &'static LocaleNames, Any;
                    lenient_dates: bool, Any;
                    epoch: Epoch, Any;
                    first_year: usize, Any;
                }
                Bools {
                    true_value: &'static str, Any;
                    false_value: &'static str, Any;
                }
                Text {
                    truncate: bool, Fixed;
                    text_formulas: bool, Delimited;
                    charset: &'static Charset, Any;
                }
            }
            // The options of one field that reach the runtime as plain data.
            field {
                prefix: &'static str = "", Any;
                separator: Option<&'static str> = None, Any;
                repeated: bool = false, Delimited, by flag;
                reserve: bool = false, Any, by flag;
                min: usize = 0, Any;
                width: Option<usize> = None, Fixed, by width;
                // Counted from 0. In a delimited file it comes from `column`.
                start: Option<usize> = None, Fixed, by position;
                filler_before: usize = 0, Fixed;
                filler_after: usize = 0, Fixed;
                align: Option<Align> = None, Fixed;
                shift_state: Option<ShiftState> = None, Fixed;
            }
            // The types whose values are spelled as words.
            words {
                Align { Left = "left", Right = "right" }
                Compiler { Ibm = "ibm", GnuCobol = "gnucobol", MicroFocus = "microfocus" }
                Epoch {
                    Seconds = "seconds",
                    Millis = "millis",
                    Micros = "micros",
                    Nanos = "nanos",
                    Excel = "excel"
                }
                Extra { Error = "error", Warn = "warn", Ignore = "ignore" }
                Grouping { Indian = "indian" }
                Missing {
                    Error = "error", Null = "null", Default = "default", Pad = "pad",
                    Discard = "discard"
                }
                OtherLineEnds { Error = "error", Text = "text" }
                /// Which fields a writer puts in quotes. A null is never quoted.
                #[non_exhaustive]
                QuoteStyle {
                    /// Those that would not read back otherwise.
                    Needed = "needed",
                    /// Those, and every text field.
                    Text = "text",
                    /// All.
                    Always = "always",
                    /// None: the escape is used instead.
                    Never = "never"
                }
                ShiftState { Out = "out", In = "in" }
                WidthUnit { Bytes = "bytes", Chars = "chars" }
            }
        }
    };
}
