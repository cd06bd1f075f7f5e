//! A chapter as plain text, for its author to read in a terminal.

use models::graph::Graph;
use protocol::course::{
    Assessment, Attempt, Block, Chapter, CheckRequest, Exercise, Figure, FigureKind, Html, Input,
    PoseRequest, Problem,
};
use protocol::{PictureRequest, Reply, Request, Subject, View};

use crate::Driver;
use crate::wrong_attempts::wrong_attempts;

/// Shows this many variants of each seeded exercise. With an id, shows only that block.
pub fn of_chapter(
    chapter: &Chapter,
    variants: u64,
    only: Option<&str>,
    driver: &mut Driver,
) -> String {
    let is_wanted = |id: &str| only.is_none_or(|only| only == id);
    let mut parts = Vec::new();
    for block in &chapter.blocks {
        match block {
            Block::Prose(prose) if only.is_none() => parts.push(plain(prose)),
            Block::Figure(figure) if is_wanted(&figure.id) => {
                parts.push(describe_figure("Figure", figure, driver));
            }
            Block::Exercise(exercise) if is_wanted(&exercise.id) => {
                let seeds = 0..if exercise.is_seeded { variants } else { 1 };
                parts.extend(seeds.filter_map(|seed| describe_variant(exercise, seed, driver)));
            }
            _ => {}
        }
    }
    parts.join("\n\n")
}

pub(crate) fn describe_assessment(assessment: &Assessment) -> String {
    let unmet = assessment.conditions.iter().filter(|condition| !condition.is_met);
    let unmet: String = unmet.map(|it| format!(" Not met: {}.", plain(&it.text))).collect();
    format!("{:?}. {}{unmet}", assessment.mark, plain(&assessment.reply))
}

pub(crate) fn describe_attempt(attempt: &Attempt, problem: &Problem) -> String {
    match (attempt, &problem.input) {
        (Attempt::Number(typed), Input::Number { unit }) if unit != "%" => {
            format!("{typed} {unit}")
        }
        (Attempt::Number(typed), _) => typed.clone(),
        (&Attempt::Choice(index), Input::Choice { options }) => plain(&options[index as usize]),
        (Attempt::Path(path), Input::Path(board)) => {
            path.iter().map(|&strand| board.graph.name(strand)).collect::<Vec<_>>().join(", ")
        }
        (Attempt::Schedule(moves), _) => format!("{} moves", moves.len()),
        (Attempt::Deques(deques), Input::Deques { entries, .. }) => {
            let labels = |deque: &Vec<u32>| deque.iter().map(|&it| &entries[it as usize]).collect();
            format!("{:?}", deques.iter().map(labels).collect::<Vec<Vec<_>>>())
        }
        _ if *attempt == problem.answer => "the worked answer".to_owned(),
        (Attempt::Edit(text), _) if !text.contains("wsp_getworkspan()") => {
            "the reference without its marks".to_owned()
        }
        _ => "changing nothing".to_owned(),
    }
}

/// `None` if it cannot be posed, which verifying it reports.
fn describe_variant(exercise: &Exercise, seed: u64, driver: &mut Driver) -> Option<String> {
    let asked = PoseRequest { definition: exercise.definition.clone(), seed };
    let Reply::Pose(problem) = driver.answer(Request::Pose(asked.clone()), &mut ()) else {
        return None;
    };
    let Exercise { id, title, kind, .. } = exercise;
    let mut lines =
        vec![format!("=== {title} ({id}, {kind:?}, seed {seed})"), plain(&problem.prompt)];
    lines.extend(problem.figure.iter().map(|figure| describe_figure("With", figure, driver)));
    lines.extend(describe_input(&problem.input));
    let mut wrong = wrong_attempts(&problem);
    wrong.retain(|attempt| !matches!(attempt, Attempt::Number(_) | Attempt::Schedule(_)));
    for attempt in [problem.answer.clone()].into_iter().chain(wrong) {
        let text = describe_attempt(&attempt, &problem);
        let request = Request::Check(CheckRequest { asked: asked.clone(), attempt });
        if let Reply::Check(assessment) = driver.answer(request, &mut ()) {
            lines.push(format!("> {text}: {}", describe_assessment(&assessment)));
        }
    }
    lines.push(format!("Hint: {}\nSolution: {}", plain(&problem.hint), plain(&problem.solution)));
    lines.extend(problem.reveal.iter().map(|figure| describe_figure("Then", figure, driver)));
    Some(lines.join("\n"))
}

