//! Flags and variables.

use std::env;
use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};

const DEFAULT_PORT: u16 = 8080;

/// Solves word ladders, snakes and ladders, and word searches over HTTP. With no arguments, it serves.
#[derive(Parser)]
#[command(
    name = "puzzled",
    version,
    after_help = "RUST_LOG filters the log: RUST_LOG=warn turns the request lines off."
)]
pub(crate) struct Config {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The address to serve on. Without a port it takes the variable PORT, or else 8080
    #[arg(long, env = "PUZZLED_LISTEN", global = true, value_name = "HOST[:PORT]", default_value = "127.0.0.1", value_parser = address)]
    pub listen: SocketAddr,

    /// The most solves that run at once [default: the CPUs that the process may use]
    #[arg(long, env = "PUZZLED_SOLVER_THREADS", value_name = "N", value_parser = count::<4096>)]
    solver_threads: Option<usize>,

    /// A folder in which each NAME.txt, one word a line, becomes the dictionary NAME
    #[arg(long, env = "PUZZLED_DICTIONARY_DIR", value_name = "DIR")]
    pub dictionary_dir: Option<PathBuf>,

    /// Solver routes and /dictionaries then need `Authorization: Bearer KEY`
    #[arg(
        long,
        env = "PUZZLED_API_KEY",
        value_name = "KEY",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    pub api_key: Option<String>,

    /// An origin whose pages may call the service, or * for any. Repeat it, or list them with commas
    #[arg(long, env = "PUZZLED_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub cors_origin: Vec<String>,

    /// How to write the log, which goes to standard error
    #[arg(long, env = "PUZZLED_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,

    /// The deadline of a request that sets no `timeout_ms`
    #[arg(long = "default-timeout-ms", env = "PUZZLED_DEFAULT_TIMEOUT_MS", value_name = "MS", default_value = "2000", value_parser = span::<1>)]
    pub default_timeout: Duration,

    /// The most that `timeout_ms` may be
    #[arg(long = "max-timeout-ms", env = "PUZZLED_MAX_TIMEOUT_MS", value_name = "MS", default_value = "30000", value_parser = span::<1>)]
    pub max_timeout: Duration,

    /// The largest request body, after unzipping
    #[arg(long = "max-body-mib", env = "PUZZLED_MAX_BODY_MIB", value_name = "MIB", default_value = "16", value_parser = mebibytes::<1024>)]
    pub max_body: usize,

    /// The memory for all request and response bodies together
    #[arg(long = "buffer-memory-mib", env = "PUZZLED_BUFFER_MEMORY_MIB", value_name = "MIB", default_value = "64", value_parser = mebibytes::<1_000_000>)]
    pub buffer_memory: usize,

    /// The working memory of all solves together. One solve never has more than 256 MiB
    #[arg(long = "solver-memory-mib", env = "PUZZLED_SOLVER_MEMORY_MIB", value_name = "MIB", default_value = "256", value_parser = mebibytes::<1_000_000>)]
    pub solver_memory: usize,

    /// The most open connections
    #[arg(long, env = "PUZZLED_MAX_CONNECTIONS", value_name = "N", default_value = "2048", value_parser = count::<1_000_000>)]
    pub max_connections: usize,

    /// The most requests that wait for a solver thread
    #[arg(long, env = "PUZZLED_MAX_WAITING", value_name = "N", default_value = "512", value_parser = count::<1_000_000>)]
    pub max_waiting: usize,

    /// How long a connection may sit idle, or take over a request's headers
    #[arg(long = "header-timeout-ms", env = "PUZZLED_HEADER_TIMEOUT_MS", value_name = "MS", default_value = "10000", value_parser = span::<1>)]
    pub header_timeout: Duration,

    /// How long a client may take to send a whole body, or to read a whole reply
    #[arg(long = "body-timeout-ms", env = "PUZZLED_BODY_TIMEOUT_MS", value_name = "MS", default_value = "15000", value_parser = span::<1>)]
    pub body_timeout: Duration,

    /// After a stop signal, how long to serve on with /readyz at 503, so that balancers notice
    #[arg(long = "shutdown-delay-ms", env = "PUZZLED_SHUTDOWN_DELAY_MS", value_name = "MS", default_value = "0", value_parser = span::<0>)]
    pub shutdown_delay: Duration,

    /// After that delay, how long requests in flight have to finish
    #[arg(long = "drain-timeout-ms", env = "PUZZLED_DRAIN_TIMEOUT_MS", value_name = "MS", default_value = "8000", value_parser = span::<0>)]
    pub drain_timeout: Duration,
}

#[derive(Clone, Copy, Subcommand)]
pub(crate) enum Command {
    /// Asks the service at the listen address whether it is alive, and exits 0 if so
    Healthcheck,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

impl Config {
    pub(crate) fn solver_threads(&self) -> usize {
        self.solver_threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    /// What no single value shows. The key is checked here too, since clap would print a bad one.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if self.default_timeout > self.max_timeout {
            Err("--default-timeout-ms must be at most --max-timeout-ms")
        } else if self.max_body > self.buffer_memory {
            Err("--max-body-mib must be at most --buffer-memory-mib")
        } else if self
            .api_key
            .as_ref()
            .is_some_and(|key| key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic()))
        {
            Err("--api-key must be visible ASCII characters, at least one, with no spaces")
        } else {
            Ok(())
        }
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let first = |found: io::Result<std::vec::IntoIter<SocketAddr>>| found.ok()?.min();
    let found = match text.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(host) => Some(SocketAddr::new(host, default_port()?)),
        Err(_) if text.contains(':') => first(text.to_socket_addrs()),
        Err(_) if text.bytes().all(|byte| byte.is_ascii_digit()) => None,
        Err(_) => first((text, default_port()?).to_socket_addrs()),
    };
    found.ok_or_else(|| "expected an address like 127.0.0.1:8080, 0.0.0.0 or [::]:8080".into())
}

fn default_port() -> Result<u16, String> {
    match env::var("PORT") {
        Ok(port) if !port.is_empty() => {
            port.parse().map_err(|_| format!("the variable PORT is {port:?}, not a port number"))
        }
        _ => Ok(DEFAULT_PORT),
    }
}

fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_host = |host: &str| {
        !host.is_empty() && host.bytes().all(|byte| byte.is_ascii_graphic() && !b"/*?#".contains(&byte))
    };
    let is_origin = origin == "*"
        || origin.split_once("://").is_some_and(|(scheme, host)| is_host(scheme) && is_host(host));
    if is_origin {
        Ok(origin)
    } else {
        Err("expected an origin like https://example.com, with no path, or *")
    }
}

fn whole_number(text: &str, least: usize, most: usize) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a whole number from {least} to {most}"))
}

fn count<const MOST: usize>(text: &str) -> Result<usize, String> {
    whole_number(text, 1, MOST)
}

fn mebibytes<const MOST: usize>(text: &str) -> Result<usize, String> {
    Ok(whole_number(text, 1, MOST)?.saturating_mul(1 << 20))
}

fn span<const LEAST: usize>(text: &str) -> Result<Duration, String> {
    const A_DAY: usize = 86_400_000;
    Ok(Duration::from_millis(whole_number(text, LEAST, A_DAY)? as u64))
}
