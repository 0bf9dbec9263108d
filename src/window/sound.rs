//! The speaker, played on the default sound device.

use crate::driver::live::SoundQueue;
use crate::machine::trace::FrameTrace;
use crate::output::Speaker;
use anyhow::{Context, Result, ensure};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, Sample, StreamConfig, SupportedBufferSize};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) struct Sound {
    speaker: Speaker,
    shared: Arc<Shared>,
    _stream: cpal::Stream,
}

struct Shared {
    queue: Mutex<SoundQueue>,
    has_failed: AtomicBool,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, SoundQueue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sound {
    pub fn open() -> Result<Self> {
        // With no sound card, ALSA has eight lines to say.
        #[cfg(target_os = "linux")]
        alsa::Output::local_error_handler()?;
        let device = cpal::default_host()
            .default_output_device()
            .context("there is no device")?;
        let supported = device.default_output_config()?;
        let rate = supported.sample_rate();
        let period = (f64::from(rate) * SoundQueue::DEVICE_PERIOD) as u32;
        let buffer_size = match *supported.buffer_size() {
            SupportedBufferSize::Range { min, max } => BufferSize::Fixed(period.max(min).min(max)),
            SupportedBufferSize::Unknown => BufferSize::Default,
        };
        let config = StreamConfig {
            buffer_size,
            ..supported.config()
        };
        let shared = Arc::new(Shared {
            queue: Mutex::new(SoundQueue::new(rate)),
            has_failed: false.into(),
        });
        let stream = match supported.sample_format() {
            cpal::SampleFormat::I16 => stream::<i16>(&device, config, &shared),
            cpal::SampleFormat::I32 => stream::<i32>(&device, config, &shared),
            _ => stream::<f32>(&device, config, &shared),
        }?;
        stream.play()?;
        Ok(Self {
            speaker: Speaker::new(rate),
            shared,
            _stream: stream,
        })
    }

    /// Fails once the device has gone.
    pub fn play(&mut self, frame: &FrameTrace) -> Result<()> {
        ensure!(
            !self.shared.has_failed.load(Ordering::Relaxed),
            "the device has gone"
        );
        let samples = self.speaker.play(frame);
        let rate = self.shared.queue().push(samples);
        self.speaker.set_rate(rate);
        Ok(())
    }
}

fn stream<S>(
    device: &cpal::Device,
    config: StreamConfig,
    shared: &Arc<Shared>,
) -> Result<cpal::Stream>
where
    S: cpal::SizedSample + cpal::FromSample<i16>,
{
    let (channels, player, mourner) =
        (usize::from(config.channels), shared.clone(), shared.clone());
    let fill = move |output: &mut [S], _: &cpal::OutputCallbackInfo| {
        let mut queue = player.queue();
        for frame in output.chunks_mut(channels) {
            frame.fill(queue.pop().unwrap_or(0).to_sample());
        }
    };
    let on_error = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            mourner.has_failed.store(true, Ordering::Relaxed);
        }
    };
    Ok(device.build_output_stream(config, fill, on_error, None)?)
}
