//! Each measure is a z-score. Our hashes must pass them all, and a weak hash must fail each.
#![cfg(test)]

use noise_hash::{Error, Kind, Noise, Seed, Settings, Stream};

/// A hash of two numbers, of which the top 16 bits are judged.
type Hash<'a> = &'a dyn Fn(i64, i64) -> u64;

/// Chance passes this once in 26 million tries; each measure makes a few hundred.
const LIMIT: f64 = 5.5;
const SIDE: i64 = 256;

fn points() -> impl Iterator<Item = (i64, i64)> {
    (0..SIDE * SIDE).map(|i| (i % SIDE - SIDE / 2, i / SIDE - SIDE / 2))
}

fn centred(hash: u64) -> f64 {
    ((hash >> 48) as f64 + 0.5) / 65536.0 - 0.5
}

/// Whether flipping any input bit flips each output bit half of the time.
fn avalanche(hash: Hash<'_>) -> f64 {
    let flips = (0..20).flat_map(|bit| [(1 << bit, 0), (0, 1 << bit)]);
    let scores = flips.flat_map(|(dx, dy)| {
        let some = points().step_by(17).filter(|(x, y)| x & dx == 0 && y & dy == 0);
        let changes: Vec<u64> = some.map(|(x, y)| hash(x, y) ^ hash(x ^ dx, y ^ dy)).collect();
        (48..64).map(move |bit| {
            let flipped = changes.iter().filter(|&change| change >> bit & 1 == 1).count();
            (2.0 * flipped as f64 - changes.len() as f64).abs() / (changes.len() as f64).sqrt()
        })
    });
    scores.fold(0.0, f64::max)
}

/// Chi-squared over 256 bins. Too even counts as much as too lumpy.
fn uniformity(hash: Hash<'_>) -> f64 {
    let mut counts = [0.0; 256];
    points().for_each(|(x, y)| counts[(hash(x, y) >> 56) as usize] += 1.0);
    let chi_squared: f64 =
        counts.iter().map(|count| (count - 256.0) * (count - 256.0) / 256.0).sum();
    (chi_squared - 255.0).abs() / 510_f64.sqrt()
}

/// The correlation with near and far neighbours, mirror images, and within a cell's four corners.
fn correlation(hash: Hash<'_>) -> f64 {
    let value = |x, y| centred(hash(x, y)) * 12_f64.sqrt();
    let score = |other: &dyn Fn(i64, i64) -> f64| {
        let half = points().filter(|(x, y)| *y > 0 && x != y);
        half.map(|(x, y)| value(x, y) * other(x, y)).sum::<f64>().abs() / (SIDE as f64 * 0.71)
    };
    let lags = [-1, 0, 1, 2, 3, 8, 64].into_iter().flat_map(|dx| [0, 1, 2, 16].map(|dy| (dx, dy)));
    let shifted =
        lags.filter(|&lag| lag != (0, 0)).map(|(dx, dy)| score(&|x, y| value(x + dx, y + dy)));
    let square = |x, y| value(x + 1, y) * value(x, y + 1) * value(x + 1, y + 1);
    let others = [score(&|x, y| value(-x, -y)), score(&|x, y| value(y, x)), score(&square)];
    shifted.chain(others).fold(0.0, f64::max)
}

fn assert_random(name: &str, hash: Hash<'_>) {
    let scores = [avalanche, uniformity, correlation].map(|measure| measure(hash));
    assert!(scores.iter().all(|&score| score < LIMIT), "{name}: {scores:?}");
}

#[test]
fn a_weak_hash_fails_every_measure() {
    let weak = |x: i64, y: i64| {
        (x * 73_856_093 + y * 19_349_663).wrapping_mul(0x2545_f491_4f6c_dd1d) as u64
    };
    assert!([avalanche, uniformity, correlation].iter().all(|measure| measure(&weak) > LIMIT));
}

#[test]
fn cells_seeds_children_and_streams_are_unrelated() {
    let seed = Seed::new(0);
    assert_random("cells", &|x, y| seed.hash([x, y]));
    assert_random("low bits", &|x, y| seed.hash([0, x, y]) << 48);
    assert_random("seeds", &|x, y| Seed::new(x as u64).hash([y]));
    assert_random("children", &|x, y| Seed::new(x as u64).child(y as u64).hash([0]));
    assert_random("labels", &|x, y| seed.named(&format!("{x} {y}")).hash([0]));
    assert_random("streams", &|x, y| {
        let mut stream = seed.stream([x]);
        stream.seek(y as u64);
        stream.next_u64()
    });
}

