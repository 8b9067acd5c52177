//! Lets accounts that answer everything wake each other, and counts what that costs.

use crate::contract::{Call, Op};
use crate::evidence::counted;
use crate::runner::cast::Actor;
use crate::runner::play::{Halt, Lane, Play};
use crate::runner::request::Asker;
use crate::scenario::{Pass, Replies, Ring, Template};

impl Play<'_> {
    /// Wakes each runtime whenever another account has posted, until none has or one is over its budget.
    pub(super) async fn ring(&self, lane: &mut Lane, ring: &Ring, claims: &[&str]) -> Result<(), Halt> {
        let actors =
            |names: &[Template]| names.iter().map(|it| self.actor(lane, it)).collect::<Result<Vec<Actor>, _>>();
        let (runtimes, peers) = (actors(&ring.runtimes)?, actors(&ring.peers)?);
        let pass = Pass { budget: Some(ring.budget), replies: Replies::All, ..Pass::default() };
        let mut woken = vec![true; runtimes.len()];
        let mut posts = vec![0; runtimes.len()];
        let mut runs = 0;
        let within_budget = |posts: &[usize]| posts.iter().all(|count| *count as u64 <= ring.budget);
        for index in (0..runtimes.len()).cycle() {
            if !woken.contains(&true) || !within_budget(&posts) {
                break;
            } else if !std::mem::take(&mut woken[index]) {
                continue;
            }
            let posted = self.pass(lane, runtimes[index].clone(), &pass, claims).await?;
            runs += 1;
            posts[index] += posted;
            if posted > 0 {
                woken.fill(true);
                woken[index] = !peers.is_empty();
                self.answer_as(lane, &peers, ring).await?;
            }
        }
        let who = match peers.len() {
            0 => format!("a ring of {}", counted(runtimes.len(), "runtime")),
            count => format!("{} against {}", counted(runtimes.len(), "runtime"), counted(count, "tireless peer")),
        };
        let end = if within_budget(&posts) { "then silence" } else { "and no end in sight" };
        let (runs, posts) = (counted(runs, "run"), counted(posts.iter().sum(), "post"));
        self.state
            .lock()
            .notes
            .push(format!("wake cost of {who}, at a budget of {}: {runs}, {posts}, {end}", ring.budget));
        Ok(())
    }

    async fn answer_as(&self, lane: &mut Lane, peers: &[Actor], ring: &Ring) -> Result<(), Halt> {
        for peer in peers {
            let post = Call::new(Op::Post)
                .with("conversationId", self.resolve(lane, &ring.conversation)?)
                .with("operationId", lane.names.operation(None).to_string())
                .with("text", self.resolve(lane, &ring.text)?);
            if let Err(status) = self.call(lane, &Asker::errand(peer.caller()), &post).await?.outcome {
                return Err(self.lacking(lane, format!("the post of {} was refused with {status}", peer.part.handle)));
            }
        }
        Ok(())
    }
}
