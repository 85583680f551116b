//! Overload and bugs, over real sockets. A stand-in route does on cue what no solver can be relied on to.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use tokio::sync::oneshot;
use tracing_appender::non_blocking;

use super::{App, Keys};
use crate::service::api::json::fields;
use crate::service::api::{Call, Endpoint, Problem, Route};
use crate::service::catalog::{Catalog, Indexing, NoIndex};
use crate::service::config::Config;
use crate::service::{host, server};

fields! {
    StandIn {
        /// The working memory to take first.
        mebibytes: Option<u32>,
        then: String,
    }
}

static MEETING: Barrier = Barrier::new(2);
static HAS_FREED: AtomicBool = AtomicBool::new(false);
static ENDLESS_STARTS: AtomicUsize = AtomicUsize::new(0);

impl Endpoint for StandIn {
    const PATH: &str = "/stand-in";
    const OPERATION: &str = "stand_in";
    const SUMMARY: &str = "Misbehaves";
    const EXAMPLE: &str = "{}";
    type Output = bool;

    fn answer(self, call: &mut Call<'_>) -> Result<bool, Problem> {
        let budget = call.budget;
        let _held = budget.charge((self.mebibytes.unwrap_or(0) as usize) << 20)?;
        let began = host::thread_time();
        match &*self.then {
            "finish" => {}
            "panic" => panic!("a detail that only the log may have"),
            "await an index" => return Err(NoIndex::Building.into()),
            "work for 10 ms" => {
                while host::thread_time().saturating_sub(began) < Duration::from_millis(10) {
                    budget.check()?;
                }
            }
            "take much and free it" => {
                drop(budget.charge(200 << 20)?);
                budget.check()?;
                budget.check()?;
                HAS_FREED.store(true, SeqCst);
                loop {
                    budget.check()?;
                }
            }
            "meet twice, and grow" => {
                MEETING.wait();
                MEETING.wait();
                drop(budget.charge(64 << 20)?);
            }
            never_ending => {
                ENDLESS_STARTS.fetch_add(usize::from(never_ending == "count, and spin"), SeqCst);
                loop {
                    budget.check()?;
                }
            }
        }
        Ok(true)
    }
}

static STAND_IN: Route = Route::of::<StandIn>();

struct Service {
    address: SocketAddr,
    app: Arc<App>,
    stop: Option<oneshot::Sender<()>>,
    _runtime: tokio::runtime::Runtime,
}

impl Service {
    fn start(flags: &str) -> Self {
        let usual = "puzzled --listen 127.0.0.1:0 --default-timeout-ms 600000 --max-timeout-ms 600000";
        let config = Config::parse_from(usual.split(' ').chain(flags.split(' ')));
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let entered = runtime.enter();
        let dropped_lines = non_blocking(std::io::sink()).0.error_counter();
        let keys = Keys::read(&config).unwrap();
        let app = App::new(
            &config,
            Catalog::built_in(Indexing::InBackground),
            keys,
            dropped_lines,
            [&STAND_IN].into_iter(),
        );
        let listener = server::bind(config.listen).unwrap();
        let address = listener.local_addr().unwrap();
        let (stop, stopped) = oneshot::channel();
        let served = Arc::clone(&app);
        runtime.spawn(async move {
            server::serve(listener, served, &config, async { stopped.await.unwrap_or_default() }).await;
        });
        drop(entered);
        Self { address, app, stop: Some(stop), _runtime: runtime }
    }

    fn send(&self, query: &str, mebibytes: u32, then: &str) -> TcpStream {
        let body = format!(r#"{{"mebibytes": {mebibytes}, "then": "{then}"}}"#);
        let headers = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_mins(1))).unwrap();
        let request =
            format!("POST /stand-in{query} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn begin(&self, then: &str) -> TcpStream {
        self.send("", 0, then)
    }

    #[track_caller]
    fn await_load(&self, running: usize, waiting: usize) {
        let pool = &self.app.state.pool;
        wait_until(|| (pool.load().running, pool.load().waiting) == (running, waiting));
    }

    /// With one slot a lane: one job in the long lane, and `waiting` more in its queue.
    fn fill_the_long_lane(&self, waiting: usize, then: &str) -> Vec<TcpStream> {
        let add = |ahead: usize| {
            let client = self.begin(then);
            self.await_load(1, ahead);
            // This can finish only once the endless job has left the medium lane.
            assert_reply(self.begin("work for 10 ms"), 200, "true");
            self.await_load(1, ahead);
            client
        };
        (0..=waiting).map(add).collect()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.app.abandon_work();
    }
}

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let give_up = Instant::now() + Duration::from_mins(1);
    while !is_so() {
        assert!(Instant::now() < give_up, "it never came to be");
        thread::sleep(Duration::from_millis(1));
    }
}

