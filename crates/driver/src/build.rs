//! WebAssembly for the real runner.

use compiler::abi;
use compiler::back::{Options, emit};
use host::Machine;
use protocol::{Build, BuildRequest, Failure, Flavour, LoopSchedule};

use crate::{Driver, Watcher};

impl<M: Machine> Driver<M> {
    pub(crate) fn build(
        &mut self,
        BuildRequest { program, flavours, loops }: &BuildRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Build, Failure> {
        let compiled = self.compile(program);
        let arguments = self.arguments_for(program, &compiled, watcher)?;
        if watcher.should_stop() {
            return Err(Failure::Stopped);
        }
        let loops = match loops {
            LoopSchedule::Stealing => abi::LoopSchedule::Stealing,
            LoopSchedule::Static => abi::LoopSchedule::Static,
            LoopSchedule::Cyclic => abi::LoopSchedule::Cyclic,
            LoopSchedule::Chunked => abi::LoopSchedule::Chunked,
        };
        let mut images = Vec::new();
        for flavour in flavours {
            let flavour = match flavour {
                Flavour::Serial => abi::Flavour::SharedSerial,
                Flavour::Parallel => abi::Flavour::Parallel,
                Flavour::Traced => abi::Flavour::Traced,
            };
            let options = Options { loops, ..compiled.options(flavour) };
            let image = emit(&compiled.program()?.module, options);
            images.push(postcard::to_allocvec(&image).expect("images can be serialised"));
        }
        Ok(Build { images, arguments, sliders: compiled.values.sliders })
    }
}
