//! Solving symmetric, positive definite systems.

/// A square matrix, by rows.
pub(crate) type Matrix = Vec<Vec<f64>>;

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The lower triangle `L` of a matrix `L Lᵀ`.
#[derive(Clone, Debug)]
pub(crate) struct Cholesky(Matrix);

impl Cholesky {
    /// `None` unless the matrix is positive definite.
    pub(crate) fn new(mut rows: Matrix) -> Option<Cholesky> {
        for i in 0..rows.len() {
            for j in 0..=i {
                let rest = rows[i][j] - dot(&rows[i][..j], &rows[j][..j]);
                rows[i][j] = if j < i { rest / rows[j][j] } else { (rest > 0.0).then(|| rest.sqrt())? };
            }
        }
        Some(Cholesky(rows))
    }

    pub(crate) fn solve(&self, right_side: &[f64]) -> Vec<f64> {
        let mut x = right_side.to_vec();
        for (i, row) in self.0.iter().enumerate() {
            x[i] = (x[i] - dot(&row[..i], &x[..i])) / row[i];
        }
        for (i, row) in self.0.iter().enumerate().rev() {
            x[i] /= row[i];
            for j in 0..i {
                x[j] -= row[j] * x[i];
            }
        }
        x
    }
}
