//! Blocks for a terminal.

use crate::numbers::shortened;
use crate::{Block, Table};

const WIDEST_CELL: usize = 70;

/// A title from a file must not move the cursor or change the terminal's colours.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn render(block: &Block) -> String {
    match block {
        Block::Lead(text) | Block::Note(text) | Block::Notice(text) => printable(text) + "\n",
        Block::Stats(stats) => {
            let line = |stat: &crate::Stat| match stat.detail.as_str() {
                "" => format!("{}: {}", stat.label, stat.value),
                detail => format!("{}: {} ({detail})", stat.label, stat.value),
            };
            stats.iter().map(|stat| printable(&line(stat)) + "\n").collect()
        }
        Block::Figure(figure) => {
            format!("\n{}\n{}\n\n{}", printable(&figure.title), printable(&figure.caption), aligned(&figure.table))
        }
    }
}

fn aligned(table: &Table) -> String {
    let head = table.columns.iter().map(|column| printable(&column.name)).collect();
    let body = table.rows.iter().map(|row| row.iter().map(|cell| printable(&cell.to_string())).collect());
    let mut lines: Vec<Vec<String>> = [head].into_iter().chain(body).collect();
    for column in 0..table.columns.len() {
        if column + 1 < table.columns.len() {
            lines.iter_mut().for_each(|line| line[column] = shortened(&line[column], WIDEST_CELL));
        }
        let width = lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let is_numeric = table.is_numeric(column);
        for cell in lines.iter_mut().map(|line| &mut line[column]) {
            *cell = if is_numeric { format!("{cell:>width$}") } else { format!("{cell:<width$}") };
        }
    }
    lines.iter().map(|line| line.join("  ").trim_end().to_owned() + "\n").collect()
}
