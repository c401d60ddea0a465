//! A player's numeric key, and the values to turn it through.

use itertools::Itertools;

use crate::TuneError;

const MOST_VALUES: usize = 10_000;
/// A range whose ends differ by this factor, such as one of nodes, is divided by ratios.
const WIDE: f64 = 100.0;

/// A key such as `slip` or `option.Skill`, with values for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Knob {
    /// The key.
    pub key: String,
    /// Its values in order, as text.
    pub values: Vec<String>,
}

impl Knob {
    /// A key with these values.
    pub fn new(key: &str, values: &[impl ToString]) -> Knob {
        Knob { key: key.into(), values: values.iter().map(ToString::to_string).collect() }
    }

    /// Reads `KEY=FIRST:LAST[:STEP]` or `KEY=A,B,C`. A range without a step gets up to `notches` round values.
    ///
    /// Its values are whole if both ends are written as whole numbers.
    ///
    /// ```
    /// let values = |text| halma_tuning::Knob::parse(text, 5).unwrap().values.join(" ");
    /// assert_eq!(values("option.Skill=20:0"), "20 15 10 5 0");
    /// assert_eq!(values("slip=0:1.0"), "0 0.25 0.5 0.75 1");
    /// assert_eq!(values("nodes=10000:1"), "10000 1000 100 10 1");
    /// assert_eq!(values("noise=0:100:40"), "0 40 80 100");
    /// ```
    pub fn parse(text: &str, notches: usize) -> Result<Knob, TuneError> {
        let refusal = |cause: &str| TuneError::Refused(format!("the knob {text:?} {cause}"));
        let malformed = || refusal("should be KEY=FIRST:LAST, KEY=FIRST:LAST:STEP or KEY=A,B,C, with numbers");
        let (key, values) = text.rsplit_once('=').ok_or_else(malformed)?;
        let number =
            |word: &str| word.trim().parse().ok().filter(|number: &f64| number.abs() < 1e15).ok_or_else(malformed);
        let is_whole = !values.contains(['.', 'e', 'E']);
        let numbers: Vec<f64> = match values.split(':').collect_vec()[..] {
            [list] => list.split(',').map(number).try_collect()?,
            [first, last] => divided(number(first)?, number(last)?, notches.max(2) - 1, is_whole),
            [first, last, step] => {
                let (first, last, step) = (number(first)?, number(last)?, number(step)?.abs());
                let steps = ((last - first).abs() / step - 1e-9).ceil();
                if !(0.0..MOST_VALUES as f64).contains(&steps) {
                    return Err(refusal(&format!("needs a step that gives at most {MOST_VALUES} values")));
                }
                (0..steps as u32)
                    .map(|at| rounded(first + f64::from(at) * step.copysign(last - first), 9))
                    .chain([last])
                    .collect()
            }
            _ => return Err(malformed()),
        };
        Ok(Knob {
            key: key.trim().into(),
            values: numbers.iter().map(|number| (number + 0.0).to_string()).dedup().collect(),
        })
    }
}

fn divided(first: f64, last: f64, steps: usize, is_whole: bool) -> Vec<f64> {
    let is_wide = first.min(last) > 0.0 && first.max(last) / first.min(last) >= WIDE;
    let at = |step: usize| {
        let part = step as f64 / steps as f64;
        let (value, scale) = match is_wide {
            true => (first * libm::pow(last / first, part), first * libm::pow(last / first, part)),
            false => (first + (last - first) * part, last - first),
        };
        let decimals = (3.0 - libm::log10(scale.abs().max(1e-9)).floor()) as i32;
        rounded(value, if is_whole { (decimals - 1).min(0) } else { decimals }).clamp(first.min(last), first.max(last))
    };
    [first].into_iter().chain((1..steps).map(at)).chain([last]).collect()
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let unit = 10f64.powi(decimals.abs());
    if decimals >= 0 { (value * unit).round() / unit } else { (value / unit).round() * unit }
}
