//! Mermaid's flowcharts. A link to or from a subgraph stands for one to or from each of its tasks.

mod cursor;

use std::ops::Range;

use models::StrandId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::costs::Stated;
use super::draft::Draft;
use super::{DEEPEST_NESTING, Outcome, Problem, markup};
use cursor::{Cursor, Link, unquoted};

const DIRECTIONS: [&str; 10] = ["TB", "TD", "BT", "LR", "RL", "BR", "<", ">", "^", "v"];

pub fn read<'text>(text: &'text str, draft: &mut Draft<'text>) -> Outcome<'text> {
    let mut reader = Reader {
        cursor: Cursor { rest: text },
        draft,
        subgraphs: subgraph_ids(text).map(|id| (id, 0..0)).collect(),
        link_ids: FxHashSet::default(),
        mentions: Vec::new(),
        open: Vec::new(),
        postponed: Vec::new(),
    };
    reader.heading();
    while reader.find_statement() {
        reader.statement()?;
    }
    reader.finish()
}

struct Reader<'text, 'draft> {
    cursor: Cursor<'text>,
    draft: &'draft mut Draft<'text>,
    /// Each is a range of `mentions`, once it has ended. A link may name it before then.
    subgraphs: FxHashMap<&'text str, Range<usize>>,
    link_ids: FxHashSet<&'text str>,
    /// Of tasks within subgraphs.
    mentions: Vec<StrandId>,
    /// The subgraphs that have not ended, each with its first mention.
    open: Vec<(&'text str, usize)>,
    /// Links that name a subgraph.
    postponed: Vec<(Group<'text>, Group<'text>, &'text str)>,
}

/// What stands on one side of a link: `a & b`.
#[derive(Clone, Default)]
struct Group<'text> {
    tasks: Vec<StrandId>,
    subgraphs: Vec<&'text str>,
}

impl<'text> Reader<'text, '_> {
    fn heading(&mut self) {
        self.cursor.id();
        let rest = self.cursor.rest;
        self.cursor.skip_spaces();
        let word = self.cursor.rest.split(|it: char| it.is_whitespace() || it == ';').next();
        let is_direction = |word: &&str| DIRECTIONS.iter().any(|it| it.eq_ignore_ascii_case(word));
        self.cursor.rest =
            word.filter(is_direction).map_or(rest, |it| &self.cursor.rest[it.len()..]);
    }

    fn find_statement(&mut self) -> bool {
        loop {
            let rest = self.cursor.rest;
            self.cursor.rest = rest.trim_start_matches(|it: char| it.is_whitespace() || it == ';');
            if !self.cursor.take("%%") {
                return !self.cursor.rest.is_empty();
            }
            self.cursor.skip_line();
        }
    }

