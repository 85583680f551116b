//! From the command line to a running service.

use std::error::Error;
use std::io::{self, IsTerminal, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use crate::service::catalog::Catalog;
use crate::service::config::{Command, Config, LogFormat};
use crate::service::http::App;
use crate::service::pool::Pool;
use crate::service::server;
use crate::solvers::dictionary::read_folder;

/// Runs the `puzzled` command with the process's own arguments and variables.
#[must_use]
pub fn run() -> ExitCode {
    let config = match Config::try_parse() {
        Ok(config) => config,
        Err(help_or_version) if !help_or_version.use_stderr() => help_or_version.exit(),
        Err(error) => return fail(&one_line(&error.to_string()), 2),
    };
    if let Err(conflict) = config.check() {
        return fail(conflict, 2);
    }
    let outcome = match config.command {
        Some(Command::Healthcheck) => check_health(config.listen),
        None => serve(&config),
    };
    outcome.map_or_else(|error| fail(&error.to_string(), 1), |()| ExitCode::SUCCESS)
}

fn fail(message: &str, status: u8) -> ExitCode {
    writeln!(io::stderr(), "puzzled: {message}").ok();
    status.into()
}

/// The cause in one of clap's messages, without its usage text.
fn one_line(message: &str) -> String {
    let cause =
        message.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    cause.flat_map(str::split_whitespace).skip_while(|&word| word == "error:").collect::<Vec<_>>().join(" ")
}

fn serve(config: &Config) -> Result<(), Box<dyn Error>> {
    start_logging(config.log_format)?;
    let mounted = config.dictionary_dir.as_deref().map(read_folder).transpose()?;
    let catalog = Catalog::new(mounted.unwrap_or_default())?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .max_blocking_threads(Pool::blocking_threads(config.solver_threads()))
        .build()?;
    let outcome = runtime.block_on(async {
        let listener = server::bind(config.listen)
            .map_err(|error| format!("cannot listen on {}: {error}", config.listen))?;
        let stop = server::stop_signal()?;
        catalog.warm_up();
        tracing::info!(
            solver_threads = config.solver_threads(),
            "listening on http://{}",
            listener.local_addr()?
        );
        server::serve(listener, App::new(config, catalog), config, stop).await;
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

fn start_logging(format: LogFormat) -> Result<(), String> {
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env();
    let log = tracing_subscriber::fmt()
        .with_env_filter(filter.map_err(|error| format!("the variable RUST_LOG is not a filter: {error}"))?)
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        .log_internal_errors(false);
    match format {
        LogFormat::Text => log.init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(panic = panic.to_string(), "a bug caused a panic");
    }));
    Ok(())
}

/// The image has no shell and no curl, so the binary is its own probe.
fn check_health(mut address: SocketAddr) -> Result<(), Box<dyn Error>> {
    const PATIENCE: Duration = Duration::from_secs(2);
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let mut status_line = [0; 12];
    let asked = TcpStream::connect_timeout(&address, PATIENCE).and_then(|mut stream| {
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
        stream.read_exact(&mut status_line)
    });
    match asked {
        Ok(()) if &status_line == b"HTTP/1.1 200" => Ok(()),
        Ok(()) => Err(format!("{address} answered \"{}\"", status_line.escape_ascii()).into()),
        Err(error) => Err(format!("{address} did not answer: {error}").into()),
    }
}
