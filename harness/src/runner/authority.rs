//! Who may rename an account, change its role or remove it is each server's own choice.

use super::acts::Input;
use super::cast::Actor;
use super::play::{Halt, Lane, Play};
use super::request::{Answered, Asker};
use crate::contract::{Id, Op};
use crate::evidence::Caller;
use crate::scenario::Act;

impl Play<'_> {
    /// Does the action. When an admin is denied a change to an account, the others who might be allowed try in turn.
    pub(super) async fn act_with_authority(
        &self,
        lane: &mut Lane,
        asker: &Asker<'_>,
        act: &Act,
        input: &Input,
    ) -> Result<Answered, Halt> {
        let first = self.act(lane, asker, act, input).await?;
        let Some(others) = self.others_with_authority(&asker.caller, &first) else { return Ok(first) };
        for caller in others {
            let answered = self.act(lane, &Asker { caller, ..asker.clone() }, act, input).await?;
            if !is_denied(&answered) {
                return Ok(answered);
            }
        }
        if self.context.target.existing_accounts {
            return Err(Halt::Skipped("the server lets none of the accounts in the file make that change".into()));
        }
        Ok(first)
    }

    /// Nothing, unless this is an admin's change to an account of its own workplace, and was denied.
    fn others_with_authority(&self, caller: &Caller, answered: &Answered) -> Option<Vec<Caller>> {
        let call = answered.exchanges.last().filter(|_| is_denied(answered))?.call()?;
        let cast = &self.state.lock().cast;
        let admin = cast.actor(&caller.to_string()).filter(|actor| actor.part.role.administers())?;
        let subject: Id = call.parsed("accountId")?;
        let changes = matches!(call.op, Op::EditProfile | Op::SetRole | Op::RemoveAccount);
        cast.active(admin.workplace).find(|actor| changes && actor.id == subject)?;
        let allowed = |actor: &&Actor| {
            if actor.id == subject { call.op == Op::EditProfile } else { actor.part.role.administers() }
        };
        let others = cast.active(admin.workplace).filter(|actor| actor.id != admin.id).filter(allowed);
        Some(others.map(Actor::caller).collect())
    }
}

fn is_denied(answered: &Answered) -> bool {
    matches!(answered.outcome, Err(401 | 403 | 404))
}
