//! Folds undos away, to leave what the player finally meant.

use std::collections::BTreeMap;

use crate::{Change, Step};

/// What two steps change between them.
fn net(first: &Step, second: &Step) -> Vec<Change> {
    let mut changes: BTreeMap<_, _> = first.changes.iter().map(|change| (change.piece, change.clone())).collect();
    for change in &second.changes {
        changes.entry(change.piece).or_insert_with(|| change.clone()).after.clone_from(&change.after);
    }
    changes.into_values().filter(|change| change.before != change.after).collect()
}

/// Old logs do not mark an undo. It repeats the chat that it takes back, after a word in the player's language.
fn reverses(step: &Step, top: &Step) -> bool {
    let echoes = |old: &String| {
        step.chat.iter().any(|line| line.len() > old.len() && line.starts_with('*') && line.ends_with(old.as_str()))
    };
    (!top.changes.is_empty() || top.chat.first().is_some_and(echoes))
        && step.changes.len() == top.changes.len()
        && net(top, step).is_empty()
}

/// The steps that stand, and those taken back, each with the number of its undo.
pub(crate) fn fold(steps: Vec<Step>) -> (Vec<Step>, Vec<(Step, usize)>) {
    let marked = steps.iter().any(|step| step.marked_undo);
    let mut standing = Vec::<Step>::new();
    let mut undone = Vec::new();
    for step in steps {
        match standing.pop_if(|top| if marked { step.marked_undo && !top.marked_undo } else { reverses(&step, top) }) {
            Some(top) => {
                // A move hidden in an undo is still a move.
                let changes = net(&top, &step);
                let number = step.number;
                standing.extend((!changes.is_empty()).then(|| Step {
                    changes,
                    chat: Vec::new(),
                    properties: Vec::new(),
                    trackers: Vec::new(),
                    unmarked: 0,
                    ..step
                }));
                undone.push((top, number));
            }
            None => standing.push(step),
        }
    }
    (standing, undone)
}
