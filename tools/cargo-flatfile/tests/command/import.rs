//! What `import` prints for each tool, compiled and run.

use crate::import_cases::Cases;
use crate::import_exports::{SCHEMA, boomi, dsx, pentaho, powercenter};

/// One test, since each program takes seconds to build.
#[test]
fn imported_types_read_their_files() {
    let mut cases = Cases::default();
    pentaho_steps(&mut cases);
    powercenter_definitions(&mut cases);
    datastage_stages(&mut cases);
    boomi_profiles(&mut cases);
    hostile_exports(&mut cases);
    cases.run();
}

fn pentaho_steps(cases: &mut Cases) {
    let export = pentaho(
        "type=TextFileInput|separator=$[09]|enclosure=\"|header=Y|nr_headerlines=2|footer=N|\
         nr_footerlines=3|line_wrapped=N|nr_wraps=1|format=DOS|encoding=Cp1252|rownum=Y|\
         rownum_field=n|novelty=7",
        &[
            "name=Text|type=String|currency=null|group=,|nullif=-|trim_type=both|repeat=Y",
            "name=Sum|type=BigNumber|format=#,##0.00;(#,##0.00)|decimal=,|group=.|currency=€",
            "name=At|type=Date",
            "name=Count|type=Integer|ifnull=-1",
            "name=Town|type=String|ifnull=none",
            "name=Week|type=Date|format=yyyy-ww",
        ],
    );
    cases.add(&export, None).says(&["novelty = \"7\"", "repeat = \"Y\"", "yyyy-ww"]).reads(
        b"h\nh\n-\t(\x801.234,50)\t2024/01/05 10:20:30.400\t\t\t2024-07\r\n\"\"\t\t\t3\t\xE9\t\n",
        "text: None, sum: Some(-1234.50), at: Some(2024-01-05T10:20:30.4), count: Some(-1), \
         town: Some(\"none\"), week: Some(\"2024-07\"), n: 1; \
         text: None, sum: None, at: None, count: Some(3), town: Some(\"é\"), week: None, n: 2",
    );
    let export = pentaho(
        "type=TextFileInput2|file_type=Fixed|separator=;|length=Characters|layout_paged=Y|\
         nr_lines_per_page=1|nr_lines_doc_header=1|header=Y|nr_headerlines=1",
        &[
            "name=b|type=Date|format=ddMMMyy|position=4|length=7",
            "name=a|type=String|position=0|length=3|trim_type=none",
            "name=c|type=String|position=2|length=3",
        ],
    );
    cases.add(&export, None).says(&["\"c\" (start = 3, width = 3) is left out"]).reads(
        "title\npage\né  _05Jan24\npage\nxyz_       \n",
        "b: Some(2024-01-05), a: Some(\"é  \"); b: None, a: Some(\"xyz\")",
    );
    let export = pentaho("type=CsvInput|separator=${SEP}|enclosure=|header=Y", &["name=a"]);
    let case = cases.add(&export, None).says(&["separator = \"${SEP}\"", "names first"]);
    case.reads("x,y\n\"1,2\n", "a: Some(\"\\\"1\")");
    let settings = "type=TextFileInput2|separator=;|enclosure=\"|null_if_not_enclosed=Y";
    let export = pentaho(settings, &["name=a", "name=b|null_string=NA"]);
    cases.add(&export, None).reads("\"\";NA\n", "a: Some(\"\"), b: None");
    let fields = ["name=a|type=Number|width=3|length=9"];
    let export = pentaho("type=FixedInput|line_width=4|line_feed=N", &fields);
    cases.add(&export, None).reads("1.5x 20x", "a: Some(1.5); a: Some(20.0)");
}

