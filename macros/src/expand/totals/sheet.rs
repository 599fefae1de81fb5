//! A file's totals and the terms that they share, numbered as the layout has them.

use crate::attr::totals::{Expression, Kind, Since, Term, Total};
use crate::expand::constant::Emit;
use crate::model::File;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub struct Sheet<'f> {
    pub file: &'f File<'f>,
    pub entries: Vec<Entry<'f>>,
    pub slots: Vec<Slot<'f>>,
}

pub struct Entry<'f> {
    pub index: usize,
    pub variant: usize,
    pub total: &'f Total,
    /// The slot of each of the expression's terms, from left to right.
    pub slots: Vec<usize>,
}

/// A term that the checker keeps a value for.
pub struct Slot<'f> {
    pub term: &'f Term,
    /// The variant after which it starts again.
    pub restart: Option<usize>,
    /// The entry in which it stands alone. Its value then need not be a number, and is not shared.
    pub lone_in: Option<usize>,
}

impl<'f> Sheet<'f> {
    pub fn new(file: &'f File<'f>) -> Sheet<'f> {
        let mut sheet = Sheet { file, entries: Vec::new(), slots: Vec::new() };
        for (variant, record) in file.records.iter().enumerate() {
            for total in &record.totals {
                let index = sheet.entries.len();
                let lone_in = total.expression.lone_field().map(|_| index);
                let terms = total.expression.terms().into_iter();
                let slots = terms.map(|term| sheet.slot(term, variant, lone_in)).collect();
                sheet.entries.push(Entry { index, variant, total, slots });
            }
        }
        sheet
    }

    fn slot(&mut self, term: &'f Term, variant: usize, lone_in: Option<usize>) -> usize {
        let restart = match &term.since {
            Since::Control => Some(variant),
            Since::Latest(name) => Some(self.variant(name)),
            Since::Start => None,
        };
        let is_same =
            |slot: &Slot| slot.term == term && slot.restart == restart && slot.lone_in == lone_in;
        self.slots.iter().position(is_same).unwrap_or_else(|| {
            self.slots.push(Slot { term, restart, lone_in });
            self.slots.len() - 1
        })
    }

    pub fn variant(&self, name: &Ident) -> usize {
        let named = self.file.record_named(name).expect("the names have been checked");
        self.file.records.iter().take_while(|record| !std::ptr::eq(*record, named)).count()
    }

    /// The entries of the `Layout`.
    pub fn layout(&self) -> TokenStream {
        let terms = self.slots.iter().map(|Slot { term, restart, .. }| {
            let variants = term.sources.iter().map(|source| self.variant(&source.variant));
            let since = match term.since {
                Since::Control => quote!(Control(#restart)),
                Since::Latest(_) => quote!(Latest(#restart)),
                Since::Start => quote!(Start),
            };
            let kind = kind(term);
            quote!(__flatfile::Term {
                kind: #kind, variants: &[#(#variants),*], since: __flatfile::Since::#since
            })
        });
        let totals = self.entries.iter().map(|Entry { variant, total, slots, .. }| {
            let (field, expression) = (total.field.to_string(), total.expression.to_string());
            let dividend = match &total.expression {
                Expression::Remainder(dividend, _) => dividend,
                whole => whole,
            };
            let sole_term = if let Expression::Term(term) = dividend { Some(term) } else { None };
            let sole_term = sole_term.map(kind).emit();
            quote!(__flatfile::Total {
                variant: #variant, field: #field, expression: #expression,
                terms: &[#(#slots),*], sole_term: #sole_term
            })
        });
        quote!(totals: &[#(#totals),*], terms: &[#(#terms),*],)
    }
}

fn kind(term: &Term) -> TokenStream {
    match term.kind {
        Kind::Count => quote!(__flatfile::TermKind::Count),
        Kind::Sum => quote!(__flatfile::TermKind::Sum),
        Kind::Field => quote!(__flatfile::TermKind::Field),
    }
}

impl Entry<'_> {
    pub fn formula_name(&self) -> Ident {
        format_ident!("__total{}", self.index)
    }

    /// The function that works the expression out.
    pub fn formula(&self) -> TokenStream {
        let (name, inline) = (self.formula_name(), crate::expand::inline());
        let value = arithmetic(&self.total.expression, &mut self.slots.iter());
        quote! {
            #inline
            fn #name(__terms: &__flatfile::Terms) -> __flatfile::Option<__flatfile::Amount> {
                #value
            }
        }
    }
}

/// An `Option` of the expression's value.
fn arithmetic(expression: &Expression, slots: &mut std::slice::Iter<usize>) -> TokenStream {
    let (method, first, second) = match expression {
        Expression::Number(number) => {
            return quote!(__flatfile::Some(__flatfile::Amount::of(#number)));
        }
        Expression::Term(_) => {
            let slot = slots.next();
            return quote!(__terms.amount(#slot));
        }
        Expression::Parenthesized(inner) => return arithmetic(inner, slots),
        Expression::Binary(left, operator, right) => {
            let method = match operator {
                '+' => quote!(plus),
                '-' => quote!(minus),
                _ => quote!(times),
            };
            let (left, right) = (arithmetic(left, slots), arithmetic(right, slots));
            (method, left, quote!(#right?))
        }
        Expression::Remainder(inner, by) => (quote!(modulo), arithmetic(inner, slots), quote!(#by)),
        Expression::DivCeil(inner, by) => (quote!(div_ceil), arithmetic(inner, slots), quote!(#by)),
        Expression::Abs(inner) => (quote!(abs), arithmetic(inner, slots), quote!()),
    };
    quote!(__flatfile::Amount::#method(#first?, #second))
}
