//! Amdahl's law with an overhead for each worker, and how it is fitted.

use serde::{Deserialize, Serialize};

use super::Row;
use crate::laws;

/// T(P) = T(1) (s + (1 - s)/P + k (P - 1)).
///
/// The overhead grows with the workers, since a constant one cannot be told from serial code.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Law {
    /// T(1): the measured one if there is one, and otherwise fitted.
    pub alone: f64,
    pub serial_fraction: f64,
    pub overhead_per_worker: f64,
}

impl Law {
    pub fn time(self, workers: f64) -> f64 {
        let overhead = self.overhead_per_worker * (workers - 1.0);
        self.alone * laws::amdahl_time(self.serial_fraction, overhead, workers)
    }

    /// Measured minus fitted, as a share of the measured time.
    pub fn residual(self, row: &Row) -> f64 {
        1.0 - self.time(row.workers.into()) / row.time.median
    }

    /// The root mean square of the residuals.
    pub fn error(self, rows: &[Row]) -> f64 {
        (rows.iter().map(|row| self.residual(row).powi(2)).sum::<f64>() / rows.len() as f64).sqrt()
    }

    /// Where the time is least, if overhead ever turns it round.
    pub fn best_workers(self) -> Option<f64> {
        let workers = ((1.0 - self.serial_fraction) / self.overhead_per_worker).sqrt();
        workers.is_finite().then(|| workers.max(1.0))
    }

    /// Least squares on the residuals, so that the short runs count as much as the long ones.
    ///
    /// The time is a sum of three parts, none negative: serial, shared and overhead. So the best fit
    /// is the best of the unconstrained fits with some of those parts left out.
    pub(super) fn fitted(rows: &[Row], has_overhead: bool) -> Law {
        let column = |part: &dyn Fn(f64, f64) -> f64| -> Vec<f64> {
            let first = rows[0].time.median;
            rows.iter().map(|row| part(row.workers.into(), row.time.median / first)).collect()
        };
        let serial = column(&|_, time| 1.0 / time);
        let shared = column(&|workers, time| 1.0 / workers / time);
        let overhead = column(&|workers, time| (workers - 1.0) / time);
        let nothing = vec![0.0; rows.len()];
        let overheads = [&nothing, if has_overhead { &overhead } else { &nothing }];

        let mut candidates = Vec::new();
        for overhead in overheads {
            if rows[0].workers == 1 {
                // Serial and shared must add up to the measured time on one worker.
                let traded = column(&|workers, time| (1.0 - 1.0 / workers) / time);
                let beyond = |part: &[f64]| part.iter().map(|it| 1.0 - it).collect::<Vec<_>>();
                let [s, k] = least_squares([&traded, overhead], &beyond(&shared));
                let [all_shared] = least_squares([overhead], &beyond(&shared));
                let [all_serial] = least_squares([overhead], &beyond(&serial));
                candidates.extend([
                    [s, 1.0 - s, k],
                    [0.0, 1.0, all_shared],
                    [1.0, 0.0, all_serial],
                ]);
            } else {
                let ones = vec![1.0; rows.len()];
                for (serial, shared) in
                    [(&serial, &shared), (&nothing, &shared), (&serial, &nothing)]
                {
                    candidates.push(least_squares([serial, shared, overhead], &ones));
                }
            }
        }
        let law = |[serial, shared, overhead]: [f64; 3]| Law {
            alone: rows[0].time.median * (serial + shared),
            serial_fraction: serial / (serial + shared),
            overhead_per_worker: overhead / (serial + shared),
        };
        let is_possible =
            |parts: &[f64; 3]| parts.iter().all(|&it| it >= 0.0) && parts[0] + parts[1] > 0.0;
        // The simpler law comes first, and keeps its place against a gain that is only rounding.
        let better = |best: Law, next: Law| {
            if next.error(rows) < best.error(rows) - 1e-9 { next } else { best }
        };
        let all_serial = law([1.0, 0.0, 0.0]);
        candidates.into_iter().filter(is_possible).map(law).fold(all_serial, better)
    }
}

/// The weights that bring the columns' sum nearest to the target. A column of zeros gets none.
fn least_squares<const N: usize>(columns: [&Vec<f64>; N], target: &[f64]) -> [f64; N] {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut matrix = columns.map(|row| columns.map(|column| dot(row, column)));
    let mut weights = columns.map(|row| dot(row, target));
    // Gauss and Jordan's elimination, on the normal equations.
    for pivot in 0..N {
        let (leading, size) = (matrix[pivot], matrix[pivot][pivot]);
        for row in (0..N).filter(|&row| row != pivot && size != 0.0) {
            let factor = matrix[row][pivot] / size;
            matrix[row] =
                std::array::from_fn(|column| matrix[row][column] - factor * leading[column]);
            weights[row] -= factor * weights[pivot];
        }
    }
    std::array::from_fn(|it| if matrix[it][it] == 0.0 { 0.0 } else { weights[it] / matrix[it][it] })
}
