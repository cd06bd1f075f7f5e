//! Pointing at nodes, selecting them and opening folds.

use std::ops::Range;
use std::sync::Arc;

use leptos::prelude::*;
use models::layout::{FoldId, Node, NodeId, Scene};
use web_sys::KeyboardEvent;

use super::flags::{self, Flag};
use super::gestures::Gestures;
use crate::figures::canvas::{Pixel, distance};
use crate::figures::focus::{Focus, Subject};

#[derive(Clone, Copy)]
pub struct Explorer {
    /// The node under the pointer, or the one that the keyboard has reached.
    pub pointed: RwSignal<Option<NodeId>>,
    scene: Signal<Option<Arc<Scene>>>,
    gestures: Gestures,
    focus: Focus,
    opened_folds: RwSignal<Vec<FoldId>>,
    on_pick: Option<Callback<NodeId>>,
    /// The fold that the next scene will have open, as places in the graph's order.
    opening: StoredValue<Option<Range<u32>>>,
}

/// A pointer this many pixels from a node still hits it.
const REACH: f64 = 10.0;

impl Explorer {
    pub fn new(
        scene: Signal<Option<Arc<Scene>>>,
        gestures: Gestures,
        focus: Focus,
        opened_folds: RwSignal<Vec<FoldId>>,
        on_pick: Option<Callback<NodeId>>,
        flags: Signal<Vec<Flag>>,
        marked: Signal<Option<NodeId>>,
    ) -> Self {
        let (pointed, opening) = (RwSignal::new(None), StoredValue::new(None));
        let explorer = Self { pointed, scene, gestures, focus, opened_folds, on_pick, opening };
        // An edit that leaves the shape alone should leave the reader's zoom and selection too.
        let shape = Memo::new(move |_| scene.get().map(|it| (it.nodes.len(), it.width, it.height)));
        let flags = Memo::new(move |_| flags.get());
        // A graph that was hidden has no box yet in which to frame its flags.
        let has_box = Memo::new(move |_| gestures.camera.read().middle().0 > 0.0);
        let changes = move || {
            // A memo that is tracked and never read does not follow its sources.
            let _ = (shape.get(), has_box.get());
            flags.get()
        };
        let meet = move |flags: &Vec<Flag>| explorer.meet_new_scene(flags, marked.get_untracked());
        Effect::watch(changes, move |flags, _, _| meet(flags), false);
        explorer
    }

    pub fn node_at(self, pixel: Pixel) -> Option<NodeId> {
        let (scene, camera) = (self.scene.get_untracked()?, self.gestures.camera.get_untracked());
        let gaps = (0..).zip(&scene.nodes).map(|(id, node)| {
            let ((x, y), (width, height)) = (camera.pixel(node.centre), camera.size_of(node));
            let straight = ((width - height) / 2.0).max(0.0);
            let nearest = (pixel.0.clamp(x - straight, x + straight), y);
            (id, distance(pixel, nearest) - height / 2.0)
        });
        gaps.filter(|(_, gap)| *gap <= REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    pub fn point_at(self, node: Option<NodeId>) {
        if self.pointed.try_get_untracked().is_some_and(|pointed| pointed != node) {
            self.pointed.set(node);
            self.focus.hover(self.subject(node));
        }
    }

    /// A click on a node, or on the background.
    pub fn activate(self, node: Option<NodeId>) {
        self.point_at(node);
        let scene = self.scene.get_untracked();
        let found = node.and_then(|node| scene.as_ref()?.nodes.get(node as usize));
        if let Some((found, fold)) = found.and_then(|found| Some((found, found.fold?))) {
            let mut places = scene.iter().flat_map(|scene| with_places(scene));
            let own = places.find(|(_, other)| other.fold == Some(fold));
            self.opening.set_value(own.map(|(first, _)| first..first + found.strand_count));
            if !self.opened_folds.read_untracked().contains(&fold) {
                self.opened_folds.write().push(fold);
            }
        } else if let Some((node, on_pick)) = node.zip(self.on_pick) {
            on_pick.run(node);
        } else {
            self.focus.select(self.subject(node));
        }
    }

    /// Whether the key was one of the explorer's.
    pub fn key(self, event: &KeyboardEvent) -> bool {
        match event.key().as_str() {
            "ArrowDown" => self.walk(1),
            "ArrowUp" => self.walk(-1),
            "Enter" => self.activate(self.pointed.get_untracked()),
            "Escape" => self.activate(None),
            _ => return false,
        }
        true
    }

    fn walk(self, step: i32) {
        let Some(scene) = self.scene.get_untracked() else { return };
        let next = self.pointed.get_untracked().map_or(0, |node| node.saturating_add_signed(step));
        let Some(node) = scene.nodes.get(next as usize) else { return };
        self.point_at(Some(next));
        self.bring_into_view(node);
    }

    fn bring_into_view(self, node: &Node) {
        let camera = self.gestures.camera.get_untracked();
        if !camera.sees(camera.pixel(node.centre), camera.pixel(node.centre)) {
            self.gestures.steer(|camera| camera.looking_at(node.centre));
        }
    }

    /// Node numbers mean nothing across scenes. The view closes in on an opened fold, or else on the flags.
    fn meet_new_scene(self, flags: &[Flag], marked: Option<NodeId>) {
        self.point_at(None);
        self.focus.clear();
        let scene = self.scene.get_untracked().unwrap_or_default();
        let Some(strands) = self.opening.write_value().take() else {
            return match marked.and_then(|node| scene.nodes.get(node as usize)) {
                // The reader is editing here, and keeps their zoom.
                Some(node) => self.bring_into_view(node),
                None => self.gestures.steer(|camera| flags::viewpoint(&camera, &scene, flags)),
            };
        };
        let inside =
            with_places(&scene).filter(|(at, _)| strands.contains(at)).map(|(_, node)| node);
        self.gestures.steer(|camera| camera.framing(inside));
    }

    fn subject(self, node: Option<NodeId>) -> Option<Subject> {
        Some(Subject::Node(node?, self.scene.get_untracked()?.nodes.get(node? as usize)?.lines))
    }
}

/// Each node with the place of its first strand in the graph's order. An imported graph's tasks
/// are not numbered in that order.
fn with_places(scene: &Scene) -> impl Iterator<Item = (u32, &Node)> {
    let place = |next: &mut u32, node: &Node| std::mem::replace(next, *next + node.strand_count);
    scene.nodes.iter().scan(0, move |next, node| Some((place(next, node), node)))
}
