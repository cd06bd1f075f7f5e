//! One table in many spellings, the refusals, and random damage.

use formats::timings::{Timings, read};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const RUNS: [(u32, f64); 3] = [(1, 1200.5), (2, 650.25), (4, 350.125)];

const SPELLINGS: [&str; 18] = [
    "workers,time\n1,1200.5\n2,650.25\n4,350.125\n",
    "Seconds,Threads\r\n1200.5,1\r\n650.25,2\r\n350.125,4",
    "\u{feff}Cores;Time (ms)\r1;1200,5\r2;650,25\r4;350,125\r;\r",
    "Run time, by threads\n\nP\tms\n1\t1.200,5\n\n2\t650,25\n \n4\t350,125\n",
    "sep=,\n\"num_threads\", \"Elapsed\"\n1.0, 1.2005e3\n2.0, 650.25\n4.0, 350.125\n",
    "threads,time\n1,\"1,200.5\"\n2,650.25\n4,350.125\n",
    "threads,time\n1,\"1200,5\"\n2,\"650,25\"\n4,\"350,125\"\n",
    "np;wall\n;(s)\n1;1\u{a0}200,5\n2;650,25\n4;350,125\n",
    "threads,speedup,stddev (s),time (s),host\n1,1,9,1200.5,a\n2,1.8,9,650.25,b\n4,3.4,9,350.125,c",
    "| Threads | Time |\n|--:|--:|\n| 1 | 1200.5 |\n| 2 | 650.25 |\n| 4 | 350.125 |\n",
    "```\n# procs   time (s)\n  1   1200.5\n  2   650.25\n  4   350.125\n```\n",
    "nThreads,real\n1,20m0.5s\n2,10:50.25\n4,350.125 s\n",
    "threads\t1\t2\t4\nseconds\t1200.5\t650.25\t350.125\n",
    "time,P\n1200.5,1\n# warm, at last\n650.25,2\n350.125,4\nTimed on a laptop\n",
    "1200.5,1\n650.25,2\n350.125,4\n",
    "tag,work (seconds),1c time (seconds),2c time (seconds),4c time (seconds)\n,9,1200.5,650.25,350.125",
    "Thread(s),Time（s）\n1 thread,１２００.５\n2 threads,650.25\n4 threads,350.125\n",
    "P,T\n1,1200.5\nP,T\n2,650.25\n3,n/a\n4,350.125\nTotal,2200.875\n",
];

#[test]
fn every_spelling_gives_the_same_runs() {
    for text in SPELLINGS {
        let timings = read(text).unwrap_or_else(|cause| panic!("{cause}, in {text:?}"));
        assert_eq!((timings.series.len(), &timings.series[0].runs[..]), (1, &RUNS[..]), "{text:?}");
    }
}

#[test]
fn repeats_can_go_down_or_across() {
    let expected = [(1, 8.0), (1, 9.0), (2, 4.0), (2, 5.0)];
    assert_eq!(table("run,P,time\n1,1,8\n2,1,9\n1,2,4\n2,2,5").series[0].runs, expected);
    assert_eq!(table("P,Run 1,Run 2,mean\n1,8,9,8.5\n2,4,5,4.5").series[0].runs, expected);
}

#[test]
fn a_cell_is_converted_to_its_columns_unit() {
    let series = &table("P,time (ms)\n1,2 s\n2,900").series[0];
    assert_eq!((series.unit, &series.runs[..]), ("ms", &[(1, 2000.0), (2, 900.0)][..]));
}

#[test]
fn different_problems_are_not_taken_for_repeats() {
    let names = |text| table(text).series.into_iter().map(|it| it.name).collect::<Vec<_>>();
    assert_eq!(names("N,P,time\n10,1,8\n10,2,4\n20,1,64\n20,2,33"), ["N 10", "N 20"]);
    assert_eq!(names("P,static (s),dynamic (s)\n1,8,9\n2,6,5"), ["static (s)", "dynamic (s)"]);
    let weak = table("size,P,time\n10,1,8\n20,2,9");
    assert_eq!(weak.notes, ["`size` differs between rows, which are all taken as one problem."]);
}

