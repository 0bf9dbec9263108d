use crate::common::Sandbox;
use crate::rig::{UNCONTENDED, at, finish_frame};
use zx48::output::Speaker;

#[test]
fn beep_1_0_is_middle_c_for_a_second() {
    let sandbox = Sandbox::new();
    sandbox
        .passes("enter \"10 PAUSE 20: BEEP 1,0\"\nenter \"RUN\"\nrecord \"c.wav\"\nwait 2 seconds");
    let mut wav = hound::WavReader::open(sandbox.path("c.wav")).unwrap();
    let rate = f64::from(wav.spec().sample_rate);
    let (mut is_high, mut rises) = (false, Vec::new());
    for (index, sample) in wav.samples::<i16>().map(Result::unwrap).enumerate() {
        if !is_high && sample > 3000 {
            rises.push(index as f64 / rate);
        }
        is_high = if is_high {
            sample > -3000
        } else {
            sample > 3000
        };
    }
    let seconds = rises[rises.len() - 1] - rises[0];
    let hertz = (rises.len() - 1) as f64 / seconds;
    println!("{hertz:.2} Hz for {seconds:.3} s");
    assert!((hertz / 261.63 - 1.0).abs() < 0.01, "{hertz} Hz");
    assert!((seconds - 1.0).abs() < 0.05, "{seconds} s");
}

/// The samples for: output `level`, wait some NOPs, output 0.
fn pulse(level: u8, nops: usize) -> Vec<i16> {
    let code = [
        &[0x3E, level, 0xD3, 0xFE][..],
        &vec![0; nops],
        &[0xAF, 0xD3, 0xFE, 0x76],
    ]
    .concat();
    let mut machine = at(1000, UNCONTENDED, &code);
    finish_frame(&mut machine);
    Speaker::new(44_100).play(machine.last_frame()).to_vec()
}

#[test]
fn there_are_four_levels() {
    let peaks = [0x00, 0x08, 0x10, 0x18].map(|level| pulse(level, 500).into_iter().max().unwrap());
    assert_eq!(peaks[0], 0);
    assert!(peaks.is_sorted_by(|a, b| a < b), "{peaks:?}");
}

#[test]
fn pulses_shorter_than_a_sample_are_heard_in_proportion() {
    // 15 and 31 T-states, where a sample is 79.
    let [short, long] = [0, 4].map(|nops| f64::from(pulse(0x10, nops).into_iter().max().unwrap()));
    assert!(
        (long / short / (31.0 / 15.0) - 1.0).abs() < 0.15,
        "{short} and {long}"
    );
}
