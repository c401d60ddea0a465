//! Arithmetic on estimates and their intervals.

use halma_stats::Estimate;

/// The value, and the lower and upper end.
pub(crate) fn numbers(Estimate { value, low, high }: Estimate) -> [f64; 3] {
    [value, low, high]
}

pub(crate) fn scaled(Estimate { value, low, high }: Estimate, factor: f64) -> Estimate {
    Estimate { value: value * factor, low: low * factor, high: high * factor }
}

/// The difference of two independent estimates, with the interval that Newcombe's method makes from theirs.
pub(crate) fn difference(a: Estimate, b: Estimate) -> Estimate {
    let reach = |x: f64, y: f64| (x * x + y * y).sqrt();
    let value = a.value - b.value;
    Estimate {
        value,
        low: value - reach(a.value - a.low, b.high - b.value),
        high: value + reach(a.high - a.value, b.value - b.low),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_of_a_difference_add_in_squares() {
        let around = |value: f64, reach: f64| Estimate { value, low: value - reach, high: value + reach };
        assert_eq!(difference(around(10.0, 3.0), around(4.0, 4.0)), around(6.0, 5.0));
    }
}