#[test]
fn cilkscales_whole_program_comes_first() {
    let text = "tag,work (seconds),span (seconds),parallelism,burdened_span (seconds),\
                burdened_parallelism,1c time (seconds),2c time (seconds)\n\
                <script>,20,1,20,1,20,8,4.5\n,24,2,12,2,12,9,5.5\n";
    let series = table(text).series;
    assert_eq!([&series[0].name, &series[1].name], ["whole program", "<script>"]);
    assert_eq!((series[0].unit, series[0].parallelism), ("s", Some(12.0)));
    assert_eq!(series[0].runs, [(1, 9.0), (2, 5.5)]);
}

#[test]
fn what_is_left_out_is_said() {
    let notes = table("P,time\n1,8\n\n2,\n4,3\nmean,5.5").notes;
    assert_eq!(notes, ["Left out for want of a time or a number of workers: lines 4, 6."]);
}

#[test]
fn a_refusal_names_its_line_and_cause() {
    let refusals = [
        ("P,time\n\n1,8\n\n\n2,-4", "line 6: the time `-4` is not above zero"),
        ("P,time\r\n1,8\r\n2,about 4", "line 3: `about 4` is not a time"),
        ("P,time\n1,=1+1\n2,4", "line 2: `=1+1` is not a time"),
        ("P,time\n1,8\n2.5,4", "line 3: `2.5` is not a number of workers"),
        ("P,time\n1,8\n2,4,5", "line 3: there are more cells than headings"),
        ("P\ttime\n1\t1,200\n2\t650", "line 2: `1,200` could be 1.2 or 1200"),
        ("P,time,note\n1,8,\"odd\n2,4,\n4,2,", "line 2: a quotation mark is never closed"),
        ("Title\nP,time\n", "line 2: there are no times below this header"),
        ("threads,speedup\n1,1\n2,1.9", "line 1: there is `threads`, but no column headed"),
        ("tag,work (seconds),parallelism\n,2,4", "line 1: this Cilkscale table has work and span"),
        (" \n", "the table is empty"),
    ];
    for (text, start) in refusals {
        let refusal = read(text).expect_err(text);
        assert!(refusal.starts_with(start), "{text:?} gave {refusal}");
    }
}

#[test]
fn damaged_tables_never_panic_or_give_unusable_times() {
    const PIECES: [&str; 20] = [
        ",",
        ";",
        "\t",
        "\n",
        "\"",
        " ",
        ".",
        "-",
        "e999",
        "0",
        "µs",
        "m",
        ":",
        "\u{feff}",
        "é",
        "|",
        "4294967296",
        "threads",
        "1c time",
        "\0",
    ];
    let mut random = Pcg32::new(7, 11);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let mut accepted = 0;
    for _ in 0..800 {
        let mut text = SPELLINGS[below(SPELLINGS.len())].to_owned();
        for _ in 0..=below(4) {
            let start = text.floor_char_boundary(below(text.len() + 1));
            let end = text.floor_char_boundary(start + below(4));
            text.replace_range(start..end, PIECES[below(PIECES.len())]);
        }
        let Ok(timings) = read(&text) else { continue };
        accepted += 1;
        let runs = timings.series.iter().flat_map(|series| &series.runs);
        let is_usable =
            |&(workers, time): &(u32, f64)| workers > 0 && time > 0.0 && time.is_finite();
        assert!(runs.clone().count() > 0 && runs.clone().all(is_usable), "{text:?}");
    }
    assert!(accepted > 80, "only {accepted} got as far as the end");
}

#[track_caller]
fn table(text: &str) -> Timings {
    read(text).unwrap()
}
