//! Where a network's processors and wires are drawn.

use std::f64::consts::TAU;

use super::{Channel, Network, Topology, Transfer};

pub type Point = (f64, f64);

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    network: Network,
    /// Where each processor sends from.
    pub senders: Vec<Point>,
    /// The same places, except on a crossbar, where the receivers stand along the bottom.
    pub receivers: Vec<Point>,
    /// Of a processor. No two overlap.
    pub radius: f64,
    /// The height at which a bus runs.
    middle: f64,
}

impl Layout {
    /// Fits the network into a box, with room round each processor.
    pub fn new(network: Network, (width, height): Point) -> Layout {
        const LARGEST_RADIUS: f64 = 17.0;
        const MARGIN: f64 = 30.0;
        /// The count of a processor's queue stands to its right.
        const SIDE_MARGIN: f64 = 46.0;
        let count = network.processors;
        let mut places: Vec<Point> = (0..count).map(|at| place(network, at)).collect();
        if network.topology == Topology::Crossbar {
            places.extend((0..count).map(|at| (at as f64 + 1.0, count as f64)));
        }
        let extent = |part: fn(&Point) -> f64| {
            let ends = places
                .iter()
                .map(part)
                .fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
            ((ends.0 + ends.1) / 2.0, (ends.1 - ends.0).max(0.5))
        };
        let ((middle_x, across), (middle_y, down)) = (extent(|it| it.0), extent(|it| it.1));
        // A long row needs the room more.
        let side = if across < 4.0 { SIDE_MARGIN } else { MARGIN };
        let (scale_x, scale_y) = ((width - 2.0 * side) / across, (height - 2.0 * MARGIN) / down);
        // A shape may stretch to fill the box, but only so far.
        let (scale_x, scale_y) = (scale_x.min(scale_y * 2.2), scale_y.min(scale_x * 2.2));
        for (x, y) in &mut places {
            (*x, *y) =
                (width / 2.0 + (*x - middle_x) * scale_x, height / 2.0 + (*y - middle_y) * scale_y);
        }

        let gap = |(index, a): (usize, &Point)| {
            places[..index].iter().map(|b| (a.0 - b.0).hypot(a.1 - b.1)).fold(f64::MAX, f64::min)
        };
        let radius = (0.44 * places.iter().enumerate().map(gap).fold(f64::MAX, f64::min))
            .min(LARGEST_RADIUS);
        let (senders, receivers) =
            (places[..count].to_vec(), places[places.len() - count..].to_vec());
        Layout { network, senders, receivers, radius, middle: height / 2.0 }
    }

    /// Every wire, whether or not anything uses it.
    pub fn wires(&self) -> Vec<[Point; 2]> {
        let (first, last) = (self.senders[0], self.receivers[self.receivers.len() - 1]);
        let ends = self.senders.iter().zip(&self.receivers);
        match self.network.topology {
            Topology::Bus => self
                .senders
                .iter()
                .map(|&at| [at, (at.0, self.middle)])
                .chain([self.bus()])
                .collect(),
            Topology::Crossbar => ends
                .flat_map(|(&row, &column)| [[row, (last.0, row.1)], [column, (column.0, first.1)]])
                .collect(),
            _ => self.network.pairs().map(|(a, b)| [self.senders[a], self.senders[b]]).collect(),
        }
    }

    /// All that a transfer keeps from others while it has a channel. A bus is taken whole.
    pub fn extent(&self, transfer: &Transfer, channel: Channel) -> [Point; 2] {
        if channel == Channel::Bus { self.bus() } else { self.ends(transfer, channel) }
    }

    /// Where a transfer enters one of its channels, and where it leaves it. For a channel inside a
    /// processor those are the same.
    pub fn ends(&self, transfer: &Transfer, channel: Channel) -> [Point; 2] {
        let (from, to) = (self.senders[transfer.from], self.receivers[transfer.to]);
        let (on, off) = match self.network.topology {
            Topology::Bus => ((from.0, self.middle), (to.0, self.middle)),
            Topology::Crossbar => (from, (to.0, from.1)),
            _ => (from, to),
        };
        match channel {
            Channel::Out(_) => [from, on],
            Channel::In(_) => [off, to],
            Channel::Hub => [self.senders[0]; 2],
            Channel::Link(a, b) if self.network.topology != Topology::Crossbar => {
                [self.senders[a], self.senders[b]]
            }
            Channel::Link(..) | Channel::Bus => [on, off],
        }
    }

    fn bus(&self) -> [Point; 2] {
        let (first, last) = (self.senders[0], self.senders[self.senders.len() - 1]);
        [(first.0 - self.radius, self.middle), (last.0 + self.radius, self.middle)]
    }
}

/// In units of about the gap between neighbours.
fn place(network: Network, at: usize) -> Point {
    let count = network.processors;
    match network.topology {
        Topology::Bus => (at as f64 * 0.5, (at % 2) as f64 * (count as f64 / 8.0).max(0.6)),
        Topology::Crossbar => (0.0, at as f64),
        Topology::Star if at == 0 => (0.0, 0.0),
        Topology::Star => {
            let (sine, cosine) = (TAU * (at - 1) as f64 / (count - 1) as f64).sin_cos();
            (cosine, sine * 0.8)
        }
        Topology::Tree => {
            let depth = (at + 1).ilog2();
            let (level, before) = (f64::from(1u32 << depth), (at + 1 - (1 << depth)) as f64);
            ((before + 0.5) / level * 1.8 * f64::from(count.ilog2()), f64::from(depth))
        }
        Topology::Mesh => ((at % network.columns()) as f64, (at / network.columns()) as f64),
        Topology::Hypercube => {
            /// A direction for each dimension, chosen so that no link runs through a processor.
            const AXES: [Point; 5] =
                [(1.0, 0.0), (0.0, 1.0), (0.48, -0.44), (2.15, 0.44), (0.22, 2.2)];
            let axes = AXES.iter().enumerate().filter(|(bit, _)| at >> bit & 1 == 1);
            axes.fold((0.0, 0.0), |sum, (_, axis)| (sum.0 + axis.0, sum.1 + axis.1))
        }
    }
}
