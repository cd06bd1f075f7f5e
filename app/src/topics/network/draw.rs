//! Paints a network at one moment.

use std::collections::BTreeMap;

use models::network::{Channel, Doing, Layout, Leg, Point, Run, Topology, Transfer};

use crate::figures::{Brush, distance, towards};

/// How far a message runs to the right of its wire, so that the two directions stay apart.
const LANE: f64 = 3.0;

pub fn network(brush: &Brush, layout: &Layout, run: &Run, time: u64) {
    wires(brush, layout, run, time);
    let under_way = || run.transfers.iter().filter(|it| (it.ready..it.arrived).contains(&time));
    under_way().for_each(|transfer| traffic(brush, layout, transfer, time));
    processors(brush, layout, run, time);
    pages(brush, layout, run, time);

    let mut queues: BTreeMap<Channel, Vec<(u64, &Transfer)>> = BTreeMap::new();
    for transfer in under_way() {
        if let Some(leg) =
            transfer.legs.iter().find(|leg| (leg.reached..leg.granted).contains(&time))
        {
            queues.entry(leg.channel).or_default().push((leg.granted, transfer));
        }
    }
    for (channel, mut waiting) in queues {
        waiting.sort_by_key(|(granted, _)| *granted);
        queue(brush, layout, channel, &waiting);
    }
}

fn wires(brush: &Brush, layout: &Layout, run: &Run, time: u64) {
    layout.wires().iter().for_each(|wire| brush.line(wire, 0.0));
    brush.stroke(brush.palette.line_strong, 1.0);

    let mut loads: BTreeMap<Channel, (u64, [Point; 2])> = BTreeMap::new();
    for transfer in &run.transfers {
        for leg in transfer.legs.iter().filter(|leg| leg.channel.is_hop() && leg.granted < time) {
            let load = loads
                .entry(leg.channel)
                .or_insert_with(|| (0, layout.extent(transfer, leg.channel)));
            load.0 += transfer.duration.min(time - leg.granted);
        }
    }
    // A crossbar's ways lie along its rows, one over another.
    let widest = if run.network.topology == Topology::Crossbar { 0.2 } else { 0.5 } * layout.radius;
    for (busy, wire) in loads.into_values() {
        brush.line(&wire, 0.0);
        brush.stroke(brush.palette.line_strong, 1.0 + widest * busy as f64 / run.time as f64);
    }
}

/// A transfer streams over each stretch of channels that it gets without a wait.
fn traffic(brush: &Brush, layout: &Layout, transfer: &Transfer, time: u64) {
    let colour = brush.palette.worker(transfer.from);
    let lane = LANE.min(layout.radius / 4.0);
    for stretch in transfer.legs.chunk_by(|_, next| next.granted == next.reached) {
        let (start, end) =
            (stretch[0].granted, stretch[stretch.len() - 1].granted + transfer.duration);
        if !(start..end).contains(&time) {
            continue;
        }
        let wire = |leg: &Leg| to_the_right(layout.ends(transfer, leg.channel), lane);
        let wires: Vec<[Point; 2]> = stretch.iter().filter_map(wire).collect();
        wires.iter().for_each(|wire| brush.line(wire, 0.0));
        brush.stroke(colour, 2.5);

        let length: f64 = wires.iter().map(|&[from, to]| distance(from, to)).sum();
        // It stays clear of the processors at both ends.
        let margin = (layout.radius + 5.0).min(length / 2.0);
        let mut left =
            margin + (length - 2.0 * margin) * (time - start) as f64 / (end - start) as f64;
        for [from, to] in wires {
            if left <= distance(from, to) {
                let size = (layout.radius * 0.8).max(7.0);
                brush.arrowhead(
                    towards(from, to, left - size),
                    towards(from, to, left + size / 2.0),
                    size,
                );
                brush.stroke_and_keep(brush.palette.surface, 2.5);
                brush.fill(colour);
                break;
            }
            left -= distance(from, to);
        }
    }
}

