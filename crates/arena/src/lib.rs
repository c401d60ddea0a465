//! Tournaments, game records and run folders for Halma and Chinese Checkers.
