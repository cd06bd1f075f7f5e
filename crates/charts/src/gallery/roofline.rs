//! The Roofline model: a machine's roofs, with programs under them.

use models::laws::Roofline;
use models::machine::{Arithmetic, Profile};
use models::roofline::{Bytes, Roofs};
use models::statistics::Spread;

use super::point_of;
use crate::number::{counted, percent, short};
use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape, Weight};

/// A program on the chart: at its measured speed, or else at its limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub label: String,
    pub intensity: f64,
    /// Where the intensity came from.
    pub provenance: Provenance,
    /// The roofs that it can use, which are lower than the chart's if it cannot fill the cores.
    pub limit: Roofline,
    /// The name of the ceiling that its code is held to, if that is not the highest.
    pub ceiling: Option<&'static str>,
    /// In GFLOP/s.
    pub measured: Option<Spread>,
}

/// `one_core` is drawn too, if it is given. The reading is of the program that `foremost` indexes.
pub fn roofline(
    roofs: &Roofs,
    one_core: Option<Roofline>,
    programs: &[Placed],
    foremost: usize,
) -> Chart {
    let has_place = |program: &&Placed| Scale::Log10.can_show(program.intensity);
    let placed: Vec<&Placed> = programs.iter().filter(has_place).collect();
    let top = roofs.roofline();
    let mut lines: Vec<_> = (roofs.lower_ceilings().zip([Weight::Faint, Weight::Normal]))
        .map(|((name, peak), weight)| (format!("{name} ceiling"), roofs.under(peak), weight))
        .collect();
    lines.extend(one_core.map(|roof| ("Roof of one core".to_owned(), roof, Weight::Sparse)));
    lines.push((format!("Roof of {}", counted(roofs.cores.into(), "core")), top, Weight::Strong));

    let mut chart = frame(roofs.arithmetic, &lines, &placed);
    let (left, right) = (chart.x.min.unwrap_or(1.0), chart.x.max.unwrap_or(1.0));
    for program in placed.iter().rev() {
        let (x, label) = (program.intensity, program.label.clone());
        let (point, provenance) = match program.measured {
            Some(speed) => (point_of(x, speed), Provenance::Measured),
            None => (Point::new(x, program.limit.attainable(x)), program.provenance),
        };
        chart.series.push(Series::new(&label, provenance, [point]).shape(Shape::Dots));
        chart.markers.push(Marker::Ring { x, y: point.y, label, provenance });
    }
    let slope = format!("{} {} GB/s", roofs.level, short(roofs.gigabytes_per_second));
    chart.markers.push(note(top, top.ridge(), format!("ridge {}", short(top.ridge()))));
    chart.markers.extend(ceiling_notes(roofs, right));
    chart.markers.push(note(top, left * 4.0, slope));
    chart.reading = programs.get(foremost).map_or(String::new(), |program| reading(roofs, program));
    chart
}

/// Every level's slope and every ceiling of a machine, on all its cores.
pub fn machine_roofs(profile: &Profile, arithmetic: Arithmetic) -> Chart {
    let roofs = |level| Roofs::new(profile, arithmetic, Bytes::From(level), profile.cores);
    let levels: Vec<Roofs> = (0..=profile.caches.len()).map(roofs).collect();
    let (memory, caches) = levels.split_last().expect("every machine has memory");
    let top = memory.roofline();
    let ceiling =
        |(name, peak): (&str, f64)| (format!("{name} ceiling"), memory.under(peak), Weight::Normal);
    let slope = |cache: &Roofs| (slope_name(cache), cache.roofline(), Weight::Faint);
    let mut lines: Vec<_> =
        memory.lower_ceilings().map(ceiling).chain(caches.iter().map(slope)).collect();
    lines.push((slope_name(memory), top, Weight::Strong));

    let mut chart = frame(arithmetic, &lines, &[]);
    let (left, right) = (chart.x.min.unwrap_or(1.0), chart.x.max.unwrap_or(1.0));
    chart.markers.push(note(top, top.ridge(), format!("ridge {}", short(top.ridge()))));
    chart.markers.extend(ceiling_notes(memory, right));
    for (index, level) in levels.iter().enumerate() {
        // Slopes can lie close together, so each is named further along than the one above it.
        let (roof, along) = (level.roofline(), (index + 1) as f64 / (levels.len() + 2) as f64);
        let x = left * (roof.ridge() / left).powf(along);
        chart.markers.push(Marker::Tag { x, y: roof.attainable(x), label: level.level.clone() });
    }
    chart.title = "Roofs".into();
    chart.reading = format!(
        "On {}, a program needs {} {} for each byte of memory traffic to reach {} {}.",
        counted(profile.cores.into(), "core"),
        short(top.ridge()),
        arithmetic.unit(),
        short(top.peak_gflops),
        arithmetic.rate_unit(),
    );
    chart
}

