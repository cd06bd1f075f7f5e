//! The picture of a real run.

use std::sync::Arc;

use analysis::{Measurement, Recording, measure};
use compiler::abi::Flavour;
use host::Machine;
use protocol::{Failure, MeasuredRequest, Picture, Totals};

use crate::cache::key_of;
use crate::study::{KeyedGraph, speedup, totals_under};
use crate::{Driver, refusal};

impl<M: Machine> Driver<M> {
    pub(crate) fn measured(&mut self, request: &MeasuredRequest) -> Result<Picture, Failure> {
        const CANNOT: &str = "This run cannot be replayed";
        let MeasuredRequest { program, cost, recording: bytes, view } = request;
        let recording: Recording =
            postcard::from_bytes(bytes).map_err(|_| refusal(CANNOT, "the recording is damaged"))?;
        let compiled = self.compile(program);
        let sites = compiled.emit(Flavour::Traced)?.sites;
        let Measurement { totals, graph, trace } =
            measure(&recording, &sites).map_err(|error| refusal(CANNOT, error))?;

        let serial_work = Some(graph.with_cost(*cost).serial_work());
        let totals = Some(Totals { serial_work, ..totals_under(*cost, &totals) });
        let validity = trace.validate(&graph);
        // The player needs a valid trace.
        if let Err(error) = validity {
            let notice = format!("The recorded run is not a valid schedule of its graph: {error}.");
            return Ok(Picture { totals, notices: vec![notice], ..Picture::default() });
        }

        let key = key_of(&(compiled.image_key(), bytes));
        let layout = self.layout(&KeyedGraph::new(key, Arc::new(graph), *cost), view);
        let mut drawing = self.draw(layout.key, &layout, trace, view);
        let working = drawing.summary.totals.iter().map(|worker| worker.working).sum();
        drawing.speedup = speedup(working, drawing.summary.makespan);
        drawing.validity = Some(validity);
        Ok(Picture { totals, drawing: Some(drawing), ..Picture::default() })
    }
}