fn powercenter_definitions(cases: &mut Cases) {
    let export = powercenter(
        r#"<SOURCE NAME="T" DATABASETYPE="Flat File">
        <FLATFILE DELIMITED="YES" DELIMITERS="\011~" MULTIDELIMITERSASAND="NO" CODEPAGE="MS1252"
          QUOTE_CHARACTER="SINGLE" ESCAPE_CHARACTER="^" ROWDELIMITER="10" SKIPROWS="1"
          NULL_CHARACTER="*" PADBYTES="1" LINESEQUENTIAL="YES"/>
        <TABLEATTRIBUTE NAME="Datetime Format" VALUE="A  19 DD.MM.YYYY hh24:mi"/>
        <TABLEATTRIBUTE NAME="Decimal Separator" VALUE=","/>
        <TABLEATTRIBUTE NAME="Thousand Separator" VALUE="None"/>
        <SOURCEFIELD NAME="A" DATATYPE="string"/><SOURCEFIELD NAME="B" DATATYPE="datetime"/>
        <SOURCEFIELD NAME="C" DATATYPE="number" PRECISION="5" SCALE="2" NULLABLE="NOTNULL"/>
        </SOURCE>
        <TARGET NAME="T" DATABASETYPE="Flat File">
        <FLATFILE DELIMITED="NO" DELIMITERS="," NULL_CHARACTER="*" REPEATABLE="YES" PADBYTES="1"
          STRIPTRAILINGBLANKS="YES"/>
        <TARGETFIELD NAME="A" DATATYPE="string" PRECISION="3"/>
        <TARGETFIELD NAME="B" DATATYPE="number" PRECISION="2" SCALE="0"/></TARGET>
        <SOURCE NAME="V" DATABASETYPE="VSAM"><FLATFILE DELIMITED="NO" PADBYTES="0" CODEPAGE="Latin1"/>
        <SOURCEFIELD NAME="G" FIELDTYPE="GRPITEM" PHYSICALOFFSET="0" PHYSICALLENGTH="6">
        <SOURCEFIELD NAME="N" PICTURETEXT="S9V9(2)" PHYSICALOFFSET="0" PHYSICALLENGTH="3" LENGTH="5"/>
        <SOURCEFIELD NAME="R" PICTURETEXT="X(3)" PHYSICALOFFSET="0" PHYSICALLENGTH="3" REDEFINES="N"/>
        <SOURCEFIELD NAME="P" PICTURETEXT="S9(3)" USAGE="COMP-3" PHYSICALOFFSET="3" OFFSET="8"
          PHYSICALLENGTH="2"/></SOURCEFIELD></SOURCE>
        <SESSION NAME="s_load">
        <SESSTRANSFORMATIONINST TRANSFORMATIONNAME="T" TRANSFORMATIONTYPE="Source Definition">
        <FLATFILE DELIMITED="YES" DELIMITERS=";"/></SESSTRANSFORMATIONINST>
        <SESSTRANSFORMATIONINST TRANSFORMATIONNAME="T" TRANSFORMATIONTYPE="Target Definition"
          SINSTANCENAME="T1"/>
        <SESSIONEXTENSION SINSTANCENAME="T1" TRANSFORMATIONTYPE="Target Definition">
        <ATTRIBUTE NAME="Header Options" VALUE="Output Field Names"/></SESSIONEXTENSION></SESSION>"#,
    );
    let remark = "\"s_load\" overrides the definition with DELIMITERS = \";\". The definition is";
    cases.add(&export, Some("F/source/T")).says(&[remark]).reads(
        "title\n*^~;\t05.01.2024 13:45~'1,25'\n",
        "a: Some(\"*~;\"), b: Some(2024-01-05T13:45:00), c: 1.25",
    );
    let case = cases.add(&export, Some("F/target/T"));
    case.reads("A  B \n*x **\n", "a: Some(\"*x\"), b: None");
    let case = cases.add(&export, Some("V"));
    case.reads(b"12J\x45\x6D_", "n: Some(-1.21), r: Some(\"12J\"), p: Some(-456)");
}

fn datastage_stages(cases: &mut Cases) {
    let export = dsx();
    cases.add(&export, Some("In")).says(&["quote = \"none\""]).reads(
        "id\x1Fday\r\n\"200\"\x1F05.01.2024\r\n1\x1F?\r\n",
        "id: 200, day: Some(2024-01-05); id: 1, day: None",
    );
    cases.add(&export, Some("Out")).reads("7 \t ?\n", "id: 7, day: None");
    cases.add(&export, Some("Server")).reads("x,   42\n", "a: \"x,\", b: 42");
    cases.add(&export, Some("Table")).reads("\"x,y\"\n", "a: \"x,y\"");
    cases.add(SCHEMA, None).says(&["intact", "does not hold 38 digits"]).reads(
        "1|N/A|'2.50'|007|2024-01-05 10:20:30.000400|\n",
        "id: 1, note: None, price: 2.50, huge: \"007\", at: 2024-01-05T10:20:30.0004",
    );
    let fixed =
        "record {record_length=fixed, delim=none, padchar='#'} (a:string[3]; b:int8 {width=2})";
    cases.add(fixed, None).reads("x##12yz##3", "a: \"x\", b: 12; a: \"yz\", b: 3");
}

