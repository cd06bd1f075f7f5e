//! Listings, with C highlighted.

use lessons::course::source::Files;
use protocol::course::Html;

const KEYWORDS: &str = "break case const continue default do else enum extern for goto if inline \
    restrict return sizeof static struct switch typedef union volatile while";
const TYPES: &str = "bool char double float int long short signed unsigned void";

/// The label is what follows the fence: nothing, `text`, `c`, or `c fib.c 9-17`.
pub fn render(label: &str, body: &str, files: &Files) -> Result<String, String> {
    let code = match label.split_whitespace().collect::<Vec<_>>()[..] {
        [] | ["text"] => Html::from_text(body.trim_end()).0,
        ["c"] => highlight(body.trim_end()),
        ["c", _, ..] if !body.trim().is_empty() => {
            return Err("a listing that quotes a file has no text of its own".to_owned());
        }
        ["c", name] => highlight(program(name, files)?.trim_end()),
        ["c", name, lines] => highlight(&excerpt(program(name, files)?, lines)?),
        ["figure" | "exercise"] => return Err(format!("a {label} cannot be inside anything")),
        _ => return Err(format!("a fence is marked c, text, figure or exercise, not `{label}`")),
    };
    // It may scroll, so the keyboard must be able to reach it.
    Ok(format!("<pre class=\"listing\" tabindex=\"0\"><code>{code}</code></pre>\n"))
}

fn program<'a>(name: &str, files: &'a Files) -> Result<&'a str, String> {
    let example = lessons::examples().iter().find(|example| example.file_name == name);
    let text = files.get(name).map(String::as_str).or(example.map(|example| example.source));
    text.ok_or_else(|| format!("`{name}` is no example, and is not beside the chapter"))
}

fn excerpt(text: &str, range: &str) -> Result<String, String> {
    let lines: Vec<_> = text.lines().collect();
    let chosen = range.split_once('-').and_then(|(first, last)| {
        lines.get(first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?)
    });
    let chosen = chosen.filter(|chosen| !chosen.is_empty());
    let advice = || format!("give lines as in 3-9, up to {}", lines.len());
    chosen.map(without_shared_indent).ok_or_else(advice)
}

fn without_shared_indent(lines: &[&str]) -> String {
    let indents = lines.iter().filter_map(|line| line.find(|letter| letter != ' '));
    let indent = indents.min().unwrap_or(0);
    lines.iter().map(|line| line.get(indent..).unwrap_or("")).collect::<Vec<_>>().join("\n")
}

fn highlight(code: &str) -> String {
    let (mut html, mut rest) = (String::new(), code);
    while !rest.is_empty() {
        let (class, length) = next_token(rest);
        let text = Html::from_text(&rest[..length]).0;
        match class {
            Some(class) => html += &format!("<span class=\"c-{class}\">{text}</span>"),
            None => html += &text,
        }
        rest = &rest[length..];
    }
    html
}

/// The class and the length of what the code starts with.
fn next_token(code: &str) -> (Option<&'static str>, usize) {
    let first = code.chars().next().unwrap_or(' ');
    let word_end = |from: usize, extra: char| {
        let is_part = |next: char| next.is_ascii_alphanumeric() || next == extra;
        code[from..].find(|next| !is_part(next)).map_or(code.len(), |end| from + end)
    };
    match first {
        _ if code.starts_with("//") => (Some("comment"), code.find('\n').unwrap_or(code.len())),
        _ if code.starts_with("/*") => {
            (Some("comment"), code.find("*/").map_or(code.len(), |end| end + 2))
        }
        '"' | '\'' => (Some("string"), quoted_length(code, first)),
        '#' => (Some("directive"), word_end(1, '_')),
        '0'..='9' => (Some("number"), word_end(0, '.')),
        'a'..='z' | 'A'..='Z' | '_' => {
            let length = word_end(0, '_');
            (class_of_word(&code[..length]), length)
        }
        _ => (None, first.len_utf8()),
    }
}

fn class_of_word(word: &str) -> Option<&'static str> {
    let is_among = |words: &str| words.split_whitespace().any(|other| other == word);
    match word {
        _ if word.starts_with("cilk_") => Some("cilk"),
        _ if is_among(KEYWORDS) => Some("keyword"),
        _ if is_among(TYPES) || word.ends_with("_t") => Some("type"),
        _ => None,
    }
}

fn quoted_length(code: &str, quote: char) -> usize {
    let mut letters = code.char_indices().skip(1);
    while let Some((index, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == quote || letter == '\n' {
            return index + 1;
        }
    }
    code.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_each_kind_of_token_and_escapes_the_rest() {
        let html = highlight("cilk_for (int i2 = 1.5; i2 < n;) f(\"if \\\"//\"); // if");
        let short =
            html.replace("<span class=\"c-", "[").replace("\">", " ").replace("</span>", "]");
        let expected = "[cilk cilk_for] ([type int] i2 = [number 1.5]; i2 &lt; n;) \
                        f([string &quot;if \\&quot;//&quot;]); [comment // if]";
        assert_eq!(short, expected);
    }
}
