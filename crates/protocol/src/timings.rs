//! A table of a user's own timings, and what they come to.

use models::Provenance;
use models::fit::Fit;
use serde::{Deserialize, Serialize};

use crate::Text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FitRequest {
    pub table: Text,
    /// A name that the table does not have gives its first series.
    pub series: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FitReport {
    /// Every series that can be fitted.
    pub names: Vec<String>,
    /// The one that was. It is empty if the table has no other.
    pub name: String,
    /// Of the times, or empty if the table does not say.
    pub unit: String,
    /// Work over span, where Cilkscale gives it.
    pub parallelism: Option<f64>,
    /// Of the times.
    pub provenance: Provenance,
    pub fit: Fit,
    /// Sentences on what was assumed or left out.
    pub notes: Vec<String>,
}
