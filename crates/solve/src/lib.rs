//! Searches for records and proofs.
