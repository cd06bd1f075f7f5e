//! A driver with typed answers, and ways to vary a setup.

use std::cell::Cell;
use std::path::Path;
use std::process::Command;
use std::rc::Rc;

use compiler::abi::Image;
use driver::{Driver, Watcher};
use host::{Host, Interpreter, Machine, Observer, Outcome};
use models::graph::CostModel;
use models::player::Frame;
use models::simulate::Policy;
use protocol::*;

pub struct Lab {
    pub driver: Driver<CountingMachine>,
    runs: Rc<Cell<u32>>,
}

pub struct CountingMachine(Rc<Cell<u32>>);

impl Machine for CountingMachine {
    fn run(&mut self, image: &Image, host: &Host, observer: &mut dyn Observer) -> Outcome {
        self.0.set(self.0.get() + 1);
        Interpreter.run(image, host, observer)
    }
}

/// Sends a request, and unwraps the reply of the same name.
#[macro_export]
macro_rules! ask {
    ($lab:expr, $kind:ident, $request:expr) => {
        match $lab.answer(protocol::Request::$kind($request), &mut ()) {
            protocol::Reply::$kind(reply) => reply,
            other => panic!("unexpected reply: {other:?}"),
        }
    };
}

impl Lab {
    pub fn new() -> Lab {
        let runs = Rc::<Cell<u32>>::default();
        Lab { driver: Driver::new(CountingMachine(runs.clone())), runs }
    }

    /// How many times a program has been run.
    pub fn runs(&self) -> u32 {
        self.runs.get()
    }

    /// Both messages go through their encoding, as they do between page and engine.
    pub fn answer(&mut self, request: Request, watcher: &mut dyn Watcher) -> Reply {
        let request = postcard::from_bytes(&postcard::to_allocvec(&request).unwrap()).unwrap();
        let reply = self.driver.answer(request, watcher);
        postcard::from_bytes(&postcard::to_allocvec(&reply).unwrap()).unwrap()
    }

    pub fn refusal(&mut self, request: Request) -> String {
        match self.answer(request, &mut ()) {
            Reply::Failed(Failure::Refused(reason)) => reason,
            other => panic!("not refused: {other:?}"),
        }
    }

    pub fn picture(&mut self, setup: &Setup) -> Picture {
        *ask!(self, Picture, PictureRequest { setup: setup.clone(), view: View::default() })
    }

    #[track_caller]
    pub fn drawing(&mut self, setup: &Setup) -> Drawing {
        let Picture { drawing, report, notices, .. } = self.picture(setup);
        drawing.unwrap_or_else(|| panic!("no drawing: {report:?} {notices:?}"))
    }

    #[track_caller]
    pub fn totals(&mut self, setup: &Setup) -> Totals {
        let Picture { totals, report, .. } = self.picture(setup);
        totals.unwrap_or_else(|| panic!("no totals: {report:?}"))
    }

    pub fn frame(&mut self, drawing: &Drawing, at: Position) -> Frame {
        *ask!(self, Frame, FrameRequest { picture: drawing.id, at })
    }
}

pub fn example(id: &str) -> Setup {
    lessons::example(id).unwrap().setup()
}

pub fn source(text: &str) -> Setup {
    Setup::new(Subject::Program(Program::new("test.c", text)), CostModel::Operations, 4)
}

pub trait Vary: Sized {
    fn edit(self, change: impl FnOnce(&mut Setup)) -> Setup;

    fn edit_program(self, change: impl FnOnce(&mut Program)) -> Setup {
        self.edit(|setup| match &mut setup.subject {
            Subject::Program(program) => change(program),
            _ => panic!("not a program"),
        })
    }

    fn slider(self, name: &str, value: i64) -> Setup {
        self.edit_program(|program| program.sliders.extend([(name.to_owned(), value)]))
    }

    fn grain(self, grain: u64) -> Setup {
        self.edit_program(|program| program.grain = Some(grain))
    }

    fn workers(self, workers: u32) -> Setup {
        self.edit(|setup| setup.schedule.workers = workers)
    }

    fn policy(self, policy: Policy) -> Setup {
        self.edit(|setup| setup.schedule.policy = policy)
    }

    fn cost(self, cost: CostModel) -> Setup {
        self.edit(|setup| setup.cost = cost)
    }
}

impl Vary for &Setup {
    fn edit(self, change: impl FnOnce(&mut Setup)) -> Setup {
        let mut setup = self.clone();
        change(&mut setup);
        setup
    }
}

/// What gcc's build of the serial elision prints. `name` keeps tests out of each other's files.
pub fn gcc_output(name: &str, text: &str) -> String {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("elision-{name}"));
    let file = binary.with_extension("c");
    std::fs::write(&file, text).unwrap();
    let headers = concat!(env!("CARGO_MANIFEST_DIR"), "/../host/tests/elision");
    let mut gcc = Command::new("gcc");
    gcc.args(["-Wall", "-Werror", "-Wno-unknown-pragmas", "-ffp-contract=off", "-I", headers]);
    assert!(gcc.arg(&file).arg("-o").arg(&binary).status().expect("gcc is installed").success());
    String::from_utf8(Command::new(&binary).output().unwrap().stdout).unwrap()
}
