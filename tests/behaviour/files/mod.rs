//! Whole files: margins, archives, pipes, rejects and safe writing.
