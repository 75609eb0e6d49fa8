//! A move at a terminal. If it is an overrun, the player is asked for the result from their card.

use ezoc_api::{Action, Error, Game};
use ezoc_core::rules::{OverrunResult, read_flag};
use ezoc_words::{Arg, Message, msg};

use crate::output::{Output, Verdict};

/// The lines that the player types.
type Answers<'a> = &'a mut dyn Iterator<Item = String>;

pub fn play(game: &mut Game, mut action: Action, answers: Answers<'_>, output: &Output) -> Result<Verdict, Error> {
    let Some(mut chances) = game.chances(&action)?.filter(|chances| chances.needs_result) else {
        return act(game, &action, output);
    };
    if chances.untried {
        output.print(&chances.for_card.join("\n"))?;
        if ask(msg!(OverrunPromptUntried), answers, output)?.and_then(|answer| read_flag(&answer)) != Some(true) {
            return cancel(output);
        }
        let reply = game.act(&action.clone().turn_up())?;
        output.show(&reply)?;
        action = action.along(reply.path.last());
        let Some(known) = game.chances(&action)? else { return Ok(reply.legal.into()) };
        chances = known;
    }
    output.print(&chances.for_card.join("\n"))?;
    while let Some(answer) = ask(msg!(OverrunPrompt), answers, output)? {
        if OverrunResult::parse(&answer).is_some() {
            return act(game, &action.result(answer), output);
        }
        if answer.eq_ignore_ascii_case("ezoc") {
            output.show(&game.act(&Action::figures([("switches.stand-in-overruns", "true")]))?)?;
            return act(game, &action, output);
        }
        output.remark(&output.words.say(msg!(WantResult { found: Arg::quoted(&answer) })));
    }
    cancel(output)
}

fn act(game: &mut Game, action: &Action, output: &Output) -> Result<Verdict, Error> {
    let reply = game.act(action)?;
    output.judge(&reply, reply.legal)
}

/// `None` for an empty line, or for the end of the input.
fn ask(question: Message, answers: Answers<'_>, output: &Output) -> Result<Option<String>, Error> {
    output.print(&output.words.say(question))?;
    Ok(answers.next().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()))
}

fn cancel(output: &Output) -> Result<Verdict, Error> {
    output.print(&output.words.say(msg!(OverrunCancelled)))?;
    Ok(Verdict::No)
}
