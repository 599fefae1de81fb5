//! Numbers, dates, codes and nested records.
