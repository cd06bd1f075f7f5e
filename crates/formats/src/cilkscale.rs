//! The table that Cilkscale prints in its instruction mode.

use models::laws::parallelism;

use crate::table::text_cell;

/// In operations. The whole program is the last row, and has an empty tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    pub tag: &'a str,
    pub work: u64,
    pub span: u64,
    pub burdened_span: u64,
}

pub fn write<'a>(rows: impl IntoIterator<Item = Row<'a>>) -> String {
    std::iter::once(HEADER.to_owned()).chain(rows.into_iter().map(line)).collect()
}

const HEADER: &str = "tag,work (Minstructions),span (Minstructions),parallelism,\
                      burdened_span (Minstructions),burdened_parallelism\n";

fn line(Row { tag, work, span, burdened_span }: Row) -> String {
    let millions = |count: u64| count as f64 / 1e6;
    format!(
        "{},{},{},{:.4},{},{:.4}\n",
        text_cell(tag),
        millions(work),
        millions(span),
        parallelism(work as f64, span as f64),
        millions(burdened_span),
        parallelism(work as f64, burdened_span as f64),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_millions_without_losing_an_operation() {
        let rows = [
            Row { tag: "=1+1", work: 17, span: 8, burdened_span: 34 },
            Row { tag: "", work: 3_000_001, span: 1_000_000, burdened_span: 2_000_000 },
        ];
        let expected = "'=1+1,0.000017,0.000008,2.1250,0.000034,0.5000\n\
                        ,3.000001,1,3.0000,2,1.5000\n";
        assert_eq!(write(rows), format!("{HEADER}{expected}"));
    }
}
