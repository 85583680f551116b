//! The signals that stop the process.

use std::{io, process};

use tokio::runtime::{Builder, Runtime};

/// SIGTERM or Ctrl-C, by its number. Both are caught from this call on, not from the first poll.
#[cfg(unix)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = i32>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => SignalKind::terminate().as_raw_value(),
            _ = interrupt.recv() => SignalKind::interrupt().as_raw_value(),
        }
    })
}

/// Ctrl-C, by the number that Unix gives it.
#[cfg(windows)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = i32>> {
    const SIGINT: i32 = 2;
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.map_or(SIGINT, |()| SIGINT) })
}

/// Process 1 of a container gets only the signals that it handles. For as long as what this returns is
/// kept, a stop signal ends that process at once, as it would end any other.
pub(super) fn exit_on_stop_signal() -> io::Result<Option<Runtime>> {
    if process::id() != 1 {
        return Ok(None);
    }
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_io().build()?;
    let stop = runtime.block_on(async { stop_signal() })?;
    runtime.spawn(async { process::exit(128 + stop.await) });
    Ok(Some(runtime))
}
