//! Makes up scenarios. Each draws its own few themes and accounts, so that it goes deep where an even mix would
//! stay shallow, and each theme looks at the model to steer toward rare states.

mod accounts;
mod chat;
mod inboxes;
mod reads;
mod values;

use fastrand::Rng;
use serde_json::{Value, json};

use super::moves::{ADMIN, Action, HUMAN, MEMBERS, Manner, Move, NAMELESS, OWNER, STRANGER};
use super::oracle::{Oracle, Terms};
use super::script::{Script, fields};
use crate::contract::{Capability, Id, Op};
use crate::evidence::TargetInfo;
use crate::workplace::Conversation;

/// The most moves that a scenario aims for. The first ones are shorter, so that a slow server gets some finished.
const LONGEST: usize = 80;

/// Makes a few related moves, or gives up where the state does not allow them.
type Theme = fn(&mut Generator<'_>) -> Option<()>;

/// Each theme, with its weight where it is drawn.
const THEMES: [(Theme, usize); 29] = [
    (chat::create, 4),
    (chat::post, 10),
    (chat::add, 6),
    (chat::depart, 6),
    (chat::delete, 2),
    (chat::come_back, 4),
    (chat::desert, 2),
    (chat::intrude, 3),
    (chat::retry, 6),
    (chat::retry_after_undoing, 4),
    (chat::bulk, 1),
    (chat::crowd, 2),
    (chat::big_sequence, 2),
    (reads::entries, 6),
    (reads::conversation, 3),
    (reads::list, 4),
    (reads::interrupted_scan, 4),
    (inboxes::list, 6),
    (inboxes::status, 3),
    (inboxes::acknowledge, 6),
    (inboxes::acknowledge_again, 4),
    (inboxes::catch_up, 2),
    (inboxes::clock, 2),
    (accounts::look_up, 2),
    (accounts::rename, 2),
    (accounts::change_role, 2),
    (accounts::remove, 1),
    (values::malformed, 10),
    (values::spoiled, 3),
];

struct Generator<'a> {
    rng: Rng,
    oracle: Oracle<'a>,
    target: &'a TargetInfo,
    /// The agents that take part.
    agents: Vec<&'static str>,
    /// Those who only act from outside.
    onlookers: Vec<&'static str>,
    /// The share of moves around which the world is compared.
    vigilance: f64,
    /// The conversation of the latest move, where the next one probably is too.
    focus: Option<Id>,
    /// How the next call is spoiled, if it is.
    spoil: Option<Manner>,
    named: usize,
}

/// The scenario with this number in the series of that seed.
pub fn generate(seed: u64, number: u64, target: &TargetInfo, terms: &Terms) -> Script {
    let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number).fork();
    let length = rng.usize(6..=LONGEST.min(12 + number as usize));
    let mut generator = Generator::new(rng, target, terms);
    let drawn = THEMES.into_iter().filter(|_| generator.rng.u8(..5) < 2);
    let mut themes: Vec<Theme> = drawn.flat_map(|(theme, weight)| std::iter::repeat_n(theme, weight)).collect();
    themes.extend([chat::create, chat::post, reads::any]);
    chat::create(&mut generator);
    // A theme may find nothing to do.
    for _ in 0..length * 4 {
        if generator.oracle.moves().len() < length && !generator.oracle.has_ended() {
            themes[generator.rng.usize(..themes.len())](&mut generator);
        }
    }
    generator.spoil = None;
    reads::review(&mut generator);
    chat::finale(&mut generator);
    generator.oracle.finish()
}

impl<'a> Generator<'a> {
    fn new(mut rng: Rng, target: &'a TargetInfo, terms: &'a Terms) -> Self {
        let (mut agents, mut onlookers) = (MEMBERS[..rng.usize(2..=MEMBERS.len())].to_vec(), Vec::new());
        if rng.u8(..3) == 0 { &mut agents } else { &mut onlookers }.push(ADMIN);
        let mut cast = |handle, needs, odds| {
            let able = target.capabilities.contains(&needs) && !target.existing_accounts;
            (rng.u8(..odds) == 0 && able).then_some(handle)
        };
        agents.extend(cast(NAMELESS, Capability::NullNames, 5));
        onlookers.extend(cast(OWNER, Capability::Humans, 3).into_iter().chain(cast(
            STRANGER,
            Capability::Workplaces,
            5,
        )));
        onlookers.extend(cast(HUMAN, Capability::Humans, 6));
        let vigilance = [0.0, 0.0, 0.15, 0.6][rng.usize(..4)];
        Self {
            rng,
            oracle: Oracle::new(terms),
            target,
            agents,
            onlookers,
            vigilance,
            focus: None,
            spoil: None,
            named: 0,
        }
    }

