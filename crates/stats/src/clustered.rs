//! Means and shares of observations that come in clusters, such as the games that share an opening.
//!
//! A cluster counts as one sample. Its observations must be added one after another.

use crate::{Estimate, Mean, Share};

/// The mean of the clusters' means.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClusteredMean {
    closed: Mean,
    cluster: u64,
    sum: f64,
    open_count: u32,
    count: u64,
}

impl ClusteredMean {
    /// Adds an observation to its cluster.
    pub fn add(&mut self, cluster: u64, value: f64) {
        if cluster != self.cluster {
            *self = ClusteredMean { closed: self.all(), cluster, count: self.count, ..ClusteredMean::default() };
        }
        self.sum += value;
        self.open_count += 1;
        self.count += 1;
    }

    /// The number of observations.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// `None` with too few clusters.
    pub fn estimate(&self) -> Option<Estimate> {
        self.all().estimate()
    }

    fn all(&self) -> Mean {
        let mut all = self.closed;
        if self.open_count > 0 {
            all.add(self.sum / f64::from(self.open_count));
        }
        all
    }
}

/// The share of observations in which something happened.
#[derive(Clone, Debug, Default)]
pub struct ClusteredShare {
    share: Share,
    cluster: u64,
    open: Vec<f64>,
}

impl ClusteredShare {
    /// Adds an observation to its cluster.
    pub fn add(&mut self, cluster: u64, happened: bool) {
        if cluster != self.cluster {
            self.open.clear();
        }
        self.cluster = cluster;
        self.share.add(self.open.iter().copied(), happened.into());
        self.open.push(happened.into());
    }

    /// The number of observations.
    pub fn count(&self) -> u64 {
        self.share.trials()
    }

    /// `None` without observations.
    pub fn estimate(&self) -> Option<Estimate> {
        self.share.estimate()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeating_an_observation_within_its_cluster_narrows_no_interval() {
        let estimates = |copies| {
            let (mut average, mut share) = (ClusteredMean::default(), ClusteredShare::default());
            for cluster in (0..8).flat_map(|cluster| vec![cluster; copies]) {
                average.add(cluster, cluster as f64);
                share.add(cluster, cluster < 2);
            }
            (average.estimate().unwrap(), share.estimate().unwrap())
        };
        assert_eq!(estimates(1), estimates(2));
        assert_eq!((estimates(2).0.value, estimates(2).1.value), (3.5, 0.25));
    }
}
