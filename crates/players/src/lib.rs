//! Computer players for Halma and Chinese Checkers.
