//! Choices, views, and counters in other structs.

mod choices;
mod counters;
mod views;
