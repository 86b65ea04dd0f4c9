//! A table of results whose checksums hold may be wrong, but no probe of it panics or hangs.
#![no_main]

use mansuba::{Colour, Man, Material, Metric, Monitor, RuleOptions, Rules};
use mansuba::{Tablebase, TablebaseOptions};
use std::{fs, ops::Range, path::PathBuf, sync::LazyLock};
use tempfile::TempDir;

const SQUARES: usize = 25;

struct Sound {
    folder: TempDir,
    rules: Rules,
    path: PathBuf,
    bytes: Vec<u8>,
    /// Without their checksums.
    parts: Vec<Range<usize>>,
}

fn open(folder: &TempDir) -> Tablebase {
    let mut options = TablebaseOptions::default();
    options.folder = Some(folder.path().into());
    options.threads = Some(1);
    Tablebase::open(options).unwrap()
}

fn checksum(bytes: &[u8], part: Range<usize>) -> [u8; 4] {
    let offset = (part.start as u64).to_le_bytes();
    crc32fast::hash(&[&offset, &bytes[part]].concat()).to_le_bytes()
}

/// A part ends where its checksum is found.
fn parts(bytes: &[u8]) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (end, next) in bytes.windows(4).enumerate() {
        if end > start && checksum(bytes, start..end) == next {
            parts.push(start..end);
            start = end + 4;
        }
    }
    parts
}

static SOUND: LazyLock<Sound> = LazyLock::new(|| {
    let (folder, mut options) = (TempDir::new().unwrap(), RuleOptions::default());
    (options.board, options.move_rule) = ("5x5".parse().ok(), Some(3));
    let (rules, tables) = (options.build().unwrap(), open(&folder));
    let material = Material::parse("KRvK", &rules).unwrap();
    let results = tables.with_objective(Metric::Wdl);
    results.build(&[material], &Monitor::default()).unwrap();
    let stored = tables.tables().unwrap().into_iter().flatten();
    let path = stored.max_by_key(|table| table.bytes).unwrap().path;
    let bytes = fs::read(&path).unwrap();
    Sound {
        parts: parts(&bytes),
        folder,
        rules,
        path,
        bytes,
    }
});

libfuzzer_sys::fuzz_target!(|patches: Vec<(u16, u8)>| {
    let mut bytes = SOUND.bytes.clone();
    for (place, byte) in patches {
        bytes[usize::from(place) % SOUND.bytes.len()] = byte;
    }
    for part in &SOUND.parts {
        let sum = checksum(&bytes, part.clone());
        bytes[part.end..][..4].copy_from_slice(&sum);
    }
    fs::write(&SOUND.path, bytes).unwrap();

    let Ok(resolved) = open(&SOUND.folder).resolve(&SOUND.rules, 3) else {
        return;
    };
    for (king, turn) in (0..SQUARES).flat_map(|king| Colour::BOTH.map(|turn| (king, turn))) {
        let men = [
            (Man::new(Colour::White, 'K'), king),
            (Man::new(Colour::White, 'R'), (king + 1) % SQUARES),
            (Man::new(Colour::Black, 'K'), (king + 12) % SQUARES),
        ];
        resolved.wdl(&men, turn, None);
    }
});
