//! Lays a graph out, schedules it, and plays it back.

use std::rc::Rc;
use std::sync::Arc;

use host::Machine;
use models::graph::Graph;
use models::layout::{Scene, layout};
use models::player::{Frame, Player, Profile, Timeline, unlimited_profile};
use models::simulate::{Policy, simulate};
use models::trace::Trace;
use protocol::{
    Drawing, Failure, FrameRequest, Picture, PictureId, PictureRequest, Position, SceneId,
    TimelineRequest, View, step_at,
};

use crate::cache::{Key, key_of};
use crate::study::{KeyedGraph, cannot_simulate, settings_for, speedup};
use crate::{Driver, Watcher};

/// All of a picture that does not depend on the schedule.
pub struct Layout {
    pub key: Key,
    pub graph: Arc<Graph>,
    pub scene: Arc<Scene>,
    profile: Profile,
    is_cut_short: bool,
}

impl<M: Machine> Driver<M> {
    pub(crate) fn picture(
        &mut self,
        PictureRequest { setup, view }: &PictureRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Picture, Failure> {
        let study = self.study(setup, watcher)?;
        let mut drawing = None;
        if let Some(graph) = &study.graph {
            let layout = self.layout(graph, view);
            let settings = settings_for(setup, &layout.graph);
            let (_, trace) = simulate(&layout.graph, &settings).map_err(cannot_simulate)?;
            drawing = Some(self.draw(key_of(&(layout.key, settings)), &layout, trace, view));
        }
        let totals = study.totals.ok();
        Ok(Picture { report: study.report, totals, drawing, notices: study.notices })
    }

    pub(crate) fn frame(&mut self, request: FrameRequest) -> Result<Frame, Failure> {
        let player = self.player(request.picture)?;
        Ok(player.frame(match request.at {
            Position::Step(step) => step,
            Position::Time(time) => player.position_at(time),
            Position::NextSteal(step) => player.next_steal(step).unwrap_or(player.last_position()),
            Position::PreviousSteal(step) => player.previous_steal(step).unwrap_or(0),
        }))
    }

    pub(crate) fn timeline(&mut self, request: TimelineRequest) -> Result<Timeline, Failure> {
        Ok(self.player(request.picture)?.timeline(request.start, request.end))
    }

    pub(crate) fn layout(&mut self, graph: &KeyedGraph, view: &View) -> Rc<Layout> {
        let key = key_of(&(graph.key, &view.opened));
        self.layouts.get(key).unwrap_or_else(|| {
            let (is_cut_short, graph) = (graph.is_cut_short, graph.with_cost());
            let (scene, profile) = (layout(&graph, &view.opened).into(), unlimited_profile(&graph));
            let strands = graph.strand_count();
            self.layouts.insert(
                key,
                strands,
                Rc::new(Layout { key, graph, scene, profile, is_cut_short }),
            )
        })
    }

    /// Keeps the player, to answer for the frames.
    pub(crate) fn draw(&mut self, key: Key, layout: &Layout, trace: Trace, view: &View) -> Drawing {
        let Layout { graph, scene, profile, .. } = layout;
        let (workers, policy) = (trace.workers, trace.policy);
        let player = Player::new(graph.clone(), Arc::new(trace), scene);
        let player = Rc::new(player.cut_short(layout.is_cut_short));
        let player = self.players.insert(key, graph.strand_count(), player);
        let summary = player.summary();
        let frame_at = |share| Arc::new(player.frame(step_at(share, player.last_position())));
        let scene_id = SceneId(layout.key);
        let obstacle = |policy: Policy| Some((policy, policy.obstacle(graph)?.to_owned()));
        Drawing {
            id: PictureId(key),
            scene_id,
            scene: (view.known_scene != Some(scene_id)).then(|| scene.clone()),
            frame: view.frame_at.map(frame_at),
            speedup: speedup(graph.work(), summary.makespan),
            summary,
            profile: profile.clone(),
            workers,
            policy,
            unsuitable_policies: Policy::ALL.into_iter().filter_map(obstacle).collect(),
            validity: None,
            reversal: None,
        }
    }

    pub(crate) fn player(&mut self, picture: PictureId) -> Result<Rc<Player>, Failure> {
        self.players.get(picture.0).ok_or(Failure::Forgotten)
    }
}
