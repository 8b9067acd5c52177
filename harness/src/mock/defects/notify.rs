//! Mistakes in notifying, and in showing notifications.

use jiff::SignedDuration;

use super::forbid;
use crate::contract::{Command, Id, Notification, Op, Reply, Role, Subject};
use crate::mock::turn::Turn;
use crate::mock::twist::{Hook::*, Twist};
use crate::workplace::{CHAT_ADDED, CHAT_MESSAGE, Notice, Outcome};

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "fan-out-stops-at-fifty",
        "notify.message",
        "A message notifies only the first 50 participants",
        Around(&[Op::Post], |turn| turn.run_then(|turn, _| turn.notices.truncate(50))),
    ),
    Twist::defect(
        "returner-hears-no-messages",
        "notify.message",
        "An agent that was added back is not notified of messages",
        Around(&[Op::Post], |turn| {
            turn.run_then(|turn, _| {
                let notices = std::mem::take(&mut turn.notices);
                turn.notices =
                    notices.into_iter().filter(|notice| turn.departures(notice.account).is_empty()).collect();
            })
        }),
    ),
    Twist::defect(
        "only-one-newcomer-notified",
        "notify.added",
        "Of several who are added at once, only the first is notified",
        Around(&[Op::Add], |turn| turn.run_then(|turn, _| turn.notices.truncate(1))),
    ),
    Twist::defect(
        "reason-stays-message",
        "notify.grouped",
        "A notification of a message keeps that reason when its agent is added back",
        Around(&[Op::Add], |turn| {
            turn.run_then(|turn, _| {
                let workplace = &turn.world.workplace;
                for notice in &mut turn.notices {
                    let earlier =
                        turn.command.conversation().and_then(|id| workplace.accounts[&notice.account].inbox.about(id));
                    earlier.into_iter().for_each(|earlier| notice.reason = earlier.reason.clone());
                }
            })
        }),
    ),
    Twist::defect(
        "return-makes-a-second",
        "notify.grouped",
        "An agent that is added back gets a second notification for the conversation",
        Around(&[Op::Add], return_makes_a_second),
    ),
    Twist::defect(
        "position-falls-when-read",
        "notify.position",
        "An account's position is that of its newest unread notification",
        Around(&[Op::Status], |turn| {
            turn.run_then(|turn, reply| {
                let Reply::Status(status) = reply else { return };
                let inbox = &turn.world.workplace.accounts[&status.position.account].inbox;
                status.position.number = inbox.before(u64::MAX, true).next().map_or(0, |newest| newest.position.number);
            })
        }),
    ),
    Twist::defect(
        "unread-keeps-its-position",
        "notify.position",
        "A message does not move a notification that is unread for an earlier message",
        Around(&[Op::Post], |turn| {
            turn.run_then(|turn, _| {
                let workplace = &turn.world.workplace;
                let earlier =
                    |notice: &Notice| workplace.accounts[&notice.account].inbox.about(turn.command.conversation()?);
                turn.notices.retain(|notice| earlier(notice).is_none_or(|it| it.read || it.reason == CHAT_ADDED));
            })
        }),
    ),
    Twist::defect(
        "unread-count-stops-at-a-page",
        "notify.status",
        "`unreadCount` counts one page of notifications",
        Around(&[Op::Status], |turn| {
            turn.run_then(|_, reply| {
                if let Reply::Status(status) = reply {
                    status.unread_count = status.unread_count.min(100);
                }
            })
        }),
    ),
    Twist::defect(
        "oldest-unread-counts-read-ones",
        "notify.status",
        "`oldestUnreadAt` is of the oldest notification, read or not",
        Around(&[Op::Status], |turn| {
            turn.run_then(|turn, reply| {
                let Reply::Status(status) = reply else { return };
                let inbox = &turn.world.workplace.accounts[&status.position.account].inbox;
                status.oldest_unread_at = inbox.before(u64::MAX, false).map(|it| it.unread_since).min();
            })
        }),
    ),
    Twist::defect(
        "filter-lost-on-later-pages",
        "notify.pages",
        "After the first page, `filter=all` gives only unread notifications",
        Around(&[Op::Notifications], |turn| {
            if let Command::Notifications(query) = &mut turn.command {
                query.unread_only |= query.after.is_some();
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "own-post-moves-the-position",
        "notify.own-post",
        "A post moves its author's unread notification on",
        Around(&[Op::Post], |turn| {
            turn.run_then(|turn, _| {
                if let Some(id) = turn.command.conversation()
                    && turn.inbox().about(id).is_some_and(|it| !it.read && it.reason == CHAT_MESSAGE)
                {
                    turn.notices.push(Notice::chat(turn.caller, id, CHAT_MESSAGE));
                }
            })
        }),
    ),
    Twist::defect(
        "last-page-acknowledges",
        "notify.no-implicit-ack",
        "Reading on to the end of a conversation marks its notification read",
        Around(&[Op::Entries], |turn| {
            turn.run_then(|turn, reply| {
                if turn.continues() && matches!(reply, Reply::Entries(page) if page.next_after.is_none()) {
                    turn.acknowledge_conversation();
                }
            })
        }),
    ),
    Twist::defect(
        "leave-acknowledges",
        "notify.no-implicit-ack",
        "Leaving marks the conversation's notification read",
        Around(&[Op::Leave], |turn| turn.run_then(|turn, _| turn.acknowledge_conversation())),
    ),
    Twist::defect(
        "stale-cannot-be-acknowledged",
        "notify.stale",
        "Acknowledging a notification needs access to its conversation",
        Around(&[Op::Ack], |turn| {
            let notification = turn.call.parsed("notificationId").and_then(|id| turn.inbox().get(id));
            let Some(Subject::Conversation { id }) = notification.map(|it| it.subject.clone()) else {
                return turn.run();
            };
            let readable = turn.world.workplace.conversations.get(&id).is_some_and(|it| it.has(turn.caller));
            if readable { turn.run() } else { forbid("the caller has no access to this conversation") }
        }),
    ),
    Twist::defect(
        "window-of-four-weeks",
        "notify.window",
        "Notifications last 28 days",
        Setup(|world| world.workplace.policy.notification_window = SignedDuration::from_hours(28 * 24)),
    ),
    Twist::defect(
        "notifications-last-a-year",
        "notify.expiry",
        "Notifications last 365 days",
        Setup(|world| world.workplace.policy.notification_window = SignedDuration::from_hours(365 * 24)),
    ),
    Twist::defect(
        "member-sees-any-status",
        "notify.private",
        "The status takes anyone's `accountId`, though the list does not",
        Around(&[Op::Status], |turn| turn.run_waiving(true, &["notify.private"])),
    ),
    Twist::defect(
        "position-names-the-account",
        "notify.private",
        "An acknowledgement acts on the account that its position names",
        Around(&[Op::Ack], |turn| {
            if let Command::Ack { through, .. } = turn.command
                && turn.is_active_agent(through.account)
            {
                turn.caller = through.account;
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "inspection-lost-on-later-pages",
        "notify.admin-inspects",
        "An admin can't page on through another account's notifications",
        Around(&[Op::Notifications], |turn| turn.run_as(turn.continues(), Role::Member)),
    ),
    Twist::defect(
        "status-ignores-the-account",
        "notify.admin-inspects",
        "An admin that asks for another account's status gets its own",
        Around(&[Op::Status], |turn| turn.run_then(|turn, reply| *reply = Reply::Status(turn.inbox().status()))),
    ),
];

fn return_makes_a_second(turn: &mut Turn) -> Outcome {
    turn.run_then(|turn, _| {
        let Some(conversation) = turn.command.conversation() else { return };
        let (workplace, chance) = (&mut turn.world.workplace, &mut turn.world.chance);
        for notice in std::mem::take(&mut turn.notices) {
            let account: Id = notice.account;
            let inbox = &mut workplace.accounts[&account].inbox;
            let earlier: Option<Notification> =
                inbox.about(conversation).map(|it| it.id).and_then(|id| inbox.remove(id));
            workplace.deliver(notice, chance);
            // The newer one is filed last, so that later activity groups into it.
            let inbox = &mut workplace.accounts[&account].inbox;
            let newer = inbox.about(conversation).map(|it| it.id).and_then(|id| inbox.remove(id));
            earlier.into_iter().chain(newer).for_each(|notification| inbox.insert(notification));
        }
    })
}
