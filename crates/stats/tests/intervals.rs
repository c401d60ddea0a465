//! Intervals against known values, and their coverage in simulation.

use halma_stats::{Estimate, Histogram, Mean, proportion};

#[track_caller]
fn assert_near(estimate: Option<Estimate>, expected: [f64; 3]) {
    let Estimate { value, low, high } = estimate.unwrap();
    let got = [value, low, high];
    assert!(got.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{got:?}");
}

#[test]
fn known_values() {
    assert_near(proportion(50, 100), [0.5, 0.4038, 0.5962]);
    assert_near(proportion(0, 20), [0.0, 0.0, 0.1611]);
    assert_near(proportion(20, 20), [1.0, 0.8389, 1.0]);
    assert_near((1..=5).map(f64::from).collect::<Mean>().estimate(), [3.0, 1.0368, 4.9632]);
    assert_near(Histogram::from_iter([1, 1, 3, 3]).mean(), [2.0, 0.1626, 3.8374]);
    assert_near(Histogram::from_iter(1..=100).quantile(0.5), [50.0, 40.0, 61.0]);
    assert_eq!(Histogram::from_iter(1..=100).quantile(0.07).unwrap().value, 7.0);
}

#[test]
fn large_samples_approach_the_normal_interval() {
    let coins: Histogram = (0..1_000_000).map(|i| i % 2 * 2000).collect();
    assert_near(coins.mean(), [1000.0, 998.04, 1001.96]);
    assert_near(coins.quantile(0.5), [0.0, 0.0, 2000.0]);
}

#[test]
fn degenerate_data_never_gives_nan() {
    assert_eq!((proportion(0, 0), proportion(2, 1)), (None, None));
    for samples in [&[][..], &[1.0], &[1.0, f64::NAN], &[1.0, f64::INFINITY]] {
        assert_eq!(samples.iter().copied().collect::<Mean>().estimate(), None);
    }
    assert_eq!(Histogram::default().quantile(0.5), None);
    let one = Histogram::from_iter([7]);
    [0.0, 0.5, 1.0].into_iter().for_each(|q| assert_eq!((one.quantile_value(q), one.quantile(q)), (Some(7), None)));
    [-0.1, 1.1, f64::NAN].into_iter().for_each(|q| assert_eq!(one.quantile(q), None));
}

#[test]
fn a_histogram_counts_each_value() {
    let histogram = Histogram::from_iter([3, 5, 5, 9]);
    assert_eq!(histogram.iter().collect::<Vec<_>>(), [(3, 1), (5, 2), (9, 1)]);
    assert_eq!((histogram.min(), histogram.max()), (Some(3), Some(9)));
    assert_eq!((histogram.count(), histogram.count_within(4..=9)), (4, 3));
}

#[test]
fn intervals_cover_the_truth_about_95_times_in_100() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut covered = [0; 4];
    for _ in 0..2000 {
        let sample: Histogram = (0..200).map(|_| rng.u32(0..10_000)).collect();
        let checks = [
            (proportion(sample.count_within(..3000), 200), 0.3),
            (sample.mean(), 4999.5),
            (sample.quantile(0.5), 4999.0),
            (sample.quantile(0.9), 8999.0),
        ];
        for (hits, (estimate, truth)) in covered.iter_mut().zip(checks) {
            *hits += u32::from(estimate.is_some_and(|e| (e.low..=e.high).contains(&truth)));
        }
    }
    assert!(covered.iter().all(|hits| (1865..=1960).contains(hits)), "{covered:?}");
}

#[test]
fn errors_of_a_difference_add_in_squares() {
    let around = |value: f64, reach: f64| halma_stats::Estimate { value, low: value - reach, high: value + reach };
    assert_eq!(around(10.0, 3.0).minus(around(4.0, 4.0)), around(6.0, 5.0));
}

#[test]
fn a_share_is_tested_as_its_counts_would_be() {
    // Of 100 trials, 60 lie 2 standard errors from a half, and 32 lie 3 from a fifth.
    for (wins, fair, tests, differs) in [
        (60, 0.5, 1, true),
        (59, 0.5, 1, false),
        (60, 0.5, 2, false),
        (32, 0.2, 6, true),
        (0, 0.2, 5, true),
        (100, 0.5, 1, true),
    ] {
        assert_eq!(halma_stats::proportion(wins, 100).unwrap().share_differs_from(fair, tests), differs, "{wins}");
    }
}
