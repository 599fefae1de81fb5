//! The columns' types. Where one's decimal mark or order of day and month is in doubt, the others
//! settle it.

use super::column::Type;
use super::rows::Separation;
use super::survey::Survey;

pub fn settled(survey: &Survey, names: &[&str]) -> Vec<Type> {
    let choose = |prefers_comma| -> Vec<Type> {
        let columns = survey.columns.iter().zip(names).enumerate();
        let room = |index| survey.widths.get(index).copied();
        columns
            .map(|(index, (column, name))| column.choose(name, room(index), prefers_comma))
            .collect()
    };
    let mut votes = i32::from(survey.dialect.separation == Separation::Delimiter(";"));
    for (column, own) in survey.columns.iter().zip(choose(false)) {
        if let (true, Type::Number { notation, other: None, .. }) = (column.has_mark(), own) {
            votes += if notation.decimal.is_some() { 2 } else { -2 };
        }
    }
    let mut types = choose(votes > 0);
    let certain_day_order = |own: &Type| match own {
        Type::Date(formats)
            if formats.iter().all(|format| format.order() == formats[0].order()) =>
        {
            Some(formats[0].order())
        }
        _ => None,
    };
    let certain: Vec<_> = types.iter().filter_map(certain_day_order).collect();
    for own in &mut types {
        if let Type::Date(formats) = own {
            formats.sort_by_key(|format| !certain.contains(&format.order()));
        }
    }
    types
}
