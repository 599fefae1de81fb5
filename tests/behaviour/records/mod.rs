//! Files with several record types.
