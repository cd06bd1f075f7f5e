//! What the chapter on communication claims, computed as it computes it.

use crate::worked_numbers::values;

#[test]
fn a_message_pays_start_up_blocking_and_transfer() {
    let keys =
        "lab = 'network'\nsettings = { topology = 'bus', processors = 2, pattern = 'single' }";
    let expressions = ["f.time", "f.time[bandwidth = 100]", "f.time[pattern = 'shift']"];
    assert_eq!(values(keys, expressions), [10.0 + 20.0, 10.0 + 200.0, 10.0 + 20.0 + 20.0]);
}

#[test]
fn parallel_can_be_slower_than_serial() {
    let keys = "lab = 'network'\nsettings = { scenario = 'matmul', processors = 32 }";
    let [on_all, best, best_count] =
        values(keys, ["f.speedup", "f.best_speedup", "f.best_processors"]);
    assert!(on_all < 1.0 && best > 2.0 && best_count < 8.0);
}

#[test]
fn splitting_the_data_beats_the_pipelines_ceiling() {
    let keys =
        "lab = 'network'\nsettings = { scenario = 'fft', topology = 'crossbar', processors = 4 }";
    let expressions =
        ["f.speedup", "f.frame_time / f.slowest_stage", "f.speedup[division = 'split']"];
    let [pipeline, ceiling, split] = values(keys, expressions);
    assert!(pipeline < ceiling && ceiling < split && split < 4.0);
}
