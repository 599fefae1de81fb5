//! Small exports in the form of each tool.

/// `a=1|b=2` as elements.
fn elements(settings: &str) -> String {
    let pairs = settings.split('|').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!("<{key}>{value}</{key}>\n")).collect()
}

pub fn step(settings: &str, fields: &[&str]) -> String {
    let fields: String =
        fields.iter().map(|field| format!("<field>{}</field>", elements(field))).collect();
    format!("<step>{}<fields>{fields}</fields></step>", elements(settings))
}

pub fn pentaho(settings: &str, fields: &[&str]) -> String {
    format!("<transformation>{}</transformation>", step(settings, fields))
}

pub fn powercenter(folder: &str) -> String {
    format!(
        "<?xml version='1.0' encoding='UTF-8'?>\n<!DOCTYPE POWERMART SYSTEM 'powrmart.dtd'>\n\
         <POWERMART><REPOSITORY><FOLDER NAME='F'>{folder}</FOLDER></REPOSITORY></POWERMART>"
    )
}

pub fn boomi(general: &str, options: &str, records: &[(&str, &[&str])]) -> String {
    let record = |(name, columns): &(&str, &[&str])| {
        let columns: String =
            columns.iter().map(|column| format!("<FlatFileElement {column}/>")).collect();
        format!(
            "<FlatFileRecord name='{name}'><FlatFileElements>{columns}</FlatFileElements>\
             </FlatFileRecord>"
        )
    };
    format!(
        "<FlatFileProfile><ProfileProperties><GeneralInfo {general}/><Options>{options}</Options>\
         </ProfileProperties><DataElements>{}</DataElements></FlatFileProfile>",
        records.iter().map(record).collect::<String>()
    )
}

/// A parallel source with a link for rejects, a parallel target, a server stage and a table.
pub fn dsx() -> String {
    let text = r#"BEGIN HEADER;CharacterSet "CP1252";END HEADER
BEGIN DSJOB;Identifier "Load"
BEGIN DSRECORD;Identifier "ROOT";OrchestrateCode =+=+=+=;END DSJOB;=+=+=+=;END DSRECORD
BEGIN DSRECORD;Identifier "S1";Name "In";StageType "PxSequentialFile";OutputPins "S1P1|S1P2"
END DSRECORD
BEGIN DSRECORD;Identifier "S1P1";Partner "S2|S2P1"
BEGIN DSSUBRECORD;Name "firstLineColumnNames";Value "firstLineColumnNames";END DSSUBRECORD
BEGIN DSSUBRECORD;Name "id";SqlType "-6";ExtendedPrecision "1";Nullable "0";END DSSUBRECORD
BEGIN DSSUBRECORD;Name "day";SqlType "9";Nullable "1"
APTFieldProp "date_format=\"%dd.%mm.%yyyy\", null_field='?', quote=none";END DSSUBRECORD
BEGIN DSSUBRECORD;Name "SchemaFormat"
Value "final_delim=end, record_delim_string='\\r\\n', delim='\(1F)', quote=double";END DSSUBRECORD
END DSRECORD
BEGIN DSRECORD;Identifier "S1P2"
BEGIN DSSUBRECORD;Name "rejected";SqlType "-3";END DSSUBRECORD;END DSRECORD
BEGIN DSRECORD;Identifier "S2";Name "Out";StageType "PxSequentialFile";InputPins "S2P1"
END DSRECORD
BEGIN DSRECORD;Identifier "S2P1";Partner "S1|S1P1"
BEGIN DSSUBRECORD;Name "firstLineColumnNames";Value " ";END DSSUBRECORD
BEGIN DSSUBRECORD;Name "SchemaFormat";Value "delim=ws, quote=none";END DSSUBRECORD;END DSRECORD
BEGIN DSRECORD;Identifier "S3";Name "Server";OLEType "CSeqFileStage";OutputPins "S3P1"
END DSRECORD
BEGIN DSRECORD;Identifier "S3P1";ColDelim ",";QuoteChar "000";FixedWidth "1";ColSpace "2"
BEGIN DSSUBRECORD;Name "a";SqlType "12";Precision "9";DisplaySize "3";END DSSUBRECORD
BEGIN DSSUBRECORD;Name "b";SqlType "4";DisplaySize "2";END DSSUBRECORD;END DSRECORD
END DSJOB
BEGIN DSTABLEDEFS;BEGIN DSRECORD;Identifier "A\\B\\Table";QuoteChar "000"
BEGIN DSSUBRECORD;Name "a";SqlType "12";END DSSUBRECORD
APTRecordProp "final_delim=end, delim=',', quote=double";END DSRECORD;END DSTABLEDEFS
"#;
    text.replace(';', "\n").replace('\n', "\r\n")
}

pub const SCHEMA: &str = "// Orders
record {final_delim='|', delim='|', quote=single, null_field='', intact}
( id: not nullable uint16;
  note: nullable ustring[max=20] {null_field='N/A'};
  price: decimal[8,2];
  huge: decimal[38,0];
  at: timestamp[microseconds];
)";
