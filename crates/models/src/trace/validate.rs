use super::{Trace, TraceError};
impl Trace {
    pub fn validate(&self, _graph: &crate::graph::Graph) -> Result<(), TraceError> {
        todo!()
    }
}
