//! Scenarios, fixtures and accounts files as people save and type them.

use rstest::rstest;

use super::{Desk, Says};
use crate::support::Served;

#[rstest]
#[case::names("{ As: Bob, Entries: { conversation: $Release }, expect: { entries: { contains: $Opening.Entry } }")]
#[case::numbers("{ as: bob, entries: { conversation: $release, after: 1, limit: '2' }, expect: { latestSequence: 2 }")]
#[case::keywords("{ as: bob, list: { order: Activity, include: [Accounts, Latest_Entry] }")]
#[case::one_account("{ as: bob, add: { conversation: $release, accounts: $dave }, expect: { changed: true }")]
#[case::text("{ as: bob, post: { conversation: $release, text: True }, expect: { entry: { text: True } }")]
#[case::decimal("{ as: bob, post: { conversation: $release, text: 1.10 }, expect: { entry: { text: '1.10' } }")]
#[case::handle("{ as: carol, whoami: {}, may-refuse: False, expect: { role: admin }")]
fn a_step_means_what_its_writer_meant(#[case] step: &str) {
    let desk = Desk::new();
    let fixture = "\u{feff}Title: Ours\r\n\r\nFixture: Release-Review\r\nAccounts: { Carol: { Role: Admin } }\r\n";
    desk.write("own/fixtures/ours.YML", fixture);
    desk.write("own/typed.yaml", format!("title: Typed\rfixture: Ours\r\rsteps:\r- {step}, proves: Wire.Shape }}\r"));
    desk.run("run --scenarios own").exits(0).says("1 passed");
}

#[rstest]
#[case::pasted("title: Pasted\nfixture:\u{a0}team\nsteps: []".as_bytes(), "line 2 has a no-break space")]
#[case::utf_16(b"\xff\xfet\0i\0t\0l\0e\0", "save it as UTF-8")]
fn what_can_not_be_seen_is_named(#[case] bytes: &[u8], #[case] cause: &str) {
    let desk = Desk::new();
    desk.write("typed.yaml", bytes);
    desk.run("run --scenarios typed.yaml").exits(2).says(cause);
}

#[test]
fn an_accounts_file_is_read_however_it_was_typed() {
    let (desk, server) = (Desk::new(), Served::start(["--fixture=team"]));
    let table = |handle| format!("\r\n[Accounts.{handle}]\r\nKey = ' {} '\r\n", server.account(handle, "key"));
    let tables = ["alice", "bob", "carol", "dave"].map(table).concat();
    let head =
        "\u{feff}Capabilities = 'Activity'\r\nDisposable = 'False'\r\n[accounts.admin]\r\nKey-Env = 'ADMIN_KEY'\r\n";
    desk.write("accounts.toml", format!("{head}{tables}"));
    let mut command = desk.command(&format!("run entries/after-is --server {} --accounts accounts.toml", server.url()));
    command.env("ADMIN_KEY", server.account("admin", "key"));
    assert_eq!(crate::support::judge(command).exits(0).report["target"]["capabilities"][0], "activity");
}
