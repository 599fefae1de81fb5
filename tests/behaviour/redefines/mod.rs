//! Choices, views, and counters in other structs.

mod choices;
mod counters;
mod damaged;
mod nesting;
mod selectors;
mod views;
