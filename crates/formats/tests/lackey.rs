use formats::lackey::Reader;
use models::cache::{Access, Catalogue, Cause};

const CLEAN: &str = "I  0040051e,1\n L 7ff000398,8\n M 1e,4\nI  00400522,4\n S 20,1\n";

fn read(text: &str, piece: usize) -> Result<(Vec<Access>, Catalogue), String> {
    let (mut reader, mut accesses) = (Reader::new(32), Vec::new());
    let mut take = |access| accesses.push(access);
    for piece in text.as_bytes().chunks(piece) {
        reader.read(piece, &mut take).map_err(|error| error.to_string())?;
    }
    let catalogue = reader.finish(&mut take).map_err(|error| error.to_string())?;
    Ok((accesses, catalogue))
}

#[test]
fn follows_the_conventions_of_the_cache_lab() {
    let (accesses, catalogue) = read(CLEAN, 100).unwrap();
    let found: Vec<_> = accesses.iter().map(|it| (it.address, it.size, it.is_write)).collect();
    assert_eq!(
        found,
        [(0x7ff000398, 8, false), (0x1e, 2, false), (0x1e, 2, true), (0x20, 1, true)]
    );
    assert_eq!(catalogue.origins[accesses[3].origin as usize].cause, Cause::Instruction(0x400522));
    assert_eq!(catalogue.arrays.len(), 2);
}

#[test]
fn reads_the_same_however_it_was_saved_and_cut() {
    let variants = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n\n"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(',', ", ").replace(" 20", " 0x20").to_lowercase(),
        format!("\u{feff}{}", CLEAN.trim_end()),
        format!("==71== Lackey, an example Valgrind tool\n# mine\n{CLEAN}==71== \n"),
    ];
    for variant in variants {
        for piece in [1, 2, 7, 1000] {
            assert_eq!(read(&variant, piece), read(CLEAN, 1000), "{variant:?} by {piece}");
        }
    }
}

#[test]
fn names_a_bad_line() {
    for (line, flaw) in [
        ("Q 10,4", "must begin with I, L, S or M"),
        ("L zz,4", "hexadecimal address"),
        ("L 10000000000000000,4", "64 bits"),
        ("L 10", "a comma and a size"),
        ("L 10,0", "at least one byte"),
        ("L 10,4 L 20,4", "must end in a size"),
    ] {
        for piece in [1, 1000] {
            let message = read(&format!(" S 8,8\r\n\r\n {line}\r\n"), piece).unwrap_err();
            assert!(message.starts_with(&format!("line 3, `{line}`")), "{message}");
            assert!(message.contains(flaw), "{message}");
        }
    }
    assert!(read("I  400000,2\n", 100).unwrap_err().contains("no loads or stores"));
    assert!(read(&"x".repeat(100_000), 100).unwrap_err().len() < 200);
}

#[test]
fn scattered_addresses_keep_the_catalogue_small() {
    let text: String =
        (0..50_000u64).map(|at| format!("I {at:x},1\n L {:x},8\n", at << 40)).collect();
    let (accesses, catalogue) = read(&text, 4096).unwrap();
    assert_eq!(accesses.len(), 50_000);
    assert!(catalogue.arrays.len() <= 25 && catalogue.origins.len() <= 32_768 + 25);
}
