//! Resource descriptions.

use super::TextError;
use super::blocks::{Block, Grammar};
use super::quantity::{BANDWIDTH, LOSS, POWER, RATE, TIME};
use crate::mapping::{MOST_UNITS, Platform, Unit};
use crate::words::excerpt;

#[rustfmt::skip]
const GRAMMAR: Grammar = Grammar {
    heading: "unit",
    properties: &[
        "compute", "chain", "bandwidth", "strided", "fill", "dispatch", "switch", "power",
        "contention", "inside",
    ],
    most_blocks: MOST_UNITS,
};

/// Adds the text's units to the platform.
pub fn read_units(text: &str, mut platform: Platform) -> Result<Platform, TextError> {
    let taken: Vec<&str> = platform.units.iter().map(|unit| &*unit.name).collect();
    let blocks = GRAMMAR.read(text, &taken)?;
    let first = platform.units.len();
    for block in &blocks {
        platform.units.push(unit(block)?);
    }
    for (index, block) in (first..).zip(&blocks) {
        let Some(inside) = block.get("inside") else { continue };
        let Some(outer) = platform.units.iter().position(|unit| unit.name == inside.value) else {
            return Err(inside.error(format!("there is no unit `{}`", excerpt(inside.value))));
        };
        platform.units[index].inside = Some(outer);
        if platform.outer_units(index).any(|outer| outer == index) {
            return Err(inside.error(format!("this puts `{}` inside itself", block.name)));
        }
    }
    Ok(platform)
}

pub fn write_units(platform: &Platform) -> String {
    let block = |unit: &Unit| {
        let properties = [
            ("compute", RATE.write(unit.compute)),
            ("chain", RATE.write(unit.chain)),
            ("bandwidth", BANDWIDTH.write(unit.bandwidth)),
            ("strided", BANDWIDTH.write(unit.strided)),
            ("fill", TIME.write(unit.fill)),
            ("dispatch", TIME.write(unit.dispatch)),
            ("switch", TIME.write(unit.switch)),
            ("power", POWER.write(unit.power)),
            ("contention", LOSS.write(unit.contention)),
        ];
        let inside = unit.inside.map(|outer| ("inside", platform.units[outer].name.clone()));
        let lines = properties.into_iter().chain(inside).map(|(key, it)| format!("  {key} {it}\n"));
        format!("unit {}\n{}", unit.name, lines.collect::<String>())
    };
    platform.units.iter().map(block).collect::<Vec<_>>().join("\n")
}

fn unit(block: &Block) -> Result<Unit, TextError> {
    let compute = block.required("compute", &RATE)?;
    let bandwidth = block.required("bandwidth", &BANDWIDTH)?;
    Ok(Unit {
        name: block.name.to_owned(),
        compute,
        chain: block.optional("chain", &RATE)?.unwrap_or(compute),
        bandwidth,
        strided: block.optional("strided", &BANDWIDTH)?.unwrap_or(bandwidth),
        fill: block.optional("fill", &TIME)?.unwrap_or(0.0),
        dispatch: block.optional("dispatch", &TIME)?.unwrap_or(0.0),
        switch: block.optional("switch", &TIME)?.unwrap_or(0.0),
        power: block.required("power", &POWER)?,
        contention: block.optional("contention", &LOSS)?.unwrap_or(0.0),
        inside: None,
    })
}
