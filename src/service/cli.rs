//! From the command line to a running service.

use std::error::Error;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::ExitCode;
use std::time::Duration;

use super::api::ROUTES;
use super::catalog::{Catalog, Indexing};
use super::config::{Command, Config, UnknownVariable};
use super::http::{App, Keys};
use super::logging::Log;
use super::{bulk, pool, server, signals};

/// Runs the `puzzled` command with the process's own arguments and variables.
#[must_use]
pub fn run() -> ExitCode {
    let config = match Config::read() {
        Ok(config) => config,
        Err(help_or_version) if !help_or_version.use_stderr() => help_or_version.exit(),
        Err(error) => return fail(&one_line(&error.to_string()), 2),
    };
    let outcome = match &config.command {
        Some(Command::Solve(solve)) => {
            return bulk::solve(&config, solve).unwrap_or_else(|error| fail(&error.to_string(), 2));
        }
        Some(Command::Healthcheck) => check_health(config.listen),
        None => match config.check().map_err(String::from).and_then(|()| Keys::read(&config)) {
            Ok(keys) => serve(&config, keys),
            Err(bad_setting) => return fail(&bad_setting, 2),
        },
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

fn serve(config: &Config, keys: Keys) -> Result<(), Box<dyn Error>> {
    let stoppable_while_loading = signals::exit_on_stop_signal()?;
    let log = Log::start(config.log_format)?;
    for UnknownVariable { name, nearest } in UnknownVariable::all() {
        tracing::warn!(variable = name, nearest, "this variable is no setting, and is ignored");
    }
    let catalog = Catalog::mount(config, Indexing::InBackground)?;
    catalog.warm_up();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        // One for each slot of each lane, and one to tidy up.
        .max_blocking_threads(pool::LANES * config.solver_threads() + 1)
        .thread_keep_alive(pool::THREAD_KEEP_ALIVE)
        .build()?;
    let stop = runtime.block_on(async { signals::stop_signal() })?;
    drop(stoppable_while_loading);
    let outcome = runtime.block_on(async {
        let listener = server::bind(config.listen)
            .map_err(|error| format!("cannot listen on {}: {error}", config.listen))?;
        tracing::info!(
            version = env!("CARGO_PKG_VERSION"),
            key_needed = keys.are_needed(),
            solver_threads = config.solver_threads(),
            "listening on http://{}",
            listener.local_addr()?
        );
        let app =
            App::new(config, catalog, keys, log.dropped_lines.clone(), ROUTES.iter().chain([&bulk::BATCH]));
        server::serve(listener, app, config, async { _ = stop.await }).await;
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

/// The image has no shell and no curl, so the binary is its own probe.
fn check_health(mut address: SocketAddr) -> Result<(), Box<dyn Error>> {
    const PATIENCE: Duration = Duration::from_secs(2);
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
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
