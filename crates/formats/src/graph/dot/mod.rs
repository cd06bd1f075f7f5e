//! Graphviz DOT. Only tasks, their labels and costs, and edges are kept.

mod tokens;

use std::ops::Range;

use models::StrandId;

use super::costs::Stated;
use super::draft::Draft;
use super::{DEEPEST_NESTING, Outcome, Problem};
use tokens::{OWN_ID, Tokens, Word};

/// A label that a list of tasks shares is searched for each of them, unless it is longer than this.
const LONGEST_TEMPLATE: usize = 1000;
const UNDIRECTED: &str = "edges need a direction: write “digraph” for “graph”, and “->” for “--”";

/// Answers the text that follows the graph.
pub fn read<'text>(text: &'text str, draft: &mut Draft<'text>) -> Outcome<'text, &'text str> {
    let mut reader = Reader {
        tokens: Tokens::new(text),
        draft,
        mentions: Vec::new(),
        scopes: Vec::new(),
        default_cost: None,
        sources: None,
    };
    reader.heading()?;
    while !reader.scopes.is_empty() {
        if let Some(operand) = reader.operand()? {
            reader.after(operand)?;
        }
    }
    let rest = reader.tokens.rest.trim_start_matches(';').trim_start();
    if rest.starts_with('}') || rest.contains("->") && !super::detect::is_dot(rest) {
        return Err(Problem::at(rest, "the text goes on after the “}” that ends the graph"));
    }
    Ok(rest)
}

struct Reader<'text, 'draft> {
    tokens: Tokens<'text>,
    draft: &'draft mut Draft<'text>,
    /// Every mention of a task within the outermost statement, so a subgraph is a range of these.
    mentions: Vec<StrandId>,
    /// The braces that are open, innermost last.
    scopes: Vec<Scope<'text>>,
    /// From `node [cost=…]`, for the tasks that are yet to be mentioned.
    default_cost: Option<Stated<'text>>,
    /// What stands before the `->` that was just read.
    sources: Option<Range<usize>>,
}

/// What is taken up again at the closing brace.
struct Scope<'text> {
    opening: &'text str,
    first_mention: usize,
    default_cost: Option<Stated<'text>>,
    sources: Option<Range<usize>>,
}

struct Operand {
    mentions: Range<usize>,
    is_subgraph: bool,
}

#[derive(Default)]
struct Attributes<'text> {
    label: Option<Word<'text>>,
    cost: Option<Stated<'text>>,
}