/// The axes move by whole decades, so they hold still while a slider moves a roof or a program.
fn frame(
    arithmetic: Arithmetic,
    lines: &[(String, Roofline, Weight)],
    placed: &[&Placed],
) -> Chart {
    let ridges = lines.iter().map(|(_, roof, _)| roof.ridge());
    let intensities = placed.iter().map(|program| program.intensity);
    let peak = lines.last().map(|(_, roof, _)| roof.peak_gflops);
    let slopes = lines.iter().filter(|(_, roof, _)| Some(roof.peak_gflops) == peak);
    let (least, most) = range(intensities.clone().chain(slopes.map(|(_, roof, _)| roof.ridge())));
    let (left, right) = (decade_below(least / 1.5).min(0.1), decade_above(most * 2.0).max(100.0));
    let halves = (left.log10() * 2.0).round() as i32..=(right.log10() * 2.0).round() as i32;
    let mut xs: Vec<f64> = halves.map(|half| 10f64.powf(f64::from(half) / 2.0)).collect();
    xs.extend(intensities.chain(ridges).filter(|x| (left..right).contains(x)));
    xs.sort_by(f64::total_cmp);

    let line = |(name, roof, weight): &(String, Roofline, Weight)| {
        let shape = if *weight == Weight::Strong { Shape::Area } else { Shape::Line };
        Series::model(name, &xs, |x| roof.attainable(x)).weight(*weight).shape(shape)
    };
    let ends = lines.iter().flat_map(|(_, roof, _)| [roof.attainable(left), roof.peak_gflops]);
    let speeds = placed.iter().filter_map(|program| program.measured);
    let (low, high) = range(ends.chain(speeds.flat_map(|it| [it.minimum / 1.5, it.maximum])));
    let intensity = format!("{}/byte", arithmetic.unit());
    let speed = Axis::new("Performance", Scale::Log10).unit(arithmetic.rate_unit());
    Chart {
        title: "Roofline".into(),
        reading: String::new(),
        x: Axis::new("Intensity", Scale::Log10).unit(&intensity).from(left).up_to(right),
        y: speed.from(decade_below(low)).up_to(half_decade_above(high * 1.3)),
        series: lines.iter().map(line).collect(),
        markers: Vec::new(),
    }
}

fn slope_name(roofs: &Roofs) -> String {
    format!("{}, {} GB/s", roofs.level, short(roofs.gigabytes_per_second))
}

fn note(roof: Roofline, x: f64, label: String) -> Marker {
    Marker::Note { x, y: roof.attainable(x), label }
}

/// Of ceilings that nearly coincide, only the most demanding is named.
fn ceiling_notes(roofs: &Roofs, x: f64) -> Vec<Marker> {
    let mut ceilings: Vec<_> = roofs.ceilings.iter().rev().collect();
    ceilings.dedup_by(|plainer, kept| (plainer.1 / kept.1 - 1.0).abs() < 0.15);
    let named = |&(name, peak)| note(roofs.under(peak), x, format!("{name} {}", short(peak)));
    ceilings.into_iter().map(named).collect()
}

fn reading(roofs: &Roofs, program: &Placed) -> String {
    let Placed { label, intensity, limit, ceiling, measured, .. } = program;
    let (unit, rate) = (roofs.arithmetic.unit(), roofs.arithmetic.rate_unit());
    if !Scale::Log10.can_show(*intensity) {
        return match intensity.is_infinite() {
            true => "No bytes move at this level, so only the flat roof is a limit.".into(),
            false => "It does no operations of this kind, so it has no place here.".into(),
        };
    }
    let limiter = match ceiling {
        _ if limit.is_memory_bound(*intensity) => "bandwidth".to_owned(),
        Some(name) => format!("the {name} ceiling"),
        None => "the peak".to_owned(),
    };
    let most = limit.attainable(*intensity);
    let is_on_the_roof = most == roofs.roofline().attainable(*intensity);
    let cores = if is_on_the_roof || ceiling.is_some() { "" } else { " on the cores that it uses" };
    let real = measured.map_or(String::new(), |Spread { median, .. }| match median > most {
        true => format!(" A real run reached {}, which beats these roofs.", short(median)),
        false => format!(" A real run reached {} of that.", percent(median / most)),
    });
    format!(
        "{label}: at {} {unit} per byte, {limiter} limits it to {} {rate}{cores}.{real}",
        short(*intensity),
        short(most),
    )
}

/// Of the values that a logarithmic axis can show.
fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let values = values.filter(|&value| Scale::Log10.can_show(value)).map(|value| (value, value));
    values.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1.0, 1.0))
}

fn decade_below(value: f64) -> f64 {
    10f64.powf(value.log10().floor())
}

fn decade_above(value: f64) -> f64 {
    10f64.powf(value.log10().ceil())
}

fn half_decade_above(value: f64) -> f64 {
    10f64.powf((value.log10() * 2.0).ceil() / 2.0)
}
