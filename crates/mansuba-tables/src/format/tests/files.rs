//! A file gives the right value or an error, whatever befalls its bytes or its storage.

use super::{Made, Pattern, Random, header};
use crate::format::file::ReadAt;
use crate::format::layout::{PREAMBLE_BYTES, Preamble, seal};
use crate::format::writer::write_table;
use crate::format::{PageSource, TableFile};
use mansuba_core::{Error, ErrorKind, Monitor, Result};
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

const NAME: &str = "made-up.mtb";

pub(super) fn written(table: &dyn PageSource) -> Vec<u8> {
    let mut out = Cursor::new(Vec::new());
    write_table(
        &mut out,
        Path::new(NAME),
        &header(),
        table,
        &Monitor::default(),
    )
    .unwrap();
    out.into_inner()
}

/// Bytes in memory. `allow` turns the length that a read asks for into the length that it gets.
struct Memory<F> {
    bytes: Vec<u8>,
    allow: F,
}

impl<F: Fn(usize) -> io::Result<usize> + Send + Sync> ReadAt for Memory<F> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let allowed = (self.allow)(buffer.len())?;
        io::Read::read(&mut &self.bytes[offset as usize..], &mut buffer[..allowed])
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.bytes.len() as u64)
    }
}

fn open_with(
    bytes: Vec<u8>,
    allow: impl Fn(usize) -> io::Result<usize> + Send + Sync + 'static,
) -> Result<TableFile> {
    TableFile::from_storage(Path::new(NAME), Box::new(Memory { bytes, allow }))
}

pub(super) fn open(bytes: Vec<u8>) -> Result<TableFile> {
    open_with(bytes, Ok)
}

fn small_table() -> Made {
    Made::new("4x3", true, 40, Pattern::Mixed)
}

/// One for each codec.
fn small_tables() -> [Made; 2] {
    [small_table(), Made::new("3x3", false, 20, Pattern::Results)]
}

#[track_caller]
fn assert_damaged(error: &Error) {
    let message = error.to_string();
    assert_eq!(error.kind(), ErrorKind::Damaged, "{message}");
    assert!(
        message.contains(NAME) && message.contains("build the table again"),
        "{message}"
    );
}

#[test]
fn tables_of_any_number_of_pages_read_back() {
    let sizes = [
        ("3x3", 0),
        ("3x3", 1),
        ("5x4", 32),
        ("8x8", 33),
        ("9x9", 70),
        ("4x4", 530),
        ("26x26", 3),
    ];
    let tables = sizes.into_iter().flat_map(|(board, pages)| {
        [Pattern::Mixed, Pattern::Results].map(|kind| Made::new(board, false, pages, kind))
    });
    for table in tables {
        let bytes = written(&table);
        let file = open(bytes.clone()).unwrap();
        assert_eq!(
            (file.header(), file.bytes()),
            (&header(), bytes.len() as u64)
        );
        table.compare(&file).unwrap();
        file.check_all().unwrap();
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    // Enough for several batches, and for several threads to share the sample.
    let table = Made::new("8x8", false, 2100, Pattern::Smooth);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build().unwrap().install(|| written(&table))
    });
    assert!(one == three);
    open(one).unwrap().check_all().unwrap();
}

#[test]
fn every_flipped_bit_is_found_and_no_value_is_wrong() {
    small_tables().into_iter().for_each(flip_every_bit);
}

fn flip_every_bit(table: Made) {
    let bytes = written(&table);
    for bit in 0..8 * bytes.len() {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        match open(flipped) {
            Err(error) => assert_damaged(&error),
            Ok(file) => {
                assert_damaged(&file.check_all().unwrap_err());
                assert_damaged(&table.compare(&file).unwrap_err());
            }
        }
    }
}

#[test]
fn a_file_of_any_other_length_is_refused() {
    let bytes = written(&small_table());
    for length in (0..bytes.len() + 9).filter(|&length| length != bytes.len()) {
        let mut resized = bytes.clone();
        resized.resize(length, 0);
        assert_damaged(&open(resized).unwrap_err());
    }
}

