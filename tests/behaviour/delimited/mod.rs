//! Delimited dialects, headers and their errors.
