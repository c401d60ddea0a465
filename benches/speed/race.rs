//! Criterion benchmarks that also print how their entrants compare, since only a ratio within one run is steady.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};

const SAMPLES: usize = 10;

/// One way of doing a piece of work. It returns a figure, such as a count of moves, that depends on all of the work.
pub(crate) type Entrant<'a> = (&'a str, &'a mut dyn FnMut() -> u64);

/// Times each entrant at work on `items` things, and prints its speed as a multiple of the first one's.
pub(crate) fn race(criterion: &mut Criterion, name: &str, items: u64, entrants: &mut [Entrant]) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(items)).sampling_mode(SamplingMode::Flat).sample_size(SAMPLES);
    group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    let mut medians = Vec::new();
    for (entrant, work) in entrants {
        let mut samples = Vec::new();
        group.bench_function(*entrant, |bencher| {
            bencher.iter_custom(|rounds| {
                let began = Instant::now();
                (0..rounds).for_each(|_| _ = std::hint::black_box(work()));
                samples.push(began.elapsed().as_secs_f64() / rounds as f64);
                began.elapsed()
            });
        });
        // The earlier ones were the warm-up.
        samples.drain(..samples.len().saturating_sub(SAMPLES));
        samples.sort_by(f64::total_cmp);
        medians.extend(samples.get(samples.len() / 2).map(|&median| (*entrant, median)));
    }
    group.finish();
    for (entrant, median) in medians.iter().skip(1) {
        println!("ratio {name}: {entrant} is {:.2} times as fast as {}\n", medians[0].1 / median, medians[0].0);
    }
}
