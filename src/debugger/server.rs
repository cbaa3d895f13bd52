//! Speaks to one debugger, with gdbstub's state machine.

use std::error::Error;
use std::io::{BufRead, BufReader, ErrorKind};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use gdbstub::common::Signal;
use gdbstub::conn::Connection;
use gdbstub::stub::state_machine::GdbStubStateMachine as State;
use gdbstub::stub::{DisconnectReason, GdbStub, MultiThreadStopReason};

use super::control::{Halt, Order, Reason};
use super::lldb;
use super::target::{Guest, tid_of};
use super::wire::{self, INTERRUPT, PACKET_SIZE, Wire};

/// How often the socket is looked at while the guest runs.
const POLL: Duration = Duration::from_millis(20);

type Stub = State<'static, Guest, Wire>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub enum Event {
    Halted(Halt),
    Exited(u8),
    /// By this signal.
    Killed(u8),
}

pub struct Server {
    pub guest: Guest,
    pub events: Receiver<Event>,
    pub interrupt: Arc<AtomicBool>,
    pub warn: fn(String),
}

impl Server {
    /// When this returns, the guest runs on by itself.
    pub fn serve(mut self, listener: TcpListener) {
        if !matches!(self.events.recv(), Ok(Event::Halted(_))) {
            return;
        }
        // Until the guest has been resumed, a connection that fails has used nothing up.
        let mut listener = Some(listener);
        while let Some(Ok((stream, _))) = listener.as_ref().map(TcpListener::accept) {
            let Err(error) = self.converse(stream, &mut listener) else {
                return;
            };
            let sequel = match listener {
                Some(_) => "waiting for another",
                None => "the guest runs on",
            };
            (self.warn)(format!("lost the debugger ({error}); {sequel}"));
            if listener.is_some() {
                let _ = self.guest.ask(|halted| halted.breakpoints.clear());
            }
        }
    }

    fn converse(&mut self, stream: TcpStream, listener: &mut Option<TcpListener>) -> Result<()> {
        stream.set_nodelay(true)?;
        let mut input = BufReader::new(stream.try_clone()?);
        let mut stub = GdbStub::builder(Wire::new(stream))
            .packet_buffer_size(PACKET_SIZE)
            .build()?
            .run_state_machine(&mut self.guest)?;
        // The latest halt, and whether an interrupt crossed its report on the way.
        let (mut last_halt, mut was_crossed) = (None, false);
        loop {
            stub = match stub {
                State::Idle(_) => self.receive(stub, &wire::read_message(&mut input)?)?,
                State::Running(mut running) => {
                    *listener = None;
                    // The acknowledgement of the packet that resumes.
                    running.borrow_conn().flush()?;
                    let event = match self.fault_to_repeat(last_halt.take(), &mut was_crossed) {
                        Some(halt) => Event::Halted(halt),
                        None => {
                            let plan = self.guest.plan.clone();
                            self.guest.orders.send(Order::Resume(plan)).ok();
                            self.wait_for_guest(&mut input, &mut was_crossed)?
                        }
                    };
                    let reason = match event {
                        Event::Exited(status) => MultiThreadStopReason::Exited(status),
                        Event::Killed(signal) => {
                            running.borrow_conn().extra_fields = lldb::death_fields(signal);
                            MultiThreadStopReason::Terminated(Signal(signal))
                        }
                        Event::Halted(halt) => {
                            running.borrow_conn().extra_fields = lldb::stop_fields(&halt);
                            stop_reason(last_halt.insert(halt))
                        }
                    };
                    running.report_stop(&mut self.guest, reason)?
                }
                // The guest is halted already.
                State::CtrlCInterrupt(interrupted) => {
                    was_crossed = true;
                    interrupted
                        .interrupt_handled(&mut self.guest, None::<MultiThreadStopReason<u64>>)?
                }
                State::Disconnected(mut disconnected) => {
                    if disconnected.get_reason() == DisconnectReason::Kill {
                        self.guest.orders.send(Order::Kill).ok();
                    }
                    // The debugger need not wait for the last reply.
                    disconnected.borrow_conn().flush().ok();
                    return Ok(());
                }
            };
        }
    }

    fn receive(&mut self, mut stub: Stub, message: &[u8]) -> Result<Stub> {
        let packet = wire::body_of(message).unwrap_or_default();
        if let State::Idle(idle) = &mut stub {
            let wire = idle.borrow_conn();
            wire.acknowledges &= packet != "QStartNoAckMode";
            if let Some(answer) = lldb::answer(&self.guest, packet)? {
                wire.reply(&answer)?;
                return Ok(stub);
            }
            if let Some(last_words) = lldb::last_words(packet) {
                wire.reply(&last_words)?;
            }
        }
        // Where threads are named with their process, gdbstub can only call that process 1.
        let rewritten = (packet.starts_with("qSupported:"))
            .then(|| wire::frame(packet.replace("multiprocess+", "multiprocess-").as_bytes()));
        for &byte in rewritten.as_deref().unwrap_or(message) {
            if let State::Idle(idle) = stub {
                stub = idle.incoming_data(&mut self.guest, byte)?;
            }
        }
        Ok(stub)
    }

    /// lldb interrupts a slow expression, takes the next halt for the answer, and resumes. A device
    /// would then fault again, whereas here the fault would end the run.
    fn fault_to_repeat(&mut self, halt: Option<Halt>, was_crossed: &mut bool) -> Option<Halt> {
        let has_moved = std::mem::take(&mut self.guest.has_new_registers);
        let is_unseen = std::mem::take(was_crossed) && !has_moved;
        halt.filter(|halt| match halt.reason {
            Reason::Described(signal, _) => is_unseen && signal != Signal::SIGTRAP,
            _ => false,
        })
    }

    /// All that a debugger may send meanwhile is an interrupt.
    fn wait_for_guest(
        &self,
        input: &mut BufReader<TcpStream>,
        was_interrupted: &mut bool,
    ) -> Result<Event> {
        loop {
            match self.events.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => {}
                event => return Ok(event?),
            }
            input.get_ref().set_nonblocking(true)?;
            match input.fill_buf() {
                Ok([]) => return Err(wire::CLOSED.into()),
                Ok(bytes) => {
                    let is_interrupt = bytes.contains(&INTERRUPT);
                    (self.interrupt).fetch_or(is_interrupt, Ordering::Relaxed);
                    *was_interrupted |= is_interrupt;
                    let count = bytes.len();
                    input.consume(count);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error.into()),
            }
            input.get_ref().set_nonblocking(false)?;
        }
    }
}

fn stop_reason(halt: &Halt) -> MultiThreadStopReason<u64> {
    let tid = tid_of(halt.thread);
    let signal = match halt.reason {
        Reason::Breakpoint => return MultiThreadStopReason::SwBreak(tid),
        Reason::Start | Reason::Step => Signal::SIGTRAP,
        Reason::Interrupt => Signal::SIGINT,
        // With no signal, the debugger resumes by itself.
        Reason::NewCode => Signal::SIGZERO,
        Reason::Described(signal, _) => signal,
    };
    MultiThreadStopReason::SignalWithThread { tid, signal }
}
