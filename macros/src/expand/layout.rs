//! The `Layout` constant.

use super::constant::{Emit, push_entry};
use super::field_trait;
use crate::attr::record::{Constant, Value};
use crate::model::{Field, File, Record, Role, member_name};
use flatfile_dialect::{Compiler, ShiftState, StateTable, Symbol, ValueOptions};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

pub fn layout(file: &File) -> TokenStream {
    let mut records = file.records.iter().map(|record| record_layout(file, record));
    if !file.is_enum() {
        return records.next().unwrap_or_default();
    }
    let name = file.input.ident.unraw().to_string();
    let order = file.order.as_ref().map(|(pattern, table)| order(pattern, table)).emit();
    let totals = super::totals::layout(file);
    let by = file.by.as_ref().map(Emit::emit).map(|by| quote!(by: #by,));
    quote! {
        __flatfile::Layout {
            name: #name, dialect: __DIALECT, variants: &[#(#records),*], order: #order,
            #by
            #totals ..__flatfile::Layout::EMPTY
        }
    }
}

fn order(pattern: &str, table: &StateTable) -> TokenStream {
    let state = |state: &Option<usize>| match state {
        Some(state) => Literal::usize_unsuffixed(*state).into_token_stream(),
        None => quote!(__flatfile::Order::NOWHERE),
    };
    let rows = table.next.iter().map(|row| row.iter().map(state).collect::<Vec<_>>());
    let (rows, may_end) = (rows.map(|row| row.as_slice().emit()), table.may_end.as_slice().emit());
    quote!(__flatfile::Order { pattern: #pattern, next: &[#(#rows),*], may_end: #may_end })
}

fn constant(file: &File, constant: &Constant) -> TokenStream {
    let Constant { start, is_tag, .. } = constant;
    let width = file.constant_width(constant).unwrap_or(1);
    let value = match &constant.value {
        Value::Text(text) => quote!(__flatfile::Value::Text(#text)),
        Value::Bytes(bytes) => quote!(__flatfile::Value::Bytes(&[#(#bytes),*])),
    };
    quote!(__flatfile::Constant { start: #start, width: #width, value: #value, is_tag: #is_tag })
}

fn options_entry(options: &ValueOptions) -> Option<TokenStream> {
    let options = (*options != ValueOptions::DEFAULT).then(|| options.emit())?;
    Some(quote!(options: &#options,))
}

fn compiler_entry(record: &Record) -> Option<TokenStream> {
    (record.compiler != Compiler::Ibm)
        .then(|| record.compiler.emit())
        .map(|compiler| quote!(compiler: #compiler,))
}

fn filled_entry(record: &Record) -> Option<TokenStream> {
    let fields = record.fields.iter().enumerate().filter(|(_, field)| field.is_filled());
    let filled = Vec::from_iter(fields.map(|(index, field)| {
        let (name, ty) = (member_name(&field.member), &field.syntax.ty);
        let before = record.fields[..index].iter().filter(|field| field.is_in_file()).count();
        let shape = match field.role {
            Role::FileName => quote!(<#ty as __flatfile::FileName<'__r>>::SHAPE),
            _ => quote!(<__flatfile::NumberOf<#ty>>::SHAPE),
        };
        let option = match field.role {
            Role::RowNumber { .. } => "row_number",
            Role::LineNumber => "line_number",
            _ => "file_name",
        };
        quote!(__flatfile::Filled { name: #name, option: #option, members_before: #before, shape: #shape })
    }));
    (!filled.is_empty()).then(|| quote!(filled: &[#(#filled),*],))
}

fn record_layout(file: &File, record: &Record) -> TokenStream {
    let (name, options, length) = (
        record.ident.unraw().to_string(),
        options_entry(&record.value_options),
        record.length.emit(),
    );
    let members = record.members().map(|field| field_decl(file, record, field));
    let constants = record.constants.iter().map(|own| constant(file, own));
    let has_starts = record.members().any(|field| field.options.start.is_some());
    let (compiler, filled) = (compiler_entry(record), filled_entry(record));
    let mut variant = TokenStream::new();
    if file.is_enum() {
        push_entry(&mut variant, "is_other", &record.is_other);
        push_entry(&mut variant, "is_wrapper", &record.is_newtype);
        let when = Vec::from_iter(record.when.iter().map(|when| when.0));
        push_entry(&mut variant, "when", &when.as_slice());
    }
    let totals = if file.is_enum() { None } else { super::totals::layout(file) };
    quote! {
        __flatfile::Layout {
            name: #name, dialect: __DIALECT, #options declared_length: #length,
            has_starts: #has_starts, #variant #compiler #filled #totals
            fields: &[#(#members),*], constants: &[#(#constants),*], ..__flatfile::Layout::EMPTY
        }
    }
}

fn field_decl(file: &File, record: &Record, field: &Field) -> TokenStream {
    let (ty, name, type_name, bound) =
        (field.value_type(), &field.name, type_name(&field.syntax.ty), field_trait(field));
    let mut entries = match (&field.role, &field.count) {
        (Role::Column, None) => quote!(shape: <#ty as #bound>::__SHAPE,),
        (Role::Remainder, _) => quote!(shape: <#ty as #bound>::__SHAPE, takes_remainder: true,),
        (Role::Separated, _) => {
            let list = quote!(<#ty as #bound>);
            quote!(shape: #list::SHAPE, form: __flatfile::FieldForm::List(&#list::ITEM),)
        }
        (Role::With(_), _) => {
            quote!(shape: <__flatfile::With<#ty>>::SHAPE, form: __flatfile::FieldForm::With,)
        }
        (Role::Flatten, _) => {
            let nested = quote!(<#ty as __flatfile::Nested<'__r>>);
            quote!(shape: #nested::SHAPE, form: __flatfile::FieldForm::Nested(#nested::LAYOUT),)
        }
        (Role::Area, _) => {
            let shape = quote!(__flatfile::Shape::of(__flatfile::Kind::Bytes));
            quote!(shape: #shape, form: __flatfile::FieldForm::Area,)
        }
        (Role::Rest, _) => {
            quote!(shape: <#ty as #bound>::SHAPE, form: __flatfile::FieldForm::Rest,)
        }
        _ => quote!(shape: <#ty as #bound>::SHAPE,),
    };
    entries.extend(options_entry(&field.value_options));
    let count = field.count.as_ref().map(|count| {
        let (counter, max) = (count.counter.as_ref().map_or(quote!(&[]), Emit::emit), count.max);
        quote!(__flatfile::Count { counter: #counter, max: #max })
    });
    entries.extend(field.options.entries());
    // Most fields have none of these, and what is left out need not be compiled.
    let ident = member_name(&field.member);
    if ident != *name {
        push_entry(&mut entries, "ident", &ident.as_str());
    }
    if let Some(by) = &field.by {
        push_entry(&mut entries, "by", by);
    }
    if let Some(target) = &field.redefines {
        push_entry(&mut entries, "redefines", &record.member_index(target));
    }
    if !field.aliases.is_empty() {
        push_entry(&mut entries, "aliases", &field.aliases.as_slice());
    }
    if let Some((text, picture)) = field.picture {
        push_entry(&mut entries, "picture", &Some(picture));
        push_entry(&mut entries, "picture_text", &text);
    }
    if field.default.is_some() {
        push_entry(&mut entries, "has_default", &true);
    }
    if let width @ 1.. = null_width(file, record, field) {
        push_entry(&mut entries, "null_width", &width);
    }
    entries.extend(count.map(|count| quote!(count: __flatfile::Some(#count),)));
    quote! {
        __flatfile::FieldDecl {
            name: #name, type_name: #type_name, #entries ..__flatfile::FieldDecl::PLAIN
        }
    }
}

fn null_width(file: &File, record: &Record, field: &Field) -> usize {
    let Some(encoding) = file.encoding.as_ref().filter(|_| file.dialect.fixed) else { return 0 };
    let options = record.value_options_of(field);
    // A column of double-byte characters stores no shifts.
    let is_double_byte = field.shift_state() == Some(ShiftState::Out);
    let width = |null: Symbol| {
        let bytes = null.encode(encoding).unwrap_or_default();
        let stored = if is_double_byte { encoding.without_shifts(&bytes) } else { &bytes };
        encoding.width(stored, file.dialect.unit)
    };
    let mut widest = options.null_chars().iter().copied().map(width).max().unwrap_or(0);
    for token in options.null.unwrap_or_default() {
        widest = widest.max(width(Symbol::Text(token)));
    }
    widest
}

/// The type as people write it, without the blanks that tokens print with.
fn type_name(ty: &syn::Type) -> String {
    let (spaced, mut name) = (ty.to_token_stream().to_string(), String::new());
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    for piece in spaced.split_whitespace() {
        if name.ends_with([',', ';'])
            || (name.ends_with(is_word) && piece.starts_with(|c| is_word(c) || c == '['))
        {
            name.push(' ');
        }
        name += piece;
    }
    // A copybook names `Decimal` through the runtime.
    name.replace("::flatfile::__private::", "")
}
