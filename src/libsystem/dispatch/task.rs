//! Host code that runs as a job.

use std::rc::Rc;

use super::lanes::{self, Job};
use super::work::Work;
use crate::machine::{Machine, Result, Stop};

type Task = Rc<dyn Fn(&mut Machine) -> Result<()>>;

/// By ticket.
#[derive(Clone, Default)]
struct Tasks(imbl::OrdMap<u64, Task>);

/// The work is to be performed once.
pub fn new(m: &mut Machine, body: impl Fn(&mut Machine) -> Result<()> + 'static) -> Work {
    let tasks = &mut m.state_mut::<Tasks>().0;
    let ticket = tasks.get_max().map_or(0, |(last, _)| last + 1);
    tasks.insert(ticket, Rc::new(body));
    Work::Task(ticket)
}

pub fn submit(
    m: &mut Machine,
    queue: u64,
    body: impl Fn(&mut Machine) -> Result<()> + 'static,
) -> Result<()> {
    let work = new(m, body);
    lanes::submit(m, Job::new(queue, work))
}

pub fn run(m: &mut Machine, ticket: u64) -> Result<()> {
    let task = m.state_mut::<Tasks>().0.remove(&ticket);
    task.ok_or_else(|| Stop::internal("a dispatch task ran twice"))?(m)
}
