//! Markdown tables, printed and written into a document.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// A table whose first column is text and whose others are figures.
pub fn table(header: &[impl AsRef<str>], rows: &[Vec<String>]) -> String {
    let header: Vec<String> = header.iter().map(|title| title.as_ref().into()).collect();
    let width = |column: usize| {
        let cells = rows
            .iter()
            .chain([&header])
            .map(|row| row[column].chars().count());
        cells.fold(3, usize::max)
    };
    let widths: Vec<_> = (0..header.len()).map(width).collect();
    let rule = widths
        .iter()
        .enumerate()
        .map(|(column, width)| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" });
    let line = |row: &Vec<String>| {
        let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column {
            0 => format!("| {text:width$} |"),
            _ => format!(" {text:>width$} |"),
        };
        row.iter()
            .zip(&widths)
            .enumerate()
            .map(cell)
            .collect::<String>()
            + "\n"
    };
    [&header, &rule.collect()]
        .into_iter()
        .chain(rows)
        .map(line)
        .collect()
}

pub struct Report {
    document: Option<PathBuf>,
}

impl Report {
    pub fn new(document: Option<PathBuf>) -> Self {
        Self { document }
    }

    /// Prints a section, and puts it between `<!-- name -->` and `<!-- end -->` in the document.
    pub fn section(&self, name: &str, text: &str) -> Result<()> {
        println!("{text}");
        let Some(path) = &self.document else {
            return Ok(());
        };
        let context = || format!("cannot update `{name}` in {}", path.display());
        let document = fs::read_to_string(path).with_context(context)?;
        let updated = splice(&document, name, text).with_context(context)?;
        fs::write(path, updated).with_context(context)
    }
}

fn splice(document: &str, name: &str, text: &str) -> Option<String> {
    let marker = format!("<!-- {name} -->\n");
    let (before, rest) = document.split_once(&marker)?;
    let after = &rest[rest.find("<!-- end -->")?..];
    Some(format!("{before}{marker}\n{text}\n{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_align_right() {
        let text = table(&["Case", "N"], &[vec!["a".into(), "1234".into()]]);
        assert_eq!(text, "| Case |    N |\n| ---- | ---: |\n| a    | 1234 |\n");
    }

    #[test]
    fn only_the_named_section_changes() {
        let document = "<!-- a -->\n1\n<!-- end -->\n<!-- b -->\n2\n<!-- end -->\n";
        let updated = "<!-- a -->\n\n3\n\n<!-- end -->\n<!-- b -->\n2\n<!-- end -->\n";
        assert_eq!(splice(document, "a", "3\n").unwrap(), updated);
        assert_eq!(splice(document, "c", "3\n"), None);
    }
}
