//! Answers requests from a recording, as a `wiremock` responder.

mod question;
mod reel;

use http::header::{AUTHORIZATION, RETRY_AFTER};
use parking_lot::Mutex;
use serde_json::json;
use wiremock::{Request, Respond, ResponseTemplate};

pub use reel::Reel;

use super::world::World;
use crate::contract::{Command, Id, Kind, Op, Role};
use crate::evidence::{Caller, Exchange, Member, abridge};
use question::Question;
use reel::Callers;

/// Says where an answer is from: a scenario's ID, or one of the two words below.
const SOURCE: &str = "x-awconform-replay";
const MADE_UP: &str = "made-up";
const NOT_RECORDED: &str = "not-recorded";
/// Characters of a request that are compared, to find the nearest.
const COMPARED_CHARS: usize = 400;

/// Recorded scenarios, the one that answered last first.
pub struct Replay {
    reels: Mutex<Vec<Reel>>,
    /// Whose answers a key gets that is no handle; else anyone's.
    default: Option<String>,
}

impl Replay {
    /// Serves these scenarios.
    pub fn new(reels: Vec<Reel>, default: Option<String>) -> Self {
        Self { reels: Mutex::new(reels), default }
    }

    fn answer(&self, method: &str, target: &str, body: &[u8], key: Option<&str>) -> ResponseTemplate {
        let (question, operation) = Question::of(method, target, body);
        let reels = &mut *self.reels.lock();
        let is_handle = |key: &&str| reels.iter().flat_map(|reel| &reel.accounts).any(|(it, _)| it.handle == *key);
        let handle = key.filter(is_handle).or(self.default.as_deref());
        let accounts = handle.map_or(Callers::Accounts, |handle| Callers::Only(Caller::Account(handle.to_owned())));
        let keyless = key.is_none().then_some(Callers::Only(Caller::NoKey));
        for from in keyless.into_iter().chain([accounts]) {
            for index in 0..reels.len() {
                let id = reels[index].id.clone();
                if let Some(answer) = reels[index].next(&question, operation.as_deref(), &from).and_then(recorded) {
                    // Any scenario may have asked this, so it says nothing of which one the client is in.
                    if question.op != Some(Op::Whoami) {
                        reels[..=index].rotate_right(1);
                    }
                    return answer.insert_header(
                        SOURCE,
                        form_urlencoded::byte_serialize(id.as_bytes()).collect::<String>().replace("%2F", "/"),
                    );
                } else if question.op == Some(Op::Whoami)
                    && let Some(answer) = reels[index].account(handle).and_then(own_status).filter(|_| key.is_some())
                {
                    return answer;
                }
            }
        }
        not_recorded(reels, &question, &describe(method, target, body), handle)
    }
}

impl Respond for Replay {
    fn respond(&self, request: &Request) -> ResponseTemplate {
        let bearer = request.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let target = &request.url[url::Position::BeforePath..];
        let answer = self.answer(request.method.as_str(), target, &request.body, bearer.map(|(_, key)| key.trim()));
        request
            .headers
            .get("x-request-id")
            .into_iter()
            .fold(answer, |answer, id| answer.insert_header("x-request-id", id))
    }
}

/// A recording may come from anyone, so what can't stand in a response is left out.
fn recorded(exchange: &Exchange) -> Option<ResponseTemplate> {
    let response = exchange.response().filter(|response| (200..600).contains(&response.status))?;
    let answer = ResponseTemplate::new(response.status).set_body_raw(response.body.0.clone(), "application/json");
    let retry_after = response.retry_after.as_ref().and_then(|value| http::HeaderValue::try_from(value).ok());
    Some(retry_after.into_iter().fold(answer, |answer, value| answer.insert_header(RETRY_AFTER, value)))
}

/// A command line asks for the caller's status before each command, and few scenarios do.
fn own_status((member, workplace): &(Member, Id)) -> Option<ResponseTemplate> {
    let World { workplace: mut model, mut chance, .. } = World::new(fastrand::Rng::new());
    model.id = *workplace;
    model.admit(member.account_id, None, Kind::Agent, Role::Member, &mut chance);
    let status = model.apply(member.account_id, &Command::Whoami, &mut chance).ok()?;
    Some(ResponseTemplate::new(200).set_body_json(status).insert_header(SOURCE, MADE_UP))
}

/// The status is no refusal, so that a test which expects one can't pass on a request that was never recorded.
fn not_recorded(reels: &[Reel], question: &Question, asked: &str, handle: Option<&str>) -> ResponseTemplate {
    let takes = reels.iter().flat_map(|reel| reel.takes.iter().map(move |take| (reel, take)));
    let same_route = takes.clone().any(|(_, take)| take.question.op == question.op && question.op.is_some());
    let likeness = |take: &reel::Take| match same_route {
        true => likeness(&question.text, &take.question.text),
        false => likeness(asked, &describe(&take.exchange.method, &take.exchange.target, &take.exchange.request.0)),
    };
    let candidates = takes.filter(|(_, take)| !same_route || take.question.op == question.op);
    let nearest =
        candidates.map(|(reel, take)| (likeness(take), reel, &take.exchange)).min_by(|a, b| b.0.total_cmp(&a.0));
    let mut message =
        format!("the recording has no {asked}{}", handle.map(|it| format!(" as {it}")).unwrap_or_default());
    let nearest = nearest.map(|(_, reel, Exchange { caller, method, target, request, .. })| {
        message += &format!("; the nearest is {} as {caller}, in {}", describe(method, target, &request.0), reel.id);
        let body = abridge(&request.text(), COMPARED_CHARS);
        json!({ "scenario": reel.id, "account": caller.to_string(), "method": method, "target": target, "body": body })
    });
    let error = json!({ "error": { "code": "not_recorded", "message": message, "nearest": nearest } });
    ResponseTemplate::new(501).set_body_json(error).insert_header(SOURCE, NOT_RECORDED)
}

fn likeness(a: &str, b: &str) -> f64 {
    strsim::sorensen_dice(&abridge(a, COMPARED_CHARS), &abridge(b, COMPARED_CHARS))
}

fn describe(method: &str, target: &str, body: &[u8]) -> String {
    abridge(format!("{method} {target} {}", String::from_utf8_lossy(body)).trim_end(), COMPARED_CHARS)
}
