//! `pairsmith-peers blst|mcl CURVE` speaks the protocol that benchmarks/peer.py describes.

mod blst_peer;
mod mcl_peer;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io::BufRead;

const SAMPLES: usize = 8;
const MSM_POINTS: usize = 1024;
const TAG: &[u8] = b"PAIRSMITH-BENCH";

struct Sample {
    scalar: Vec<u8>,
    g1: Vec<u8>,
    g2: Vec<u8>,
}

type Timer = Box<dyn FnMut(usize) -> (u64, Vec<u8>)>;

#[derive(Default)]
struct Operations(BTreeMap<String, Timer>);

impl Operations {
    /// `call` writes the result for one sample, and `encode` turns the last result into bytes.
    fn add<T: Default + 'static>(
        &mut self,
        name: &str,
        mut call: impl FnMut(&mut T, usize) + 'static,
        encode: fn(&T) -> Vec<u8>,
    ) {
        let timer = move |count| {
            let mut out = T::default();
            let start = thread_nanoseconds();
            for turn in 0..count {
                call(black_box(&mut out), turn % SAMPLES);
            }
            (thread_nanoseconds() - start, encode(&out))
        };
        self.0.insert(name.to_string(), Box::new(timer));
    }
}

fn thread_nanoseconds() -> u64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) };
    now.tv_sec as u64 * 1_000_000_000 + now.tv_nsec as u64
}

/// Data that the timers share for as long as the program runs.
fn keep<T>(values: impl Iterator<Item = T>) -> &'static [T] {
    values.collect::<Vec<_>>().leak()
}

fn verdict(value: &bool) -> Vec<u8> {
    u64::from(*value).to_be_bytes().to_vec()
}

fn message(i: usize) -> [u8; 32] {
    [i as u8; 32]
}

fn next(i: usize) -> usize {
    (i + 1) % SAMPLES
}

fn from_hex(text: &str) -> Vec<u8> {
    (0..text.len()).step_by(2).map(|i| u8::from_str_radix(&text[i..i + 2], 16).unwrap()).collect()
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let mut lines = std::io::stdin().lock().lines().map(Result::unwrap);
    let samples: Vec<Sample> = (lines.by_ref().skip(1).take(SAMPLES))
        .map(|line| {
            let [scalar, g1, g2] = line.split(' ').map(from_hex).collect::<Vec<_>>().try_into().unwrap();
            Sample { scalar, g1, g2 }
        })
        .collect();
    let Operations(mut timers) = match arguments[1].as_str() {
        "blst" => unsafe { blst_peer::operations(&samples) },
        _ => unsafe { mcl_peer::operations(&arguments[2], &samples) },
    };
    println!("{}", timers.keys().cloned().collect::<Vec<_>>().join(" "));
    for line in lines {
        let (name, count) = line.split_once(' ').unwrap();
        let (elapsed, result) = timers.get_mut(name).unwrap()(count.parse().unwrap());
        println!("{elapsed} {}", result.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    }
}