#[test]
fn the_corners_of_noise_are_unrelated() {
    // With no jitter, a site is its cell's centre, and so half a cell from a corner.
    let settings = Settings { kind: Kind::Value, jitter: 0.0, ..Settings::default() };
    let noise = |seed| Noise::new(seed, settings).unwrap();
    fn corner<const D: usize>(noise: &Noise, index: [i64; D]) -> f32 {
        noise.sample(noise.cell(index.map(|i| i as f64)).centre.map(|x| x - 0.5))
    }
    // Undoes the headroom that keeps sums in range, so that every bit pattern can occur.
    let as_hash = |value: f32| {
        ((f64::from(value) * 65536.0 / 65535.0 + 1.0) * 9.223_372_036_854_775e18) as u64
    };
    for noise in (0..6).map(noise) {
        assert_random("plane", &|x, y| as_hash(corner(&noise, [x, y])));
        assert_random("depth", &|x, y| as_hash(corner(&noise, [3, x, y])));
        let id = |x, y| u64::from(noise.cell([x as f64, y as f64]).id);
        assert_random("ids", &|x, y| id(x, y) << 32);
        assert_random("their low bits", &|x, y| id(x, y) << 48);
    }
    assert_random("seeds", &|x, y| as_hash(corner(&noise(x as u64), [y, 0])));
}

#[test]
fn the_stream_is_splitmix64() {
    let mut stream = Stream::new(1_234_567);
    let published =
        [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
    assert_eq!([(); 3].map(|()| stream.next_u64()), published);
}

#[test]
fn the_uses_of_one_seed_do_not_collide() {
    let seed = Seed::new(0);
    let children = [seed, seed.child(0), seed.child(u64::MAX), seed.named(""), seed.named("\0")];
    let hashes = children.map(|seed| [seed.hash([0]), seed.hash([0, 0]), seed.hash([-1, 0, 0])]);
    assert_eq!(hashes.as_flattened().iter().collect::<std::collections::HashSet<_>>().len(), 15);
}

#[test]
fn an_integer_hashes_alike_in_any_type() {
    let seed = Seed::new(3);
    assert_eq!(seed.hash_i32([-5, 7]), seed.hash([-5, 7]));
    assert_eq!(seed.unit_i32([i32::MIN]), seed.unit([-2_147_483_648]));
    assert_eq!(seed.stream_i32([-1, 0, 1]), seed.stream([-1, 0, 1]));
}

#[test]
fn draws_cover_their_range_evenly_and_never_leave_it() {
    let seed = Seed::new(3);
    assert_random("closed", &|x, y| {
        let draw = seed.stream([x, y]).next_in(-32_768..=32_767).unwrap();
        ((draw + 32_768) as u64) << 48
    });
    assert_random("floats", &|x, y| {
        let draw: f64 = seed.stream([x, y]).next_in(-3.0..1.0).unwrap();
        (((draw + 3.0) * 16_384.0) as u64) << 48
    });
    let mut stream = seed.stream([0]);
    let mut faces = [0; 6];
    (0..60_000).for_each(|_| faces[stream.next_in(0..6_usize).unwrap()] += 1);
    assert!(faces.iter().all(|count| (9_600..10_400).contains(count)), "{faces:?}");
    assert_eq!(stream.position(), 60_000);
    for _ in 0..100 {
        assert_eq!(stream.clone().next_in(0..=u64::MAX), Ok(stream.next_u64()));
        assert_eq!(stream.next_in(1.0..1.0_f32.next_up()), Ok(1.0));
        assert!(stream.next_in(f64::MIN..f64::MAX).unwrap().is_finite());
    }
    assert_eq!(stream.next_in(3..3), Err(Error::EmptyRange));
    assert_eq!(stream.next_in(0.0..f32::INFINITY), Err(Error::EmptyRange));
    assert_eq!(stream.next_in(f32::NAN..1.0), Err(Error::EmptyRange));
}
