//! A chapter's text as plain HTML, which the page shows until its own code has arrived.

use protocol::course::{Block, Html};

use crate::Rendered;

pub fn preview(Rendered { chapter, part, .. }: &Rendered) -> String {
    let summary = &chapter.summary;
    let [part, title, standfirst] =
        [part, &summary.title, &summary.summary].map(|text| Html::from_text(text).0);
    let body: String = chapter.blocks.iter().map(block).collect();
    format!(
        "<div class=\"learn chapter\"><header class=\"page-heading\">\
         <p class=\"eyebrow\">Chapter {} · {part}</p><h1>{title}</h1>\
         <p class=\"standfirst\">{standfirst}</p>\
         <p class=\"chapter-facts\">{} minutes</p></header>\
         <article class=\"chapter-body\">{body}</article></div>",
        summary.number, summary.minutes,
    )
}

fn block(block: &Block) -> String {
    let (kind, title) = match block {
        Block::Prose(html) => return format!("<div class=\"prose\">{}</div>", html.0),
        Block::Figure(figure) => ("figure", &figure.title),
        Block::Exercise(exercise) => ("exercise", &exercise.title),
    };
    let title = Html::from_text(title).0;
    format!("<p class=\"notice\"><span class=\"spinner\"></span>Loading the {kind} “{title}”</p>")
}
