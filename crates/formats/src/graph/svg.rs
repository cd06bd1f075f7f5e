//! A laid-out graph as a picture that needs nothing beside it.

use std::fmt::Write;

use models::layout::{FONT_SIZE, Group, Node, Scene};
use protocol::course::Html;

/// Colours in CSS's notation.
pub struct Paints {
    pub font_family: String,
    pub background: String,
    pub text: String,
    pub line: String,
    pub critical: String,
    pub group: String,
    /// For each of the scene's nodes that has begun to run, its worker's number and fill.
    pub workers: Vec<Option<(usize, String)>>,
    pub steals: Vec<StealArrow>,
}

pub struct StealArrow {
    /// The start, control point and end of a quadratic curve, in the scene's units.
    pub curve: [(f64, f64); 3],
    pub colour: String,
}

const MARGIN: f32 = 8.0;
/// Labels are small at a scene's natural size.
const ENLARGEMENT: f32 = 1.5;

pub fn to_svg(scene: &Scene, paints: &Paints) -> String {
    let Paints { background, text, line, critical, .. } = paints;
    let (width, height) = (scene.width + 2.0 * MARGIN, scene.height + 2.0 * MARGIN);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" \
         viewBox=\"-{MARGIN} -{MARGIN} {width:.1} {height:.1}\" font-family=\"{}\" \
         font-size=\"{FONT_SIZE}\" fill=\"{text}\">\n<title>Task graph</title>\n\
         <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width:.1}\" height=\"{height:.1}\" \
         fill=\"{background}\"/>\n",
        width * ENLARGEMENT,
        height * ENLARGEMENT,
        escaped(&paints.font_family),
    );
    scene.groups.iter().for_each(|group| write_group(&mut svg, group, paints));
    for (is_critical, id, colour, width) in
        [(false, "plain", line, 1.0), (true, "critical", critical, 1.8)]
    {
        write_arrowhead(&mut svg, id, colour);
        let _ = writeln!(svg, "<g fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\">");
        for edge in scene.edges.iter().filter(|edge| edge.critical == is_critical) {
            let _ = writeln!(svg, "<path d=\"{}\" marker-end=\"url(#{id})\"/>", edge.path());
        }
        svg += "</g>\n";
    }
    for (index, node) in scene.nodes.iter().enumerate() {
        let (label, fill) = match paints.workers.get(index).and_then(Option::as_ref) {
            Some((worker, fill)) if node.label.is_empty() => (worker.to_string(), fill),
            Some((_, fill)) => (node.label.clone(), fill),
            None => (node.label.clone(), background),
        };
        write_node(&mut svg, node, &label, fill, if node.critical { critical } else { line });
    }
    for (index, arrow) in paints.steals.iter().enumerate() {
        write_steal(&mut svg, &format!("steal-{index}"), arrow);
    }
    svg + "</svg>\n"
}

fn write_arrowhead(svg: &mut String, id: &str, colour: &str) {
    let _ = writeln!(
        svg,
        "<marker id=\"{id}\" markerUnits=\"userSpaceOnUse\" markerWidth=\"6\" \
         markerHeight=\"6\" refX=\"5\" refY=\"3\" orient=\"auto\">\
         <path d=\"M0 0 6 3 0 6z\" fill=\"{colour}\"/></marker>"
    );
}

fn write_steal(svg: &mut String, id: &str, StealArrow { curve, colour }: &StealArrow) {
    let [from, control, to] = curve.map(|(x, y)| format!("{x:.1} {y:.1}"));
    write_arrowhead(svg, id, colour);
    let _ = writeln!(
        svg,
        "<path d=\"M{from} Q{control} {to}\" fill=\"none\" stroke=\"{colour}\" \
         stroke-width=\"1.5\" stroke-dasharray=\"4 2\" marker-end=\"url(#{id})\"/>"
    );
}

fn write_group(svg: &mut String, group: &Group, paints: &Paints) {
    let Group { corner, width, height, label_at, .. } = group;
    let _ = writeln!(
        svg,
        "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"8\" \
         fill=\"none\" stroke=\"{}\"/><text x=\"{:.1}\" y=\"{:.1}\">{}</text>",
        corner.x,
        corner.y,
        paints.group,
        label_at.x,
        label_at.y,
        escaped(&group.label),
    );
}

fn write_node(svg: &mut String, node: &Node, label: &str, fill: &str, outline: &str) {
    let Node { centre, width, height, .. } = node;
    let _ = writeln!(
        svg,
        "<g><title>{}</title><rect x=\"{:.1}\" y=\"{:.1}\" width=\"{width:.1}\" \
         height=\"{height:.1}\" rx=\"{:.1}\" fill=\"{fill}\" stroke=\"{outline}\"/>\
         <text x=\"{:.1}\" y=\"{:.1}\" text-anchor=\"middle\">{}</text></g>",
        escaped(&node.description),
        centre.x - width / 2.0,
        centre.y - height / 2.0,
        height / 2.0,
        centre.x,
        centre.y + FONT_SIZE * 0.35,
        escaped(label),
    );
}

/// XML has no way to write control characters, so they become spaces.
fn escaped(text: &str) -> String {
    let is_forbidden = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    Html::from_text(text).0.replace(is_forbidden, " ")
}
