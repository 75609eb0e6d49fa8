//! The words of a name or a remark, to look for telling ones.

use ezoc_core::fold;

/// Words, folded, each between hyphens. `3PzDiv_r.png` gives `3`, `pz`, `div`, `r` and `png`.
pub struct Clues(String);

impl Clues {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut spaced = String::new();
        for text in texts {
            let mut before = ' ';
            for letter in text.chars() {
                // `2d6 = 7` keeps its dice in one word.
                let is_dice = [before, letter].iter().any(|sign| sign.eq_ignore_ascii_case(&'d')) && text.contains('=');
                let is_capital = before.is_lowercase() && letter.is_uppercase();
                if is_capital || (before.is_numeric() != letter.is_numeric() && !is_dice) {
                    spaced.push(' ');
                }
                spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
                before = letter;
            }
            spaced.push(' ');
        }
        Self(format!("-{}-", fold(&spaced)))
    }

    /// Whether any of the phrases is there, as whole words.
    pub fn any(&self, phrases: &[&str]) -> bool {
        let is_whole =
            |at: usize, phrase: &str| self.0[..at].ends_with('-') && self.0[at + phrase.len()..].starts_with('-');
        phrases.iter().any(|phrase| self.0.match_indices(phrase).any(|(at, found)| is_whole(at, found)))
    }

    /// All the words, joined by hyphens.
    pub fn phrase(&self) -> &str {
        self.0.trim_matches('-')
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split('-').filter(|word| !word.is_empty())
    }
}
