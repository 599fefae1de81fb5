//! The attribute `copybook`, which is a shell around the crate `flatfile-copybook`.

use flatfile_copybook::{Error, Module, Settings};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

pub fn expand(arguments: TokenStream, module: TokenStream) -> TokenStream {
    let path_span = arguments.clone().into_iter().next().map_or(Span::call_site(), |it| it.span());
    let report = |error: Error| {
        let message = error.to_string();
        quote_spanned!(error.span().unwrap_or(path_span)=> ::core::compile_error! { #message })
    };
    match Module::parse(module) {
        Ok(module) => module.around(contents(arguments, &module).unwrap_or_else(report)),
        Err(error) => report(error),
    }
}

fn contents(arguments: TokenStream, module: &Module) -> Result<TokenStream, Error> {
    let mut settings = Settings::parse(arguments)?;
    settings.directory = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into();
    let runtime = module.runtime();
    settings.decimal = quote!(#runtime::__private::Decimal);
    let declarations = flatfile_copybook::compile(&settings, module)?;
    // Including a file is what makes the compiler watch it.
    let files = declarations.files.iter().map(|file| {
        std::path::absolute(file).unwrap_or_else(|_| file.clone()).to_string_lossy().into_owned()
    });
    Ok(quote! {
        #(const _: &[u8] = ::core::include_bytes!(#files);)*
        #declarations
    })
}
