use super::model::{CONTEXTS, Context};
use super::range::{Coder, Decoder, Encoder};
use super::*;
use crate::format::RowOrder;
use crate::format::tests::{Made, Pattern, Random, assert_cared_equal};

fn codec_of(table: &Made, vectors: VectorPath) -> ResultCodec {
    ResultCodec {
        chart: Chart::new(table.shape.board),
        rows: table.row_order.rows(table.shape),
        pages: table.pages(),
        bundle_pages: 16,
        model: Model::parse(&train(table).unwrap()).unwrap(),
        vectors,
    }
}

fn first_bundle(codec: &ResultCodec, table: &Made) -> Vec<u8> {
    let packed = codec.pack(table, 0, &mut Page::new(table.shape));
    packed.unwrap().unwrap()
}

#[test]
fn answers_read_back_however_unlikely() {
    let mut random = Random::new(1);
    let extremes = [2, 300, 32768, 65000, 65534];
    let chances = std::array::from_fn::<_, CONTEXTS, _>(|n| extremes[n % extremes.len()]);
    for length in 0..3000 {
        let mut question = |_| (Context(random.below(5) as u32), random.below(3) == 0);
        let questions: Vec<_> = (0..length % 90).map(&mut question).collect();
        // Neither a carry nor the trimming of zeros may reach the stream before.
        let mut out = vec![0];
        let mut encoder = Encoder::new(&chances, &mut out);
        for &(context, answer) in &questions {
            encoder.decide(context, answer);
        }
        encoder.finish();
        let mut decoder = Decoder::new(&chances, &out[1..]);
        for &(context, answer) in &questions {
            assert_eq!(decoder.decide(context, false), answer);
        }
        assert!(decoder.is_finished() && out[0] == 0);
    }
}

#[test]
fn every_vector_path_writes_and_reads_the_same() {
    for board in ["3x3", "8x8", "10x8", "13x10"] {
        let table = Made::new(board, false, 6, Pattern::Results);
        let portable = first_bundle(&codec_of(&table, VectorPath::Scalar), &table);
        for path in VectorPath::available() {
            let codec = codec_of(&table, path);
            assert!(first_bundle(&codec, &table) == portable, "{board}, {path}");
            for (n, page) in (0..).zip(table.filled_pages()) {
                let mut codes = vec![9; page.codes.len()];
                let read = codec.unpack((&portable, n), &page.care, &|_| true, &mut codes);
                assert_eq!(read, Some(()));
                assert_cared_equal(table.shape, &page, &codes);
            }
        }
    }
}

#[test]
fn the_model_does_not_depend_on_the_threads() {
    // Enough for two threads to share the sample.
    let table = Made::new("8x8", false, 16_500, Pattern::Results);
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build().unwrap().install(|| train(&table).unwrap())
    });
    assert!(one == two);
}

#[test]
fn the_first_rows_can_be_read_alone() {
    let mut table = Made::new("10x8", false, 4, Pattern::Results);
    table.row_order = RowOrder::LastRankFirst;
    let (codec, mut page) = (codec_of(&table, VectorPath::usual()), table.page(1));
    let (bundle, mut codes) = (first_bundle(&codec, &table), vec![0; page.codes.len()]);
    let read = codec.unpack((&bundle, 1), &page.care, &|row| row >= 70, &mut codes);
    assert_eq!(read, Some(()));
    page.care[..70 * table.shape.row_words()].fill(0);
    assert_cared_equal(table.shape, &page, &codes);
}

#[test]
fn a_malformed_bundle_is_refused_or_gives_results() {
    let table = Made::new("9x8", false, 4, Pattern::Results);
    let (codec, mut page) = (codec_of(&table, VectorPath::usual()), table.page(2));
    let (sound, mut random, mut refused) = (first_bundle(&codec, &table), Random::new(3), 0);
    for round in 0..2000 {
        let mut bundle = sound.clone();
        let reach = if round % 4 == 0 { 16 } else { sound.len() };
        bundle[random.below(reach as u64) as usize] = random.next() as u8;
        match codec.unpack((&bundle, 2), &page.care, &|_| true, &mut page.codes) {
            Some(()) => assert!(page.codes.iter().all(|code| walk::CODES.contains(code))),
            None => refused += 1,
        }
    }
    assert!(refused > 400, "only {refused} were refused");
    for length in 0..sound.len() {
        assert!(codec.stream(&sound[..length], 0).is_none());
    }
}

#[test]
fn a_malformed_model_is_refused() {
    assert!(Model::parse(&[0, 1, 255]).is_some());
    for bytes in [&[][..], &[0, 1], &[1, 1], &[0; 40]] {
        assert!(Model::parse(bytes).is_none(), "{bytes:?}");
    }
}
