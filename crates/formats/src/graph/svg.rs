//! A laid-out graph as a picture that needs nothing beside it.

use std::fmt::Write;

use models::layout::{FONT_SIZE, Group, Node, Scene};

/// Colours in CSS's notation.
pub struct Paints {
    pub font_family: String,
    pub background: String,
    pub text: String,
    pub line: String,
    pub critical: String,
    pub group: String,
    /// The fill of each of the scene's nodes that has a colour, such as that of its worker.
    pub fills: Vec<Option<String>>,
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
        let _ = writeln!(
            svg,
            "<marker id=\"{id}\" markerUnits=\"userSpaceOnUse\" markerWidth=\"6\" \
             markerHeight=\"6\" refX=\"5\" refY=\"3\" orient=\"auto\">\
             <path d=\"M0 0 6 3 0 6z\" fill=\"{colour}\"/></marker>\n\
             <g fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\">"
        );
        for edge in scene.edges.iter().filter(|edge| edge.critical == is_critical) {
            let _ = writeln!(svg, "<path d=\"{}\" marker-end=\"url(#{id})\"/>", edge.path());
        }
        svg += "</g>\n";
    }
    for (index, node) in scene.nodes.iter().enumerate() {
        let fill = paints.fills.get(index).and_then(Option::as_ref).unwrap_or(background);
        write_node(&mut svg, node, fill, if node.critical { critical } else { line });
    }
    svg + "</svg>\n"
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

fn write_node(svg: &mut String, node: &Node, fill: &str, outline: &str) {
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
        escaped(&node.label),
    );
}

/// XML has no way to write control characters, so they become spaces.
fn escaped(text: &str) -> String {
    let is_forbidden = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace(is_forbidden, " ")
}
