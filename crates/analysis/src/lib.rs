//! Claim checks, jump-chain reach and game studies for Halma and Chinese Checkers.
