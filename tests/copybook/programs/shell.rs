//! The program that `support::run` has written.

include!(env!("COPYBOOK_PROGRAM"));
