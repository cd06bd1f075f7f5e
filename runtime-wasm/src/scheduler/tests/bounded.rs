//! Tries every interleaving that preempts a running thread at most so many times.
//!
//! Shuttle's own exhaustive search has no such bound, and would not finish on these programs.

use shuttle::scheduler::{Schedule, Scheduler, Task, TaskId};

pub struct Bounded {
    most_preemptions: u32,
    preemptions: u32,
    /// Each point of the execution at which there was a choice.
    path: Vec<Choice>,
    position: usize,
    has_begun: bool,
}

struct Choice {
    taken: usize,
    options: usize,
}

impl Bounded {
    pub fn new(most_preemptions: u32) -> Bounded {
        Bounded {
            most_preemptions,
            preemptions: 0,
            path: Vec::new(),
            position: 0,
            has_begun: false,
        }
    }

    fn choose(&mut self, options: &[TaskId]) -> TaskId {
        if self.position == self.path.len() {
            self.path.push(Choice { taken: 0, options: options.len() });
        }
        self.position += 1;
        options[self.path[self.position - 1].taken]
    }
}

impl Scheduler for Bounded {
    fn new_execution(&mut self) -> Option<Schedule> {
        if std::mem::replace(&mut self.has_begun, true) {
            while self.path.pop_if(|choice| choice.taken + 1 == choice.options).is_some() {}
            self.path.last_mut()?.taken += 1;
        }
        (self.position, self.preemptions) = (0, 0);
        Some(Schedule::new(0))
    }

    fn next_task(
        &mut self,
        runnable: &[&Task],
        current: Option<TaskId>,
        is_yielding: bool,
    ) -> Option<TaskId> {
        let tasks: Vec<_> = runnable.iter().map(|task| task.id()).collect();
        let Some(place) = tasks.iter().position(|&task| Some(task) == current) else {
            return Some(self.choose(&tasks));
        };
        // Spinners take turns, so the thread that they wait for always gets one.
        if is_yielding {
            return Some(tasks[(place + 1) % tasks.len()]);
        }
        if self.preemptions == self.most_preemptions {
            return current;
        }
        let next = self.choose(&tasks);
        self.preemptions += u32::from(Some(next) != current);
        Some(next)
    }

    fn next_u64(&mut self) -> u64 {
        unreachable!("victims come from each worker's own generator")
    }
}
