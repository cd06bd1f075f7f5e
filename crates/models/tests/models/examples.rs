//! Well-known programs, as the events that a serial run of them gives.

use models::graph::{Entry, Graph, Place, ProgramBuilder, Task};

pub fn line(line: u32) -> Place {
    Place { file: 0, line }
}

pub fn entry(builder: &mut ProgramBuilder, name: &str, site: u32) -> Entry {
    Entry { name: builder.intern(name), is_loop: false, site: line(site), entry: line(1) }
}

/// A marked region round one call of fib, whose strands each cost 1.
pub fn fib(n: i64) -> Graph {
    fn body(builder: &mut ProgramBuilder, n: i64) {
        builder.argument(n);
        builder.work(1, line(2));
        if n < 2 {
            return;
        }
        let (spawn, call) = (entry(builder, "fib", 3), entry(builder, "fib", 4));
        builder.spawn(spawn, 0);
        body(builder, n - 1);
        builder.end_child();
        builder.work(1, line(4));
        builder.call(call);
        body(builder, n - 2);
        builder.end_call();
        builder.sync(0, line(5));
        builder.work(1, line(6));
    }
    let mut builder = ProgramBuilder::new("main", line(10));
    let call = entry(&mut builder, "fib", 11);
    builder.opening_call(call);
    body(&mut builder, n);
    builder.end_call();
    builder.finish().unwrap()
}

pub type Body<'a> = &'a dyn Fn(&mut ProgramBuilder, u64);

/// Halves the range down to the grain, as the compiler's `cilk_for` does.
pub fn cilk_for(builder: &mut ProgramBuilder, iterations: u64, grain: u64, body: Body) {
    const SCOPE: u32 = 1000;
    fn range(builder: &mut ProgramBuilder, mut low: u64, high: u64, grain: u64, body: Body) {
        builder.argument(low as i64);
        builder.argument(high as i64);
        while high - low > grain {
            let middle = low.midpoint(high);
            let half = Entry { is_loop: true, ..entry(builder, "cilk_for", 2) };
            builder.work(2, line(2));
            builder.spawn(half, SCOPE);
            range(builder, low, middle, grain, body);
            builder.end_child();
            low = middle;
        }
        builder.chunk(low, high - low);
        (low..high).for_each(|iteration| body(builder, iteration));
        builder.sync(SCOPE, line(4));
    }
    let whole = Entry { is_loop: true, ..entry(builder, "cilk_for", 2) };
    builder.call(whole);
    range(builder, 0, iterations, grain, body);
    builder.end_call();
}

/// The first quarter costs 512 an item, and the rest 16.
pub fn skewed_loop(iterations: u64, grain: u64) -> Graph {
    let mut builder = ProgramBuilder::new("main", line(1));
    cilk_for(&mut builder, iterations, grain, &|builder, iteration| {
        builder.work(if iteration < iterations / 4 { 512 } else { 16 }, line(3));
    });
    builder.finish().unwrap()
}

/// A plain loop of spawns, and one sync.
pub fn flat_spawns(children: u32, cost: u64) -> Graph {
    let mut builder = ProgramBuilder::new("main", line(1));
    let visit = entry(&mut builder, "visit", 2);
    for child in 0..children {
        builder.work(1, line(2));
        builder.spawn(visit, 0);
        builder.argument(child.into());
        builder.work(cost, line(1));
        builder.end_child();
    }
    builder.finish().unwrap()
}

/// Each frame spawns the next.
pub fn nested_spawns(depth: u32) -> Graph {
    let mut builder = ProgramBuilder::new("main", line(1));
    let descend = entry(&mut builder, "descend", 2);
    for _ in 0..depth {
        builder.work(1, line(2));
        builder.spawn(descend, 0);
    }
    builder.finish().unwrap()
}

/// Tasks are numbered from 1, as in the books.
pub fn tasks(costs: &[u64], edges: &[(u32, u32)]) -> Graph {
    let edges: Vec<_> = edges.iter().map(|&(from, to)| (from - 1, to - 1)).collect();
    Graph::from_tasks(numbered(costs), &edges).unwrap()
}

pub fn numbered(costs: &[u64]) -> Vec<Task> {
    (1..).zip(costs).map(|(number, &cost)| Task { name: format!("T{number}"), cost }).collect()
}
