//! The table by which the fast path tells record types apart.

use super::RecordPlan;

/// Finds a row's variant from one byte, where every tagged variant has a tag in one place.
pub(crate) struct Keys {
    pub position: usize,
    /// The only variant whose tag there begins with each byte.
    pub variants: [Option<u16>; 256],
    /// Whether no variant has more to its tags than that byte.
    pub are_whole_tags: bool,
}

impl Keys {
    pub fn new(records: &[RecordPlan]) -> Option<Keys> {
        let position = records.iter().flat_map(|record| &record.tags).next()?.columns.start;
        let (mut variants, mut claims) = ([None; 256], [0_usize; 256]);
        for (variant, record) in
            records.iter().enumerate().filter(|(_, record)| !record.tags.is_empty())
        {
            let byte = usize::from(
                *record.tags.iter().find(|tag| tag.columns.start == position)?.bytes.first()?,
            );
            claims[byte] += 1;
            variants[byte] = (claims[byte] == 1).then_some(variant as u16);
        }
        let are_whole_tags = records.iter().all(|record| record.tags_len() <= 1);
        Some(Keys { position, variants, are_whole_tags })
    }
}
