//! A random program's variables and functions.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// In the text that it writes, `$` stands for the prefix of the program's own names.
pub struct Generator {
    random: Pcg32,
    /// How many functions the current one may call.
    pub callees: u32,
    /// How many labels the current function has placed so far.
    pub labels: u32,
}

pub const INTEGER_TYPES: [&str; 12] = [
    "_Bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
];
/// Of each of the locals `v`, and of the globals `g`.
pub const VARIABLES: u32 = 5;
pub const LABELS: u32 = 3;
const FUNCTIONS: u32 = 4;

pub fn program(seed: u64) -> String {
    let mut generator = Generator { random: Pcg32::seed_from_u64(seed), callees: 0, labels: 0 };
    let mut text = generator.globals();
    for _ in 0..FUNCTIONS {
        text += &generator.function();
    }
    text += "static void $run(void) {\n  checksum = 0;\n";
    for function in (0..FUNCTIONS).rev() {
        let arguments = [(); 2].map(|()| generator.constant()).join(", ");
        text += &format!("  fuel = 20, mix($f{function}({arguments}, 1.5));\n");
    }
    text.extend((0..VARIABLES).map(|number| format!("  mix($g{number});\n")));
    text += "  for (int i = 0; i < 64; i++) mix($flat[i]), mix($grid[i / 8][i % 8]);\n";
    text += "  for (int i = 0; i < 8; i++) mix_real($reals[i]), mix_record($records[i % 3]);\n";
    text += &format!("  printf(\"seed {seed}: %lx\\n\", checksum);\n}}\n");
    text.replace('$', &format!("p{seed}_"))
}

impl Generator {
    pub fn below(&mut self, limit: u32) -> u32 {
        self.random.next_u32() % limit
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Mostly small, or beside a power of two.
    pub fn constant(&mut self) -> String {
        let value = match self.below(4) {
            0 | 1 => self.below(10).into(),
            2 => {
                (1u64 << [7, 8, 15, 16, 31, 32, 63][self.below(7) as usize])
                    - u64::from(self.below(2))
            }
            _ => self.random.next_u64() >> self.below(64),
        };
        let sign = if value < 1 << 31 { self.pick(&["", "", "-"]) } else { "" };
        format!("({sign}{value:#x}{})", self.pick(&["", "", "u", "l", "ul"]))
    }

    fn constants(&mut self, count: usize) -> String {
        (0..count).map(|_| self.constant()).collect::<Vec<_>>().join(", ")
    }

    fn globals(&mut self) -> String {
        let scalars = (0..VARIABLES).map(|number| (format!("$g{number}"), 1));
        let arrays = [("$flat[64]".to_owned(), 12), ("$grid[8][8]".to_owned(), 12)];
        let mut text = String::new();
        for (name, count) in scalars.chain(arrays) {
            let (ty, values) = (self.pick(&INTEGER_TYPES), self.constants(count));
            text += &format!("static {ty} {name} = {{{values}}};\n");
        }
        let (real, values) = (self.pick(&["float", "double"]), self.constants(5));
        text += &format!("static {real} $reals[8] = {{0.1, {values}}};\n");
        text + &format!("static struct record $records[3] = {{{}}};\n", self.constants(12))
    }

    /// Every local is set at the top, so that a `goto` can skip nothing that matters.
    fn function(&mut self) -> String {
        let [result, first, second] = [(); 3].map(|()| self.pick(&INTEGER_TYPES));
        let name = format!("$f{}", self.callees);
        let mut text = format!("static {result} {name}({first} v0, {second} v1, float x0) {{\n");
        for number in 2..VARIABLES {
            text += &format!("{} v{number} = {};\n", self.pick(&INTEGER_TYPES), self.constant());
        }
        for number in 0..3 {
            text += &format!("{} i{number} = 1;\n", self.pick(&INTEGER_TYPES[1..]));
        }
        let target = self.pick(&["v0", "v4", "$g0", "$flat[9]", "local[2]", "record.wide"]);
        text += &format!("{} local[8] = {{v0, [3] = v1, v2}};\n", self.pick(&INTEGER_TYPES));
        text += "double x1 = v1;\nstruct record record = {v2, .row[1] = v3, .real = x0};\n";
        text += &format!("__typeof__({target}) *p = &{target};\n");

        self.labels = 0;
        text += &self.body();
        text.extend((self.labels..LABELS).map(|label| format!("l{label}:;\n")));
        text += "mix(v0), mix(v1), mix(v2), mix(v3), mix(v4), mix(i0), mix(i1), mix(i2);\n";
        text += "mix(local[v0 & 7]), mix_real(x0), mix_real(x1), mix_record(record);\n";
        self.callees += 1;
        text + &format!("return {};\n}}\n", self.integer(2))
    }
}
