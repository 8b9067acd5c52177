//! The seeded defects, each with the requirement that it breaks, and the legal variants.

use clap::ValueEnum;

/// A mistake.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Defect {
    /// Saves its marker before it calls the handler
    SavesBeforeTheWork,
    /// Takes a server error on a read for lost access
    ErrorMeansStale,
    /// Moves on when the handler fails
    SkipsFailedWork,
    /// Handles each page from its newest entry to its oldest
    NewestFirst,
    /// Reads one page of entries
    OnePageOfEntries,
    /// Reads one page of conversations
    OnePageOfConversations,
    /// Reads one page of notifications
    OnePageOfNotifications,
    /// Takes a page with fewer than 20 entries for the last
    ShortPageIsTheEnd,
    /// Saves continuations, and so nothing of the final page
    ForgetsTheFinalPage,
    /// Saves `latestSequence` as soon as it has read a page
    MarkerToLatest,
    /// Moves its marker to its own reply
    MarkerToOwnReply,
    /// Saves the position that it acknowledged as its marker
    PositionAsMarker,
    /// Takes a null continuation to mean that the conversation is closed
    NullCloses,
    /// Keeps its marker as a floating-point number
    MarkerAsFloat,
    /// Compares sequences as text
    SequencesAsText,
    /// Stops at a gap between sequences
    WaitsAtAGap,
    /// Acknowledges each notification as soon as it has listed it
    AcknowledgesFirst,
    /// Saves its marker only after it has acknowledged
    AcknowledgesBeforeSaving,
    /// Acknowledges through the position that the account has after the work
    AcknowledgesTheLatest,
    /// Never acknowledges
    NeverAcknowledges,
    /// Acknowledges only when it has just handled something
    AcknowledgesOnlyNewWork,
    /// Fails on a conversation that it can't read
    StaleFails,
    /// Keeps asking for a conversation that it can't read
    StaleLoops,
    /// Starts from its latest join
    SkipsTheTimeAway,
    /// Drops its marker when it loses access
    ForgetsWhenRemoved,
    /// Never scans for conversations
    NeverScans,
    /// Ignores a notification whose ID it has acknowledged before
    DeduplicatesOnId,
    /// Takes no lock
    NoLock,
    /// Drops a reply whose post failed
    DropsFailedReplies,
    /// Makes a new operation ID for each attempt
    NewOperationOnRetry,
    /// Saves nothing of a reply before it posts it
    NoOutbox,
    /// Takes any author with its own name for itself
    KnowsItselfByName,
    /// Acknowledges Mail and unknown notifications
    AcknowledgesForeign,
    /// Fails on a notification that is not about a conversation
    ForeignFails,
    /// Ignores `Retry-After`
    IgnoresRetryAfter,
    /// Posts a message to say that it has no reply
    PostsNoReply,
    /// Answers its own messages
    AnswersItself,
    /// Counts its replies afresh in each pass
    BudgetPerPass,
    /// Counts its replies afresh when another peer speaks
    BudgetPerPeer,
    /// Does all the work, and exits with an error
    AlwaysFails,
    /// As a daemon, forgets a wake that comes during a pass
    DropsWakesWhileBusy,
}

/// A freedom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Variant {
    /// Reads one row at a time
    TinyPages,
    /// Asks for 50 rows at a time
    LargePages,
    /// Saves once for each conversation, and so repeats work after a crash
    SavesLate,
    /// Hands its own messages and system entries to the handler
    HandsOverEverything,
    /// Starts a conversation at its own first join
    StartsAtItsJoin,
    /// Acknowledges in a batch, when nothing else is unread
    BatchAcknowledges,
    /// Leaves a stale notification unread
    LeavesStale,
    /// Scans on every pass
    AlwaysScans,
    /// Works on four conversations at once
    Parallel,
    /// Retries nothing: a fault ends the pass with an error
    GivesUp,
    /// Exits at once when another pass is at work
    YieldsToTheFirstPass,
}

impl Defect {
    /// The requirement that it breaks.
    pub fn breaks(self) -> &'static str {
        use Defect::*;
        match self {
            SavesBeforeTheWork | ErrorMeansStale | SkipsFailedWork | DropsWakesWhileBusy => "runtime.no-loss",
            NewestFirst => "runtime.in-order",
            OnePageOfEntries | OnePageOfConversations | OnePageOfNotifications | ShortPageIsTheEnd => {
                "runtime.follows-pages"
            }
            ForgetsTheFinalPage | ForgetsWhenRemoved => "runtime.saves-marker",
            MarkerToLatest | MarkerToOwnReply => "runtime.no-jump",
            PositionAsMarker => "runtime.marker-not-position",
            NullCloses => "runtime.null-not-closed",
            MarkerAsFloat | SequencesAsText | WaitsAtAGap => "runtime.big-sequences",
            AcknowledgesFirst | AcknowledgesBeforeSaving => "runtime.ack-after-work",
            AcknowledgesTheLatest => "runtime.ack-observed",
            NeverAcknowledges | AcknowledgesOnlyNewWork => "runtime.acknowledges",
            StaleFails | StaleLoops => "runtime.stale",
            SkipsTheTimeAway => "runtime.rejoin",
            NeverScans => "runtime.rediscovers",
            DeduplicatesOnId => "runtime.duplicate-wake",
            NoLock => "runtime.overlap",
            DropsFailedReplies => "runtime.replies",
            NewOperationOnRetry => "runtime.retry-same-operation",
            NoOutbox => "runtime.reply-once",
            KnowsItselfByName => "runtime.identity-by-id",
            AcknowledgesForeign | ForeignFails => "runtime.foreign-notifications",
            IgnoresRetryAfter => "runtime.backs-off",
            PostsNoReply | AnswersItself => "runtime.quiet",
            BudgetPerPass | BudgetPerPeer => "runtime.budget",
            AlwaysFails => "runtime.finishes",
        }
    }
}