fn describe_input(input: &Input) -> Option<String> {
    Some(match input {
        Input::Number { .. } | Input::Choice { .. } => return None,
        Input::Path(board) | Input::Schedule { board, .. } => describe_graph(&board.graph),
        Input::Deques { before, event, .. } => {
            let deques = before.workers.iter().filter_map(|worker| worker.deque.as_ref());
            let labels = deques.map(|deque| deque.head.iter().map(|it| &it.label).collect());
            format!("Deques: {:?}. {event}", labels.collect::<Vec<Vec<_>>>())
        }
        Input::Tune { goals } | Input::Edit { goals, .. } => {
            format!("Goals: {}", goals.iter().map(plain).collect::<Vec<_>>().join("; "))
        }
    })
}

fn describe_graph(graph: &Graph) -> String {
    if graph.fork_join().is_some() {
        return format!("A program's graph of {} strands", graph.strand_count());
    }
    let task = |task| {
        let after: Vec<_> = graph.successors(task).iter().map(|&it| graph.name(it)).collect();
        let arrow = if after.is_empty() { "" } else { " -> " };
        format!("{}:{}{arrow}{}", graph.name(task), graph.cost(task), after.join(" "))
    };
    graph.strands().map(task).collect::<Vec<_>>().join("; ")
}

fn describe_figure(heading: &str, figure: &Figure, driver: &mut Driver) -> String {
    let mut text = format!("[{heading}: {}] {}", figure.id, plain(&figure.caption));
    let panes = match &figure.kind {
        FigureKind::Run(run) => &run.panes,
        FigureKind::Law(law) => return format!("{text}\n  {law:?}"),
        FigureKind::Topic(figure) => return format!("{text}\n  {:?}", figure.state.settings),
    };
    for pane in panes {
        let request = PictureRequest { setup: pane.setup.clone(), view: View::default() };
        if let Reply::Picture(picture) = driver.answer(Request::Picture(request), &mut ())
            && let (Some(totals), Some(drawing)) = (picture.totals, picture.drawing)
        {
            let unit =
                if matches!(pane.setup.subject, Subject::Graph(_)) { "tasks" } else { "strands" };
            text += &format!(
                "\n  {} {} {unit}, work {}, span {}, P {}, T_P {}, speedup {:.2}, {} steals, {} steps",
                pane.label,
                totals.strands,
                totals.work,
                totals.span,
                drawing.workers,
                drawing.summary.makespan,
                drawing.speedup,
                drawing.summary.steals,
                drawing.summary.last_position,
            );
        }
    }
    text
}

/// Drops the tags. A fraction comes out as `frac[a b ]`.
fn plain(markup: &Html) -> String {
    let mut text = String::new();
    let mut open_fractions = 0;
    for piece in markup.0.split('<') {
        let (tag, after) = piece.split_once('>').unwrap_or(("", piece));
        match tag {
            "mfrac" => {
                text += "frac[";
                open_fractions += 1;
            }
            "/mfrac" => {
                text += "]";
                open_fractions -= 1;
            }
            "/td" | "/th" => text += " | ",
            "/mn" | "/mi" if open_fractions > 0 => text += " ",
            _ => {}
        }
        text += after;
    }
    let text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"");
    text.replace("&amp;", "&").trim().to_owned()
}
