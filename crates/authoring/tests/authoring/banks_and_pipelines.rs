//! The worked numbers of the chapters on memory banks and on the inside of a core.

use crate::worked_numbers::values;

#[test]
fn a_stride_reaches_n_over_gcd_banks() {
    let expressions = ["f.reached[stride = 1]", "f.reached[stride = 6]", "f.reached[stride = 8]"];
    assert_eq!(values("lab = 'banks'", expressions), [8., 4., 1.]);
}

#[test]
fn sequential_access_needs_a_bank_for_each_busy_cycle() {
    let keys = "lab = 'banks'\nsettings = { stride = 1, busy = 12 }";
    let [enough, too_few] = values(keys, ["f.stalls[banks = 12]", "f.stalls[banks = 11]"]);
    assert!(enough == 0. && too_few > 0.);
}

#[test]
fn only_padding_cures_a_late_stage_of_the_fft() {
    let keys = "lab = 'banks'\nsettings = { pattern = 'fft', gap = 8 }";
    let [plain, interchanged, padded] =
        values(keys, ["f.stalls", "f.stalls[interchange = 1]", "f.stalls[padding = 1]"]);
    assert!(plain > interchanged && interchanged > 0. && padded == 0.);
}

#[test]
fn eight_instructions_stall_twice_until_they_are_reordered() {
    let expressions = ["f.instructions", "f.stalls", "f.stalls[schedule = 1]"];
    assert_eq!(values("lab = 'pipeline'", expressions), [8., 2., 0.]);
}

#[test]
fn unrolling_removes_data_stalls_only_with_the_scheduler() {
    let expressions =
        ["f.data_stalls", "f.data_stalls[unroll = 4]", "f.data_stalls[unroll = 4, schedule = 1]"];
    assert_eq!(
        values("lab = 'pipeline'\nsettings = { example = 'saxpy' }", expressions),
        [64., 64., 0.]
    );
}
