//! WebAssembly for the real runner.

use compiler::abi;
use host::Machine;
use protocol::{Build, BuildRequest, Failure, Flavour};

use crate::{Driver, Watcher};

impl<M: Machine> Driver<M> {
    pub(crate) fn build(
        &mut self,
        BuildRequest { program, flavours }: &BuildRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Build, Failure> {
        let compiled = self.compile(program);
        let arguments = self.arguments_for(program, &compiled, watcher)?;
        if watcher.should_stop() {
            return Err(Failure::Stopped);
        }
        let mut images = Vec::new();
        for flavour in flavours {
            let image = compiled.emit(match flavour {
                Flavour::Serial => abi::Flavour::SharedSerial,
                Flavour::Parallel => abi::Flavour::Parallel,
                Flavour::Traced => abi::Flavour::Traced,
            })?;
            images.push(postcard::to_allocvec(&image).expect("images can be serialised"));
        }
        Ok(Build { images, arguments, sliders: compiled.values.sliders })
    }
}