fn boomi_profiles(cases: &mut Cases) {
    let export = boomi(
        "fileType='delimited' useColumnHeaders='true'",
        "<DelimitedOptions fileDelimiter='otherdelimited' fileDelimiterSpecial='~' \
         textQualifier='na' delimiterEscape='^' removeEscape='true'/>",
        &[("R", &["name='a\u{A0}b' mandatory='true'", "name='a\u{A0}b' dataType='number'"])],
    );
    cases.add(&export, None).reads("h~h\n\"^~~1.5\n", "a_b: \"\\\"~\", a_b_2: Some(1.5)");
    let tag = |value| {
        format!(
            "name='k' startColumn='0' length='2' useToIdentifyFormat='true' identityValue='{value}'"
        )
    };
    let (head, item) = (tag("H"), tag("IT"));
    let day = "name='day' startColumn='2' length='8' dataType='datetime' dateFormat='yyyyMMdd'";
    let code = "name='code' startColumn='3' length='4' justification='right'";
    let records: [(&str, &[&str]); 3] =
        [("Head", &[&head, day]), ("Item", &[&item, code]), ("Twin", &[&item])];
    let options = "<DataOptions padcharacter='*'/><DelimitedOptions fileDelimiter='bardelimited'/>";
    let case = cases.add(&boomi("fileType='datapositioned'", options, &records), None);
    case.says(&["\"Twin\" is left out"]).reads(
        "H*20240105\nIT **é|\n",
        "Head { day: Some(2024-01-05) }; Item { code: Some(\"é|\") }",
    );
    let case = cases.add(&boomi("fileType='delimited'", options, &records[..2]), None);
    case.reads("IT|x\nH|\n", "Item { code: Some(\"x\") }; Head { day: None }");
}

fn hostile_exports(cases: &mut Cases) {
    let code = "\")] */&#13;&#10;compile_error!(\"x\"); /* \u{202E}\\";
    let export = pentaho(
        &format!("type=CsvInput|name={code}|separator=;|enclosure=;|encoding={code}|odd={code}"),
        &[
            &format!("name={code}|type={code}|ifnull={code}|nullif={code}"),
            "name=self|type=Number|decimal=1|group=.|currency=5|ifnull=1e999",
            &format!("name=1|type=Date|format={code}"),
            "name=名前|type=Date|format=HH:mmZ",
            "name=|type=Date|format=dd",
            "name=column|type=Integer|format=0%",
        ],
    );
    let case = cases.add(&export, None).says(&["unknown encoding", "`decimal = '1'` is left out"]);
    case.reads(
        "a;1.5;b;c;d;2\n",
        "compile_error_x: Some(\"a\"), self_: Some(1.5), column_1: Some(\"b\"), \
         column: Some(\"c\"), column_2: Some(\"d\"), column_3: Some(2)",
    );
    let export = powercenter(
        r#"<SOURCE NAME="S" DATABASETYPE="VSAM">
        <FLATFILE DELIMITED="NO" CODEPAGE="US-ASCII" NULL_CHARACTER="€" REPEATABLE="YES"
          SKIPROWS="99999999999"/>
        <SOURCEFIELD NAME="A" PICTURETEXT="9(" PHYSICALLENGTH="1"/>
        <SOURCEFIELD NAME="B" PICTURETEXT="9(5)" PHYSICALLENGTH="1"/>
        <SOURCEFIELD NAME="C" DATATYPE="datetime" PHYSICALLENGTH="1"/></SOURCE>"#,
    );
    let case = cases.add(&export, None).says(&["99999999999", "`null_char = '€'` is left out"]);
    case.reads("123\n", "a: Some([49]), b: Some([50]), c: Some(\"3\")");
    let export = boomi(
        "fileType='datapositioned'",
        "<DataOptions padcharacter='9'/>",
        &[("R", &["name='a' dataType='number' length='2' impliedDecimal='99'"])],
    );
    cases
        .add(&export, None)
        .says(&["cannot have the pad", "at most 38"])
        .reads("99\n", "a: Some(99)");
}
