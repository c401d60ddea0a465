//! Boards, positions, notation and a fast move generator for Halma and Chinese Checkers.
