//! Serves a guest to a debugger, over the GDB remote protocol.
//!
//! The protocol runs on a thread of its own (`server`), which sends work to the guest's thread.
//! That does the work while it is halted (`control`).

mod control;
mod description;
mod expressions;
mod halted;
mod libraries;
mod lldb;
mod server;
mod symbol_file;
mod target;
mod unwind_tables;
mod wire;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Sender, channel};

use tempfile::TempDir;

use crate::machine::check_interrupt;
use crate::{Emulator, Error};
use control::Control;
use libraries::Libraries;
use server::{Event, Server};
use target::Guest;

/// A port at which a debugger is expected.
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
    folder: TempDir,
}

impl Listener {
    /// Listens on the loopback address only. Port 0 picks a free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self {
            address: socket.local_addr()?,
            socket,
            folder: tempfile::tempdir()?,
        })
    }

    /// The shell command that connects.
    pub fn lldb_command(&self) -> String {
        // Debian names lldb by its version.
        let versioned = (19..=40).rev().map(|version| format!("lldb-{version}"));
        let mut names = std::iter::once("lldb".to_owned()).chain(versioned);
        let name = names.find(|name| which::which(name).is_ok());
        let name = name.as_deref().unwrap_or("lldb");
        format!("{name} -o 'gdb-remote {}'", self.address)
    }

    /// For files that the debugger reads. It lasts as long as the run.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// As [`Emulator::run`], but waits for a debugger before the guest's first instruction.
    /// `warn` hears of connections that fail.
    pub fn run(self, emulator: &mut Emulator, warn: fn(String)) -> Result<i32, Error> {
        let session = self.attach(emulator, warn)?;
        let outcome = emulator.run();
        match outcome.as_ref().map_err(Error::kind) {
            Ok(&status) => session.end(status, emulator.machine.fatal_signal()),
            Err(kind) => session.end(kind.exit_status(), control::fatal_signal(kind)),
        }
        outcome
    }

    /// Has the guest wait for a debugger before its next instruction.
    pub fn attach(self, emulator: &mut Emulator, warn: fn(String)) -> Result<Session, Error> {
        let (events, inbox) = channel();
        let (orders, orders_inbox) = channel();
        let interrupt = Arc::new(AtomicBool::new(false));
        let libraries = Libraries::new(self.folder().to_owned());
        let control = Control::new(events.clone(), orders_inbox, interrupt.clone(), libraries);
        let supervised = emulator.machine.supervise(Box::new(control));
        supervised.map_err(Error::before_start)?;
        let server = Server {
            guest: Guest::new(orders),
            events: inbox,
            interrupt,
            warn,
        };
        let (socket, folder) = (self.socket, self.folder);
        Ok(Session {
            server: std::thread::spawn(move || server.serve(socket)),
            events,
            _folder: folder,
        })
    }
}

/// A debugger's hold on a guest.
pub struct Session {
    server: std::thread::JoinHandle<()>,
    events: Sender<Event>,
    _folder: TempDir,
}

impl Session {
    /// Tells the debugger that the guest has ended: by `signal`, or else with `status`.
    pub fn end(self, status: i32, signal: Option<u8>) {
        let event = signal.map_or(Event::Exited(status as u8), Event::Killed);
        // Neither fails unless the debugger has gone, and then nobody is left to tell.
        let _ = self.events.send(event);
        // After a signal, the server may still be waiting for a debugger to connect or speak.
        if check_interrupt().is_ok() {
            let _ = self.server.join();
        }
    }
}
