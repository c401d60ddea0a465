//! Intervals, ratings and sequential tests for game results.
