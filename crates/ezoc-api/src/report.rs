//! Lays an answer out for a terminal.

use std::path::Path;

const WIDTH: usize = 100;

#[derive(Debug, Default)]
pub(crate) struct Report(String);

impl Report {
    /// A paragraph after `lead`, wrapped and indented to line up with its own first word.
    pub fn item(&mut self, lead: &str, text: &str) -> &mut Self {
        if lead.len() + text.len() <= WIDTH && !text.contains('\n') {
            return self.raw(&format!("{lead}{text}"));
        }
        let indent = " ".repeat(lead.chars().count());
        let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&indent).break_words(false);
        self.raw(&textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)))
    }

    pub fn line(&mut self, text: &str) -> &mut Self {
        self.item("", text)
    }

    pub fn items<'a>(&mut self, lead: &str, texts: impl IntoIterator<Item = &'a String>) -> &mut Self {
        for text in texts {
            self.item(lead, text);
        }
        self
    }

    pub fn lines<'a>(&mut self, texts: impl IntoIterator<Item = &'a String>) -> &mut Self {
        self.items("", texts)
    }

    /// A command to copy, which is never wrapped.
    pub fn command(&mut self, text: &str) -> &mut Self {
        self.raw(&format!("  {text}"))
    }

    /// Lines that are laid out already.
    pub fn raw(&mut self, text: &str) -> &mut Self {
        for line in text.lines() {
            self.0.extend([line.trim_end(), "\n"]);
        }
        self
    }

    /// One blank line, unless there is one already.
    pub fn gap(&mut self) -> &mut Self {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
        self
    }

    pub fn text(&self) -> String {
        self.0.trim_end().to_owned()
    }

    /// Rows in columns, of which the last wraps.
    pub fn table(&mut self, indent: &str, rows: &[Vec<String>]) -> &mut Self {
        let mut widths = Vec::new();
        for row in rows {
            widths.resize(widths.len().max(row.len()), 0);
            for (cell, width) in row.iter().zip(&mut widths).take(row.len().saturating_sub(1)) {
                *width = cell.chars().count().max(*width);
            }
        }
        for (last, cells) in rows.iter().filter_map(|row| row.split_last()) {
            let lead: String = cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  ")).collect();
            if lead.chars().count() > WIDTH * 2 / 3 || last.is_empty() {
                self.raw(&format!("{indent}{lead}{last}"));
            } else {
                self.item(&format!("{indent}{lead}"), last);
            }
        }
        self
    }
}

/// A path as it is typed in a command.
pub(crate) fn typed(path: &Path) -> String {
    let text = path.display().to_string();
    if text.contains(' ') { format!("\"{text}\"") } else { text }
}
