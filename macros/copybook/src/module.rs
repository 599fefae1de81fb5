//! The module that the macro stands on: the file's options, the patches and the user's own items.

use crate::error::{Error, Result};
use crate::options::Options;
use flatfile_dialect::{Compiler, Encoding};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, Item, ItemMod, Path, Token, Visibility};

/// A module with its attributes and items.
pub struct Module {
    head: TokenStream,
    ident: Ident,
    pub(crate) options: Options,
    /// The attributes that every type gets.
    pub(crate) shared: Vec<TokenStream>,
    pub(crate) patches: Vec<Patch>,
    pub(crate) others: TokenStream,
    /// The names of the types that the user derives from `flatfile`.
    pub(crate) own_types: Vec<String>,
    /// The names of the types for which the user implements `Default`.
    own_defaults: Vec<String>,
}

/// A struct, an enum or a variant.
#[derive(Clone)]
pub(crate) struct Patch {
    pub ident: Ident,
    pub options: Options,
    pub attributes: Vec<TokenStream>,
    pub fields: Vec<FieldPatch>,
    /// Absent unless it is an enum.
    pub variants: Option<Vec<Patch>>,
    /// The item, if it may be the user's own type, which it then is unless its name matches.
    pub as_own: Option<TokenStream>,
}

#[derive(Clone)]
pub(crate) struct FieldPatch {
    pub ident: Ident,
    pub options: Options,
    pub attributes: Vec<TokenStream>,
    pub ty: TokenStream,
}

/// What the file's options mean for a layout.
pub(crate) struct File {
    pub encoding: Encoding,
    pub compiler: Compiler,
    pub has_lines: bool,
    /// Whether line ends or descriptors tell where a record ends.
    pub has_ends: bool,
}

