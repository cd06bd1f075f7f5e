//! Poses and grades an example's questions, with the values that the figures show.

use host::Machine;
use lessons::{Exercise, Facts, Posed};
use models::simulate::outcome;
use protocol::{Failure, GradeRequest, Question, QuestionsRequest, Setup, Verdict};

use crate::study::{cannot_simulate, settings_for};
use crate::{Driver, Watcher};

impl<M: Machine> Driver<M> {
    pub(crate) fn questions(
        &mut self,
        request: &QuestionsRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Vec<Question>, Failure> {
        let posed = self.pose(request, |_| true, watcher)?;
        Ok(posed.into_iter().map(|posed| posed.question).collect())
    }

    pub(crate) fn grade(
        &mut self,
        request: &GradeRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Verdict, Failure> {
        let posed =
            self.pose(&request.asked, |exercise| exercise.id == request.question, watcher)?;
        let gone = || Failure::Refused("That question does not apply to this program.".to_owned());
        Ok(posed.first().ok_or_else(gone)?.grade(&request.answer))
    }

    fn pose(
        &mut self,
        QuestionsRequest { example, setup }: &QuestionsRequest,
        is_wanted: impl Fn(&Exercise) -> bool,
        watcher: &mut dyn Watcher,
    ) -> Result<Vec<Posed>, Failure> {
        let unknown = || Failure::Refused(format!("There is no example called \"{example}\"."));
        let exercises = lessons::example(example).ok_or_else(unknown)?.exercises();
        let Some(facts) = self.facts(setup, watcher)? else { return Ok(Vec::new()) };
        let mut facts_of = |changed: &Setup| self.facts(changed, watcher).ok().flatten();
        let wanted = exercises.iter().filter(|exercise| is_wanted(exercise));
        let posed = wanted.filter_map(|it| it.pose(setup, &facts, &mut facts_of)).collect();
        if watcher.should_stop() { Err(Failure::Stopped) } else { Ok(posed) }
    }

    /// `None` if the run had a fault, or is too large to simulate.
    fn facts(
        &mut self,
        setup: &Setup,
        watcher: &mut dyn Watcher,
    ) -> Result<Option<Facts>, Failure> {
        let (study, totals) = self.study_to_the_end(setup, watcher)?;
        let has_fault = study.has_fault();
        let Some(graph) = study.graph.filter(|_| !has_fault) else { return Ok(None) };
        let graph = graph.with_cost();
        let settings = settings_for(setup, &graph);
        let outcome = outcome(&graph, &settings).map_err(cannot_simulate)?;
        Ok(Some(Facts { totals, settings, outcome, sliders: study.sliders }))
    }
}