    fn statement(&mut self) -> Outcome<'text> {
        let start = self.cursor.rest;
        let word = self.cursor.id();
        let is_alone = self.cursor.is_at_end_of_statement();
        // Otherwise it is a task that has a keyword for its id.
        let has_argument = !is_alone && !self.cursor.rest.starts_with(['-', '=', '&', '[', '(']);
        match word {
            "subgraph" => self.open_subgraph(start)?,
            "end" if is_alone && !self.open.is_empty() => self.close_subgraph(),
            "direction" | "class" | "classDef" | "style" | "linkStyle" | "click"
                if has_argument =>
            {
                self.cursor.skip_statement()?;
            }
            "accDescr" if self.cursor.rest.starts_with('{') => _ = self.cursor.bracketed()?,
            "accTitle" | "accDescr" if has_argument => self.cursor.skip_line(),
            _ if self.link_ids.contains(word) => self.cursor.skip_line(),
            _ => {
                self.cursor.rest = start;
                self.chain()?;
            }
        }
        Ok(())
    }

    /// chain = group ((id "@")? link group)*
    fn chain(&mut self) -> Outcome<'text> {
        let mut left = self.group()?;
        while self.cursor.find_link() {
            let place = self.cursor.rest;
            let id = self.cursor.id();
            if self.cursor.take("@") {
                self.link_ids.insert(id);
            } else {
                self.cursor.rest = place;
            }
            let link = self.cursor.link()?;
            self.cursor.rest = self.cursor.rest.trim_start();
            let right = self.group()?;
            if matches!(link, Link::Forwards | Link::BothWays) {
                self.connect(&left, &right, place)?;
            }
            if matches!(link, Link::Backwards | Link::BothWays) {
                self.connect(&right, &left, place)?;
            }
            left = right;
        }
        Ok(())
    }

    /// group = node ("&" node)*, where node = id shape? (":::" id)? ("@{" properties "}")?
    fn group(&mut self) -> Outcome<'text, Group<'text>> {
        let mut group = Group::default();
        loop {
            let id = self.cursor.id();
            if id.is_empty() {
                return Err(Problem::expected("a task’s name", self.cursor.rest));
            }
            let label = self.cursor.shape()?;
            if self.cursor.take(":::") {
                self.cursor.id();
            }
            let has_properties = self.cursor.rest.starts_with("@{") && self.cursor.take("@");
            let properties = if has_properties { self.cursor.bracketed()? } else { "" };
            if self.subgraphs.contains_key(id) {
                group.subgraphs.push(id);
            } else {
                group.tasks.push(self.task(id, label, properties)?);
            }
            if !self.cursor.take("&") {
                return Ok(group);
            }
        }
    }

    fn task(
        &mut self,
        id: &'text str,
        mut label: Option<&'text str>,
        properties: &'text str,
    ) -> Outcome<'text, StrandId> {
        let number = self.draft.mention(id.into(), id)?;
        let task = self.draft.task(number);
        let mut is_quoted = false;
        let properties = properties.split(|letter| {
            is_quoted ^= letter == '"';
            !is_quoted && matches!(letter, ',' | '\n' | '\r')
        });
        for (name, value) in properties.filter_map(|property| property.split_once(':')) {
            match Stated::in_attribute(name.trim(), unquoted(value)) {
                Some(cost) => cost.offer_to(&mut task.cost),
                None if name.trim() == "label" => label = Some(unquoted(value)),
                None => {}
            }
        }
        if let Some(label) = label {
            task.set_label(&markup::plain_text(&label.replace("\\n", " ")), label);
        }
        self.mentions.extend((!self.open.is_empty()).then_some(number));
        Ok(number)
    }

    fn connect(
        &mut self,
        sources: &Group<'text>,
        targets: &Group<'text>,
        place: &'text str,
    ) -> Outcome<'text> {
        if sources.subgraphs.is_empty() && targets.subgraphs.is_empty() {
            return self.draft.connect(&sources.tasks, &targets.tasks, place);
        }
        self.postponed.push((sources.clone(), targets.clone(), place));
        self.draft.spend(1, place)
    }

    fn open_subgraph(&mut self, place: &'text str) -> Outcome<'text> {
        if self.open.len() == DEEPEST_NESTING {
            return Err(Problem::too_deep(place));
        }
        self.open.push((self.cursor.id(), self.mentions.len()));
        self.cursor.shape()?;
        self.cursor.skip_statement()
    }

    fn close_subgraph(&mut self) {
        if let Some((id, first)) = self.open.pop()
            && let Some(mentions) = self.subgraphs.get_mut(id)
        {
            *mentions = first..self.mentions.len();
        }
    }

    fn finish(mut self) -> Outcome<'text> {
        if let Some((id, _)) = self.open.last() {
            return Err(Problem::at(id, "a subgraph has no “end”"));
        }
        for (sources, targets, place) in std::mem::take(&mut self.postponed) {
            let mut sources_within = self.tasks_of(&sources, place)?;
            let mut targets_within = self.tasks_of(&targets, place)?;
            // A task that is linked to the subgraph round it does not wait for itself.
            let named: FxHashSet<_> = sources.tasks.iter().chain(&targets.tasks).collect();
            for (within, group) in
                [(&mut sources_within, &sources), (&mut targets_within, &targets)]
            {
                within.retain(|task| !named.contains(task));
                within.extend(&group.tasks);
            }
            self.draft.connect(&sources_within, &targets_within, place)?;
        }
        Ok(())
    }

    /// Those within the group's subgraphs.
    fn tasks_of(&mut self, group: &Group, place: &'text str) -> Outcome<'text, Vec<StrandId>> {
        let mut tasks = Vec::new();
        for id in &group.subgraphs {
            let mentions = &self.mentions[self.subgraphs[id].clone()];
            self.draft.spend(mentions.len(), place)?;
            tasks.extend(mentions);
        }
        Ok(tasks)
    }
}

/// A heading of several words, as in `subgraph Load data`, is a title and no id.
fn subgraph_ids(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r', ';']).filter_map(|statement| {
        let rest = statement.trim_start().strip_prefix("subgraph")?;
        let mut cursor = Cursor { rest: rest.strip_prefix(char::is_whitespace)? };
        let id = cursor.id();
        (cursor.is_at_end_of_statement() || cursor.rest.starts_with('[')).then_some(id)
    })
}