impl<'text> Reader<'text, '_> {
    /// heading = "strict"? "digraph" word? "{"
    fn heading(&mut self) -> Outcome<'text> {
        let mut kind = self.tokens.word("“digraph”")?;
        if kind.is("strict") {
            kind = self.tokens.word("“digraph”")?;
        }
        if kind.is("graph") {
            return Err(Problem::at(kind.written, UNDIRECTED));
        }
        if !kind.is("digraph") {
            return Err(Problem::expected("“digraph”", kind.written));
        }
        self.open_scope()
    }

    /// operand = tasks | "subgraph"? word? "{" statement* "}"
    ///
    /// `None` for a statement that has no tasks, and for a subgraph until its closing brace.
    fn operand(&mut self) -> Outcome<'text, Option<Operand>> {
        let begins_statement = self.sources.is_none();
        if begins_statement && self.scopes.len() == 1 {
            self.mentions.clear();
        }
        if let Some(scope) = self.scopes.last().filter(|_| self.tokens.rest.is_empty()) {
            return Err(Problem::at(scope.opening, "a “{” is never closed"));
        }
        if self.tokens.rest.starts_with('{') {
            return self.open_scope().map(|()| None);
        }
        if begins_statement && self.tokens.take("}") {
            return Ok(self.close_scope());
        }
        if begins_statement && (self.tokens.take(";") || self.tokens.take(",")) {
            return Ok(None);
        }

        let word = self.tokens.word("a task’s name")?;
        let has_attributes = begins_statement && self.tokens.rest.starts_with('[');
        if word.is("subgraph") {
            self.open_scope()?;
        } else if has_attributes && word.is("node") {
            if let Some(cost) = self.attributes()?.cost {
                cost.offer_to(&mut self.default_cost);
            }
        } else if has_attributes && (word.is("edge") || word.is("graph")) {
            self.attributes()?;
        } else if begins_statement && self.tokens.take("=") {
            self.tokens.word("a value")?;
        } else {
            return self.tasks(word).map(Some);
        }
        Ok(None)
    }

    /// statement = operand ("->" operand)* attributes
    fn after(&mut self, Operand { mentions, is_subgraph }: Operand) -> Outcome<'text> {
        let sources = self.sources.take();
        let describes_tasks = sources.is_none() && !is_subgraph;
        if let Some(sources) = sources {
            let (sources, targets) = (&self.mentions[sources], &self.mentions[mentions.clone()]);
            self.draft.connect(sources, targets, self.tokens.rest)?;
        }
        if self.tokens.rest.starts_with("--") {
            return Err(Problem::at(self.tokens.rest, UNDIRECTED));
        }
        if self.tokens.take("->") {
            self.sources = Some(mentions);
            return Ok(());
        }
        let attributes = self.attributes()?;
        if describes_tasks {
            self.describe(mentions, &attributes);
        }
        Ok(())
    }

    /// tasks = word port* ("," word port*)*
    fn tasks(&mut self, mut word: Word<'text>) -> Outcome<'text, Operand> {
        let first = self.mentions.len();
        loop {
            let known = self.draft.tasks.len();
            let shown = word.as_label().filter(|label| *label != word.text).map(String::from);
            let number = self.draft.mention(word.text, word.written)?;
            if number as usize == known {
                let task = self.draft.task(number);
                task.cost = self.default_cost;
                task.set_label(&shown.unwrap_or_default().replace(OWN_ID, "N"), word.written);
            }
            self.mentions.push(number);
            while self.tokens.take(":") {
                self.tokens.word("a port")?;
            }
            if !self.tokens.take(",") || self.tokens.rest.starts_with('}') {
                return Ok(Operand { mentions: first..self.mentions.len(), is_subgraph: false });
            }
            word = self.tokens.word("a task’s name")?;
        }
    }

    /// attributes = ("[" (word "=" word ("," | ";")?)* "]")*
    fn attributes(&mut self) -> Outcome<'text, Attributes<'text>> {
        let mut attributes = Attributes::default();
        while self.tokens.take("[") {
            while !self.tokens.take("]") {
                let name = self.tokens.word("an attribute or “]”")?;
                // Graphviz takes a name alone as true.
                if self.tokens.take("=") {
                    let value = self.tokens.word("a value")?;
                    if let Some(cost) = Stated::in_attribute(&name.text, value.written) {
                        cost.offer_to(&mut attributes.cost);
                    } else if name.text.eq_ignore_ascii_case("label") {
                        attributes.label = Some(value);
                    }
                } else if name.text.starts_with(|first: char| first.is_ascii_digit()) {
                    let message = "a value has a comma or a space in it, and no quotes round it";
                    return Err(Problem::at(name.written, message));
                }
                let _ = self.tokens.take(",") || self.tokens.take(";");
            }
        }
        Ok(attributes)
    }

    fn describe(&mut self, mentions: Range<usize>, attributes: &Attributes<'text>) {
        let label = attributes.label.as_ref().and_then(|word| Some((word.as_label()?, word)));
        let label = label.as_ref().map(|(text, word)| (text.trim(), word.written));
        for &task in &self.mentions[mentions] {
            let task = self.draft.task(task);
            match label {
                Some((text, place)) if text.len() <= LONGEST_TEMPLATE && text.contains(OWN_ID) => {
                    let text = text.replacen(OWN_ID, &task.id, 1).replace(OWN_ID, "");
                    task.set_label(&text, place);
                }
                Some((text, place)) => task.set_label(text, place),
                None => {}
            }
            if let Some(cost) = attributes.cost {
                cost.offer_to(&mut task.cost);
            }
        }
    }

    fn open_scope(&mut self) -> Outcome<'text> {
        if !self.tokens.rest.starts_with('{') {
            self.tokens.word("“{”")?;
        }
        let opening = self.tokens.rest;
        self.tokens.require("{")?;
        if self.scopes.len() > DEEPEST_NESTING {
            return Err(Problem::too_deep(opening));
        }
        let (first_mention, sources) = (self.mentions.len(), self.sources.take());
        self.scopes.push(Scope {
            opening,
            first_mention,
            default_cost: self.default_cost,
            sources,
        });
        Ok(())
    }

    /// `None` at the end of the graph.
    fn close_scope(&mut self) -> Option<Operand> {
        let scope = self.scopes.pop().filter(|_| !self.scopes.is_empty())?;
        (self.default_cost, self.sources) = (scope.default_cost, scope.sources);
        Some(Operand { mentions: scope.first_mention..self.mentions.len(), is_subgraph: true })
    }
}