#[track_caller]
fn assert_reply(mut client: TcpStream, status: u16, text: &str) -> String {
    let mut reply = String::new();
    client.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with(&format!("HTTP/1.1 {status}")) && reply.contains(text), "{reply}");
    assert_eq!(reply.contains("retry-after"), status == 503);
    reply
}

#[test]
fn lighter_work_is_served_beside_endless_work_and_a_hang_up_ends_that() {
    let service = Service::start("--solver-threads 1");
    let clients = service.fill_the_long_lane(2, "count, and spin");
    assert_reply(service.begin("finish"), 200, "true");
    assert!((3..=6).contains(&ENDLESS_STARTS.load(SeqCst)), "a job starts at most once a lane");
    drop(clients);
    service.await_load(0, 0);
    assert_eq!(service.app.state.pool.load().memory, 0);
}

#[test]
fn a_job_that_was_dropped_starts_again_and_is_answered() {
    let service = Service::start("--solver-threads 1");
    let clients: Vec<_> = (0..20).map(|_| service.begin("work for 10 ms")).collect();
    for client in clients {
        assert_reply(client, 200, "true");
    }
}

#[test]
fn a_full_queue_turns_heavy_work_away_and_serves_light_work() {
    let service = Service::start("--solver-threads 1 --max-waiting 1");
    let _clients = service.fill_the_long_lane(1, "spin");
    assert_reply(service.begin("spin"), 503, "threads are busy");
    assert_reply(service.begin("finish"), 200, "true");
}

#[test]
fn work_that_has_waited_half_its_deadline_is_a_503() {
    let service = Service::start("--solver-threads 1");
    let _clients = service.fill_the_long_lane(0, "spin");
    assert_reply(service.send("?timeout_ms=5000", 0, "spin"), 503, "threads are busy");
}

#[test]
fn a_missed_deadline_on_an_idle_service_says_how_to_allow_more() {
    let service = Service::start("--solver-threads 1");
    assert_reply(service.send("?timeout_ms=1", 0, "spin"), 422, "?timeout_ms=");
}

#[test]
fn a_deadline_that_goes_on_an_index_is_a_503_that_says_so() {
    let service = Service::start("--solver-threads 1");
    assert_reply(service.send("?timeout_ms=500", 0, "await an index"), 503, "index is still being built");
}

#[test]
fn a_solve_that_outlasts_the_drain_limit_gets_a_503_that_says_so() {
    let mut service = Service::start("--solver-threads 1 --drain-timeout-ms 10");
    let clients = service.fill_the_long_lane(1, "spin");
    drop(service.stop.take());
    for client in clients {
        assert!(assert_reply(client, 503, r#""code":"overloaded""#).contains("shut down"));
    }
}

#[test]
fn a_panic_is_a_500_and_leaks_neither_its_slot_nor_its_memory() {
    let service = Service::start("--solver-threads 1");
    for _ in 0..4 {
        assert!(
            !assert_reply(service.send("", 200, "panic"), 500, r#""code":"internal""#)
                .contains("only the log")
        );
    }
    assert_reply(service.send("", 200, "finish"), 200, "true");
}

#[test]
fn solver_memory_is_bounded_for_all_solves_together() {
    let service = Service::start("--solver-threads 2 --solver-memory-mib 24");
    assert_reply(service.send("", 25, "finish"), 422, "24 MiB");
    let _holder = service.send("", 23, "spin");
    wait_until(|| service.app.state.pool.load().memory >= 23 << 20);
    assert_reply(service.send("", 2, "finish"), 503, "no room");
    assert_reply(service.begin("finish"), 200, "true");
}

#[test]
fn a_solve_gives_back_memory_that_it_has_freed() {
    let service = Service::start("--solver-threads 2");
    let _holder = service.send("", 0, "take much and free it");
    wait_until(|| HAS_FREED.load(SeqCst));
    assert_reply(service.send("", 200, "finish"), 200, "true");
}

#[test]
fn of_two_solves_that_compete_for_memory_the_earlier_finishes() {
    let service = Service::start("--solver-threads 2");
    let earlier = service.send("", 127, "meet twice, and grow");
    MEETING.wait();
    let later = service.send("", 127, "spin");
    wait_until(|| service.app.state.pool.load().memory >= 254 << 20);
    MEETING.wait();
    assert_reply(later, 503, "no room");
    assert_reply(earlier, 200, "true");
}
