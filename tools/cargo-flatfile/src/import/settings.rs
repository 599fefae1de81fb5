//! A bag of an export's settings. One leaves it by being understood, and the rest become a remark.

use roxmltree::Node;

#[derive(Clone, Default)]
pub struct Settings(Vec<(String, &'static str)>);

impl Settings {
    /// Values are leaked, since the types of the options borrow theirs for good.
    pub fn add(&mut self, key: &str, value: &str) {
        self.0.push((key.into(), value.to_owned().leak()));
    }

    pub fn add_attributes(&mut self, node: Node) {
        node.attributes().for_each(|attribute| self.add(attribute.name(), attribute.value()));
    }

    pub fn of_attributes(node: Node) -> Self {
        let mut settings = Settings::default();
        settings.add_attributes(node);
        settings
    }

    pub fn append(&mut self, mut other: Settings) {
        self.0.append(&mut other.0);
    }

    pub fn peek(&self, key: &str) -> Option<&'static str> {
        self.0.iter().find(|setting| setting.0 == key).map(|setting| setting.1)
    }

    /// The setting stays if `meaning` finds none in it.
    pub fn take_as<T>(
        &mut self,
        key: &str,
        meaning: impl FnOnce(&'static str) -> Option<T>,
    ) -> Option<T> {
        let index = self.0.iter().position(|setting| setting.0 == key)?;
        let value = meaning(self.0[index].1)?;
        self.0.remove(index);
        Some(value)
    }

    /// A value that is not empty.
    pub fn text(&mut self, key: &str) -> Option<&'static str> {
        self.take_as(key, Some).filter(|text| !text.is_empty())
    }

    pub fn character(&mut self, key: &str) -> Option<char> {
        self.take_as(key, |text| text.parse().ok())
    }

    /// No more than an attribute can take.
    pub fn number(&mut self, key: &str) -> Option<usize> {
        self.take_as(key, |text| text.trim().parse::<i32>().ok()?.try_into().ok())
    }

    pub fn word<T: Copy>(&mut self, key: &str, words: &[(&str, T)]) -> Option<T> {
        let meaning = |text: &str| words.iter().find(|word| word.0.eq_ignore_ascii_case(text));
        self.take_as(key, meaning).map(|word| word.1)
    }

    pub fn switch(&mut self, key: &str) -> Option<bool> {
        self.take_as(key, |text| match text.to_ascii_lowercase().as_str() {
            "y" | "yes" | "true" | "1" => Some(true),
            "n" | "no" | "false" | "0" => Some(false),
            _ => None,
        })
    }

    pub fn is_on(&mut self, key: &str) -> bool {
        self.switch(key) == Some(true)
    }

    /// Drops settings that have no bearing on the layout. Commas part the entries of the list,
    /// each of which is a `key`, or a `key=value` if only that value has none.
    pub fn dismiss(&mut self, list: &str) {
        for entry in list.split(',').map(str::trim) {
            self.0.retain(|(key, value)| match entry.split_once('=') {
                Some(idle) => idle != (key, value.trim()),
                None => key != entry,
            });
        }
    }

    /// Names all that is left. An empty value sets nothing.
    pub fn remark(&self) -> Option<String> {
        let left = self.0.iter().filter(|setting| !setting.1.is_empty());
        let left: Vec<_> = left.map(|(key, value)| format!("{key} = {value:?}")).collect();
        (!left.is_empty()).then(|| format!("No attribute for {}.", left.join(", ")))
    }
}
