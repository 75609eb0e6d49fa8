//! Folds undos away, to leave what the player finally meant.
//!
//! VASSAL's undo is no stack. It reverses the step at a pointer, and then moves the pointer back one place, even
//! onto an earlier undo: the next undo is then a redo.

use crate::Step;
use crate::write::OUR_CHAT;

/// How many steps that move no piece are passed over in looking for the one that is undone.
const FURTHEST: usize = 50;

/// An undo repeats the chat that it takes back, after a word in the player's language.
fn echoes(undo: &Step, step: &Step) -> bool {
    let is_echo = |line: &String, old: &String| line.len() > old.len() && line.starts_with('*') && line.ends_with(old);
    step.chat.first().is_some_and(|old| undo.chat.iter().any(|line| is_echo(line, old)))
}

fn reverses(undo: &Step, step: &Step) -> bool {
    let ends = |step: &Step, reversed: bool| {
        let mut ends = Vec::new();
        for change in &step.changes {
            let [from, to] = [&change.before, &change.after].map(Clone::clone);
            ends.push((change.piece, if reversed { [to, from] } else { [from, to] }));
        }
        ends.sort_by_key(|&(piece, _)| piece);
        ends
    };
    if undo.changes.len() != step.changes.len() {
        false
    } else if !step.changes.is_empty() {
        ends(undo, true) == ends(step, false)
    } else {
        echoes(undo, step) || (undo.marked_undo && undo.chat.is_empty() && step.chat.is_empty())
    }
}

/// The step that an undo reverses, among those before a place. No step that moved a piece is passed over,
/// and only a marked undo looks past chat: otherwise a unit that goes back a turn later would not be judged.
fn target(steps: &[Step], undo: &Step, before: usize) -> Option<usize> {
    for at in (0..before).rev().take(FURTHEST).filter(|&at| steps[at].can_be_undone) {
        if reverses(undo, &steps[at]) {
            return Some(at);
        } else if !steps[at].changes.is_empty() || !(undo.marked_undo || steps[at].chat.is_empty()) {
            break;
        }
    }
    None
}

/// The steps that stand, and those taken back, each with the number of its undo.
pub(crate) fn fold(mut steps: Vec<Step>, marks_undos: bool) -> (Vec<Step>, Vec<(Step, usize)>) {
    let marks_undos = marks_undos || steps.iter().any(|step| step.marked_undo);
    // For each step, the player's own step that it is, takes back or does again.
    let mut roots = Vec::from_iter(0..steps.len());
    let mut undone_by: Vec<Option<usize>> = vec![None; steps.len()];
    // One past the step that the next undo reverses.
    let mut pointer = 0;
    for (at, step) in steps.iter().enumerate() {
        if !step.can_be_undone || step.chat.first().is_some_and(|line| line.starts_with(OUR_CHAT)) {
            continue;
        }
        let reversed = if step.marked_undo {
            // A command that is unknown here may have set the pointer.
            target(&steps, step, pointer).or_else(|| target(&steps, step, at))
        } else {
            (!marks_undos).then(|| target(&steps, step, pointer)).flatten()
        };
        pointer = reversed.unwrap_or(at + 1);
        if let Some(reversed) = reversed {
            let root = roots[reversed];
            roots[at] = root;
            undone_by[root] = undone_by[root].xor(Some(step.number));
        }
    }
    // A move that poses as an undo is still a move, but an echo is no new roll.
    for step in steps.iter_mut().filter(|step| step.marked_undo) {
        step.chat.clear();
    }
    let mut standing = Vec::new();
    let mut undone = Vec::new();
    for (at, step) in steps.into_iter().enumerate().filter(|&(at, _)| roots[at] == at) {
        match undone_by[at] {
            Some(undo) => undone.push((step, undo)),
            None => standing.push(step),
        }
    }
    (standing, undone)
}