#[test]
fn whole_pages_that_change_places_are_found() {
    let table = Made::new("3x3", true, 2, Pattern::Uniform);
    let mut bytes = written(&table);
    let pages = bytes.len() - 14;
    bytes[pages..].rotate_left(7);
    assert_damaged(&table.compare(&open(bytes).unwrap()).unwrap_err());
}

#[test]
fn a_newer_format_asks_for_an_upgrade() {
    let mut bytes = Vec::new();
    let preamble = Preamble {
        version: 3,
        head_bytes: 0,
    };
    seal(0, &preamble.content(), &mut bytes);
    let error = open(bytes).unwrap_err();
    assert_damaged(&error);
    assert!(error.to_string().contains("newer format 3") && error.to_string().contains("upgrade"));
}

#[test]
fn a_malformed_head_with_a_good_checksum_causes_no_panic() {
    small_tables().into_iter().for_each(forge_heads);
}

fn forge_heads(table: Made) {
    let bytes = written(&table);
    let head_end = PREAMBLE_BYTES + Preamble::parse(&bytes).unwrap().head_bytes;
    let page = table.page(2);
    let mut refused = 0;
    for place in 0..head_end - 4 - PREAMBLE_BYTES {
        for byte in [0, 1, 26, 0x80, 0xFF] {
            let mut head = bytes[PREAMBLE_BYTES..head_end - 4].to_vec();
            head[place] = byte;
            let mut forged = bytes[..PREAMBLE_BYTES].to_vec();
            seal(PREAMBLE_BYTES as u64, &head, &mut forged);
            forged.extend(&bytes[head_end..]);
            let outcome = open(forged).and_then(|file| {
                file.check_all()?;
                file.read_page(2, &page.care, &mut page.codes.clone())
            });
            refused += outcome.inspect_err(assert_damaged).map_or(1, |()| 0);
        }
    }
    assert!(refused > 150, "only {refused} were refused");
}

#[test]
fn short_and_interrupted_reads_are_resumed() {
    let table = Made::new("6x6", false, 40, Pattern::Mixed);
    let random = Mutex::new(Random::new(2));
    let file = open_with(written(&table), move |asked| {
        match random.lock().unwrap().below(9) {
            0 => Err(io::ErrorKind::Interrupted.into()),
            count => Ok(asked.min(count as usize)),
        }
    });
    let file = file.unwrap();
    table.compare(&file).unwrap();
    file.check_all().unwrap();
}

#[test]
fn storage_that_fails_or_shrinks_at_any_read_gives_an_error() {
    let table = small_table();
    for (good_reads, shrinks) in (0..20).flat_map(|reads| [(reads, false), (reads, true)]) {
        let reads = AtomicU64::new(0);
        let file = open_with(written(&table), move |asked| {
            match reads.fetch_add(1, Relaxed) {
                count if count < good_reads => Ok(asked),
                _ if shrinks => Ok(0),
                _ => Err(io::Error::other("bad sector")),
            }
        });
        let error = file.and_then(|file| table.compare(&file)).unwrap_err();
        let kind = if shrinks {
            ErrorKind::Damaged
        } else {
            ErrorKind::Io
        };
        assert!(
            error.kind() == kind && error.to_string().contains(NAME),
            "{error}"
        );
    }
}

#[test]
fn a_page_costs_two_small_reads() {
    let table = Made::new("8x8", false, 200, Pattern::Smooth);
    let reads = Arc::new(Mutex::new(Vec::new()));
    let log = reads.clone();
    let file = open_with(written(&table), move |asked| {
        log.lock().unwrap().push(asked);
        Ok(asked)
    });
    reads.lock().unwrap().clear();
    file.unwrap()
        .read_page(150, &table.page(150).care, &mut [0; 4096])
        .unwrap();
    assert!(matches!(reads.lock().unwrap()[..], [76, ..1000]));
}

#[test]
fn a_disk_that_fills_at_any_point_gives_an_error() {
    let table = small_table();
    let size = written(&table).len();
    for room in [0, 10, size / 2, size - 1] {
        let out = Cursor::new(vec![0; room].into_boxed_slice());
        let outcome = write_table(out, Path::new(NAME), &header(), &table, &Monitor::default());
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Io);
    }
}