/// Solid while it computes, tinted during a start-up, and otherwise hollow.
fn processors(brush: &Brush, layout: &Layout, run: &Run, time: u64) {
    let (palette, radius) = (brush.palette, layout.radius);
    brush.font((radius * 1.05).clamp(9.0, 13.0), 620, "center");
    for (processor, (&sender, &receiver)) in
        layout.senders.iter().zip(&layout.receivers).enumerate()
    {
        let colour = palette.worker(processor);
        let (fill, ink) = match run.doing(processor, time).map(|span| span.doing) {
            Some(Doing::Computing(_)) => (colour, palette.on_worker(processor)),
            Some(Doing::StartingUp) => (colour.mixed(palette.surface, 0.35), palette.ink),
            _ => (palette.surface, palette.ink),
        };
        for at in [sender].into_iter().chain((receiver != sender).then_some(receiver)) {
            brush.circle(at, radius);
            brush.fill_and_keep(fill);
            brush.stroke(colour, (radius / 6.0).clamp(1.0, 2.0));
            if radius >= 6.5 {
                brush.text(&processor.to_string(), at, ink);
            } else if radius >= 4.5 && receiver != sender {
                let beside = if at == sender { (at.0 - 15.0, at.1) } else { (at.0, at.1 + 14.0) };
                brush.text(&processor.to_string(), beside, palette.ink_faint);
            }
        }
    }
}

fn pages(brush: &Brush, layout: &Layout, run: &Run, time: u64) {
    const IN_A_ROW: usize = 4;
    let mut held = vec![0; layout.senders.len()];
    for home in run.pages(time) {
        let ((x, y), count) = (layout.senders[home], held[home]);
        let (column, row) = ((count % IN_A_ROW) as f64, (count / IN_A_ROW) as f64);
        let offset = layout.radius * 0.8;
        brush.rectangle((x + offset + 2.0 + column * 7.0, y + offset + row * 8.0), 5.0, 6.0);
        held[home] += 1;
    }
    brush.fill(brush.palette.ink_faint);
}

/// Blocked transfers line up beside the way that they want to go, the next to go in front.
fn queue(brush: &Brush, layout: &Layout, channel: Channel, waiting: &[(u64, &Transfer)]) {
    const SIDE: f64 = 7.0;
    // Those still at their sender are all of one colour.
    let most_drawn = if matches!(channel, Channel::Out(_)) { 1 } else { 4 };
    let mut last_start = None;
    let mut place = 0;
    for &(_, transfer) in waiting {
        let [from, to] = layout.ends(transfer, channel);
        // On a bus, each waits at its own processor.
        place = if last_start.replace(from) == Some(from) { place + 1 } else { 0 };
        let ahead = if from == to { (from.0 + 1.0, from.1 - 1.0) } else { to };
        let is_at_processor = layout.senders.contains(&from);
        let clearance = if is_at_processor { layout.radius + SIDE } else { 0.0 };
        let [start, _] = to_the_right([from, ahead], SIDE + LANE).unwrap_or([from, ahead]);
        let ahead = (start.0 + ahead.0 - from.0, start.1 + ahead.1 - from.1);
        let (x, y) = towards(start, ahead, clearance + place as f64 * (SIDE + 2.5));
        if place < most_drawn {
            brush.rectangle((x - SIDE / 2.0, y - SIDE / 2.0), SIDE, SIDE);
            brush.fill_and_keep(brush.palette.worker(transfer.from));
            brush.stroke(brush.palette.ink, 1.25);
        } else if place == most_drawn {
            let more = format!("+{}", waiting.len() - most_drawn);
            brush.font(11.0, 620, "left");
            brush.halo(&more, (x - SIDE / 2.0, y), brush.palette.surface);
            brush.text(&more, (x - SIDE / 2.0, y), brush.palette.ink);
        }
    }
}

/// `None` for a wire with no length.
fn to_the_right([from, to]: [Point; 2], by: f64) -> Option<[Point; 2]> {
    let length = Some(distance(from, to)).filter(|&length| length > 0.0)?;
    let (across, down) = ((from.1 - to.1) / length * by, (to.0 - from.0) / length * by);
    Some([from, to].map(|(x, y)| (x + across, y + down)))
}