    fn offers(&self, capability: Capability) -> bool {
        self.target.capabilities.contains(&capability)
    }

    /// Whether it may do to accounts what no clean-up undoes. Even disposable ones would soon be used up.
    fn may_disturb(&self) -> bool {
        !self.target.existing_accounts
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.rng.usize(..odds) == 0
    }

    fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        self.rng.choice(among).cloned()
    }

    /// A move that is not yet made.
    fn draft(&mut self, actor: &'static str, action: Action, input: Value) -> Move {
        self.named += 1;
        let mut input = fields(input);
        input.retain(|_, value| !value.is_null());
        let (word, call) = match action {
            Action::Call(Op::Create) => ("chat", Some(Op::Create)),
            Action::Call(Op::List) => ("scan", Some(Op::List)),
            Action::Call(op) => (op.row().step.split('_').next().unwrap_or_default(), Some(op)),
            _ => ("seen", None),
        };
        if call.is_some_and(|op| op.row().input("operationId").is_some()) {
            input.insert("operation".to_owned(), format!("op_{}", self.named).into());
        }
        let watched = call.is_some() && self.rng.f64() < self.vigilance;
        let spoiled = self.spoil.take_if(|_| call.is_some() && self.rng.bool());
        let manner = spoiled.unwrap_or(if watched { Manner::Watched } else { Manner::Plain });
        Move { actor, action, input, name: format!("{word}_{}", self.named), times: 1, manner }
    }

    /// Makes a move, and says how later ones refer to its result.
    fn make(&mut self, mv: Move) -> Option<String> {
        let name = format!("${}", mv.name);
        self.oracle.take(mv).then_some(name)
    }

    fn call(&mut self, actor: &'static str, op: Op, input: Value) -> Option<String> {
        let mv = self.draft(actor, Action::Call(op), input);
        self.make(mv)
    }

    /// Some conversation, deleted or not, but mostly the one in hand.
    fn chat(&mut self) -> Option<Chat> {
        let live = self.focus.filter(|id| self.oracle.world.model.conversations.contains_key(id));
        let id = match self.rng.u8(..4) {
            0 => *self.rng.choice(&self.oracle.world.conversations)?,
            _ => live.or(self.oracle.world.conversations.last().copied())?,
        };
        self.focus = Some(id);
        Some(self.chat_of(id))
    }

    fn chat_of(&self, id: Id) -> Chat {
        let world = &self.oracle.world;
        let conversation = world.model.conversations.get(&id);
        let members = world.handles_of(conversation.into_iter().flat_map(Conversation::members));
        let departed = world.handles_of(conversation.into_iter().flat_map(|it| it.departed.iter().copied()));
        let outside = self.agents.iter().copied().filter(|agent| !members.contains(agent)).collect();
        Chat { id, name: world.symbol(id), members, departed, outside }
    }

    fn anyone(&mut self) -> &'static str {
        let index = self.rng.usize(..self.agents.len() + self.onlookers.len());
        self.agents.get(index).unwrap_or_else(|| &self.onlookers[index - self.agents.len()])
    }

    /// Mostly a participant; else someone who was one, or anyone.
    fn actor_in(&mut self, chat: &Chat) -> &'static str {
        let chosen = match self.rng.u8(..10) {
            0 => None,
            1 | 2 => self.pick(&chat.departed).or_else(|| self.pick(&chat.members)),
            _ => self.pick(&chat.members),
        };
        chosen.unwrap_or_else(|| self.anyone())
    }

    /// Mostly someone with authority.
    fn overseer(&mut self) -> &'static str {
        match self.rng.u8(..6) {
            0 => self.anyone(),
            1 | 2 if self.onlookers.contains(&OWNER) => OWNER,
            _ => ADMIN,
        }
    }
}

/// A conversation, and how the accounts stand to it.
struct Chat {
    id: Id,
    /// How a step refers to it.
    name: Value,
    members: Vec<&'static str>,
    departed: Vec<&'static str>,
    /// The agents that could be added.
    outside: Vec<&'static str>,
}

impl Chat {
    /// The input that names it.
    fn input(&self) -> Value {
        json!({ "conversation": self.name })
    }

    /// The same, with one input more.
    fn with(&self, name: &str, value: impl Into<Value>) -> Value {
        json!({ "conversation": self.name, name: value.into() })
    }
}

/// How a step refers to an account's ID.
fn id(handle: &str) -> String {
    format!("${handle}")
}