impl Module {
    /// Reads `mod name { … }` and the attributes before it.
    pub fn parse(tokens: TokenStream) -> Result<Module> {
        let advice = "`copybook` stands on a module with a body, such as `mod account {}`";
        let ItemMod { attrs, vis, ident, content, .. } = match syn::parse2(tokens)? {
            Item::Mod(module) => module,
            _ => return Err(Error::new(advice)),
        };
        let (_, items) = content.ok_or_else(|| Error::at(ident.span(), advice))?;
        let stays = |attribute: &Attribute| {
            let names = ["doc", "cfg", "allow", "expect", "warn", "deny", "forbid", "deprecated"];
            names.iter().any(|name| attribute.path().is_ident(name))
        };
        let (own, for_types): (Vec<_>, Vec<_>) = attrs.into_iter().partition(stays);
        let own = own.iter().map(|attribute| &attribute.meta);
        let (options, shared) = split(&for_types);
        let mut module = Module {
            head: quote!(#(#[#own])* #vis mod #ident),
            ident,
            options,
            shared,
            patches: Vec::new(),
            others: TokenStream::new(),
            own_types: Vec::new(),
            own_defaults: Vec::new(),
        };
        items.iter().try_for_each(|item| module.add(item))?;
        Ok(module)
    }

    /// The module, with these items in place of its own.
    pub fn around(&self, items: TokenStream) -> TokenStream {
        let head = &self.head;
        quote!(#head { #items })
    }

    /// The path of the crate `flatfile`.
    pub fn runtime(&self) -> TokenStream {
        self.options.value("crate").unwrap_or_else(|| quote!(::flatfile))
    }

    pub(crate) fn has_own_default(&self, name: &str) -> bool {
        self.own_defaults.iter().any(|own| own == name)
    }

    fn add(&mut self, item: &Item) -> Result<()> {
        let (mut patch, attributes, visibility) = match item {
            Item::Struct(it) if matches!(it.fields, Fields::Named(_)) => {
                (Patch::new(&it.ident, &it.attrs, &it.fields), &it.attrs, &it.vis)
            }
            Item::Enum(it) => {
                let variants =
                    it.variants.iter().map(|it| Patch::new(&it.ident, &it.attrs, &it.fields));
                let variants = Some(variants.collect());
                (
                    Patch { variants, ..Patch::new(&it.ident, &it.attrs, &Fields::Unit) },
                    &it.attrs,
                    &it.vis,
                )
            }
            _ => {
                self.note(item);
                item.to_tokens(&mut self.others);
                return Ok(());
            }
        };
        let derives: Vec<_> = attributes.iter().filter_map(derives).flatten().collect();
        if derives.iter().any(|path| is_among(path, &["FlatFile", "Field", "Group"])) {
            self.own_types.push(patch.name());
            item.to_tokens(&mut self.others);
            return Ok(());
        }
        let is_twin = |other: &Patch| {
            other.ident == patch.ident && other.variants.is_some() == patch.variants.is_some()
        };
        if self.patches.iter().any(is_twin) {
            return Err(Error::at(
                patch.ident.span(),
                format!("`{}` is patched twice", patch.ident),
            ));
        }
        let looks_whole = !derives.is_empty() || !matches!(visibility, Visibility::Inherited);
        patch.as_own = (looks_whole && !patch.has_options()).then(|| item.to_token_stream());
        self.patches.push(patch);
        Ok(())
    }

    /// Notes the types and the `Default`s that an item which is no patch declares.
    fn note(&mut self, item: &Item) {
        match item {
            Item::Struct(it) => self.own_types.push(it.ident.to_string()),
            Item::Type(it) => self.own_types.push(it.ident.to_string()),
            Item::Impl(it)
                if it.trait_.as_ref().is_some_and(|it| is_among(&it.0, &["Default"])) =>
            {
                let name = it.self_ty.to_token_stream().into_iter().next();
                self.own_defaults.extend(name.as_ref().map(TokenTree::to_string));
            }
            _ => {}
        }
    }

    pub(crate) fn file(&self) -> Result<File> {
        let options = &self.options;
        let error = |option, message: &str| {
            Error::at(options.span(option).unwrap_or(self.ident.span()), message)
        };
        let label = options.text("encoding").ok_or_else(|| {
            let message = "a copybook does not state its data's encoding; \
                           add `#[flatfile(encoding = \"ibm037\")]`, or whichever it is";
            error("encoding", message)
        })?;
        let encoding = Encoding::find(&label).map_err(|message| error("encoding", &message))?;
        let has_descriptors = options.is_on("rdw") || options.is_on("bdw");
        let has_lines = match options.has("terminator") {
            true => options.text("terminator").as_deref() != Some(""),
            false => options.is_on("line_sequential"),
        };
        if !(has_lines || has_descriptors || options.has("terminator") || options.has("record_gap"))
        {
            return Err(error(
                "terminator",
                "a copybook does not state how records are framed; add to `#[flatfile(…)]` \
                 `terminator = \"\"` for records back to back, `rdw` for descriptor words, or `line_sequential` for lines",
            ));
        }
        let compiler = match options.text("compiler").as_deref() {
            None | Some("ibm") => Compiler::Ibm,
            Some("gnucobol") => Compiler::GnuCobol,
            Some("microfocus") => Compiler::MicroFocus,
            _ => {
                return Err(error(
                    "compiler",
                    "`compiler` is \"ibm\", \"gnucobol\" or \"microfocus\"",
                ));
            }
        };
        Ok(File { encoding, compiler, has_lines, has_ends: has_lines || has_descriptors })
    }
}

impl Patch {
    fn new(ident: &Ident, attributes: &[Attribute], fields: &Fields) -> Patch {
        let field = |field: &syn::Field| {
            let (options, attributes) = split(&field.attrs);
            Some(FieldPatch {
                ident: field.ident.clone()?,
                options,
                attributes,
                ty: field.ty.to_token_stream(),
            })
        };
        let (options, attributes) = split(attributes);
        let fields = fields.iter().filter_map(field).collect();
        Patch { ident: ident.clone(), options, attributes, fields, variants: None, as_own: None }
    }

    pub fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    fn has_options(&self) -> bool {
        self.options.attribute().is_some()
            || self.fields.iter().any(|field| field.options.attribute().is_some())
            || self.variants.iter().flatten().any(Patch::has_options)
    }
}

impl FieldPatch {
    pub fn omits(&self) -> bool {
        self.options.is_on("omit") || self.ty.to_string() == "omit"
    }
}

/// Parts `flatfile`'s options from the other attributes, and drops the derives that types have anyway.
fn split(attributes: &[Attribute]) -> (Options, Vec<TokenStream>) {
    let (mut options, mut others) = (Options::default(), Vec::new());
    for attribute in attributes {
        if let Some(mut paths) = derives(attribute) {
            paths.retain(|path| {
                !is_among(path, &["Debug", "Clone", "PartialEq", "Default", "FlatFile"])
            });
            others.extend((!paths.is_empty()).then(|| quote!(#[derive(#(#paths),*)])));
        } else if let Some(tokens) = Options::inside(attribute) {
            options.add(tokens);
        } else {
            let meta = &attribute.meta;
            others.push(quote!(#[#meta]));
        }
    }
    (options, others)
}

fn derives(attribute: &Attribute) -> Option<Vec<Path>> {
    let paths = attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).ok()?;
    attribute.path().is_ident("derive").then(|| paths.into_iter().collect())
}

fn is_among(path: &Path, names: &[&str]) -> bool {
    path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}
