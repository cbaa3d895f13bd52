//! Inputs that are tried for a reason rather than by chance: samples, and answers to questions.
//!
//! A key, its type and its value must often all be right before a run takes a new edge. So an
//! answer's run is surveyed in turn, and followed for as long as it raises new questions.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{Node, Path};
use super::executor::Executor;
use super::input::Input;
use super::prices::Credit;
use super::questions::{Answers, Focus, Question, Site, questions};
use super::samples::Seed;
use super::survey::Survey;
use super::target::Target;
use super::value::{Kind, Value};
use crate::machine::Log;

const MAX_WAITING: usize = 1 << 15;
const MAX_EXPECTED_KEYS: usize = 1 << 14;
const MAX_CLASSES_OF_A_KEY: usize = 8;
/// A method's first runs with each form of argument are surveyed, and then one run in so many.
const FIRST_SURVEYS: u8 = 3;
const SURVEY_INTERVAL: u64 = 128;
const SURVEY_EFFORT: u64 = 1000;
/// Answers get one part of the effort for so many that go into other inputs, and a little for each
/// of those. The first few are free, as a small target may need no more.
const FIRST_EFFORT: u64 = 20_000_000;
const OTHER_PARTS: u64 = 8;
const EFFORT_FOR_EACH_INPUT: u64 = 400;

/// The line of answers that descends from one input. Each question is asked once in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Quest {
    /// By position in the corpus.
    Entry(usize),
    /// From inputs that were not kept. There is another each time that the campaign has doubled.
    Chance(u32),
}

impl Quest {
    pub fn by_chance(number: u64) -> Self {
        Self::Chance((number >> 10).checked_ilog2().unwrap_or(0))
    }
}

pub struct Answer {
    survey: Arc<Survey>,
    part: usize,
    path: Path,
    value: Node,
    pub quest: Quest,
}

pub enum Lead {
    Seed(Seed),
    Answer(Answer),
}

/// What a surveyed run gives the campaign.
pub struct Report {
    pub survey: Arc<Survey>,
    pub questions: Vec<Question>,
}

impl Answer {
    /// What its run and its survey are likely to take.
    fn effort(&self) -> u64 {
        self.survey.effort + SURVEY_EFFORT
    }

    pub fn input(&self) -> Input {
        let part = &self.survey.parts[self.part];
        let mut root = part.root.clone();
        root.put(&self.path, self.value.clone());
        part.with_root(&self.survey.input, &root)
    }
}

impl Report {
    /// Of the latest run, which gave `log`, and whose input may have been an answer.
    pub fn of(
        executor: &Executor,
        input: &Input,
        log: &Log,
        answer: Option<&Answer>,
    ) -> Option<Self> {
        let survey = Survey::of(executor, input, log)?;
        let comparisons = log.comparisons.iter();
        let comparisons = comparisons.filter(|it| !executor.secrets.show_in(it));
        let focus = answer.map(|answer| {
            let part = &answer.survey.parts[answer.part];
            Focus {
                before: &answer.survey,
                place: &part.place,
                start: part.range.start,
                path: &answer.path,
            }
        });
        let comparisons = Vec::from_iter(comparisons.cloned());
        Some(Self {
            questions: questions(&survey, &comparisons, focus.as_ref()),
            survey: Arc::new(survey),
        })
    }
}

const FORMS: usize = 6;

/// For an argument that could hold a document.
fn form_of(value: &Value) -> Option<usize> {
    match value {
        Value::Bytes(_) => Some(0),
        Value::File(_) => Some(1),
        Value::Object(kind, contents) => match (kind.immutable(), &**contents) {
            (_, Value::File(_)) => Some(1),
            (Kind::Data, _) => Some(2),
            (Kind::String, _) => Some(3),
            (Kind::Dictionary, _) => Some(4),
            (Kind::Array, _) => Some(5),
            _ => None,
        },
        _ => None,
    }
}

/// Each method of the input, with each form that it is given.
fn forms(input: &Input) -> impl Iterator<Item = (usize, usize)> {
    input.steps.iter().flat_map(|step| {
        let forms = step.arguments.iter().filter_map(form_of);
        forms.map(|form| (step.method, form))
    })
}

/// Answers of each order of cost take turns, so that the cheap ones do not wait for the dear ones.
#[derive(Default)]
struct Queue {
    /// With the effort that has been given to each order.
    orders: BTreeMap<u32, (u64, VecDeque<Answer>)>,
    len: usize,
}

