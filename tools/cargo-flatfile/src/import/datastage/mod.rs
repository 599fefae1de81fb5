//! DataStage's Sequential File stages, table definitions and schemas.

pub mod dsx;
mod format;
pub mod schema;

use super::Item;
use super::model::Declaration;
use super::settings::Settings;
use anyhow::Result;
use dsx::Block;
use schema::Field;
use std::collections::HashMap;

/// How a job is drawn and run, and where it finds its files.
const RECORD_IDLE: &str = "Identifier, OLEType, Readonly, Name, Description, ShortDesc, NextID, \
    NextRecordID, InputPins, OutputPins, StageType, AllowColumnMapping, Partner, Properties, \
    Columns, MetaBag, LeftTextPos, TopTextPos, LinkMinimised, LinkType, DateModified, \
    TimeModified, Category, Version, Locator, SPErrorCodes, Multivalued=0, DiskWriteInc, \
    BufFreeRun, MaxMemBufSize, QueueUpperSize, file, FileName, selection=file, keepPartitions, \
    reportProgress, missingFile, OmitNewLine=0";
const COLUMN_IDLE: &str = "Description, KeyPosition, Group, SortKey, SortType, SortingOrder, \
    TableDef, ColumnReference, Derivation, ParsedDerivation, SourceColumn, PKeyIsCaseless, \
    SCDPurpose, AllowCRLF=0, LevelNo=0, Occurs=0, PadNulls=0, SignOption=0, ArrayHandling=0, \
    SyncIndicator=0, TaggedSubrec=0, OccursVarying=0, DisplaySize=0, Precision=0";

pub fn from_schema(text: &str) -> Result<Declaration> {
    let (properties, fields) = schema::parse(text)?;
    Ok(format::parallel(properties, fields))
}

pub fn items<'a>(export: &'a Block<'a>) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    for section in &export.blocks {
        let records: HashMap<_, _> =
            section.blocks.iter().map(|record| (record.value("Identifier"), record)).collect();
        for record in &section.blocks {
            let is_file =
                ["APTRecordProp", "SEQ-Delimiter"].map(|key| record.value(key)) != ["", ""];
            if section.kind != "DSTABLEDEFS" {
                items.extend(stage_items(section.value("Identifier"), record, &records));
            } else if is_file {
                let name = record.value("Identifier").rsplit('\\').next().unwrap_or_default();
                items.push(Item::new("table", name, move || table(record)));
            }
        }
    }
    items
}

fn stage_items<'a>(
    job: &str,
    stage: &'a Block<'a>,
    records: &HashMap<&str, &'a Block<'a>>,
) -> Vec<Item<'a>> {
    let is_parallel = stage.value("StageType") == "PxSequentialFile";
    if !is_parallel
        && ![stage.value("OLEType"), stage.value("StageType")].contains(&"CSeqFileStage")
    {
        return Vec::new();
    }
    let pins = stage.value("InputPins").split('|').chain(stage.value("OutputPins").split('|'));
    let links = pins.filter(|pin| !pin.is_empty()).filter_map(|pin| records.get(pin).copied());
    let item = |link: &'a Block<'a>| {
        // An input link has its columns at the other end.
        let partner = link.value("Partner").rsplit('|').next().and_then(|pin| records.get(pin));
        let holder =
            partner.copied().filter(|_| !link.blocks.iter().any(is_column)).unwrap_or(link);
        let scope = if is_parallel { job.into() } else { format!("{job}/{}", link.value("Name")) };
        Item::new(&scope, stage.value("Name"), move || {
            let mut unused = settings(stage);
            unused.append(settings(link));
            if !is_parallel {
                return Ok(format::server(unused, fields(holder)?));
            }
            let format = unused.text("SchemaFormat").unwrap_or_default();
            unused.append(schema::properties(format)?);
            Ok(format::parallel(unused, fields(holder)?))
        })
    };
    // A parallel stage's second link is for rejects, while each of a server stage has its own file.
    links.take(if is_parallel { 1 } else { usize::MAX }).map(item).collect()
}

fn table(record: &Block) -> Result<Declaration> {
    let mut unused = settings(record);
    // This is the table's quote in SQL.
    unused.take_as("QuoteChar", |_| (!record.value("QuoteChar").is_empty()).then_some(()));
    let Some(format) = unused.text("APTRecordProp") else {
        return Ok(format::server(unused, fields(record)?));
    };
    unused.dismiss("Delimiter, QuoteChar, FixedWidth=0, ColSpace=0");
    unused.append(schema::properties(format)?);
    Ok(format::parallel(unused, fields(record)?))
}

fn is_column(block: &Block) -> bool {
    !block.value("SqlType").is_empty()
}

/// A record's own values, and those that its subrecords give by `Name` and `Value`.
fn settings(record: &Block) -> Settings {
    let mut settings = Settings::default();
    for (key, value) in &record.values {
        settings.add(key.trim_start_matches("SEQ-"), value);
    }
    for property in record.blocks.iter().filter(|block| !is_column(block)) {
        settings.add(property.value("Name").trim(), property.value("Value"));
    }
    settings.dismiss(RECORD_IDLE);
    settings
}

fn fields(record: &Block) -> Result<Vec<Field>> {
    record.blocks.iter().filter(|block| is_column(block)).map(field).collect()
}

fn field(column: &Block) -> Result<Field> {
    let mut settings = Settings::default();
    column.values.iter().for_each(|(key, value)| settings.add(key, value));
    settings.dismiss(COLUMN_IDLE);
    let kind = settings.take_as("SqlType", |code| {
        Some(match code.parse::<i32>().ok()? {
            1 | 12 | -1 | -10..=-8 => "string",
            -6 => "int8",
            5 => "int16",
            4 => "int32",
            -5 => "int64",
            2 | 3 => "decimal",
            6 | 7 => "sfloat",
            8 => "dfloat",
            9 => "date",
            10 => "time",
            11 => "timestamp",
            // So DataStage declares a bit in its own schemas, and files do hold more than 0 and 1.
            -7 => "uint16",
            -4..=-2 => "raw",
            _ => return None,
        })
    });
    // The extension is Unicode for text, no sign for an integer and microseconds for a time.
    let (kind, is_extended) = (kind.unwrap_or("string"), settings.is_on("ExtendedPrecision"));
    let prefix = if is_extended && kind.starts_with("int") { "u" } else { "" };
    settings.add("type", &format!("{prefix}{kind}"));
    if is_extended && kind.starts_with("time") {
        settings.add("microseconds", "true");
    }
    let properties = settings.text("APTFieldProp").unwrap_or_default();
    settings.append(schema::properties(properties)?);
    let is_exact = matches!(column.value("SqlType"), "1" | "-8" | "-2");
    Ok(Field { is_nullable: settings.is_on("Nullable"), is_exact, settings })
}
