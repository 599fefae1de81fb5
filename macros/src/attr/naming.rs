//! The spellings that `rename_all` gives to fields and variants.

use super::Settings;
use super::values::word;

#[derive(Clone, Copy)]
pub struct Naming {
    case: Case,
    /// Absent where a name keeps whatever separates its words.
    separator: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Lower,
    Upper,
    Camel,
    Pascal,
}

impl Naming {
    pub fn parse(settings: &Settings) -> Option<Naming> {
        let spellings = [
            ("lowercase", Case::Lower, None),
            ("UPPERCASE", Case::Upper, None),
            ("PascalCase", Case::Pascal, Some("")),
            ("camelCase", Case::Camel, Some("")),
            ("snake_case", Case::Lower, Some("_")),
            ("SCREAMING_SNAKE_CASE", Case::Upper, Some("_")),
            ("kebab-case", Case::Lower, Some("-")),
            ("SCREAMING-KEBAB-CASE", Case::Upper, Some("-")),
        ];
        settings.get(
            "rename_all",
            word(&spellings.map(|(name, case, separator)| (name, Naming { case, separator }))),
        )
    }

    pub fn field(self, name: &str) -> String {
        self.join(name.split('_'), "_")
    }

    pub fn variant(self, name: &str) -> String {
        let starts: Vec<_> = name
            .char_indices()
            .filter(|&(at, c)| at == 0 || c.is_uppercase())
            .map(|(at, _)| at)
            .chain([name.len()])
            .collect();
        self.join(starts.windows(2).map(|pair| &name[pair[0]..pair[1]]), "")
    }

    fn join<'w>(self, words: impl Iterator<Item = &'w str>, own_separator: &str) -> String {
        let spell = |(index, word): (usize, &str)| match self.case {
            Case::Upper => word.to_uppercase(),
            Case::Lower => word.to_lowercase(),
            Case::Camel if index == 0 => word.to_lowercase(),
            Case::Camel | Case::Pascal => word
                .chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(word.chars().skip(1))
                .collect(),
        };
        words
            .enumerate()
            .map(spell)
            .collect::<Vec<_>>()
            .join(self.separator.unwrap_or(own_separator))
    }
}
