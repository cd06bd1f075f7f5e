//! The loops whose accesses go to the banks, as addresses and as the C that they stand for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walk {
    pub pattern: Pattern,
    /// The unused words after each row of the array.
    pub padding: u32,
    /// Swaps the pattern's two loops. A stride has only one.
    pub interchange: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// The first word of each of `count` records.
    Stride { stride: u32, count: u32 },
    /// A whole matrix, stored by rows and read by columns.
    Columns { rows: u32, columns: u32 },
    /// A square in the corner of a matrix, read by rows.
    Block { side: u32, columns: u32 },
    /// One radix-2 stage, a twiddle factor at a time. Padding follows every `row` words.
    Fft { points: u32, gap: u32, row: u32 },
}

impl Walk {
    /// The addresses, in words and in program order.
    pub fn words(self) -> Vec<u32> {
        let pitch = self.pattern.row() + self.padding;
        match self.pattern {
            Pattern::Stride { count, .. } => (0..count).map(|record| record * pitch).collect(),
            Pattern::Columns { rows, columns } => {
                self.nest(columns, rows).map(|(column, row)| row * pitch + column).collect()
            }
            Pattern::Block { side, .. } => {
                self.nest(side, side).map(|(row, column)| row * pitch + column).collect()
            }
            Pattern::Fft { points, gap, row } => self
                .nest(gap, points / (2 * gap))
                .map(|(twiddle, group)| group * 2 * gap + twiddle)
                .flat_map(|index| [index, index + gap])
                .map(|index| index / row * pitch + index % row)
                .collect(),
        }
    }

    pub fn is_padding(self, word: u32) -> bool {
        let row = self.pattern.row();
        self.padding > 0 && word % (row + self.padding) >= row
    }

    pub fn source(self) -> String {
        let padding = self.padding;
        let width = match padding {
            0 => self.pattern.row().to_string(),
            _ => format!("{} + {padding}", self.pattern.row()),
        };
        let count_to = |name, end| format!("for (int {name} = 0; {name} < {end}; {name}++)");
        let (declaration, outer, inner, body) = match self.pattern {
            Pattern::Stride { count, .. } => {
                let head = count_to("i", count);
                return format!("float a[{count}][{width}];\n{head}\n  sum += a[i][0];");
            }
            Pattern::Columns { rows, columns } => (
                format!("float a[{rows}][{width}];"),
                count_to("j", columns),
                count_to("i", rows),
                "sum += a[i][j];".to_owned(),
            ),
            Pattern::Block { side, .. } => (
                format!("float a[N][{width}];"),
                count_to("i", side),
                count_to("j", side),
                "sum += a[i][j];".to_owned(),
            ),
            Pattern::Fft { points, gap, row } => (
                match padding {
                    0 => "#define X(n) x[n]".to_owned(),
                    _ => format!("#define X(n) x[(n) + (n) / {row} * {padding}]"),
                },
                count_to("j", gap),
                format!("for (int k = 0; k < {points}; k += {})", 2 * gap),
                format!("butterfly(X(k + j), X(k + j + {gap}));"),
            ),
        };
        let (outer, inner) = if self.interchange { (inner, outer) } else { (outer, inner) };
        format!("{declaration}\n{outer}\n  {inner}\n    {body}")
    }

    /// The counters of two loops. The first is the outer one, unless they are interchanged.
    fn nest(self, first: u32, second: u32) -> impl Iterator<Item = (u32, u32)> {
        (0..first * second).map(move |step| match self.interchange {
            false => (step / second, step % second),
            true => (step % first, step / first),
        })
    }
}

impl Pattern {
    /// The words between one stretch of padding and the next.
    fn row(self) -> u32 {
        match self {
            Pattern::Stride { stride, .. } => stride,
            Pattern::Columns { columns, .. } | Pattern::Block { columns, .. } => columns,
            Pattern::Fft { row, .. } => row,
        }
    }
}
