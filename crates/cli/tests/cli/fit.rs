use crate::Folder;

const TIMES: &str = "Sorting\n\nTime (ms);Threads\n100;1\n55;2\n32,5;4\n90;4\n32;4\n21,25;8\n";

#[test]
fn json_has_the_serial_fraction_and_a_row_for_each_count() {
    let json = Folder::with("t.csv", TIMES).spanlab("fit t.csv --json").json();
    let near =
        |value: &serde_json::Value, wanted: f64| (value.as_f64().unwrap() - wanted).abs() < 1e-9;
    let row = &json["rows"][2];
    assert!(near(&json["serial_fraction"], 0.1) && near(&row["karp_flatt"], 0.1), "{json:#}");
    assert!(near(&row["workers"], 4.0) && near(&row["time"], 32.5), "{json:#}");
    assert!(near(&row["speedup"], 100.0 / 32.5) && near(&row["efficiency"], 25.0 / 32.5));
    assert!(json["rows"][0]["karp_flatt"].is_null() && json["unit"] == "ms");
}

#[test]
fn text_says_what_limits_scaling_and_what_was_assumed() {
    let folder = Folder::with("t.csv", TIMES.replace("100;1\n", ""));
    let finished = folder.spanlab("fit t.csv");
    assert!(
        finished.text().contains("Serial code limits scaling: about 10%"),
        "{}",
        finished.text()
    );
    assert!(finished.text().contains("the speedup on 2 workers is assumed to be 2"));
}

#[test]
fn a_series_is_chosen_by_name() {
    let folder = Folder::with("t.csv", "program,P,time\na,1,8\na,2,8\nb,1,8\nb,2,4\n");
    assert_eq!(folder.spanlab("fit t.csv --json").json()["serial_fraction"], 1.0);
    assert_eq!(folder.spanlab("fit t.csv --json --series b").json()["serial_fraction"], 0.0);
    folder.spanlab("fit t.csv --series c").assert_says(2, "--series takes `a`, `b`");
}

#[test]
fn an_unusable_table_exits_with_2() {
    let folder = Folder::with("bad.csv", "P,time\n1,8\n2,-4\n").and("one.csv", "P,time\n1,8\n");
    folder
        .spanlab("fit bad.csv")
        .assert_says(2, "bad.csv: line 3: the time `-4` is not above zero");
    folder.spanlab("fit one.csv").assert_says(2, "at least two different numbers of workers");
    folder.spanlab("fit none.csv").assert_says(2, "cannot read none.csv");
}
