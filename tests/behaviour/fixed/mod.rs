//! Fixed-width records, code pages and mainframe storage.
