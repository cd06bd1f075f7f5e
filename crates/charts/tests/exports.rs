//! What a chart's picture and table hold once they leave the page.

use charts::{Axis, Chart, Colour, Point, Provenance, Scale, Series, Sheet, Theme};

#[test]
fn a_picture_has_its_title_legend_and_provenance() {
    let svg = svg(&chart("Quicksort", "Real runs"));
    for text in ["Quicksort", "It scales.", "Real runs (measured)", "Linear (model)", "Time (s)"] {
        assert!(svg.contains(&format!(">\n{text}\n</text>")), "{text} is not in {svg}");
    }
    assert!(svg.starts_with(r#"<svg width="880" "#), "{svg}");
}

#[test]
fn a_table_keeps_every_digit_and_the_spreads() {
    assert_eq!(
        chart("Quicksort", "Real runs").table().to_csv(),
        "Workers,Real runs [measured]: Time (s),Real runs: lowest,Real runs: highest,Linear [model]: Time (s)\n\
         1,1234.5678,1200,1300,1\n\
         2,,,,2\n"
    );
}

#[test]
fn names_stay_text() {
    let svg = svg(&chart("<script>alert(1)</script>", "</text>\u{1}&"));
    assert!(svg.contains("&lt;script&gt;alert(1)") && svg.contains("&lt;/text&gt; &amp;"));
    assert!(!svg.contains("<script") && !svg.contains('\u{1}'));
    let csv = chart("", "=1+1").table().to_csv();
    assert!(csv.starts_with("Workers,'=1+1 [measured]: Time (s),'=1+1: lowest,"), "{csv}");
}

fn chart(title: &str, name: &str) -> Chart {
    let point = Point::new(1.0, 1234.5678).spread(1200.0, 1300.0);
    Chart {
        title: title.into(),
        reading: "It scales.".into(),
        x: Axis::new("Workers", Scale::Linear),
        y: Axis::new("Time", Scale::Linear).unit("s"),
        series: vec![
            Series::model("Linear", &[1.0, 2.0], |x| x),
            Series::new(name, Provenance::Measured, [point]),
        ],
        markers: Vec::new(),
    }
}

fn svg(chart: &Chart) -> String {
    let ink = Colour { alpha: 1.0, ..Colour::default() };
    let theme = Theme { text: ink, muted: ink, ..Theme::default() };
    Sheet::new(chart).unwrap().to_svg(&theme).unwrap()
}
