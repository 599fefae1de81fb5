//! Any source is compiled or refused, and what is compiled is well-formed Rust.

#![no_main]

use flatfile_copybook::{Body, Form, Module, Occurs, Settings};
use flatfile_fuzz::Scratch;
use quote::{ToTokens, quote};
use std::sync::LazyLock;

static SCRATCH: LazyLock<Scratch> = LazyLock::new(Scratch::default);

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [first, second, source @ ..] = input else { return };
    // An edited picture is kept until the process ends, so huge ones would add up.
    if source.windows(6).any(|it| it[0] == b'(' && it[1..].iter().all(u8::is_ascii_digit)) {
        return;
    }
    // What follows a form feed is a second file, for COPY.
    let mut parts = source.splitn(2, |&byte| byte == b'\x0C');
    let [path, _] = ["A", "B"].map(|name| SCRATCH.file(name, parts.next().unwrap_or_default()));
    let is_on = |bit: u8| first >> bit & 1 == 1;
    let settings = Settings {
        redefines_as_views: is_on(0),
        keep_fillers: is_on(1),
        borrow: is_on(2),
        decimal_point_is_comma: is_on(3),
        sync: is_on(4).then_some(8),
        nullable: if is_on(5) { vec![0x40, 0x00] } else { Vec::new() },
        occurs: [None, Some(Occurs::Reserve), Some(Occurs::Shift), Some(Occurs::Pad)]
            [usize::from(first >> 6)],
        strip_prefix: vec!["ACCT-".into()],
        form: [None, None, Some(Form::Fixed), Some(Form::Free)][usize::from(second >> 6)],
        ..Settings::new(path)
    };
    let compiler = ["ibm", "gnucobol", "microfocus"][usize::from(second % 3)];
    let framing = if second & 4 == 0 { quote!(terminator = "") } else { quote!(rdw) };
    let choice = (second & 8 != 0).then(|| quote! {
        #[flatfile(by = kind)]
        enum Body { #[flatfile(when = "B")] Body, #[flatfile(when = "A")] Account, #[flatfile(other)] Unknown }
    });
    let module =
        quote!(#[flatfile(encoding = "ibm037", compiler = #compiler, #framing)] mod a { #choice });
    let declarations = match flatfile_copybook::compile(&settings, &Module::parse(module).unwrap())
    {
        Ok(declarations) => declarations,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    syn::parse2::<syn::File>(declarations.to_token_stream()).unwrap();
    for declared in &declarations.types {
        let Body::Struct(fields) = &declared.body else { continue };
        assert!(fields.iter().all(|it| it.length > 0 && it.offset + it.length <= 1 << 29));
    }
});