impl Queue {
    fn extend(&mut self, answers: impl Iterator<Item = Answer>) {
        for answer in answers {
            let least_given = self.orders.values().map(|it| it.0).min().unwrap_or(0);
            let order = self.orders.entry(answer.effort().ilog2() / 2);
            let (_, waiting) = order.or_insert_with(|| (least_given, VecDeque::new()));
            waiting.push_back(answer);
            self.len += 1;
        }
    }

    fn pop(&mut self) -> Option<Answer> {
        let (&order, (given, waiting)) = self.orders.iter_mut().min_by_key(|(_, it)| it.0)?;
        let answer = waiting.pop_front()?;
        *given += answer.effort();
        if waiting.is_empty() {
            self.orders.remove(&order);
        }
        self.len -= 1;
        Some(answer)
    }
}

pub struct Leads {
    /// The topics of the campaign's questions, alone and with each quest.
    asked: FxHashSet<(u64, Option<Quest>)>,
    /// Answers to questions that are new to the campaign.
    novel: Queue,
    routine: Queue,
    credit: Credit,
    /// The classes that the value of each key has been expected to have.
    expected: FxHashMap<String, Vec<String>>,
    /// For each method, how often it has been surveyed with each form.
    surveys: Vec<[u8; FORMS]>,
}

impl Leads {
    pub fn new(target: &Target) -> Self {
        Self {
            asked: FxHashSet::default(),
            novel: Queue::default(),
            routine: Queue::default(),
            credit: Credit::of(FIRST_EFFORT),
            expected: FxHashMap::default(),
            surveys: vec![[0; FORMS]; target.methods.len()],
        }
    }

    pub fn wants_survey(&self, input: &Input, number: u64) -> bool {
        let is_due = number.is_multiple_of(SURVEY_INTERVAL);
        forms(input).any(|(method, form)| is_due || self.surveys[method][form] < FIRST_SURVEYS)
    }

    pub fn count_survey(&mut self, input: &Input) {
        for (method, form) in forms(input) {
            let count = &mut self.surveys[method][form];
            *count = count.saturating_add(1);
        }
    }

    pub fn classes_for(&self, key: Option<&str>) -> &[String] {
        let classes = key.and_then(|key| self.expected.get(key));
        classes.map_or(&[], Vec::as_slice)
    }

    /// Without `repeats`, only questions that are new to the campaign are followed.
    pub fn follow(&mut self, report: Report, quest: Quest, repeats: bool, target: &Target) {
        let Report { survey, questions } = report;
        for (key, class) in &survey.expected {
            if let Some(key) = key
                .as_ref()
                .filter(|_| self.expected.len() < MAX_EXPECTED_KEYS)
            {
                let classes = self.expected.entry(key.clone()).or_default();
                if classes.len() < MAX_CLASSES_OF_A_KEY && !classes.contains(class) {
                    classes.push(class.clone());
                }
            }
        }
        for question in questions {
            let is_novel =
                self.novel.len < MAX_WAITING && self.asked.insert((question.topic, None));
            let is_wanted =
                is_novel || repeats && question.recurs && self.routine.len < MAX_WAITING;
            if !is_wanted || !self.asked.insert((question.topic, Some(quest))) && !is_novel {
                continue;
            }
            let part = &survey.parts[question.part];
            let site = Site {
                target,
                root: &part.root,
                format: part.format,
                path: &question.path,
            };
            let classes = self.classes_for(question.path.last().and_then(|it| it.key()));
            let values = match question.answers {
                Answers::Shapes if is_novel => site.shapes(classes),
                Answers::Shapes => site.shapes_of(classes),
                Answers::OfClass(class) => site.shapes_of(&[class]),
                Answers::These(values) => values,
            };
            let queue = match is_novel {
                true => &mut self.novel,
                false => &mut self.routine,
            };
            queue.extend(values.into_iter().map(|value| Answer {
                survey: survey.clone(),
                part: question.part,
                path: question.path.clone(),
                value,
                quest,
            }));
        }
    }

    pub fn has_news(&self) -> bool {
        self.novel.len > 0
    }

    /// For inputs that were no answers.
    pub fn earn(&mut self, inputs: u64, effort: u64) {
        (self.credit).earn(effort / OTHER_PARTS + inputs * EFFORT_FOR_EACH_INPUT);
    }

    /// Up to half of a round, of which a quarter of the round may be routine.
    pub fn take(&mut self, round: usize) -> Vec<Lead> {
        let (mut leads, mut routine) = (Vec::new(), 0..round / 4);
        while leads.len() < round / 2 && self.credit.is_left() {
            let next =
                (self.novel.pop()).or_else(|| routine.next().and_then(|_| self.routine.pop()));
            let Some(answer) = next else {
                break;
            };
            self.credit.spend(answer.effort());
            leads.push(Lead::Answer(answer));
        }
        leads
    }
}
