//! Claim checks, jump-chain reach and game studies for Halma and Chinese Checkers.
pub mod atlas;
pub mod camps;
pub mod claims;
pub mod diagram;
pub mod document;
pub mod length;
pub mod phrase;
pub mod reach;
pub mod review;
pub mod standings;
pub mod studies;
