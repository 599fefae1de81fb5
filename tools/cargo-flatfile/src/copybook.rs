//! `cargo flatfile copybook`: what the macro would generate, for those who would rather own it.

use crate::rust;
use anyhow::{Context, anyhow, bail, ensure};
use clap::ValueEnum;
use flatfile_copybook::{Body, Declarations, Field, Module, Settings};
use flatfile_dialect::Encoding;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cargo flatfile copybook ACCOUNT.cpy --encoding ibm037 --framing rdw --redefines views"
)]
pub struct Arguments {
    /// The copybook
    file: PathBuf,
    /// The encoding of the data, such as ibm037
    #[arg(long)]
    encoding: String,
    /// What parts the records
    #[arg(long)]
    framing: Framing,
    /// The compiler whose programs wrote the data
    #[arg(long, value_parser = ["ibm", "gnucobol", "microfocus"])]
    compiler: Option<String>,
    /// What names lose at their start
    #[arg(long, value_name = "PREFIX")]
    strip_prefix: Vec<String>,
    /// The only level 01 to declare
    #[arg(long, value_name = "NAME")]
    record: Option<String>,
    /// Make text `&str`
    #[arg(long)]
    borrow: bool,
    /// The bytes that make a number null, as in 0x40,0x00
    #[arg(long, value_name = "BYTE", value_delimiter = ',', value_parser = byte)]
    nullable: Vec<u8>,
    /// Keep fillers as bytes, so that a record is rewritten exactly
    #[arg(long)]
    keep_fillers: bool,
    /// How OCCURS DEPENDING ON is stored
    #[arg(long, value_parser = ["reserve", "shift", "pad"])]
    occurs: Option<String>,
    /// Read each REDEFINES as views over raw bytes
    #[arg(long, value_parser = ["views"])]
    redefines: Option<String>,
    /// The boundary of a SYNC item of 8 bytes: 4 or 8
    #[arg(long, value_name = "BYTES")]
    sync: Option<usize>,
    /// Where else COPY looks
    #[arg(long, value_name = "DIRECTORY")]
    include: Vec<PathBuf>,
    /// A text of the source, and its replacement
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"])]
    replacing: Vec<String>,
    /// Whether code ends at column 72
    #[arg(long, value_parser = ["fixed", "free"])]
    form: Option<String>,
    /// As in the program's SPECIAL-NAMES
    #[arg(long)]
    decimal_point_is_comma: bool,
}

#[derive(Clone, ValueEnum)]
enum Framing {
    /// Records stand back to back
    None,
    /// A line end follows each
    Lines,
    /// A record descriptor word goes before each
    Rdw,
}

fn byte(text: &str) -> Result<u8, &'static str> {
    flatfile_dialect::Symbol::parse_code(text).ok_or("write a byte as 0x40 or 64")
}

impl Arguments {
    /// The words and numbers go through the macro's own parser, which knows what they mean.
    fn settings(self) -> Result<Settings, flatfile_copybook::Error> {
        let [occurs, redefines, form] =
            [self.occurs, self.redefines, self.form].map(Option::into_iter);
        let sync = self.sync.map(rust::number).into_iter();
        let words = quote! {
            "" #(, occurs = #occurs)* #(, redefines = #redefines)*
            #(, form = #form)* #(, sync = #sync)*
        };
        Ok(Settings {
            path: self.file,
            include: self.include,
            replacing: self
                .replacing
                .chunks(2)
                .map(|pair| (pair[0].clone(), pair[1].clone()))
                .collect(),
            record: self.record,
            strip_prefix: self.strip_prefix,
            nullable: self.nullable,
            borrow: self.borrow,
            keep_fillers: self.keep_fillers,
            decimal_point_is_comma: self.decimal_point_is_comma,
            ..Settings::parse(words)?
        })
    }

    fn module(&self) -> Result<Module, flatfile_copybook::Error> {
        let (encoding, compiler) = (&self.encoding, self.compiler.iter());
        let framing = match self.framing {
            Framing::None => quote!(terminator = ""),
            Framing::Lines => quote!(line_sequential),
            Framing::Rdw => quote!(rdw),
        };
        Module::parse(quote!(
            #[flatfile(encoding = #encoding, #framing #(, compiler = #compiler)*)]
            mod records {}
        ))
    }
}

pub fn declare(arguments: Arguments, name: Option<&str>) -> anyhow::Result<TokenStream> {
    Encoding::find(&arguments.encoding).map_err(|cause| anyhow!(cause))?;
    let (path, mut start) = (rust::printable(&arguments.file.to_string_lossy()), Vec::new());
    let file = File::open(&arguments.file).and_then(|file| file.take(1024).read_to_end(&mut start));
    file.with_context(|| path.clone())?;
    ensure!(!start.contains(&0), "{path}: the file is binary, and no copybook");
    let compile = || {
        let module = arguments.module()?;
        flatfile_copybook::compile(&arguments.settings()?, &module)
    };
    let mut declarations = compile().map_err(|error| anyhow!(in_one_line(&error.to_string())))?;
    for declared in &mut declarations.types {
        match &mut declared.body {
            Body::Struct(fields) => fields.iter_mut().for_each(note_place),
            Body::Enum(variants) => {
                variants.iter_mut().flat_map(|variant| &mut variant.fields).for_each(note_place)
            }
        }
    }
    match name {
        Some(name) => with_first_named(&declarations, name),
        None => Ok(declarations.into_token_stream()),
    }
}

/// The macro's message without its quotation, and with flags for the arguments that it names.
fn in_one_line(message: &str) -> String {
    let as_flag = |code: &str| {
        let (name, value) = code.split_once(" = ")?;
        let value = value.replace(['"', '[', ']', '(', ')', ','], "");
        ["form", "include", "occurs", "replacing", "sync"]
            .contains(&name)
            .then(|| format!("--{name} {value}"))
    };
    let pieces = message.lines().next().unwrap_or_default().split('`');
    let mut line =
        Vec::from_iter(pieces.map(|piece| as_flag(piece).unwrap_or(piece.into()))).join("`");
    if message.contains("`redefines = \"views\"`") {
        line += "; read them all with `--redefines views`, or declare a choice with the macro";
    }
    line
}

fn note_place(field: &mut Field) {
    let (place, attributes) = (
        rust::comment(&format!("offset {}, length {}", field.offset, field.length)),
        &field.attributes,
    );
    field.attributes = quote!(#place #attributes);
}

fn with_first_named(declarations: &Declarations, name: &str) -> anyhow::Result<TokenStream> {
    let [first, others @ ..] = &declarations.types[..] else { bail!("the copybook has no record") };
    if others.iter().any(|other| other.ident == name) {
        bail!("another type of the copybook is named `{name}`");
    }
    // No type holds a record, so its name stands only in the heads of its struct and its `impl`s.
    // The same word in an attribute is another thing, such as the derive `FlatFile`.
    let rename = |token| match token {
        TokenTree::Ident(ident) if ident == first.ident => format_ident!("{name}").into(),
        token => token,
    };
    Ok(declarations.to_token_stream().into_iter().map(rename).collect())
}
