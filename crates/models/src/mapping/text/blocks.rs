//! Cuts a text into named blocks of properties, whatever they describe.

use super::TextError;
use super::quantity::Quantity;
use crate::words::excerpt;

const LONGEST_NAME: usize = 24;

pub struct Grammar {
    pub heading: &'static str,
    pub properties: &'static [&'static str],
    pub most_blocks: usize,
}

pub struct Block<'a> {
    pub name: &'a str,
    pub line: usize,
    properties: Vec<Property<'a>>,
}

#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub key: &'static str,
    pub value: &'a str,
    pub line: usize,
}

impl Grammar {
    /// `taken` holds the names of blocks that another text has given already.
    pub fn read<'a>(&self, text: &'a str, taken: &[&str]) -> Result<Vec<Block<'a>>, TextError> {
        let mut blocks = Vec::new();
        for (index, line) in lines(text).enumerate() {
            let content = line.split('#').next().unwrap_or_default().trim();
            if !content.is_empty() {
                self.read_line(content, index + 1, &mut blocks, taken)
                    .map_err(|message| TextError { line: index + 1, message })?;
            }
        }
        Ok(blocks)
    }

    fn read_line<'a>(
        &self,
        content: &'a str,
        line: usize,
        blocks: &mut Vec<Block<'a>>,
        taken: &[&str],
    ) -> Result<(), String> {
        let is_gap = |it: char| it.is_whitespace() || it == ':' || it == '=';
        let (word, rest) = content.split_once(is_gap).unwrap_or((content, ""));
        let (value, heading) = (rest.trim_matches(is_gap), self.heading);
        if word.eq_ignore_ascii_case(heading) {
            let names: Vec<_> =
                blocks.iter().map(|it| it.name).chain(taken.iter().copied()).collect();
            self.check_name(value, &names)?;
            blocks.push(Block { name: value, line, properties: Vec::new() });
            return Ok(());
        }
        let Some(block) = blocks.last_mut() else {
            return Err(format!("begin with `{heading}` and a name"));
        };
        let Some(&key) = self.properties.iter().find(|key| word.eq_ignore_ascii_case(key)) else {
            let known = self.properties.join(", ");
            return Err(format!("a {heading} has no `{}`, only {known}", excerpt(word)));
        };
        if let Some(earlier) = block.get(key) {
            return Err(format!("`{key}` was already given on line {}", earlier.line));
        }
        block.properties.push(Property { key, value, line });
        Ok(())
    }

    fn check_name(&self, name: &str, earlier: &[&str]) -> Result<(), String> {
        let Grammar { heading, most_blocks, .. } = self;
        if name.is_empty() {
            Err(format!("this {heading} needs a name"))
        } else if name.chars().count() > LONGEST_NAME {
            Err(format!("a name has at most {LONGEST_NAME} characters"))
        } else if earlier.contains(&name) {
            Err(format!("there is already a {heading} called `{name}`"))
        } else if earlier.len() >= *most_blocks {
            Err(format!("there can be at most {most_blocks} {heading}s in all"))
        } else {
            Ok(())
        }
    }
}

impl<'a> Block<'a> {
    pub fn get(&self, key: &str) -> Option<Property<'a>> {
        self.properties.iter().copied().find(|property| property.key == key)
    }

    pub fn optional(&self, key: &str, quantity: &Quantity) -> Result<Option<f64>, TextError> {
        self.get(key).map(|property| property.read(quantity)).transpose()
    }

    pub fn required(&self, key: &str, quantity: &Quantity) -> Result<f64, TextError> {
        self.optional(key, quantity)?.ok_or_else(|| TextError {
            line: self.line,
            message: format!("`{}` needs a line such as `{key} {}`", self.name, quantity.example),
        })
    }
}

impl Property<'_> {
    pub fn read(&self, quantity: &Quantity) -> Result<f64, TextError> {
        quantity.read(self.value).map_err(|reason| self.error(format!("`{}` {reason}", self.key)))
    }

    pub fn error(&self, message: String) -> TextError {
        TextError { line: self.line, message }
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'))
}
