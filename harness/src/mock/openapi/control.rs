//! The routes of the control API, as the document states them.

use serde_json::{Value, json};

use super::{body, parameter, responses, schema};
use crate::contract::Shape::{self, *};
use crate::contract::shapes::{self, COUNT, KIND, ROLE, STRING, always, maybe};
use crate::contract::{Capability, Field, Op, Place, limits};
use crate::mock::control::{ACCOUNTS, CLOCK_YEARS, PREFIX, WAKE_COPIES};
use crate::mock::faults::{DELAY_MILLISECONDS, FaultKind};

/// One route.
pub struct Route {
    pub method: &'static str,
    /// What follows the prefix.
    path: &'static str,
    name: &'static str,
    summary: &'static str,
    /// What a vendor declares by having it.
    capability: Option<Capability>,
    query: &'static [Field],
    body: Option<Shape>,
    result: Shape,
}

const NAME: Shape = Chars(1, limits::NAME_CHARS);
const NOTHING: Shape = Open(&[]);
const NEXT: Shape = Object(&[always("next", EntrySequence)]);

const ADVANCE: Shape = Object(&[always("advanceSeconds", Number(0, CLOCK_YEARS as u64 * 365 * 86_400))]);

const NEW_ACCOUNT: Shape = Object(&[
    always("handle", NAME),
    maybe("name", Nullable(&NAME)),
    maybe("kind", Nullable(&KIND)),
    maybe("role", ROLE),
]);
const NEW_WORKPLACE: Shape = OneOf(&[
    Object(&[always("accounts", Set(&NEW_ACCOUNT, 1, ACCOUNTS))]),
    Object(&[always("fixture", Chars(1, usize::MAX))]),
]);
const ACCOUNT: Shape = Open(&[always("handle", STRING), always("accountId", Id), always("key", STRING)]);

const FAULT: Shape = Object(&[
    always("fault", STRING),
    maybe("operation", STRING),
    maybe("account", NAME),
    maybe("conversationId", Id),
    maybe("skip", Number(0, u64::MAX)),
    maybe("times", Number(1, u64::MAX)),
    maybe("commit", Bool),
    maybe("status", Number(200, 599)),
    maybe("code", Word(&limits::CAPACITY_CODES)),
    maybe("retryAfter", Number(0, u64::MAX)),
    maybe("milliseconds", Number(0, DELAY_MILLISECONDS)),
    maybe("rows", Number(1, u64::MAX)),
]);

const EXCHANGE: Shape = Open(&[
    always("number", COUNT),
    always("at", Instant),
    always("account", Nullable(&STRING)),
    always("accountId", Id),
    always("operation", Nullable(&STRING)),
    always("method", STRING),
    always("target", STRING),
    always("request", Any),
    always("status", Nullable(&COUNT)),
    always("response", Any),
    always("fault", Nullable(&STRING)),
]);

const fn route(method: &'static str, path: &'static str, name: &'static str, summary: &'static str) -> Route {
    Route { method, path, name, summary, capability: Some(Capability::Mock), query: &[], body: None, result: NOTHING }
}

