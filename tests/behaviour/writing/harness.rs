//! Holds a writer to a model that says which values it carries, and what they read back as.

use flatfile::{FlatFile, Options, Owned, QuoteStyle};
use std::fmt::Debug;

/// The options that are set at run time, which multiply the declarations.
#[derive(Clone, Copy, Debug)]
pub struct Overrides {
    pub encoding: &'static str,
    pub symbols: Option<Symbols>,
}

#[derive(Clone, Copy, Debug)]
pub struct Symbols {
    pub delimiter: char,
    pub quote: Option<char>,
    pub escape: Option<char>,
    pub style: QuoteStyle,
}

impl Overrides {
    pub fn encoding(encoding: &'static str) -> Overrides {
        Overrides { encoding, symbols: None }
    }

    fn options<T: FlatFile>(&self, is_general: bool) -> Options<'static, T> {
        let mut options = T::options().encoding(self.encoding);
        if let Some(Symbols { delimiter, quote, escape, style }) = self.symbols {
            options = options.delimiter(delimiter).quote_style(style);
            options =
                if let Some(quote) = quote { options.quote(quote) } else { options.quote(false) };
            options = if let Some(escape) = escape { options.escape(escape) } else { options };
        }
        if is_general { options.__general_path() } else { options }
    }
}

/// A file, and for each row what it read back as, or why it was refused.
pub type Trip<V> = (Vec<u8>, Vec<Result<[V; 2], String>>);

/// A record type that has a value at each end of the row.
pub struct Layout<V: 'static> {
    pub declaration: &'static str,
    pub trip: &'static Travel<V>,
}

pub fn trip<T: Owned, V: Clone>(
    overrides: &Overrides,
    is_general: bool,
    rows: &[[V; 2]],
    record: fn([V; 2]) -> T,
    values: fn(T) -> [V; 2],
) -> Trip<V> {
    let mut writer = overrides.options::<T>(is_general).writer(Vec::new()).unwrap();
    let mut verdicts = Vec::new();
    for row in rows {
        verdicts.push(writer.write(&record(row.clone())));
    }
    let (file, mut outcomes) = (writer.finish().unwrap(), Vec::new());
    let mut reader = overrides.options::<T>(is_general).reader(&file[..]).unwrap();
    for verdict in verdicts {
        outcomes.push(match verdict {
            Ok(()) => Ok(values(reader.next().expect("a record has vanished").unwrap())),
            Err(error) => Err(error.to_string()),
        });
    }
    assert!(reader.next().is_none(), "a record has appeared under {overrides:?}");
    drop(reader);
    (file, outcomes)
}

macro_rules! layout {
    ($value:ty, ($($file:tt)*), ($($field:tt)*)) => {{
        #[derive(flatfile::FlatFile)]
        #[flatfile($($file)*)]
        struct Row {
            #[flatfile($($field)*)]
            first: $value,
            #[flatfile($($field)*)]
            last: $value,
        }
        $crate::writing::harness::Layout::<$value> {
            declaration: stringify!($value: $($file)*; $($field)*),
            trip: &|overrides, is_general, rows| {
                let record = |[first, last]: [$value; 2]| Row { first, last };
                let values = |row: Row| [row.first, row.last];
                $crate::writing::harness::trip(overrides, is_general, rows, record, values)
            },
        }
    }};
}
pub(super) use layout;

impl<V: Clone + Debug> Layout<V> {
    /// Writes each value at each end of a row, with `plain` at the other. The model is told whether
    /// the value is first, and gives what it reads back as, or nothing if it cannot be carried.
    pub fn check(
        &self,
        overrides: Overrides,
        plain: &V,
        values: &[V],
        model: &dyn Fn(&V, bool) -> Option<V>,
    ) {
        self.check_by(overrides, plain, values, model, &|value| format!("{value:?}"));
    }

    /// The same, comparing what `essence` makes of the values.
    pub fn check_by(
        &self,
        overrides: Overrides,
        plain: &V,
        values: &[V],
        model: &dyn Fn(&V, bool) -> Option<V>,
        essence: &dyn Fn(&V) -> String,
    ) {
        let mut rows = vec![[plain.clone(), plain.clone()]];
        for value in values {
            rows.extend([[value.clone(), plain.clone()], [plain.clone(), value.clone()]]);
        }
        let [(file, outcomes), (general_file, general_outcomes)] =
            [false, true].map(|is_general| (self.trip)(&overrides, is_general, &rows));
        assert!(outcomes[0].is_ok(), "{}, {overrides:?}: {:?}", self.declaration, outcomes[0]);
        let mut faults = Vec::new();
        for (row, outcome) in rows.iter().zip(&outcomes) {
            let expected = model(&row[0], true).zip(model(&row[1], false));
            let expected = expected.map(|(first, last)| [essence(&first), essence(&last)]);
            if expected != outcome.as_ref().ok().map(|values| values.each_ref().map(essence)) {
                faults.push(format!("{row:?} gave {outcome:?}, not {expected:?}"));
            }
        }
        if file != general_file || format!("{outcomes:?}") != format!("{general_outcomes:?}") {
            faults.insert(0, "the fast and the general path differ".into());
        }
        faults.truncate(5);
        assert!(faults.is_empty(), "{}, {overrides:?}:\n{}", self.declaration, faults.join("\n"));
    }
}

/// Writes the records under the overrides, and reads them back.
type Travel<V> = dyn Fn(&Overrides, bool, &[[V; 2]]) -> Trip<V>;
