//! Living in a shell: pipes, colours, completions, the man page and JSON lines.

use std::io::Write;
use std::process::Stdio;

use crate::Desk;

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut child = desk.command("threat kiev --json").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), &done.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn no_color_wins_over_forced_colour() {
    let coloured = |no_color: &str| {
        Desk::new()
            .command("--help")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert_eq!((coloured(""), coloured("1")), (true, false));
}

#[test]
fn completions_and_the_man_page_know_every_level_of_command() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell"].iter() {
        assert!(desk.run(&format!("completions {shell}")).out.contains("annotate"));
    }
    assert!(desk.run("man --lang fr").out.contains(".SH \"ezoc vassal audit\"\n.PP\nJuge chaque mouvement"));
}

#[test]
fn json_lines_go_on_after_a_bad_one() {
    let desk = Desk::new();
    let mut child = desk.command("api").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let make = r#"{"request": "make", "scenario": "demo", "units": ["11pz"], "path": ["0606"]}"#;
    let lines =
        ["{", make, r#"{"request": "unmake", "scenario": "demo"}"#, r#"{"request": "unmake", "scenario": "demo"}"#];
    child.stdin.take().unwrap().write_all(lines.join("\n").as_bytes()).unwrap();
    let replies = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        replies.starts_with(r#"{"errors":"#)
            && replies.ends_with("\n{\"done\":true,\"refusals\":[]}\n{\"done\":true}\n{\"done\":false}\n"),
        "{replies}"
    );
}