/// Every route but the inspector's files.
pub const ROUTES: &[Route] = &[
    Route {
        capability: None,
        result: Open(&[always("capabilities", List(&STRING))]),
        ..route("GET", "capabilities", "capabilities", "Tells what the server can do")
    },
    Route {
        capability: Some(Capability::Workplaces),
        body: Some(NEW_WORKPLACE),
        result: Open(&[always("workplaceId", Id), always("accounts", List(&ACCOUNT))]),
        ..route("POST", "workplaces", "createWorkplace", "Makes a workplace; only the mock takes `fixture`")
    },
    Route {
        capability: Some(Capability::Workplaces),
        ..route("DELETE", "workplaces/{workplaceId}", "deleteWorkplace", "Deletes a workplace, and ends its keys")
    },
    Route {
        capability: Some(Capability::Clock),
        body: Some(ADVANCE),
        ..route("POST", "workplaces/{workplaceId}/clock", "advanceClock", "Moves a workplace's time on")
    },
    Route {
        capability: Some(Capability::Sequences),
        body: Some(NEXT),
        ..route(
            "POST",
            "workplaces/{workplaceId}/conversations/{conversationId}/sequence",
            "setSequence",
            "Sets the sequence of a conversation's next entry",
        )
    },
    Route {
        result: Open(&[always("workplaces", List(&Open(&[always("workplaceId", Id)])))]),
        ..route("GET", "workplaces", "listWorkplaces", "Lists the workplaces, oldest first")
    },
    Route {
        result: Open(&[always("workplaceId", Id), always("now", Instant)]),
        ..route("GET", "workplaces/{workplaceId}", "inspectWorkplace", "Shows a workplace as the inspector does")
    },
    Route {
        query: &[maybe("before", Sequence)],
        result: Open(&[always("entries", List(&shapes::ENTRY)), always("earlier", COUNT)]),
        ..route(
            "GET",
            "workplaces/{workplaceId}/conversations/{conversationId}",
            "inspectConversation",
            "Shows a conversation's newest entries",
        )
    },
    Route {
        body: Some(Object(&[always("account", NAME), always("text", Text(limits::TEXT_BYTES))])),
        result: shapes::POSTED,
        ..route(
            "POST",
            "workplaces/{workplaceId}/conversations/{conversationId}/messages",
            "post",
            "Posts as an account, past faults and the journal",
        )
    },
    Route { body: Some(FAULT), ..route("POST", "workplaces/{workplaceId}/faults", "armFault", "Arms a fault") },
    route("DELETE", "workplaces/{workplaceId}/faults", "disarmFaults", "Disarms all faults"),
    Route {
        query: &[maybe("after", Number(0, u64::MAX))],
        result: Open(&[always("exchanges", List(&EXCHANGE)), always("dropped", COUNT)]),
        ..route("GET", "workplaces/{workplaceId}/journal", "journal", "Shows the newest exchanges, without keys")
    },
    Route {
        body: Some(NEXT),
        ..route(
            "POST",
            "workplaces/{workplaceId}/accounts/{account}/position",
            "setPosition",
            "Sets the number of an account's next position",
        )
    },
    Route {
        body: Some(Object(&[always("subject", Open(&[always("kind", Slug)])), always("reason", Slug)])),
        result: shapes::NOTIFICATION,
        ..route(
            "POST",
            "workplaces/{workplaceId}/accounts/{account}/notifications",
            "notify",
            "Gives an account a Mail or unknown notification",
        )
    },
    Route {
        body: Some(Object(&[maybe("copies", Nullable(&Number(1, WAKE_COPIES as u64)))])),
        ..route(
            "POST",
            "workplaces/{workplaceId}/accounts/{account}/wakes",
            "repeatWakes",
            "Sends each of an account's endpoints its newest wake again",
        )
    },
    route("POST", "workplaces/{workplaceId}/reset", "reset", "Goes back to how the workplace was made"),
];

impl Route {
    /// Its path, with the prefix.
    pub fn full_path(&self) -> String {
        format!("{PREFIX}{}", self.path)
    }

    /// Its operation in the document.
    pub fn operation(&self) -> Value {
        let segments = self.path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
        // An account is named by its handle or its ID.
        let in_path = segments.map(|name| parameter(name, Place::Path, if name == "account" { &NAME } else { &Id }));
        let in_query = self.query.iter().map(|field| parameter(field.name, Place::Query, &field.shape));
        let (tag, description) = match self.capability {
            Some(Capability::Mock) => ("mock", "Only the mock has it.".to_owned()),
            Some(capability) => ("control", format!("A server under test has it if it declares `{capability}`.")),
            None => ("control", "Every control API has it.".to_owned()),
        };
        let mut operation = json!({
            "operationId": format!("control.{}", self.name),
            "summary": self.summary,
            "description": description,
            "tags": [tag],
            "security": [{}, { "controlToken": [] }],
            "parameters": in_path.chain(in_query).collect::<Vec<_>>(),
            "responses": responses(200, Some(&self.result)),
        });
        if let Some(shape) = &self.body {
            let mut schema = schema::of(shape);
            if *shape == FAULT {
                schema["properties"]["fault"]["enum"] = schemars::schema_for!(FaultKind).to_value()["enum"].take();
                schema["properties"]["operation"]["enum"] = Op::table().iter().map(|row| row.name).collect();
                schema["description"] = "Each kind of fault takes only some of the options.".into();
            } else if *shape == ADVANCE {
                schema["properties"]["advanceSeconds"]["type"] = "number".into();
            } else if *shape == NEXT {
                schema["description"] = "`next` is past the latest one.".into();
            }
            operation["requestBody"] = body(schema);
        }
        operation
    }
}
