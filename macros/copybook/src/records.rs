//! Picks the records that are to be declared, and gives them their pictures and lengths.

use crate::error::{Error, Result};
use crate::module::File;
use crate::offsets;
use crate::parse::Clauses;
use crate::settings::{Occurs, Settings};
use crate::tree::{self, Item};

pub fn chosen(mut records: Vec<Item>, settings: &Settings, file: &File) -> Result<Vec<Item>> {
    let is_wanted = |record: &Item| {
        settings.record.as_ref().is_none_or(|wanted| record.name().eq_ignore_ascii_case(wanted))
    };
    if let Some(wanted) = settings.record.as_ref().filter(|_| !records.iter().any(is_wanted)) {
        let names: Vec<_> = records.iter().map(|record| record.name().to_owned()).collect();
        return Err(Error::new(flatfile_dialect::unknown(
            wanted,
            "record of the copybook",
            &names,
        )));
    }
    // Where nothing ends a record, it takes the whole of the area that it redefines.
    let is_padded = !file.has_ends && settings.occurs != Some(Occurs::Shift);
    let areas = records.chunk_by_mut(|one, next| is_padded && tree::shares_area(one, next));
    for area in areas.filter(|area| area.iter().any(is_wanted)) {
        let mut longest = 0;
        for record in &mut *area {
            tree::resolve(record, &Clauses::default(), settings, file.compiler)?;
            offsets::place(record, settings, file)?;
            longest = longest.max(record.size);
        }
        area.iter_mut().for_each(|record| record.size = longest);
    }
    records.retain(is_wanted);
    Ok(records)
}
