//! A module's turn trackers, and what a tracker's state says.

use crate::names::short;
use crate::sequence::split;
use crate::xml::Element;

/// Each level of a tracker that is active: its property's name, and its value.
pub type Tracked = Vec<(String, String)>;

/// The fields of a level's state that come before its children's states.
const OWN_FIELDS: usize = 4;

fn levels(parent: &Element) -> impl Iterator<Item = &Element> {
    parent.children.iter().filter(|child| child.class.ends_with("TurnLevel"))
}

/// `None` if the state does not fit the tracker.
pub(crate) fn read(tracker: &Element, state: &str) -> Option<Tracked> {
    let top: usize = split(state, '|').next()?.parse().ok()?;
    let mut level = levels(tracker).nth(top)?;
    let mut state = split(state, '|').nth(1 + top)?.into_owned();
    let mut tracked = Vec::new();
    loop {
        let field = |number: usize| split(&state, ';').nth(number);
        let value = match level.get("list") {
            Some(list) => short(&split(list, ',').nth(field(0)?.parse().ok()?)?),
            None => short(&field(0)?),
        };
        tracked.push((short(level.get("property").unwrap_or_default()), value));
        let active = field(1).and_then(|active| active.parse::<usize>().ok());
        let child = active.and_then(|active| Some((levels(level).nth(active)?, field(OWN_FIELDS + active)?)));
        let Some((child, child_state)) = child else { return Some(tracked) };
        level = child;
        state = child_state.into_owned();
    }
}
