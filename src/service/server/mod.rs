//! The accept loop, the limits on connections, and shutdown.
//!
//! `axum::serve` installs no timers, so one silent client would hold a connection, and a shutdown,
//! for good. This drives hyper directly instead.

mod socket;

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use socket::Socket;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::service::config::Config;
use crate::service::http::{Admission, App};

/// Connections beyond the limit that are told so with a 503. Any more are just closed.
const MOST_TURNED_AWAY: usize = 256;

/// Bounds a request's headers, and what a connection buffers.
const READ_BUFFER: usize = 32 << 10;

/// At the drain limit, the time to send a 503 for each solve that is still running.
const LAST_WORDS: Duration = Duration::from_millis(200);

pub(crate) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// SIGTERM or Ctrl-C. Both are caught from this call on, not from the first poll.
#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Ctrl-C.
#[cfg(windows)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

/// Serves until `stop`, and then until the requests in flight have finished or the drain limit passes.
pub(crate) async fn serve(
    listener: TcpListener,
    app: Arc<App>,
    config: &Config,
    stop: impl Future<Output = ()>,
) {
    let server = Arc::new(Server {
        app,
        welcome: Arc::new(Semaphore::new(config.max_connections)),
        turned_away: Arc::new(Semaphore::new(MOST_TURNED_AWAY)),
        header_timeout: config.header_timeout,
        write_timeout: config.body_timeout,
        closing: CancellationToken::new(),
    });
    let (established, latecomers) = (TaskTracker::new(), TaskTracker::new());
    let noticed = async {
        stop.await;
        tracing::info!("draining");
        server.app.begin_draining();
        sleep(config.shutdown_delay).await;
    };
    server.accept_until(noticed, &listener, &established).await;

    server.closing.cancel();
    let drained = async {
        // While anything is in flight, probes still get their 503, and stragglers one answer each.
        established.close();
        server.accept_until(established.wait(), &listener, &latecomers).await;
        drop(listener);
        latecomers.close();
        latecomers.wait().await;
    };
    if timeout(config.drain_timeout, drained).await.is_err() {
        tracing::warn!(connections = established.len() + latecomers.len(), "the drain limit passed");
        server.app.abandon_work();
        sleep(LAST_WORDS).await;
    }
}

struct Server {
    app: Arc<App>,
    welcome: Arc<Semaphore>,
    turned_away: Arc<Semaphore>,
    header_timeout: Duration,
    write_timeout: Duration,
    closing: CancellationToken,
}

impl Server {
    async fn accept_until(
        self: &Arc<Self>,
        end: impl Future<Output = ()>,
        listener: &TcpListener,
        tasks: &TaskTracker,
    ) {
        let (mut end, mut is_failing) = (pin!(end), false);
        loop {
            let accepted = tokio::select! {
                biased;
                () = &mut end => return,
                accepted = listener.accept() => accepted,
            };
            match accepted {
                Ok((stream, _)) => {
                    is_failing = false;
                    if let Some((admission, seat)) = self.admit() {
                        tasks.spawn(Arc::clone(self).converse(
                            stream,
                            admission,
                            seat,
                            self.closing.is_cancelled(),
                        ));
                    }
                }
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                // Most likely out of file descriptors, which only time can mend.
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        tracing::warn!(%error, "cannot accept connections for now");
                    }
                    sleep(Duration::from_millis(50)).await;
                }
            }
        }
    }

    fn admit(&self) -> Option<(Admission, OwnedSemaphorePermit)> {
        let seat = |seats: &Arc<Semaphore>, admission| {
            Some((admission, Arc::clone(seats).try_acquire_owned().ok()?))
        };
        seat(&self.welcome, Admission::Welcome).or_else(|| seat(&self.turned_away, Admission::Full))
    }

    async fn converse(
        self: Arc<Self>,
        stream: TcpStream,
        admission: Admission,
        _seat: OwnedSemaphorePermit,
        is_late: bool,
    ) {
        let mut socket = Socket::new(stream, self.write_timeout);
        let is_brief = is_late || admission == Admission::Full;
        let header_timeout =
            if is_brief { self.header_timeout.min(Duration::from_secs(1)) } else { self.header_timeout };
        let service = service_fn(|request| {
            let app = Arc::clone(&self.app);
            async move { Ok::<_, Infallible>(app.handle(request, admission).await) }
        });
        let ended = {
            let mut builder = http1::Builder::new();
            builder
                .timer(TokioTimer::new())
                .header_read_timeout(header_timeout)
                .max_buf_size(READ_BUFFER)
                .keep_alive(!is_brief);
            let mut connection = pin!(builder.serve_connection(TokioIo::new(&mut socket), service));
            // A token of its own, since every poll of a shared one would take the same lock.
            let closing = self.closing.child_token();
            tokio::select! {
                biased;
                ended = &mut connection => ended,
                () = closing.cancelled(), if !is_brief => {
                    connection.as_mut().graceful_shutdown();
                    connection.await
                }
            }
        };
        if ended.is_ok() || ended.is_err_and(|error| error.is_parse()) {
            socket.linger().await;
        }
    }
}
