//! The derive in unusual surroundings.
