//! Elo and SPRT, against published values and in simulation.

use halma_stats::{Counts, EloModel, Hypothesis, Sprt};

const MODELS: [EloModel; 2] = [EloModel::Normalized, EloModel::Logistic];

/// The chances of 0 to 2 points in a pair, for a player who leans this far to winning.
fn pair_chances(lean: f64) -> [f64; 5] {
    [0.2 - lean, 0.05, 0.5, 0.05, 0.2 + lean]
}

fn true_elo(chances: [f64; 5], model: EloModel) -> f64 {
    let moment = |power| (0..5).map(|rank| chances[rank] * (rank as f64 / 4.0).powi(power)).sum::<f64>();
    let (mean, variance) = (moment(1), moment(2) - moment(1).powi(2));
    match model {
        EloModel::Logistic => 400.0 * (mean / (1.0 - mean)).log10(),
        EloModel::Normalized => (mean - 0.5) / (2.0 * variance).sqrt() * 800.0 / 10_f64.ln(),
        other => panic!("no formula for {other}"),
    }
}

fn play_pair(pairs: &mut [u64; 5], chances: [f64; 5], random: &mut fastrand::Rng) -> Counts {
    let mut left = random.f64();
    let rank = chances.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    pairs[rank.unwrap_or(4)] += 1;
    Counts::Pairs(*pairs)
}

#[test]
fn agrees_with_fastchess_and_fishtest() {
    for line in include_str!("statistics.csv").lines().skip(1) {
        let fields: Vec<&str> = line.split(',').collect();
        let number = |column: usize| fields[column].parse::<f64>().unwrap();
        let counts: Vec<u64> = fields[0].split(' ').map(|count| count.parse().unwrap()).collect();
        let counts =
            counts.try_into().map_or_else(|five: Vec<u64>| Counts::Pairs(five.try_into().unwrap()), Counts::Games);
        let test = Sprt::new(fields[1].parse().unwrap(), [number(2), number(3)], 0.05, 0.05).unwrap();
        let error = counts.elo_error();
        let found = [counts.elo(), error, counts.superiority().map(|los| 100.0 * los), test.llr(counts)];
        assert!((0..4).all(|i| (found[i].unwrap() - number(4 + i)).abs() < 0.01), "{line}: {found:?}");
    }
}

#[test]
fn extreme_counts_give_finite_answers() {
    let sizes = [0, 1, 1000, u64::MAX];
    for code in 1..sizes.len().pow(5) {
        let [a, b, c, d, e] = std::array::from_fn(|rank| sizes[code >> (2 * rank) & 3]);
        for counts in [Counts::Pairs([a, b, c, d, e]), Counts::Games([a, b, c.max(d).max(e)])] {
            let answers = [counts.elo(), counts.elo_error(), counts.superiority()];
            assert!(answers.into_iter().flatten().all(f64::is_finite), "{counts:?}");
            for (model, bounds) in
                MODELS.into_iter().flat_map(|m| [[0.0, 5.0], [-1.0, 0.5], [-200.0, 50.0]].map(|b| (m, b)))
            {
                let llr = Sprt::new(model, bounds, 0.05, 0.05).unwrap().llr(counts);
                assert!(llr.is_some_and(f64::is_finite), "{counts:?} {model} {bounds:?}: {llr:?}");
            }
        }
    }
}

#[test]
fn one_sided_matches_have_no_elo_but_do_stop() {
    let [none, wins, draws] = [[0; 5], [0, 0, 0, 0, 20_000], [0, 0, 20_000, 0, 0]].map(Counts::Pairs);
    assert_eq!([none.elo(), wins.elo(), draws.elo(), draws.superiority()], [None, None, Some(0.0), None]);
    for model in MODELS {
        let test = Sprt::new(model, [0.0, 5.0], 0.05, 0.05).unwrap();
        let verdicts = [none, wins, wins.reversed(), draws].map(|counts| test.verdict(counts));
        assert_eq!(verdicts, [None, Some(Hypothesis::H1), Some(Hypothesis::H0), Some(Hypothesis::H0)]);
    }
}

#[test]
fn elo_intervals_cover_at_least_94_percent_from_ten_pairs_on() {
    let mut random = fastrand::Rng::with_seed(1);
    let lopsided = [0.01, 0.0, 0.1, 0.0, 0.89];
    let all_luck = [0.35, 0.0, 0.0, 0.0, 0.65];
    let mostly_even = [0.0, 0.02, 0.88, 0.0, 0.1];
    for length in [10, 20, 50, 200] {
        let coverage = [pair_chances(0.1), lopsided, all_luck, mostly_even].map(|chances| {
            let covers = |_: &u32| {
                let mut pairs = [0; 5];
                (0..length).for_each(|_| _ = play_pair(&mut pairs, chances, &mut random));
                let elo = Counts::Pairs(pairs).elo_interval().unwrap();
                (elo.low..=elo.high).contains(&true_elo(chances, EloModel::Logistic))
            };
            (0..4000).filter(covers).count() as f64 / 4000.0
        });
        println!("Elo from {length} pairs: {coverage:.3?}");
        assert!(coverage.iter().all(|&covered| covered >= 0.94) && (length < 50 || coverage[0] < 0.985));
    }
}

#[test]
fn a_perfect_score_has_a_lower_bound() {
    let elo = Counts::Pairs([0, 0, 0, 0, 50]).elo_interval().unwrap();
    assert!((350.0..450.0).contains(&elo.low) && elo.high == f64::INFINITY, "{elo:?}");
}

#[test]
fn sprt_keeps_its_error_rates() {
    let (mut random, truths) = (fastrand::Rng::with_seed(2), [pair_chances(0.0), pair_chances(0.07)]);
    for model in MODELS {
        let test = Sprt::new(model, truths.map(|chances| true_elo(chances, model)), 0.05, 0.1).unwrap();
        for (chances, wrong, rate) in [(truths[0], Hypothesis::H1, 0.05), (truths[1], Hypothesis::H0, 0.1)] {
            let errs = |_: &u32| {
                let mut pairs = [0; 5];
                (0..100_000).find_map(|_| test.verdict(play_pair(&mut pairs, chances, &mut random))).unwrap() == wrong
            };
            let errors = halma_stats::proportion((0..1000).filter(errs).count() as u64, 1000).unwrap();
            println!("{model} {:.1?}, wrongly {wrong:?}: {errors:.3?}", test.bounds());
            assert!(errors.low < rate && errors.value > rate / 2.0);
        }
    }
}
