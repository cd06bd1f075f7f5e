//! Which processors are joined, and the way that a message takes between them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// One wire for everybody.
    Bus,
    /// A way of its own between each pair.
    Crossbar,
    /// Processor 0 is the hub, and passes on one message at a time.
    Star,
    /// Processor `i` is the parent of `2i + 1` and `2i + 2`.
    Tree,
    /// Filled row by row, with no links round the back.
    Mesh,
    /// Joins the processors whose numbers differ in one bit.
    Hypercube,
}

/// Any number of processors will do: a last row, level or dimension is left part full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Network {
    pub topology: Topology,
    pub processors: usize,
}

/// Something that carries one message at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    /// A processor's one way into the network.
    Out(usize),
    /// A processor's one way out of the network.
    In(usize),
    /// One direction of a link.
    Link(usize, usize),
    Bus,
    Hub,
}

impl Topology {
    pub const ALL: [Topology; 6] =
        [Self::Bus, Self::Crossbar, Self::Star, Self::Tree, Self::Mesh, Self::Hypercube];
    /// Keys and labels, in the order of [`Topology::ALL`].
    pub const NAMES: &[(&str, &str)] = &[
        ("bus", "Bus"),
        ("crossbar", "Crossbar"),
        ("star", "Star"),
        ("tree", "Tree"),
        ("mesh", "Mesh"),
        ("hypercube", "Hypercube"),
    ];

    pub fn key(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn title(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

impl Network {
    /// Whether a message gets from one to the other in a single hop.
    pub fn joins(self, a: usize, b: usize) -> bool {
        let (low, high, columns) = (a.min(b), a.max(b), self.columns());
        low != high
            && match self.topology {
                Topology::Bus | Topology::Crossbar => true,
                Topology::Star => low == 0,
                Topology::Tree => parent(high) == low,
                Topology::Mesh => {
                    high - low == columns || (high - low == 1 && !high.is_multiple_of(columns))
                }
                Topology::Hypercube => (a ^ b).is_power_of_two(),
            }
    }

    /// The pairs that are joined, each once.
    pub fn pairs(self) -> impl Iterator<Item = (usize, usize)> {
        let all = (0..self.processors).flat_map(|high| (0..high).map(move |low| (low, high)));
        all.filter(move |&(low, high)| self.joins(low, high))
    }

    /// What must be built: a bus is one link, and a crossbar a switch for each sender and receiver.
    pub fn links(self) -> usize {
        match self.topology {
            Topology::Bus => 1,
            Topology::Crossbar => self.processors * self.processors,
            _ => self.pairs().count(),
        }
    }

    /// The most hops that any message needs.
    pub fn diameter(self) -> usize {
        let count = self.processors;
        if count <= 2 {
            return count - 1;
        }
        match self.topology {
            Topology::Bus | Topology::Crossbar => 1,
            Topology::Star => 2,
            Topology::Tree => {
                let depth = count.ilog2() as usize;
                let both_sides_are_deepest = count >= 3 << (depth - 1);
                2 * depth - usize::from(!both_sides_are_deepest)
            }
            Topology::Mesh => self.columns() + self.rows() - 2,
            Topology::Hypercube => self.dimensions(),
        }
    }

    /// The channels that a message takes, in order. It is a shortest way, and always the same one.
    pub fn route(self, from: usize, to: usize) -> Vec<Channel> {
        let mut route = vec![Channel::Out(from)];
        let mut here = from;
        while here != to {
            if self.topology == Topology::Star && here != from {
                route.push(Channel::Hub);
            }
            let next = self.next_hop(here, to);
            route.push(match self.topology {
                Topology::Bus => Channel::Bus,
                _ => Channel::Link(here, next),
            });
            here = next;
        }
        route.push(Channel::In(to));
        route
    }

    pub fn hops(self, from: usize, to: usize) -> usize {
        self.route(from, to).iter().filter(|channel| channel.is_hop()).count()
    }

    /// Of a mesh, which is as near to square as it can be, and has no gap at a power of two.
    pub fn columns(self) -> usize {
        match self.processors.is_power_of_two() {
            true => 1 << self.dimensions().div_ceil(2),
            false => (self.processors - 1).isqrt() + 1,
        }
    }

    pub fn rows(self) -> usize {
        self.processors.div_ceil(self.columns())
    }

    /// Of a hypercube.
    pub fn dimensions(self) -> usize {
        self.processors.next_power_of_two().ilog2() as usize
    }

    fn next_hop(self, here: usize, to: usize) -> usize {
        match self.topology {
            Topology::Bus | Topology::Crossbar => to,
            Topology::Star if here == 0 => to,
            Topology::Star => 0,
            Topology::Tree => {
                let mut below = to;
                while below > here && parent(below) != here {
                    below = parent(below);
                }
                if below > here { below } else { parent(here) }
            }
            // Along the row and then the column, unless the row ends too soon.
            Topology::Mesh => {
                let columns = self.columns();
                let (column, wanted) = (here % columns, to % columns);
                if wanted < column {
                    here - 1
                } else if wanted > column && here + 1 < self.processors {
                    here + 1
                } else if to < here {
                    here - columns
                } else {
                    here + columns
                }
            }
            // Puts right the lowest bit that leads to a processor that exists.
            Topology::Hypercube => {
                let bits =
                    (0..self.dimensions()).map(|it| 1 << it).filter(|bit| (here ^ to) & bit != 0);
                bits.map(|bit| here ^ bit).find(|&next| next < self.processors).unwrap_or(to)
            }
        }
    }
}

impl Channel {
    pub fn is_hop(self) -> bool {
        matches!(self, Channel::Link(..) | Channel::Bus)
    }

    /// Less than [`Channel::count`], and different for each channel of a network.
    pub(super) fn index(self, processors: usize) -> usize {
        match self {
            Channel::Bus | Channel::Hub => 0,
            Channel::Out(at) => 1 + at,
            Channel::In(at) => 1 + processors + at,
            Channel::Link(from, to) => 1 + (2 + from) * processors + to,
        }
    }

    pub(super) fn count(processors: usize) -> usize {
        1 + (2 + processors) * processors
    }
}

fn parent(child: usize) -> usize {
    (child - 1) / 2
}
